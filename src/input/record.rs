//! A position to solve, with everything else that its record held.

use std::borrow::Cow;

use super::game::Game;
use super::key::Key;
use super::origin::Origin;
use super::row::Row;
use super::sides;
use super::warning::Warning;
use crate::board::Position;

/// One position to solve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Where it starts.
    pub origin: Origin,
    /// EPD's `id`, a row's `PuzzleId`, or a game's `PuzzleId`, `Id` or `Event` header.
    pub id: Option<String>,
    /// Where a puzzle starts with the opponent's move, the position after it.
    pub position: Position,
    /// The answer that the file gives, which may be empty.
    pub key: Key,
    /// What was dropped or assumed in reading it.
    pub warnings: Vec<Warning>,
    /// The rest of the record.
    pub original: Original,
}

impl Record {
    /// The record as a puzzle for the winner: if its key says that the side to move is mated, and gives the
    /// line, this is the record after the first move of that line.
    #[must_use]
    pub fn for_winner(&self) -> Cow<'_, Self> {
        let (Some(mated @ ..0), [first, solution @ ..]) = (self.key.mate, &self.key.line[..]) else {
            return Cow::Borrowed(self);
        };
        let mut record = self.clone();
        record.key = sides::pass_first(&mut record.position, *first, solution);
        record.key.mate = Some(mated.saturating_neg());
        Cow::Owned(record)
    }
}

/// A position on its own, with no id and no key.
impl From<Position> for Record {
    fn from(position: Position) -> Self {
        let origin = Origin { source: "<argument>".into(), line: 1, game: None };
        let original = Original::Operations(Vec::new());
        Self { origin, id: None, position, key: Key::default(), warnings: Vec::new(), original }
    }
}

/// What else the record held, so that it can be written back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Original {
    /// The EPD operations other than the key, id and clocks: opcode and operand, without quotes.
    Operations(Vec<(String, String)>),
    /// The whole row of a puzzle CSV.
    Row(Row),
    /// The headers of a game: name and value.
    Headers(Vec<(String, String)>),
}

/// A game where the input is PGN, and a position where it is not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A line of EPD, or a puzzle row.
    Record(Box<Record>),
    /// A game of PGN.
    Game(Box<Game>),
}

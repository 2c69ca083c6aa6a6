//! A position to solve with its answer key, or the reason why a record is refused.

use std::fmt;
use std::sync::Arc;

use shakmaty::{Chess, Move, Position as _};

use super::game::Game;
use super::pgn::GameError;
use super::puzzle::Row;
use super::split::{Body, Raw};
use super::warning::Warning;
use super::{MoveError, PositionError, epd, limits, pgn, puzzle};
use crate::Position;

/// Where a record starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    /// The file's name, `<stdin>` or `<argument>`.
    pub(crate) source: Arc<str>,
    pub(crate) line: u64,
    /// In PGN, the game's number in its file, from 1.
    pub(crate) game: Option<u64>,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source, self.line)?;
        self.game.map_or(Ok(()), |game| write!(f, " (game {game})"))
    }
}

/// What a command wants its input as: a [`Record`] or a [`Game`].
pub(crate) trait Item: Sized {
    fn parse(raw: Raw) -> Result<Self, Refusal>;
    fn origin(&self) -> &Origin;
    fn warnings(&self) -> &[Warning];
}

/// One position to solve.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) origin: Origin,
    pub(crate) id: Option<String>,
    /// For a puzzle row, the position after the opponent's move, which is its last move.
    pub(crate) position: Position,
    pub(crate) key: Key,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) original: Original,
}

/// What else the record held, for a command that writes it back.
#[derive(Clone, Debug)]
pub(crate) enum Original {
    /// The EPD operations other than the key, id and clocks: opcode and operand, without quotes.
    Operations(Vec<(String, String)>),
    Row(Row),
    Headers(Vec<(String, String)>),
}

/// The answer that the input gives. The reasoner must never see it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key {
    /// `bm`: any of these is right.
    pub(crate) best: Vec<Move>,
    /// `am`: none of these is.
    pub(crate) avoid: Vec<Move>,
    /// `dm`: the side to move mates in so many moves or, if it is negative, is mated.
    pub(crate) mate: Option<i32>,
    /// The given line, from the position to solve.
    pub(crate) line: Vec<Move>,
}

impl Key {
    /// The key of a puzzle whose solution is the legal `line`.
    pub(super) fn from_solution(start: &Chess, line: Vec<Move>) -> Self {
        let mut end = start.clone();
        line.iter().for_each(|&played| end.play_unchecked(played));
        let we_mate = line.len() % 2 == 1 && end.is_checkmate();
        let mate = i32::try_from(line.len().div_ceil(2)).ok().filter(|_| we_mate);
        let mut best: Vec<Move> = line.first().copied().into_iter().collect();
        if mate == Some(1) {
            best.extend(
                start.legal_moves().into_iter().filter(|&other| other != line[0] && mates(start, other)),
            );
        }
        Self { best, avoid: Vec::new(), mate, line }
    }

    /// Whether `played` is right by `bm` and `am`, if the key has either. A mate in one is as good as any `bm`.
    pub(crate) fn accepts(&self, start: &Chess, played: Move) -> Option<bool> {
        let good = self.best.is_empty() || self.best.contains(&played) || mates(start, played);
        (!self.best.is_empty() || !self.avoid.is_empty()).then(|| good && !self.avoid.contains(&played))
    }
}

fn mates(start: &Chess, played: Move) -> bool {
    let mut after = start.clone();
    after.play_unchecked(played);
    after.is_checkmate()
}

/// A record that cannot be used. The rest of its file still can.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{origin}: {cause}")]
pub(crate) struct Refusal {
    pub(crate) origin: Origin,
    pub(crate) id: Option<String>,
    pub(crate) cause: Box<Cause>,
    /// A puzzle row as it was written, so that a command that writes the file back loses nothing.
    pub(crate) row: Option<Box<Row>>,
}

impl Refusal {
    pub(super) fn new(origin: Origin, id: Option<String>, cause: impl Into<Cause>) -> Self {
        Self { origin, id, cause: Box::new(cause.into()), row: None }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Game(#[from] GameError),
    #[error("a move that leads to the position cannot be played: {0}")]
    LeadingMove(MoveError),
    #[error("the row has no {0}; fill it in, and check the separators and quotes")]
    EmptyField(&'static str),
    #[error(
        "Moves has an odd number of moves, so the first may be the solver's or, as on Lichess, the opponent's; \
         start with the opponent's move and end with the solver's, or use EPD"
    )]
    WhoseMove,
    #[error("this is a whole game, not a set-up position; give it a FEN header, or use `annotate` or `mine`")]
    WholeGame,
    #[error("this is a position, not a game; give PGN, or use `solve`")]
    NotAGame,
    #[error("the line is over {} MiB long; put each record on its own line", limits::LINE_BYTES >> 20)]
    LineTooLong,
    #[error(
        "the game is over {} MiB long, or has a line over {} MiB; split it",
        limits::GAME_BYTES >> 20, limits::LINE_BYTES >> 20
    )]
    GameTooLong,
}

impl Item for Record {
    fn parse(Raw { origin, body, title }: Raw) -> Result<Self, Refusal> {
        let mut record = match body {
            Body::Epd(text) => epd::read(origin, &text),
            Body::Row(columns, text) => puzzle::read(origin, columns, &text),
            Body::Game(text) => pgn::read_puzzle(origin, &text),
            Body::LineTooLong => Err(Refusal::new(origin, None, Cause::LineTooLong)),
            Body::GameTooLong => Err(Refusal::new(origin, None, Cause::GameTooLong)),
        }?;
        record.warnings.extend(title.map(Warning::Title));
        Ok(record)
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Item for Game {
    fn parse(Raw { origin, body, title }: Raw) -> Result<Self, Refusal> {
        let mut game = match body {
            Body::Game(text) => pgn::read_game(origin, &text),
            Body::GameTooLong => Err(Refusal::new(origin, None, Cause::GameTooLong)),
            Body::Epd(_) | Body::Row(..) | Body::LineTooLong => {
                Err(Refusal::new(origin, None, Cause::NotAGame))
            }
        }?;
        game.warnings.extend(title.map(Warning::Title));
        Ok(game)
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// A game where the input is PGN, and a position where it is not.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Record(Box<Record>),
    Game(Box<Game>),
}

impl Item for Entry {
    fn parse(raw: Raw) -> Result<Self, Refusal> {
        if raw.origin.game.is_some() {
            Game::parse(raw).map(|game| Self::Game(Box::new(game)))
        } else {
            Record::parse(raw).map(|record| Self::Record(Box::new(record)))
        }
    }

    fn origin(&self) -> &Origin {
        match self {
            Self::Record(record) => &record.origin,
            Self::Game(game) => &game.origin,
        }
    }

    fn warnings(&self) -> &[Warning] {
        match self {
            Self::Record(record) => &record.warnings,
            Self::Game(game) => &game.warnings,
        }
    }
}

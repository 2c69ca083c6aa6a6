//! A game with everything that its PGN said, so that it can be written back whole.

use shakmaty::{Chess, Color, EnPassantMode, Move, Outcome, Position as _};

use super::origin::Origin;
use super::warning::Warning;
use crate::board::text::fen;

/// One game. Every move in it, variations included, is legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// Where it starts.
    pub origin: Origin,
    /// Names and values, in their order, without PGN's escapes.
    pub headers: Vec<(String, String)>,
    /// The position of the `FEN` header, or else the initial one.
    pub start: Chess,
    /// The moves that were played, with their notes.
    pub main_line: Variation,
    /// The result that ends the moves, if they have one.
    pub outcome: Option<Outcome>,
    /// What was dropped or assumed in reading it.
    pub warnings: Vec<Warning>,
}

impl Game {
    /// The value of the first header with this name, in any letter case.
    #[must_use]
    pub fn header(&self, name: &str) -> Option<&str> {
        header(&self.headers, name)
    }
}

pub(crate) fn header<'h>(headers: &'h [(String, String)], name: &str) -> Option<&'h str> {
    headers.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// A line of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The comments and glyphs before the first move.
    pub opening_notes: Vec<Note>,
    /// The moves, in order.
    pub plies: Vec<Ply>,
}

/// A half-move and what is written after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// `None` is a null move.
    pub played: Option<Move>,
    /// In the order in which they are written.
    pub notes: Vec<Note>,
}

/// Something written after a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// A numeric annotation glyph; `!`, `+-` and the like are read as their numbers.
    Glyph(u8),
    /// The text in braces, or after a semicolon, as written. Only the second kind can hold a `}`.
    Comment(String),
    /// Another line, played instead of the move that it follows.
    Variation(Variation),
}

/// The position after a null move, unless the side to move is in check.
pub(crate) fn pass(chess: &Chess) -> Option<Chess> {
    let mut setup = chess.to_setup(EnPassantMode::Legal);
    setup.ep_square = None;
    setup.halfmoves = setup.halfmoves.saturating_add(1);
    setup.fullmoves = setup.fullmoves.saturating_add(u32::from(setup.turn == Color::Black));
    setup.turn = !setup.turn;
    fen::build(setup, chess.castles().mode(), &mut Vec::new()).ok()
}

//! A game with everything that its PGN said, so that it can be written back whole.

use shakmaty::{Chess, Color, EnPassantMode, Move, Outcome, Position as _};

use super::fen;
use super::record::Origin;
use super::warning::Warning;

/// One game. Every move in it, variations included, is legal.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) origin: Origin,
    /// Names and values, in their order, without PGN's escapes.
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) start: Chess,
    pub(crate) main_line: Variation,
    /// The result that ends the moves, if they have one.
    pub(crate) outcome: Option<Outcome>,
    pub(crate) warnings: Vec<Warning>,
}

impl Game {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        header(&self.headers, name)
    }
}

pub(crate) fn header<'h>(headers: &'h [(String, String)], name: &str) -> Option<&'h str> {
    headers.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// A line of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variation {
    /// The comments and glyphs before the first move.
    pub(crate) opening_notes: Vec<Note>,
    pub(crate) plies: Vec<Ply>,
}

/// A half-move and what is written after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ply {
    /// `None` is a null move, which [`pass`] plays.
    pub(crate) played: Option<Move>,
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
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

//! Positions and moves as text, read as people really write them.

mod castling;
mod excerpt;
pub(crate) mod fen;
mod glyph;
mod moves;
mod warning;

pub(crate) use excerpt::{Excerpt, printable, printable_lines};
pub use fen::PositionError;
pub(crate) use fen::read_fen;
pub(crate) use glyph::split_sign;
pub use moves::MoveError;
pub(crate) use moves::{move_words, read_move, strip_move_number};
pub(crate) use warning::FenWarning;

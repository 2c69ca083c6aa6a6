//! Reads positions, moves, suites, puzzles and games as people really write them.
//!
//! A file passes through three stages: `lines` decodes it, `split` cuts it into raw records without
//! looking at the chess, and an `Item` parses one raw record, on any thread.

mod castling;
pub(crate) mod fen;
pub(crate) mod moves;
mod text;
mod warning;

pub use fen::PositionError;
pub use moves::MoveError;

#[cfg(feature = "cli")]
mod epd;
#[cfg(feature = "cli")]
pub(crate) mod game;
#[cfg(feature = "cli")]
mod limits;
#[cfg(feature = "cli")]
mod lines;
#[cfg(feature = "cli")]
mod pgn;
#[cfg(feature = "cli")]
mod pipe;
#[cfg(feature = "cli")]
mod puzzle;
#[cfg(feature = "cli")]
mod reader;
#[cfg(feature = "cli")]
pub(crate) mod record;
#[cfg(feature = "cli")]
mod split;

#[cfg(feature = "cli")]
pub(crate) use {
    lines::Line,
    puzzle::{LICHESS_COLUMNS, Row},
    reader::{Input, InputError, Reader},
    record::{Item, Refusal},
    split::Raw,
    text::{Excerpt, printable},
    warning::Warning,
};

#[cfg(all(test, feature = "cli"))]
mod tests;

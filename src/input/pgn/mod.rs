//! Reads a game of PGN whole: headers, comments, glyphs, variations and null moves.
//!
//! The pgn-reader crate is not used: it skips a move that it cannot read without a word, drops
//! `;` comments, and ends a game at any blank line.

pub(super) mod error;
pub(super) mod parse;
pub(super) mod split;
pub(super) mod tokens;

//! Reads suites, puzzles and games as people really write them: EPD, FEN lists, puzzle CSV and PGN.
//!
//! A [`Reader`] tells the format from the content, and gives each [`Game`], or each position as a [`Record`].
//! A bad one is a [`Refusal`], and costs only itself. The text may be UTF-8, UTF-16 with a byte-order
//! mark, or in an older encoding such as Latin-1; with the `zstd` feature it may be compressed.
//!
//! ```
//! use wherefore::input::{Note, Reader};
//!
//! let pgn = r#"[White "Legall"]
//!
//! 1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 {Greedy} 6. Bxf7+ Ke7 7. Nd5# 1-0
//!
//! 1. e4 e4 *"#;
//! let mut games = Reader::new("old.pgn", pgn.as_bytes()).games();
//!
//! let game = games.next().expect("there are two games")?;
//! assert_eq!(game.header("White"), Some("Legall"));
//! assert_eq!(game.main_line.plies.len(), 13);
//! assert_eq!(game.main_line.plies[9].notes, [Note::Comment("Greedy".into())]);
//!
//! let error = games.next().expect("there are two games").unwrap_err();
//! assert_eq!(error.to_string(), "old.pgn:5 (game 2): at move 1..., `e4` is not a legal move in this position");
//! # Ok::<(), wherefore::input::ReadError>(())
//! ```

// Bytes become lines.
mod decode;
mod error;
mod limits;
mod lines;
mod unpack;

// What is read.
pub(crate) mod game;
mod key;
mod moment;
mod origin;
mod rating;
mod raw;
pub(crate) mod record;
mod refusal;
mod row;
mod sides;
mod warning;

// The formats.
mod epd;
mod pgn;
mod puzzle;
mod shape;

// Lines are split into raw records without looking at the chess, and each is then parsed on any thread.
mod item;
mod reader;
mod split;

#[cfg(test)]
mod tests;

pub use decode::read_text;
pub use error::InputError;
pub use game::{Game, Note, Ply, Variation};
pub use item::Item;
pub use key::Key;
pub use moment::{Moment, MomentError};
pub use origin::Origin;
pub use pgn::error::GameError;
pub use raw::Raw;
pub use reader::{ReadError, Reader};
pub use record::{Entry, Original, Record};
pub use refusal::{Cause, Refusal};
pub use row::Row;
pub use warning::Warning;
pub(crate) use {
    decode::read_with_encoding,
    lines::{Line, Lines},
    row::LICHESS_COLUMNS,
    split::is_record,
    unpack::{Bytes, is_zstd},
    warning::about_fen,
};

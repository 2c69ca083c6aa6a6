//! Where in its file a record stands.

use std::fmt;
use std::sync::Arc;

/// Where a record starts. It displays as `games.pgn:12 (game 2)`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The name that its reader was given.
    pub source: Arc<str>,
    /// From 1.
    pub line: u64,
    /// In PGN, the game's number in its file, from 1.
    pub game: Option<u64>,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source, self.line)?;
        self.game.map_or(Ok(()), |game| write!(f, " (game {game})"))
    }
}

//! What one request may cost. docs/api.md states each limit.

use std::time::Duration;

/// What one request may cost.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The most nodes that it may ask for.
    pub nodes: u64,
    /// The longest that it is worked on.
    pub time: Duration,
}

impl Limits {
    /// The size of a request as JSON, or of a file.
    pub const BODY_BYTES: usize = 2 << 20;
    /// The size of its `rules`.
    pub const RULES_BYTES: usize = 64 << 10;
    /// Half-moves in a game or a line.
    pub const PLIES: usize = 1_000;
    /// Games and puzzles that are read from one file.
    pub const RECORDS: usize = 5_000;

    pub(crate) fn millis(self) -> u64 {
        self.time.as_millis().try_into().unwrap_or(u64::MAX)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { nodes: 5_000_000, time: Duration::from_secs(30) }
    }
}

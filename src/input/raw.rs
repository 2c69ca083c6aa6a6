//! A record that has been cut from its file.

use std::sync::Arc;

use super::origin::Origin;
use super::row::Columns;
use crate::board::text::Excerpt;

/// The text of one record, not yet parsed.
///
/// Cutting is much cheaper than [parsing](super::Item::parse), which can be skipped or left to another thread.
#[derive(Clone, Debug)]
pub struct Raw {
    pub(super) origin: Origin,
    pub(super) body: Body,
    /// The first line of any text skipped above it.
    pub(super) title: Option<Excerpt>,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Epd(String),
    Row(Arc<Columns>, String),
    Game(String),
    LineTooLong,
    GameTooLong,
}

impl Raw {
    pub(crate) fn is_game(&self) -> bool {
        self.origin.game.is_some()
    }
}

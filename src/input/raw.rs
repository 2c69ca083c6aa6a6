//! A record that has been cut from its file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::origin::Origin;
use super::row::Columns;
use crate::board::text::Excerpt;

/// The text of one record, not yet parsed.
///
/// Cutting is much cheaper than [parsing](super::Item::parse), which can be skipped or left to another thread.
/// It can also be serialised, for another process that runs the same release.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Raw {
    pub(super) origin: Origin,
    pub(super) body: Body,
    /// The first line of any text skipped above it.
    pub(super) title: Option<Excerpt>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Body {
    Epd(String),
    Row(Arc<Columns>, String),
    Game(String),
    LineTooLong,
    GameTooLong,
}

impl Raw {
    /// Where it starts.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub(crate) fn is_game(&self) -> bool {
        self.origin.game.is_some()
    }
}

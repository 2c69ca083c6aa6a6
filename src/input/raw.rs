//! A record that has been cut from its file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::origin::Origin;
use super::row::Columns;
use super::warning::{Oddity, Warning};
use crate::board::text::Excerpt;

/// The text of one record, not yet parsed.
///
/// Cutting is much cheaper than [parsing](super::Item::parse), which can be skipped or left to another thread.
/// It can also be serialised, for another process that runs the same release.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Raw {
    pub(super) origin: Origin,
    pub(super) body: Body,
    pub(super) assumed: Vec<Assumption>,
}

/// Something that was assumed of the file, which the next record warns of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Assumption {
    /// The text from this line on is a title.
    Title(Excerpt),
    /// The text is in the encoding of this name.
    Encoding(String),
}

impl From<Assumption> for Warning {
    fn from(assumption: Assumption) -> Self {
        match assumption {
            Assumption::Title(title) => Oddity::Title(title).into(),
            Assumption::Encoding(name) => Oddity::Encoding(name).into(),
        }
    }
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

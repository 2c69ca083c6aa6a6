//! Results as people and programs read them.

pub(crate) mod csv;
mod defences;
pub(crate) mod dot;
pub(crate) mod epd;
pub(crate) mod game;
pub(crate) mod html;
pub(crate) mod json;
mod overlay;
pub(crate) mod pgn;
mod score;
pub(crate) mod text;

use std::fmt::Display;
use std::time::Duration;

pub(crate) use score::{Mark, Summary};

use crate::input::record::Record;
use crate::reasoner::Analysis;

/// One record and what came of it.
pub(crate) struct Report<'a> {
    pub(crate) record: &'a Record,
    pub(crate) analysis: &'a Analysis,
    pub(crate) elapsed: Duration,
}

/// A number and its noun, as in `1 rule` and `2 rules`.
pub(crate) fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

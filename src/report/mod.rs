//! Results as people and programs read them: text, JSON, EPD, PGN, CSV, DOT and HTML.
//!
//! Each result is a value with a method for each of its formats. Its JSON is its `Serialize`.
//!
//! ```
//! use wherefore::input::Record;
//! use wherefore::report::Report;
//! use wherefore::{Options, Patterns, Position, Reasoner};
//!
//! let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
//! let analysis = Reasoner::new(&Patterns::built_in()).solve(&position, &Options::default())?;
//!
//! let record = Record::from(position);
//! let report = Report::new(&record, &analysis);
//! assert!(report.epd().contains("bm Ra8#;"));
//! assert_eq!(serde_json::to_value(&report)?["move"], "a1a8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
pub(crate) mod csv;
mod defences;
mod dot;
pub(crate) mod epd;
pub(crate) mod game;
#[cfg(feature = "html")]
pub mod html;
pub(crate) mod json;
pub(crate) mod overlay;
mod pgn;
mod refused;
mod score;
mod searched;
pub(crate) mod text;

use std::fmt::Display;
use std::time::Duration;

pub use self::answer::Answer;
pub use self::refused::Refused;
pub use self::score::{Mark, Scoreboard};
pub use self::searched::SearchReport;
use crate::input::Record;
use crate::reasoner::Analysis;

/// One record, and what came of solving it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Report<'a> {
    record: &'a Record,
    analysis: &'a Analysis,
    elapsed: Duration,
    has_proof: bool,
}

impl<'a> Report<'a> {
    /// The report of a record's position.
    pub fn new(record: &'a Record, analysis: &'a Analysis) -> Self {
        Self { record, analysis, elapsed: Duration::ZERO, has_proof: false }
    }

    /// The time that solving took, which JSON gives as `micros`.
    pub fn elapsed(self, elapsed: Duration) -> Self {
        Self { elapsed, ..self }
    }

    /// Whether text and JSON include the proof.
    pub fn with_proof(self, has_proof: bool) -> Self {
        Self { has_proof, ..self }
    }
}

/// A number and its noun, as in `1 rule` and `2 rules`.
pub(crate) fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

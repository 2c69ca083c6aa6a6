//! A record that has no result.

use std::fmt::Display;

use serde::Serialize;

use super::json::Version;
use super::{Mark, csv};
use crate::input::{Origin, Record, Refusal};
use crate::reasoner::Resolution;

/// Why a record has no result, for the formats that have a place to say so.
#[derive(Clone, Debug, Serialize)]
pub struct Refused {
    format: Version,
    id: Option<String>,
    line: u64,
    status: Resolution,
    error: String,
    /// The error, after its file and line.
    #[serde(skip)]
    placed: String,
}

impl Refused {
    /// A record that was read, but on which the work failed.
    pub fn new(record: &Record, error: &impl Display) -> Self {
        Self::at(record.id.clone(), &record.origin, error.to_string())
    }

    fn at(id: Option<String>, origin: &Origin, error: String) -> Self {
        let placed = format!("{origin}: {error}");
        Self { format: Version, id, line: origin.line, status: Resolution::Error, error, placed }
    }

    /// A row to stand among those of [`Report::csv`](super::Report::csv).
    pub fn csv(&self) -> String {
        let (id, error) = (csv::inert(self.id.as_deref().unwrap_or_default()), csv::inert(&self.placed));
        csv::row(b',', [&id, "", Mark::Refused.word(), "", "", "", "", &error, ""])
    }

    /// A card for a [page](super::html::page).
    #[cfg(feature = "html")]
    pub fn html(&self) -> String {
        super::html::refusal(&self.placed)
    }
}

impl From<&Refusal> for Refused {
    fn from(refusal: &Refusal) -> Self {
        Self::at(refusal.id.clone(), &refusal.origin, refusal.cause.to_string())
    }
}

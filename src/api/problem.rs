//! Why a request has no answer.

use std::fmt::Display;
use std::time::Duration;

use serde::Serialize;

use super::limits::Limits;
use crate::reasoner::Resolution;
use crate::report::json::Version;

/// Why a request has no answer, in words that can be shown to a user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// No call has the name.
    #[error("there is no call named {0}; try one such as `solve`")]
    Unknown(String),
    /// The body is over [`Limits::BODY_BYTES`].
    #[error("the request is over {} MiB; send less at a time", Limits::BODY_BYTES >> 20)]
    TooLarge,
    /// The body cannot be read.
    #[error("the request is not JSON of the right shape: {0}")]
    Json(#[from] serde_json::Error),
    /// The call needs this field.
    #[error("the request has no `{0}`; add it")]
    Missing(&'static str),
    /// A number is too small or too large.
    #[error("`{field}` is out of range; give {least} to {most}")]
    Range {
        /// Its name.
        field: &'static str,
        /// The least that it may be.
        least: u64,
        /// The most that it may be.
        most: u64,
    },
    /// The position, a move, the game or the rules, in the words of what read them.
    #[error("{0}")]
    Unusable(String),
    /// The work reached [`Limits::time`].
    #[error("the work took over {0:?} and was stopped; ask for fewer nodes")]
    TimeUp(Duration),
    /// The caller stopped it.
    #[error("the work was interrupted")]
    Interrupted,
}

impl Problem {
    pub(crate) fn unusable(cause: impl Display) -> Self {
        Self::Unusable(cause.to_string())
    }

    /// In the shape of a record that the command line refuses.
    pub fn json(&self) -> String {
        refusal(self)
    }
}

/// An error as JSON.
pub(crate) fn refusal(cause: &impl Display) -> String {
    #[derive(Serialize)]
    struct Fields {
        format: Version,
        status: Resolution,
        error: String,
    }
    let fields = Fields { format: Version, status: Resolution::Error, error: cause.to_string() };
    serde_json::to_string(&fields).expect("every key is a string")
}

//! Why a call has no result.

use crate::MoveError;
use crate::lang::rules::RuleId;
use crate::matcher::{FUEL, Patterns};

/// Why a call has no result.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A move that was given is not legal.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// A rule of a pattern file would not stop matching.
    #[error(transparent)]
    Runaway(#[from] RunawayRule),
    /// The caller interrupted it.
    #[error("the work was interrupted")]
    Interrupted,
    /// The caller's engine gave no opinion.
    #[error(transparent)]
    Engine(#[from] crate::search::EngineError),
}

impl Error {
    /// Work that was cut short may have drawn a wrong conclusion, so nothing of it is given out.
    pub(crate) fn if_interrupted(is_interrupted: bool) -> Result<(), Self> {
        if is_interrupted { Err(Self::Interrupted) } else { Ok(()) }
    }
}

/// A rule of a pattern file that would not stop matching.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the rule `{name}` ({place}) took over {FUEL} steps in one position; narrow its choices, or switch it off"
)]
pub struct RunawayRule {
    name: String,
    place: String,
}

impl RunawayRule {
    pub(crate) fn new(patterns: &Patterns, rule: RuleId) -> Self {
        let rule = patterns.0.book.rule(rule);
        Self { name: rule.name.clone(), place: patterns.0.place(rule.span) }
    }
}

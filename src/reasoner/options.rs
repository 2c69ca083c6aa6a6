//! What to look for, and how much to spend on it.

use std::fmt;
use std::sync::Arc;

use crate::explain::Detail;
use crate::verify::{Advice, Scheduler, UNLIMITED_NODES};

/// What to look for in a position, and how much to spend on it.
///
/// ```
/// let options = wherefore::Options::default().nodes(10_000).mate_only(true);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) nodes: u64,
    pub(crate) hash_mib: usize,
    pub(crate) mate_only: bool,
    pub(crate) scheduler: Scheduler,
    pub(crate) trace: bool,
    pub(crate) detail: Detail,
    /// Whether the explanation looks for a tempting move that fails.
    pub(crate) why_not: bool,
    /// Where not empty, the only first moves to consider. All must be legal.
    pub(crate) root_moves: Vec<shakmaty::Move>,
    pub(crate) advisor: Option<Advisor>,
}

/// Names a legal move to try first in a position, from earlier runs. It is verified like any other.
#[derive(Clone)]
pub(crate) struct Advisor(pub(crate) Arc<Advice>);

impl fmt::Debug for Advisor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Advisor")
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            nodes: 100_000,
            hash_mib: 256,
            mate_only: false,
            scheduler: Scheduler::default(),
            trace: false,
            detail: Detail::Chief,
            why_not: true,
            root_moves: Vec::new(),
            advisor: None,
        }
    }
}

impl Options {
    /// The most positions that the verifier visits; 100,000 by default. The same limit gives the same result.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: nodes.min(UNLIMITED_NODES), ..self }
    }

    /// The most memory that the verifier's tables take, in MiB; 256 by default. They grow only as needed.
    pub fn hash_mib(self, hash_mib: usize) -> Self {
        Self { hash_mib: hash_mib.min(1 << 15), ..self }
    }

    /// Whether to look for mate and nothing else.
    pub fn mate_only(self, mate_only: bool) -> Self {
        Self { mate_only, ..self }
    }

    /// Whether the explanation goes through every defence, one to a line, and not only the chief ones.
    pub fn verbose(self, verbose: bool) -> Self {
        Self { detail: if verbose { Detail::EveryLine } else { Detail::Chief }, ..self }
    }

    /// How effort is shared among plans.
    pub fn scheduler(self, scheduler: Scheduler) -> Self {
        Self { scheduler, ..self }
    }

    /// Whether to tell each step of the reasoning, and list every instance at the root.
    pub fn trace(self, trace: bool) -> Self {
        Self { trace, ..self }
    }
}

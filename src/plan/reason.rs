//! Where a move of ours came from.

use crate::board::Points;
use crate::lang::rules::RuleId;
use crate::matcher::{FollowUp, Instance};
use crate::tree::Cost;

/// How the verifier came by one of our moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The cheapest plan for it in this position. Below the root, that is a repair of the plan above.
    Plan(RuleId),
    /// The plan above foresaw this reply.
    FollowUp,
    /// It had already answered another reply, or a pass.
    Replay,
    /// A defence rule, against counterplay.
    Defence,
    /// A search for mate that tries every move.
    Exhaustion,
    /// The caller, or a memento, named it.
    Suggestion,
}

/// A plan rule's case for a move.
#[derive(Clone, Debug)]
pub(crate) struct Reason {
    pub(crate) plan: Instance,
    pub(crate) cost: Cost,
    pub(crate) expects: Option<Points>,
    /// Those that name our next move.
    pub(crate) follow_ups: Vec<FollowUp>,
}

//! A node of the move tree on the committed line, with the reasoning that was attached to it.

use shakmaty::Chess;

use super::{Cost, Instance};
use crate::board::Move;
use crate::lang::rules::RuleId;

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
    /// The caller, or a memento, named it.
    Suggestion,
}

/// A plan rule's case for a move.
#[derive(Clone, Debug)]
pub(crate) struct Reason {
    pub(crate) plan: Instance,
    pub(crate) cost: Cost,
}

/// A position on the committed line, with us to move.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) position: Chess,
    pub(crate) play: Move,
    pub(crate) origin: Origin,
    /// The plans that open with `play` here, cheapest first.
    pub(crate) reasons: Vec<Reason>,
    /// The best reason for each of our earlier moves, shared with the nodes above.
    pub(crate) context: im::Vector<Reason>,
    /// What we would play next if they passed, where the verifier proved that to be enough.
    pub(crate) threat: Move,
    /// Their reply on the line; no move where it ends.
    pub(crate) reply: Move,
}

//! The plans that open with one move are tried as one: their prices add as odds, and their follow-ups are pooled.

use crate::board::Move;
use crate::lang::code::ReplyClass::Other;
use crate::lang::rules::RuleId;
use crate::matcher::{FollowUp, Proposal, outermost};
use crate::tree::{Cost, Goal};

/// The most follow-ups that a move keeps, of all the plans that open with it.
const MAX_FOLLOW_UPS: usize = 48;
/// It keeps those of plans that cost at most this much more than its cheapest.
const FOLLOW_UP_MARGIN: Cost = Cost(80);

/// The first move of one or more plans, with their price together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead {
    pub(crate) play: Move,
    pub(crate) cost: Cost,
    /// The cheapest of the rules that put it forward.
    pub(crate) rule: RuleId,
    /// Whether the plan in hand named it.
    pub(crate) is_foreseen: bool,
}

/// The follow-ups that apply to `reply`. A rule's `otherwise` is for the replies that it does not name.
pub(crate) fn applicable(
    in_hand: &[FollowUp],
    reply: Move,
    goal: Goal,
) -> impl Iterator<Item = (&FollowUp, &[FollowUp])> {
    let is_named = move |rule| outermost(in_hand).any(|(other, _)| other.rule == rule && other.names(reply));
    outermost(in_hand).filter(move |(next, _)| {
        next.serves(goal) && (next.names(reply) || next.replies == Other && !is_named(next.rule))
    })
}

/// Pools the follow-ups of the proposals for one move, as far as a plan of `depth` moves has them.
pub(super) fn pool_follow_ups(
    proposals: &[Proposal],
    all: &[FollowUp],
    play: Move,
    depth: u8,
    pool: &mut Vec<FollowUp>,
) {
    let own = || proposals.iter().filter(|proposal| proposal.play == play);
    let (start, cheapest) = (pool.len(), own().map(|proposal| proposal.cost).min().unwrap_or_default());
    for proposal in own().filter(|proposal| proposal.cost <= cheapest + FOLLOW_UP_MARGIN) {
        let doubt = Cost((proposal.cost - cheapest).0 / 2);
        for (next, further) in outermost(proposal.follow_ups(all)).filter(|_| depth > 1) {
            let is_same = |it: &&mut FollowUp| FollowUp { doubt: next.doubt, ..**it } == *next;
            if let Some(known) = pool[start..].iter_mut().find(is_same) {
                known.doubt = known.doubt.min(doubt);
            } else if pool.len() < start + MAX_FOLLOW_UPS {
                pool.push(FollowUp { doubt, ..*next });
                pool.extend(further.iter().filter(|it| it.depth < depth - 1));
            }
        }
    }
}

//! What the generator saw and made at a node, kept so that it can be shown and explained.

use super::lead::{Lead, pool_follow_ups};
use super::reason::Reason;
use crate::board::Move;
use crate::lang::rules::{RuleId, Rulebook};
use crate::matcher::{FollowUp, Groups, Proposal, Record, Scene, outermost};
use crate::tree::{Cost, Goal};

#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub(crate) scene: Scene,
    pub(crate) goal: Goal,
    pub(crate) groups: Groups,
    pub(super) depth: u8,
    /// Cheapest first.
    pub(crate) leads: Vec<Lead>,
    pub(super) proposals: Vec<Proposal>,
    pub(super) follow_ups: Vec<FollowUp>,
    pub(super) record: Record,
}

impl Survey {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.leads[..])
            + size_of_val(&self.proposals[..])
            + size_of_val(&self.follow_ups[..])
            + self.record.bytes()
    }

    /// The plans that open with `play`, with their instances, cheapest first.
    pub(crate) fn reasons(&self, book: &Rulebook, play: Move) -> Vec<Reason> {
        let chosen = self.proposals.iter().zip(&self.record.proposals).filter(|(it, _)| it.play == play);
        let reason = |(proposal, found): (&Proposal, _)| Reason {
            plan: self.record.instance(book, &self.scene.board, found),
            cost: proposal.cost,
            expects: proposal.expects,
            follow_ups: outermost(proposal.follow_ups(&self.follow_ups))
                .filter_map(|(next, _)| next.play.is_some().then_some(*next))
                .collect(),
        };
        let mut reasons: Vec<_> = chosen.map(reason).collect();
        reasons.sort_by_key(|reason| reason.cost);
        reasons
    }

    /// Each offer for `play`, cheapest first: its rule, its cost, and whether it is a follow-up of the plan in hand.
    pub(crate) fn offers(&self, play: Move) -> Vec<(RuleId, Cost, bool)> {
        let own = self.proposals.iter().enumerate().filter(|(_, it)| it.play == play);
        let mut offers: Vec<_> =
            own.map(|(index, it)| (it.rule, it.cost, index >= self.record.proposals.len())).collect();
        offers.sort_by_key(|offer| offer.1);
        offers
    }

    /// What those plans foresee, as the verifier is given it.
    pub(super) fn pooled(&self, play: Move) -> Vec<FollowUp> {
        let mut pool = Vec::new();
        pool_follow_ups(&self.proposals, &self.follow_ups, play, self.depth, &mut pool);
        pool
    }
}

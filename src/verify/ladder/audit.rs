//! The deep audit: the best gain is tested against more and more counterplay, until it falls or the nodes run out.

use super::{DEEPENING, Finding, Inquiry, LOST, Ladder};
use crate::board::Points;
use crate::tree::{Claim, Cost, Goal};
use crate::verify::counter::LEAST_COST;
use crate::verify::{Ask, Halt, StepId};

/// The most counterplay that is audited: twelve forcing moves, or three or four quiet ones.
const DEEPEST_AUDIT: Cost = Cost(180);
/// How much more than the proof itself our answers to counterplay may cost at first.
pub(super) const ANSWER_ALLOWANCE: Cost = Cost(20);
/// And at last, unless half of the counterplay is more.
const LAST_ALLOWANCE: Cost = Cost(60);
/// Once a gain has fallen, the next must withstand this much more, since it often only puts the same loss off.
const SUSPICION: Cost = Cost(30);
/// The percentages of the nodes for mending a broken proof, and for testing what is left of a fallen gain.
const MENDING: u64 = 10;
const SETTLING: u64 = 5;
/// The last percent of the nodes is kept for the second of those.
const RESERVE: u64 = 1;

impl Ladder<'_> {
    /// Audits the best gain, and tells whether it stands. If it falls, every larger or earlier gain goes with it.
    pub(super) fn audit_deeply(&mut self) -> Result<bool, Halt> {
        let last = self.verifier.allowance.nodes - self.share(RESERVE).min(self.verifier.allowance.nodes);
        self.verifier.node_limit = last.min(self.verifier.nodes + self.share(self.shares().audit));
        let mut answers = Cost::FREE;
        while let Some(&best) = self.findings.last().filter(|best| best.counterplay < DEEPEST_AUDIT)
            && let Claim::Material { gain, .. } = best.claim
        {
            let counterplay =
                if best.counterplay < LEAST_COST { LEAST_COST } else { best.counterplay + LEAST_COST };
            let ask = Ask { goal: Goal::Material(self.balance + gain), budget: best.budget, counterplay };
            let Some(step) = self.withstand(ask, best.step, &mut answers, last)? else {
                self.audit = self.audit.max(counterplay + SUSPICION);
                self.findings.retain(|finding| finding.claim == Claim::Draw);
                self.budgets[Inquiry::Gain as usize] = best.budget;
                self.settle_for_less(best, ask, gain, answers)?;
                if self.balance <= LOST && self.findings.is_empty() {
                    self.budgets[Inquiry::Draw as usize] = Cost::FREE;
                }
                return Ok(false);
            };
            self.accept(step, ask);
        }
        Ok(true)
    }

    /// Counterplay that takes back part of a gain may leave the rest, so half of it is tested, then half of that.
    fn settle_for_less(
        &mut self,
        fallen: Finding,
        ask: Ask,
        gain: Points,
        mut answers: Cost,
    ) -> Result<(), Halt> {
        let last = self.verifier.allowance.nodes;
        for gain in (1..=gain.ilog2()).map(|halvings| gain >> halvings) {
            if self.verifier.nodes >= last {
                break;
            }
            let ask = Ask { goal: Goal::Material(self.balance + gain), ..ask };
            self.allow(self.share(SETTLING));
            match self.withstand(ask, fallen.step, &mut answers, last) {
                Ok(Some(step)) => self.accept(step, ask),
                Ok(None) => continue,
                // Nothing has broken it, and it holds as far as the larger gain did.
                Err(Halt::Nodes) => self.accept(fallen.step, Ask { counterplay: fallen.counterplay, ..ask }),
                Err(halt) => return Err(halt),
            }
            break;
        }
        Ok(())
    }

    /// Audits a proof. Counterplay that breaks it meets dearer and dearer plans of ours, and counts if the nodes run
    /// out, at `last` or sooner, before the proof is mended. `answers` is the budget that the latest audit needed.
    fn withstand(
        &mut self,
        ask: Ask,
        proof: StepId,
        answers: &mut Cost,
        last: u64,
    ) -> Result<Option<StepId>, Halt> {
        let dearest = ask.budget + LAST_ALLOWANCE.max(Cost(ask.counterplay.0 / 2));
        let mut budget = (*answers).clamp(ask.budget + ANSWER_ALLOWANCE, dearest);
        let end = last.min(self.verifier.node_limit + self.share(MENDING));
        loop {
            match self.retest(Ask { budget, ..ask }, proof) {
                Ok(Ok(step)) => {
                    *answers = budget;
                    return Ok(Some(step));
                }
                Ok(Err(failure)) => budget = failure.retry.max(budget + DEEPENING),
                Err(Halt::Nodes) if self.verifier.is_broken => {}
                Err(halt) => return Err(halt),
            }
            self.verifier.node_limit = end;
            if budget > dearest || self.verifier.nodes >= end {
                return Ok(None);
            }
        }
    }
}

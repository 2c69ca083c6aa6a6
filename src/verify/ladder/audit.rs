//! The audit: the best gain is tested against more and more counterplay, until it falls or has had its nodes.

use super::state::{Finding, Ladder};
use crate::board::Points;
use crate::tree::{Claim, Cost, Goal};
use crate::verify::steps::StepId;
use crate::verify::tuning::{
    ANSWER_ALLOWANCE, DEEPEST_AUDIT, FIRST_AUDIT, FIRST_AUDIT_NODES, INNER_DEEPENING, LAST_ALLOWANCE,
    LEAST_COST, MENDING, SETTLING, STANDING, SUSPICION, effort,
};
use crate::verify::verifier::{Ask, Halt};

impl Ladder<'_> {
    /// The nodes that the audit of the best gain may take.
    fn audit_quota(&self, best: &Finding) -> u64 {
        if self.is_thorough {
            return self.verifier.allowance.nodes;
        }
        let least = if best.counterplay < FIRST_AUDIT {
            FIRST_AUDIT_NODES
        } else {
            effort(self.margin(), &self.standing).audit
        };
        least + best.nodes
    }

    pub(super) fn is_audit_due(&self, hopes: bool) -> bool {
        let has_stood = self.verifier.nodes >= self.improved_at + STANDING;
        let due = match (hopes, has_stood) {
            (true, false) => LEAST_COST,
            (true, true) => FIRST_AUDIT,
            (false, _) => DEEPEST_AUDIT,
        };
        self.findings.last().is_some_and(|best| {
            matches!(best.claim, Claim::Material { .. })
                && best.counterplay < due
                && self.audited.0 < self.audit_quota(best)
        })
    }

    /// Audits the best gain one step further. If it falls, every larger or earlier gain goes with it.
    pub(super) fn audit_further(&mut self) -> Result<(), Halt> {
        let Some(best @ Finding { claim: Claim::Material { gain, .. }, .. }) = self.findings.last().cloned()
        else {
            return Ok(());
        };
        let steps = best.counterplay.0 / LEAST_COST.0;
        let counterplay = Cost(LEAST_COST.0 * (steps + 1 + steps / 3)).min(DEEPEST_AUDIT);
        let ask = Ask { goal: Goal::Material(self.balance + gain), budget: best.budget, counterplay };
        let before = self.verifier.nodes;
        self.allow(self.audit_quota(&best) - self.audited.0);
        let outcome = self.withstand(ask, best.step);
        self.audited.0 += self.verifier.nodes - before;
        if outcome == Err(Halt::Nodes) && best.counterplay < FIRST_AUDIT {
            self.audit_less(&best, gain)?;
        }
        if let Some(step) = outcome? {
            self.accept(step, ask);
            return Ok(());
        }
        self.suspicion = self.suspicion.max(counterplay + SUSPICION);
        self.findings.retain(|finding| finding.claim == Claim::Draw);
        (self.budget, self.unaudited) = (best.budget, None);
        if self.standing.lost.is_some() && self.findings.is_empty() {
            self.draw_budget = Cost::FREE;
        }
        self.settle_for_less(&best, ask, gain)
    }

    /// The last point of a gain often takes a long proof, with too many ends to audit. Then less is claimed.
    fn audit_less(&mut self, stalled: &Finding, gain: Points) -> Result<(), Halt> {
        let mut gains = vec![gain - 1, gain * 2 / 3, gain / 2, gain / 4, 1];
        gains.retain(|&less| (1..gain).contains(&less));
        gains.dedup();
        for less in gains {
            let goal = Goal::Material(self.balance + less);
            let ask = Ask { goal, budget: stalled.budget, counterplay: FIRST_AUDIT };
            self.allow(SETTLING);
            match self.retest(Ask { budget: ask.budget + LAST_ALLOWANCE, ..ask }, stalled.step) {
                Ok(Ok(step)) => {
                    self.unaudited = self.best_balance();
                    self.accept(step, ask);
                    self.audited = (0, Cost::FREE);
                    break;
                }
                Err(halt) if halt != Halt::Nodes => return Err(halt),
                _ => {}
            }
        }
        Ok(())
    }

    /// Counterplay that takes back part of a gain may leave the rest, so half of it is tested, then half of that.
    fn settle_for_less(&mut self, fallen: &Finding, ask: Ask, gain: Points) -> Result<(), Halt> {
        for gain in (1..=gain.ilog2()).map(|halvings| gain >> halvings) {
            let ask = Ask { goal: Goal::Material(self.balance + gain), ..ask };
            self.allow(SETTLING);
            match self.withstand(ask, fallen.step) {
                Ok(Some(step)) => self.accept(step, ask),
                Ok(None) if self.verifier.nodes < self.verifier.allowance.nodes => continue,
                Ok(None) => return Err(Halt::Nodes),
                // Nothing has broken it in its own nodes, and it holds as far as the larger gain did.
                Err(Halt::Nodes) if self.verifier.nodes < self.verifier.allowance.nodes => {
                    self.accept(fallen.step, Ask { counterplay: fallen.counterplay, ..ask });
                }
                Err(halt) => return Err(halt),
            }
            self.audited.0 = 0;
            break;
        }
        Ok(())
    }

    /// Audits a proof. Counterplay that breaks it meets dearer and dearer plans of ours, and counts if the nodes
    /// for mending run out first.
    fn withstand(&mut self, ask: Ask, proof: StepId) -> Result<Option<StepId>, Halt> {
        let dearest = ask.budget + LAST_ALLOWANCE.max(Cost(ask.counterplay.0 / 2));
        let mut budget = self.audited.1.clamp(ask.budget + ANSWER_ALLOWANCE, dearest);
        let end = self.verifier.allowance.nodes.min(self.verifier.node_limit + MENDING);
        let mut is_broken = false;
        loop {
            match self.retest(Ask { budget, ..ask }, proof) {
                Ok(Ok(step)) => {
                    self.audited.1 = budget;
                    return Ok(Some(step));
                }
                Ok(Err(failure)) => budget = failure.retry.max(budget + INNER_DEEPENING),
                Err(Halt::Nodes) if is_broken || self.verifier.is_broken => {}
                Err(halt) => return Err(halt),
            }
            is_broken = true;
            self.verifier.node_limit = end;
            if budget > dearest || self.verifier.nodes >= end {
                return Ok(None);
            }
        }
    }
}

//! The rungs of material: find a gain cheaply, raise it, and audit only the proof that is left.

use super::{DEEPENING, Inquiry, LOST, Search};
use crate::board::Points;
use crate::tree::{Claim, Cost, Goal};
use crate::verify::counter::{LEAST_COST, VIGILANT};
use crate::verify::{Ask, Halt, StepId};

/// A gain beyond which only mate is worth seeking.
const AMPLE_GAIN: Points = 15;
/// Until a first gain has been audited, climbing above it may take this many nodes, or as many as it took.
const FIRST_CLIMB: u64 = 300;
/// The deep audit may take one node in this many.
pub(super) const AUDIT_SHARE: u64 = 10;
/// The most counterplay that is audited: eight forcing moves, or two or three quiet ones.
const DEEPEST_AUDIT: Cost = Cost(120);
/// How much more than the proof itself our answers to counterplay may cost, at first and at last.
const ANSWER_ALLOWANCE: [Cost; 2] = [Cost(20), Cost(60)];

/// A gain that has not been audited.
#[derive(Clone, Copy)]
struct Rung {
    step: StepId,
    balance: Points,
}

impl Search<'_> {
    /// The rung above a balance. The rungs grow further apart, since a large gain wins either way.
    fn rung_above(&self, balance: Points) -> Option<Points> {
        let gain = balance - self.balance;
        let step = match balance.min(gain) {
            ..5 => 1,
            5..9 => 2,
            _ => 3,
        };
        (gain < AMPLE_GAIN).then_some(balance + step)
    }

    /// One round: raises the goal while it can be proved within `budget`, then audits from the best down.
    /// Gives the least budget worth trying next.
    pub(super) fn climb(&mut self, budget: Cost) -> Result<Cost, Halt> {
        let mut rungs = Vec::new();
        let mut retry = match self.ascend(budget, &mut rungs) {
            Err(Halt::Nodes) if !rungs.is_empty() => Ok(budget),
            other => other,
        };
        self.verifier.node_limit = self.verifier.allowance.nodes;
        while let Some(Rung { step, balance }) = rungs.pop() {
            let ask = Ask { goal: Goal::Material(balance), budget, counterplay: self.audit };
            match self.retest(Ask { budget: budget.max(ANSWER_ALLOWANCE[0]), ..ask }, step) {
                Ok(Ok(step)) => {
                    self.accept(step, ask);
                    break;
                }
                Ok(Err(failure)) => retry = retry.map(|retry| retry.min(failure.retry)),
                Err(halt) => {
                    // Nothing has refuted it, and its horizon says how little counterplay was looked at.
                    if self.findings.is_empty() && self.audit == VIGILANT && !self.verifier.is_broken {
                        self.accept(step, Ask { counterplay: Cost::FREE, ..ask });
                    }
                    return Err(halt);
                }
            }
        }
        retry
    }

    fn ascend(&mut self, budget: Cost, rungs: &mut Vec<Rung>) -> Result<Cost, Halt> {
        let mut reached = self.best_balance().unwrap_or(self.balance);
        while let Some(balance) = self.rung_above(reached) {
            let ask = Ask { goal: Goal::Material(balance), budget, counterplay: Cost::FREE };
            let step = match self.find(ask)? {
                Ok(step) => step,
                Err(failure) => return Ok(failure.retry),
            };
            if self.verifier.work.steps[step].mate_in.is_some() {
                rungs.clear();
                self.accept(step, ask);
                break;
            }
            if rungs.is_empty() && self.findings.is_empty() {
                let (nodes, limit) = (self.verifier.nodes, self.verifier.node_limit);
                self.verifier.node_limit = limit.min(nodes + nodes.max(FIRST_CLIMB));
            }
            rungs.push(Rung { step, balance });
            reached = balance;
            // The proof may already reach further than was asked.
            let floor = self.verifier.work.steps[step].floor.min(self.balance + AMPLE_GAIN);
            let further = Ask { goal: Goal::Material(floor), budget: budget.min(DEEPENING), ..ask };
            if floor > balance + 1
                && let Ok(step) = self.retest(further, step)?
            {
                rungs.push(Rung { step, balance: floor });
                reached = floor;
            }
        }
        Ok(Cost::NEVER)
    }

    /// Tests the best gain against more and more counterplay, and tells whether it stands.
    /// If it falls, every gain is dropped, and must from now on withstand that much from the start.
    pub(super) fn audit_deeply(&mut self) -> Result<bool, Halt> {
        self.verifier.node_limit =
            self.verifier.allowance.nodes.min(self.verifier.nodes + self.pace / AUDIT_SHARE);
        while let Some(&best) = self.findings.last().filter(|best| best.counterplay < DEEPEST_AUDIT)
            && let Claim::Material { gain, .. } = best.claim
        {
            let counterplay =
                if best.counterplay < LEAST_COST { LEAST_COST } else { best.counterplay + LEAST_COST };
            let ask = Ask { goal: Goal::Material(self.balance + gain), budget: best.budget, counterplay };
            let Some(step) = self.withstand(ask, best.step)? else {
                self.audit = self.audit.max(counterplay);
                self.findings.retain(|finding| finding.claim == Claim::Draw);
                self.budgets[Inquiry::Gain as usize] = best.budget;
                if self.balance <= LOST && self.findings.is_empty() {
                    self.budgets[Inquiry::Draw as usize] = Cost::FREE;
                }
                return Ok(false);
            };
            self.accept(step, ask);
        }
        Ok(true)
    }

    /// Audits a proof. Counterplay that breaks it meets some dearer plans of ours, and gets a longer look than
    /// the hunt for it did. It counts if the nodes run out before the proof is mended.
    fn withstand(&mut self, ask: Ask, proof: StepId) -> Result<Option<StepId>, Halt> {
        let [mut budget, dearest] = ANSWER_ALLOWANCE.map(|allowance| ask.budget + allowance);
        let end = self.verifier.node_limit + self.pace / AUDIT_SHARE;
        let mut verdict = self.retest(Ask { budget, ..ask }, proof);
        loop {
            match verdict {
                Ok(Ok(step)) => return Ok(Some(step)),
                Ok(Err(failure)) => budget = failure.retry.max(budget + DEEPENING),
                Err(Halt::Nodes) if self.verifier.is_broken => {}
                Err(halt) => return Err(halt),
            }
            self.verifier.node_limit = end.min(self.verifier.allowance.nodes);
            if budget > dearest || self.verifier.nodes >= self.verifier.node_limit {
                return Ok(None);
            }
            verdict = self.retest(Ask { budget, ..ask }, proof);
        }
    }
}

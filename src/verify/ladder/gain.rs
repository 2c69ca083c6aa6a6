//! The rungs of material: find a gain cheaply, raise it, and audit only the proof that is left.

use super::audit::ANSWER_ALLOWANCE;
use super::{DEEPENING, Ladder};
use crate::board::Points;
use crate::tree::{Cost, Goal};
use crate::verify::counter::VIGILANT;
use crate::verify::{Ask, Halt, StepId};

/// A gain beyond which only mate is worth seeking.
const AMPLE_GAIN: Points = 15;
/// Until a first gain has been audited, climbing above it may take this many nodes, or as many as it took.
const FIRST_CLIMB: u64 = 300;

/// A gain that has not been audited.
#[derive(Clone, Copy)]
struct Rung {
    step: StepId,
    balance: Points,
}

impl Ladder<'_> {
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
            match self.retest(Ask { budget: budget.max(ANSWER_ALLOWANCE), ..ask }, step) {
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
}

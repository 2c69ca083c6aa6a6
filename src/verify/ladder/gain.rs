//! The rungs of material: find a gain cheaply, raise it, and audit only the proof that is left.

use super::state::Ladder;
use crate::board::Points;
use crate::tree::{Cost, Goal};
use crate::verify::steps::StepId;
use crate::verify::tuning::{
    AMPLE_GAIN, ANSWER_ALLOWANCE, FIRST_CLIMB, INNER_DEEPENING, POSTPONEMENT, PROBATION, VIGILANT,
};
use crate::verify::verifier::{Ask, Halt, UNLIMITED_NODES};

/// A gain that has not been audited.
#[derive(Clone, Copy)]
struct Rung {
    step: StepId,
    balance: Points,
}

impl Ladder<'_> {
    /// The goal above a balance. The rungs grow further apart, since a large gain wins either way.
    fn rung_above(&self, balance: Points) -> Goal {
        let gain = balance - self.balance;
        let step = match balance.min(gain) {
            ..5 => 1,
            5..9 => 2,
            _ => 3,
        };
        if gain < AMPLE_GAIN { Goal::Material(balance + step) } else { Goal::Mate }
    }

    /// One round: raises the goal while it can be proved within the budget, then audits from the best down.
    /// Gives the least budget worth trying next.
    pub(super) fn climb(&mut self) -> Result<Cost, Halt> {
        let (mut rungs, budget) = (Vec::new(), self.budget);
        let mut retry = match self.ascend(&mut rungs) {
            Err(Halt::Nodes) if !rungs.is_empty() => Ok(budget),
            other => other,
        };
        while let Some(Rung { step, balance }) = rungs.pop() {
            let ask = Ask { goal: Goal::Material(balance), budget, counterplay: self.suspicion };
            self.allow(if self.suspicion == VIGILANT {
                UNLIMITED_NODES
            } else {
                PROBATION + self.verifier.nodes / 4
            });
            match self.retest(Ask { budget: budget.max(ANSWER_ALLOWANCE), ..ask }, step) {
                Ok(Ok(step)) => {
                    self.accept(step, ask);
                    (self.audited, self.improved_at) = ((0, Cost::FREE), self.verifier.nodes);
                    break;
                }
                Ok(Err(failure)) => retry = retry.map(|retry| retry.min(failure.retry)),
                Err(Halt::Nodes) if self.verifier.nodes < self.verifier.allowance.nodes => {
                    let play = self.verifier.work.steps[step].play;
                    self.verifier.postpone(play, ask.goal, budget + POSTPONEMENT);
                    return Ok(budget);
                }
                Err(halt) => {
                    // Nothing has refuted it, and its horizon says how little counterplay was looked at.
                    if self.findings.is_empty() && self.suspicion == VIGILANT && !self.verifier.is_broken {
                        self.accept(step, Ask { counterplay: Cost::FREE, ..ask });
                    }
                    return Err(halt);
                }
            }
        }
        retry
    }

    fn ascend(&mut self, rungs: &mut Vec<Rung>) -> Result<Cost, Halt> {
        let mut reached = self.best_balance().unwrap_or(self.balance);
        loop {
            let ask = Ask { goal: self.rung_above(reached), budget: self.budget, counterplay: Cost::FREE };
            let step = match self.find(ask)? {
                Ok(step) => step,
                Err(failure) => return Ok(failure.retry),
            };
            let (Goal::Material(balance), None) = (ask.goal, self.verifier.work.steps[step].mate_in) else {
                rungs.clear();
                self.accept(step, ask);
                return Ok(Cost::NEVER);
            };
            if rungs.is_empty() && self.findings.is_empty() {
                self.allow(self.verifier.nodes.max(FIRST_CLIMB));
            }
            rungs.push(Rung { step, balance });
            reached = balance;
            // The proof may already reach further than was asked.
            let floor = self.verifier.work.steps[step].floor.min(self.balance + AMPLE_GAIN);
            let further =
                Ask { goal: Goal::Material(floor), budget: self.budget.min(INNER_DEEPENING), ..ask };
            if floor > balance + 1
                && let Ok(step) = self.retest(further, step)?
            {
                rungs.push(Rung { step, balance: floor });
                reached = floor;
            }
        }
    }
}

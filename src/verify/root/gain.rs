//! Gains of material: find one cheaply, raise it, and audit only the proofs that are left.

use super::state::{Gain, RootSearch};
use crate::board::Points;
use crate::tree::{Cost, Goal};
use crate::verify::params::PARAMS;
use crate::verify::verifier::{Halt, Query};

impl RootSearch<'_> {
    /// The goal above a balance. The steps grow, since a large gain wins either way.
    fn goal_above(&self, balance: Points) -> Goal {
        let gain = balance - self.balance;
        let step = match balance.min(gain) {
            ..5 => 1,
            5..9 => 2,
            _ => 3,
        };
        if gain < PARAMS.ample_gain { Goal::Material(balance + step) } else { Goal::Mate }
    }

    /// Raises the goal while it can be proved within the budget. Gives the least budget worth trying next.
    pub(super) fn climb(&mut self) -> Result<Cost, Halt> {
        let (mut reached, budget) = (self.best_balance().unwrap_or(self.balance), self.budgets.gain);
        loop {
            let query = Query { goal: self.goal_above(reached), budget, counterplay: Cost::FREE };
            // A first gain is not kept from its audit for long.
            let is_first = self.findings.is_empty() && !self.unaudited.is_empty();
            let slice = if is_first { self.verifier.nodes.max(PARAMS.shortening_nodes) } else { u64::MAX };
            let found = match self.slice(slice, |search| search.find(query)) {
                // The audit will halt too, and claim what it can.
                Err(Halt::Nodes) if !self.unaudited.is_empty() => None,
                found => found?,
            };
            let step = match found {
                None => return Ok(budget),
                Some(Err(failure)) => {
                    return Ok(if self.unaudited.is_empty() { failure.retry } else { budget });
                }
                Some(Ok(step)) => step,
            };
            let (Goal::Material(balance), None) = (query.goal, self.steps()[step].mate_in) else {
                self.unaudited.clear();
                self.accept(step, query);
                return Ok(Cost::NEVER);
            };
            self.unaudited.push(Gain { step, balance, budget });
            reached = balance;
            // The proof may already reach further than was asked.
            let floor = self.steps()[step].floor.min(self.balance + PARAMS.ample_gain);
            let further =
                Query { goal: Goal::Material(floor), budget: budget.min(PARAMS.inner_step), ..query };
            if floor > balance + 1
                && let Ok(step) = self.retest(further, step)?
            {
                self.unaudited.push(Gain { step, balance: floor, budget });
                reached = floor;
            }
        }
    }

    pub(crate) fn awaits_audit(&self) -> bool {
        !self.unaudited.is_empty()
    }

    /// Tests the waiting gains against counterplay, the largest first, until one stands.
    ///
    /// Each meets the least counterplay first, so that a search which ends here can claim that much.
    pub(crate) fn audit(&mut self) -> Result<(), Halt> {
        let mut gains = std::mem::take(&mut self.unaudited);
        while let Some(Gain { mut step, balance, budget }) = gains.pop() {
            let (goal, mut stood) = (Goal::Material(balance), None);
            let allowed = budget + PARAMS.answer_allowance;
            let outcome = self.slice(PARAMS.slice_nodes + self.verifier.nodes / 4, |search| {
                for counterplay in [Cost::LEAST, PARAMS.counterplay_move, PARAMS.audit] {
                    let Ok(proof) = search.retest(Query { goal, budget: allowed, counterplay }, step)? else {
                        return Ok(false);
                    };
                    (step, stood) = (proof, Some(counterplay));
                }
                Ok(true)
            });
            let is_last_word = outcome.is_err_and(|halt| halt != Halt::Slice)
                && (stood > Some(Cost::LEAST) || self.best_proved().is_none());
            if outcome == Ok(Some(true)) || is_last_word && !self.verifier.is_broken {
                self.accept(step, Query { goal, budget, counterplay: stood.unwrap_or(Cost::FREE) });
                return outcome.map(drop);
            }
            outcome?;
        }
        Ok(())
    }
}

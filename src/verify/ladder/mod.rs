//! Which tests to run: the budget deepens, and each proof raises the goal, as in MTD(f).
//!
//! The order of the tests never depends on the node limit, so a larger limit only adds to the same search.

mod amend;
mod audit;
mod commit;
mod gain;
mod mate;
mod save;
mod state;
mod uct;

pub(crate) use self::commit::Committed;
pub use self::state::Scheduler;
pub(crate) use self::state::{Finding, Ladder, Save, TestReport};
use super::verifier::Halt;
use crate::tree::{Claim, Cost, Goal};
use crate::verify::tuning::{
    DEEPENING, DRAW_LAG, HOPE_GROWTH, INNER_DEEPENING, LEAST_SEARCH, MATE_LAG, MATE_LEAD, SAVE_LAG,
    USUAL_LIMIT, ZEAL, effort, reserve,
};

/// A line of inquiry. Each deepens its own budget.
#[derive(Clone, Copy)]
enum Inquiry {
    Gain,
    Mate,
    Draw,
    Save,
}

impl Ladder<'_> {
    /// Searches until nothing better is hoped for and the claim is audited, or something halts it.
    pub(crate) fn run(&mut self) -> Result<(), Halt> {
        let limit = self.verifier.allowance.nodes;
        let halted = self.inquire(limit);
        self.verifier.allowance.nodes = limit;
        halted
    }

    fn inquire(&mut self, limit: u64) -> Result<(), Halt> {
        loop {
            let has_gain = matches!(self.best_claim(), Some(Claim::Material { horizon: 5.., .. }));
            self.verifier.allowance.nodes = if has_gain { limit - reserve(limit) } else { limit };
            if matches!(self.best_claim(), Some(Claim::Mate { .. })) {
                return self.shorten().or_else(|halt| if halt == Halt::Nodes { Ok(()) } else { Err(halt) });
            }
            let hopes = self.hopes();
            let outcome = match (self.is_audit_due(hopes), hopes) {
                (true, _) => self.audit_further(),
                (false, true) => self.round(),
                (false, false) => return Ok(()),
            };
            match outcome {
                // A test had only a share of the nodes.
                Err(Halt::Nodes) if self.verifier.nodes < self.verifier.allowance.nodes => {}
                other => other?,
            }
        }
    }

    /// The line of inquiry whose turn it is, and how unlikely its next plans are.
    fn next_inquiry(&self) -> (Inquiry, Cost) {
        let mate = match (self.mate_only, self.findings.is_empty()) {
            (true, _) => self.mate_budget,
            (false, true) => self.mate_budget + MATE_LAG,
            (false, false) => self.mate_budget - MATE_LEAD,
        };
        let turns = [
            (Inquiry::Gain, self.budget),
            (Inquiry::Draw, self.draw_budget + DRAW_LAG),
            (Inquiry::Mate, mate),
            (
                Inquiry::Save,
                if self.findings.is_empty() {
                    self.save_budget + self.save_budget + SAVE_LAG
                } else {
                    Cost::NEVER
                },
            ),
        ];
        turns.into_iter().min_by_key(|&(_, turn)| turn).expect("there are four")
    }

    /// Whether the plans that are left may still bring more than the claim in hand.
    fn hopes(&mut self) -> bool {
        let (budget, nodes) = (self.next_inquiry().1, self.verifier.nodes);
        if budget >= Cost::UNLIMITED {
            return false;
        }
        let Some(best) = self.findings.last() else {
            let doublings = (self.verifier.allowance.nodes / USUAL_LIMIT).max(1).ilog2();
            let quiet = self.standing.quiet + Cost(ZEAL.0 * doublings as i16);
            self.is_quiet = self.may_be_quiet && budget > quiet && nodes >= LEAST_SEARCH;
            return !self.is_quiet;
        };
        let effort = effort(self.margin(), &self.standing);
        nodes < self.patience() && budget <= effort.budget.max(best.budget + effort.beyond)
    }

    /// The node count at which to stop hoping for better than the best finding.
    fn patience(&self) -> u64 {
        let Some(best) = self.findings.last() else { return u64::MAX };
        effort(self.margin(), &self.standing).hope + HOPE_GROWTH * best.nodes.max(self.improved_at)
    }

    /// Deepens the line of inquiry whose turn it is.
    fn round(&mut self) -> Result<(), Halt> {
        self.verifier.node_limit = self.patience().min(self.verifier.allowance.nodes);
        if self.verifier.nodes >= self.problem.due {
            return self.try_every_plan();
        }
        if self.is_save_overdue() {
            return self.seek_save();
        }
        match self.next_inquiry().0 {
            Inquiry::Gain => self.budget = self.climb()?.max(self.budget + DEEPENING),
            Inquiry::Mate => {
                self.mate_budget =
                    self.seek(Goal::Mate, self.mate_budget)?.max(self.mate_budget + INNER_DEEPENING);
            }
            Inquiry::Save => self.seek_save()?,
            Inquiry::Draw if self.best_balance() > self.standing.lost => self.draw_budget = Cost::NEVER,
            Inquiry::Draw => {
                self.draw_budget = self.seek(Goal::Draw, self.draw_budget)?.max(self.draw_budget + DEEPENING);
            }
        }
        Ok(())
    }
}

//! Which tests to run at the root: the budget deepens, and each proof raises the goal, as in MTD(f).

mod amend;
mod commit;
mod gain;
mod mate;
mod save;
mod state;
mod uct;

pub(crate) use self::commit::Committed;
use self::state::Budgets;
pub use self::state::Scheduler;
pub(crate) use self::state::{Finding, RootSearch, Save, TestReport};
use super::params::PARAMS;
use super::verifier::Halt;
use crate::board::Move;
use crate::tree::{Claim, Cost, Goal};

/// A line of inquiry. Each deepens its own budget.
#[derive(Clone, Copy)]
enum Inquiry {
    Gain,
    Mate,
    Draw,
    Save,
}

impl RootSearch<'_> {
    /// Searches by the plans alone, until a mate is found or those that are left cost too much.
    pub(crate) fn run(&mut self) -> Result<(), Halt> {
        while !self.has_mate()
            && self.has_plans_within(if self.is_decisive() { self.standing.hope } else { self.quiet_cost() })
        {
            self.round()?;
            self.audit()?;
        }
        self.shorten()
    }

    pub(crate) fn has_mate(&self) -> bool {
        self.best().is_some_and(|best| matches!(best.claim, Claim::Mate { .. }))
    }

    /// The dearest plans that are tried before the position is called quiet. A high limit allows more.
    pub(crate) fn quiet_cost(&self) -> Cost {
        let doublings = (self.verifier.allowance.nodes / PARAMS.usual_limit_nodes).max(1).ilog2();
        let is_early = self.best().is_none() && self.verifier.nodes < 2 * PARAMS.slice_nodes;
        if self.mate_only || is_early {
            Cost::UNLIMITED
        } else {
            self.standing.quiet + Cost(20 * doublings as i16)
        }
    }

    /// Whether any plans are left that cost at most this.
    pub(crate) fn has_plans_within(&self, cost: Cost) -> bool {
        let next = self.next_inquiry().1;
        next <= cost && next < Cost::UNLIMITED
    }

    /// The line of inquiry whose turn it is, and how unlikely its next plans are.
    fn next_inquiry(&self) -> (Inquiry, Cost) {
        let (Budgets { gain, mate, draw, save }, has_finding) = (self.budgets, self.best_proved().is_some());
        let mate = match (self.mate_only, !self.findings.is_empty()) {
            (true, _) => mate,
            (false, false) => mate + PARAMS.mate_lag,
            (false, true) => mate - PARAMS.mate_lead,
        };
        let is_lost = self.best_balance() <= self.standing.lost;
        let turns = [
            (Inquiry::Gain, gain),
            (Inquiry::Draw, if is_lost { draw + PARAMS.draw_lag } else { Cost::NEVER }),
            (Inquiry::Mate, mate),
            (Inquiry::Save, if has_finding { Cost::NEVER } else { save + save + PARAMS.save_lag }),
        ];
        turns.into_iter().min_by_key(|&(_, turn)| turn).expect("there are four")
    }

    /// Deepens the line of inquiry whose turn it is. A gain that it finds waits for the [`audit`](Self::audit).
    pub(crate) fn round(&mut self) -> Result<(), Halt> {
        if self.verifier.nodes >= self.problem.due {
            return self.try_every_plan();
        }
        let Budgets { gain, mate, draw, .. } = self.budgets;
        match self.next_inquiry().0 {
            Inquiry::Gain => self.budgets.gain = self.climb()?.max(gain + PARAMS.root_step),
            Inquiry::Mate => self.budgets.mate = self.seek(Goal::Mate, mate)?.max(mate + PARAMS.inner_step),
            Inquiry::Draw => self.budgets.draw = self.seek(Goal::Draw, draw)?.max(draw + PARAMS.root_step),
            Inquiry::Save => self.seek_save()?,
        }
        Ok(())
    }

    /// Sets a first move aside with all that is proved of it, and looks for another.
    pub(crate) fn bar(&mut self, play: Move) {
        if let Some(best) = self.best_proved() {
            self.budgets.gain = self.budgets.gain.min(best.budget);
        }
        if self.standing.lost.is_some() && self.budgets.draw == Cost::NEVER {
            self.budgets.draw = Cost::FREE;
        }
        self.verifier.barred.push(play);
    }

    /// Drops every draw and seeks no other, since the position is better than it looked.
    pub(crate) fn forgo_draws(&mut self) {
        if let Some(best) = self.best_proved() {
            self.budgets.gain = self.budgets.gain.min(best.budget);
        }
        self.findings.retain(|it| it.claim != Claim::Draw);
        (self.standing.lost, self.budgets.draw) = (None, Cost::NEVER);
    }

    /// Leaves out the inquiries that the critic sees no hope for.
    pub(crate) fn seek_only(&mut self, seeks_mate: bool, seeks_to_hold: bool) {
        if !seeks_mate {
            self.budgets.mate = Cost::NEVER;
        }
        if !seeks_to_hold {
            (self.budgets.save, self.budgets.draw) = (Cost::NEVER, Cost::NEVER);
        }
    }

    /// Takes a first move back into account.
    pub(crate) fn unbar(&mut self, play: Move) {
        self.verifier.barred.retain(|&barred| barred != play);
    }

    /// Does some work on one first move alone, in a tree of its own, with the critic's moves to try at each turn.
    pub(crate) fn advised<T>(&mut self, play: Move, work: impl FnOnce(&mut Self) -> T) -> T {
        let fresh = Budgets::new(self.mate_only, self.seeks_save, &self.standing);
        let (budgets, due) = (std::mem::replace(&mut self.budgets, fresh), self.problem.due);
        (self.verifier.advised, self.problem.due) = (play, u64::MAX);
        let done = work(self);
        (self.verifier.advised, self.problem.due, self.budgets) = (Move::NONE, due, budgets);
        done
    }
}

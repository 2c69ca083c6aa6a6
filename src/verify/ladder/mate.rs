//! Mate within a number of moves: for composed problems, and to shorten a mate that has been found.

use super::state::Ladder;
use crate::tree::{Cost, Goal};
use crate::verify::tuning::{
    EXHAUSTIVE_MOVES, EXHAUSTIVE_NODES, SHORTENING, SHORTENING_BUDGET, SHORTENING_STEP, problem_schedule,
};
use crate::verify::verifier::{Ask, Halt};

impl Ladder<'_> {
    /// Seeks the next length of mate at any cost. The one after waits until it is cheap beside the rest.
    pub(super) fn try_every_move(&mut self) -> Result<(), Halt> {
        let (before, wait) = (self.verifier.nodes, problem_schedule(self.mate_only).1);
        self.seek(Goal::mate_within(self.problem.moves), Cost::UNLIMITED)?;
        self.problem.moves = self.problem.moves.saturating_add(1);
        self.problem.due = self.verifier.nodes + (self.verifier.nodes - before).max(before / 10) * wait;
        Ok(())
    }

    /// Spends a little more on looking for a quicker mate.
    pub(super) fn shorten(&mut self) -> Result<(), Halt> {
        let nodes = SHORTENING + self.verifier.nodes / 4;
        if self.balance <= 0 {
            return self.shorten_by_plans(2, nodes);
        }
        self.allow(nodes.max(EXHAUSTIVE_NODES));
        for moves in 2..=EXHAUSTIVE_MOVES {
            if self.mate_in().is_some_and(|known| moves < known) {
                self.seek(Goal::mate_within(moves), Cost::UNLIMITED)?;
            }
        }
        self.shorten_by_plans(EXHAUSTIVE_MOVES + 1, nodes)
    }

    /// Asks for a move less at a time, down to `shortest`.
    fn shorten_by_plans(&mut self, shortest: u8, nodes: u64) -> Result<(), Halt> {
        self.allow(nodes);
        let mut budget = SHORTENING_BUDGET;
        while let Some((best, moves)) =
            self.findings.last().zip(self.mate_in()).filter(|&(_, moves)| moves > shortest)
        {
            let ask = Ask { goal: Goal::mate_within(moves - 1), budget, counterplay: Cost::FREE };
            match self.retest(ask, best.step)? {
                Ok(step) => self.accept(step, ask),
                Err(failure) if failure.retry >= Cost::UNLIMITED => break,
                Err(failure) => budget = failure.retry.max(budget + SHORTENING_STEP),
            }
        }
        Ok(())
    }

    fn mate_in(&self) -> Option<u8> {
        self.verifier.work.steps[self.findings.last()?.step].mate_in
    }
}

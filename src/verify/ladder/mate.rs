//! Mate within a number of moves: for composed problems, and to shorten a mate that has been found.

use super::Ladder;
use crate::board::Points;
use crate::tree::{Cost, Goal};
use crate::verify::{Ask, Halt};

/// The nodes that any mate is given to find a quicker one.
const SHORTENING: u64 = 100;
const FIRST_BUDGET: Cost = Cost(20);
const BUDGET_STEP: Cost = Cost(15);
/// A side that is ahead in material has many ways to mate, so the first one found is often not the quickest.
const AHEAD: Points = 1;
/// It tries every move for a mate in up to this many, with [`EXHAUSTIVE_SHARE`] percent of the nodes.
const EXHAUSTIVE_MOVES: u8 = 3;
const EXHAUSTIVE_SHARE: u64 = 2;

/// When to seek a short mate at any cost, as a composed problem needs. Each length waits until it is cheap
/// beside the rest of the search.
pub(super) struct Problem {
    moves: u8,
    due: u64,
    /// The next length waits for this many times the nodes that the last one took.
    wait: u64,
}

impl Problem {
    pub(super) fn new(mate_only: bool) -> Self {
        if mate_only {
            Self { moves: 2, due: 1_000, wait: 20 }
        } else {
            Self { moves: 2, due: 10_000, wait: 300 }
        }
    }

    pub(super) fn is_due(&self, nodes: u64) -> bool {
        nodes >= self.due
    }
}

impl Ladder<'_> {
    pub(super) fn try_every_move(&mut self) -> Result<(), Halt> {
        let before = self.verifier.nodes;
        self.seek(Goal::mate_within(self.problem.moves), Cost::UNLIMITED)?;
        self.problem.moves = self.problem.moves.saturating_add(1);
        self.problem.due =
            self.verifier.nodes + (self.verifier.nodes - before).max(before / 10) * self.problem.wait;
        Ok(())
    }

    /// Spends a little more on looking for a quicker mate.
    pub(super) fn shorten(&mut self) -> Result<(), Halt> {
        let nodes = SHORTENING + self.verifier.nodes / 4;
        if self.balance < AHEAD {
            return self.shorten_by_plans(2, nodes);
        }
        self.allow(nodes.max(self.share(EXHAUSTIVE_SHARE)));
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
        let mut budget = FIRST_BUDGET;
        while let Some((best, moves)) =
            self.findings.last().zip(self.mate_in()).filter(|&(_, moves)| moves > shortest)
        {
            let ask = Ask { goal: Goal::mate_within(moves - 1), budget, counterplay: Cost::FREE };
            match self.retest(ask, best.step)? {
                Ok(step) => self.accept(step, ask),
                Err(failure) if failure.retry >= Cost::UNLIMITED => break,
                Err(failure) => budget = failure.retry.max(budget + BUDGET_STEP),
            }
        }
        Ok(())
    }

    fn mate_in(&self) -> Option<u8> {
        self.verifier.work.steps[self.findings.last()?.step].mate_in
    }
}

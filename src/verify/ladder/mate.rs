//! Mate within a number of moves: for composed problems, and to shorten a mate that has been found.

use super::{Finding, Search};
use crate::board::Points;
use crate::tree::{Claim, Cost, Goal};
use crate::verify::{Ask, Halt};

/// The nodes that any mate is given to find a quicker one.
const SHORTENING: u64 = 100;
const FIRST_BUDGET: Cost = Cost(20);
const BUDGET_STEP: Cost = Cost(15);
/// A side this far ahead has many ways to mate, so the first one found is seldom the quickest.
const WELL_AHEAD: Points = 3;
/// It tries every move for a mate in up to this many, with one node in [`EXHAUSTIVE_SHARE`].
const EXHAUSTIVE_MOVES: u8 = 3;
const EXHAUSTIVE_SHARE: u64 = 50;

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

impl Search<'_> {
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
        let (found_at, mut budget) = (self.verifier.nodes, FIRST_BUDGET);
        while let Some(&Finding { step, claim: Claim::Mate { moves: moves @ 3.. }, .. }) =
            self.findings.last()
        {
            let (moves, mut nodes) = (moves as u8 - 1, SHORTENING + found_at / 4);
            if self.balance >= WELL_AHEAD && moves <= EXHAUSTIVE_MOVES {
                (budget, nodes) = (Cost::UNLIMITED, nodes.max(self.pace / EXHAUSTIVE_SHARE));
            }
            self.verifier.node_limit = self.verifier.allowance.nodes.min(found_at + nodes);
            let ask = Ask { goal: Goal::mate_within(moves), budget, counterplay: Cost::FREE };
            match self.retest(ask, step)? {
                Ok(step) => self.accept(step, ask),
                Err(failure) if failure.retry >= Cost::UNLIMITED => break,
                Err(failure) => budget = failure.retry.max(budget + BUDGET_STEP),
            }
        }
        Ok(())
    }
}

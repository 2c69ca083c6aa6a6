//! Shares extra effort among the root's plans by UCT.
//!
//! After the usual test, a few plans are taken further than the budget affords. A plan's reward is the share
//! of the danger that it has answered, and its urge to be explored falls with its cost and the work it has had.

use crate::tree::Cost;
use crate::verify::attack::NO_HINTS;
use crate::verify::tree::{EntryId, Try};
use crate::verify::verifier::{Attempt, Halt, Query, Verifier};

/// How many times a plan is chosen in one test.
const PULLS: usize = 3;
/// How far beyond the budget a chosen plan may go.
const REACH: Cost = Cost(20);
/// A plan this much dearer starts with half the urge to explore it.
const HALF_URGE: f32 = 30.0;
const EXPLORATION: f32 = 3.0;

impl Verifier<'_> {
    pub(super) fn share_by_uct(&mut self, root: EntryId, query: Query) -> Result<Attempt, Halt> {
        let Err(failure) = self.attack(root, query, NO_HINTS)? else {
            return Ok(Ok(self.work.tree[root].proof));
        };
        for _ in 0..PULLS {
            let (tree, visits) = (&self.work.tree, (self.nodes as f32 + 2.0).ln());
            let priority = |it: &Try| {
                let urge = EXPLORATION * (-f32::from(it.cost.0) / HALF_URGE).exp2();
                let reward = f32::from(tree[it.child].failed.1.promise) / 100.0;
                reward + urge * (visits / (tree[it.child].effort as f32 + 1.0)).sqrt()
            };
            let open = tree[root].moves.range().map(|index| (index, &tree.tries[index]));
            let open = open
                .filter(|(_, it)| self.may_play(it.play) && it.cost.max(it.retry) <= query.budget + REACH);
            let Some((index, chosen)) = open.max_by(|a, b| priority(a.1).total_cmp(&priority(b.1))) else {
                break;
            };
            let budget = chosen.cost.max(chosen.retry);
            if let Ok(step) = self.pursue(root, index, Query { budget, ..query })? {
                self.remember(root, query, step);
                return Ok(Ok(step));
            }
        }
        Ok(Err(failure))
    }
}

//! The last step: the checker replays the best proof, and a hole that it finds goes back for repair.

use shakmaty::Position as _;

use super::state::{Finding, Ladder};
use crate::board::Position;
use crate::tree::{Claim, Goal, Proof};
use crate::verify::tuning::{ANSWER_ALLOWANCE, MAX_PROOF_STEPS};
use crate::verify::verifier::Ask;

impl Ladder<'_> {
    /// The best finding whose proof the checker accepts.
    pub(crate) fn commit(&mut self, position: &Position) -> Option<(Finding, Proof)> {
        while let Some(best) = self.findings.pop() {
            let steps = &self.verifier.work.steps;
            if steps[best.step].size > MAX_PROOF_STEPS {
                continue;
            }
            let proof = steps.export(best.step, best.claim, position.chess().castles().mode());
            let Err(flaw) = proof.check(position, best.claim) else { return Some((best, proof)) };
            self.verifier.nodes += flaw.moves;
            // A reply of the class Other may have mattered after all. Any other flaw is a fault of the verifier.
            if !best.trusts_classes {
                self.rejections += 1;
                continue;
            }
            self.verifier.distrust_classes();
            self.verifier.node_limit = self.verifier.allowance.nodes;
            let goal = match best.claim {
                Claim::Material { gain, .. } => Goal::Material(self.balance + gain),
                Claim::Mate { moves } => Goal::mate_within(moves.min(u8::MAX.into()) as u8),
                _ => Goal::Draw,
            };
            let ask = Ask { goal, budget: best.budget + ANSWER_ALLOWANCE, counterplay: best.counterplay };
            let repaired = self.retest(ask, best.step);
            // The earlier findings for the same move are likely to have the same hole.
            let steps = &self.verifier.work.steps;
            self.findings.retain(|earlier| steps[earlier.step].play != steps[best.step].play);
            if let Ok(Ok(step)) = repaired {
                self.accept(step, ask);
            }
        }
        None
    }
}

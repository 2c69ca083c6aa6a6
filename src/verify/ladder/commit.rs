//! The last step: the checker replays the best proof, and a hole that it finds goes back for repair.

use shakmaty::Position as _;

use super::state::{Finding, Ladder, Save};
use crate::board::Position;
use crate::tree::{Claim, Cost, Goal, Proof, Refutation};
use crate::verify::tuning::{
    ANSWER_ALLOWANCE, FIRST_AUDIT, LAST_ALLOWANCE, LATE_PAWN, MAX_DRAW_MOVES, MAX_UNSHARED_MOVES,
};
use crate::verify::verifier::Ask;

/// A finding whose proof the checker has accepted.
pub(crate) struct Committed {
    pub(crate) finding: Finding,
    pub(crate) proof: Proof,
    /// Of a save: how the other moves lose, as the verifier has it and as it was checked.
    pub(crate) save: Option<(Save, Vec<Refutation>)>,
}

impl Ladder<'_> {
    /// The best finding whose proof the checker accepts, or else the save.
    pub(crate) fn commit(&mut self, position: &Position) -> Option<Committed> {
        let found =
            self.commit_finding(position).map(|(finding, proof)| Committed { finding, proof, save: None });
        found.or_else(|| self.commit_save(position))
    }

    fn commit_save(&mut self, position: &Position) -> Option<Committed> {
        let (save, mode) = (self.save.take()?, position.chess().castles().mode());
        let (steps, finding) = (&self.verifier.work.steps, save.finding.clone());
        let proof = steps.export(finding.step, finding.claim, mode);
        let others = save.others.iter().map(|&(play, (step, claim))| Refutation {
            play: play.to_chess(),
            claim,
            proof: steps.export(step, claim, mode),
        });
        let (others, gain) = (others.collect::<Vec<_>>(), finding.claim.gain()?);
        let checked =
            proof.check(position, finding.claim).and_then(|()| proof.check_others(position, gain, &others));
        let Err(flaw) = checked else {
            return Some(Committed { finding, proof, save: Some((save, others)) });
        };
        self.verifier.nodes += flaw.moves;
        if !finding.trusts_classes {
            self.rejections += 1;
            return None;
        }
        self.verifier.distrust_classes();
        self.verifier.node_limit = self.verifier.allowance.nodes;
        (self.sieve, self.save_budget) =
            (None, (finding.budget - LAST_ALLOWANCE - ANSWER_ALLOWANCE).max(Cost::FREE));
        self.seek_save().ok().and_then(|()| self.commit_save(position))
    }

    fn commit_finding(&mut self, position: &Position) -> Option<(Finding, Proof)> {
        while let Some(best) = self.findings.pop() {
            let steps = &self.verifier.work.steps;
            // A smaller gain that has been audited says more than a larger one that has not.
            let is_thin = |it: &Finding| it.claim.gain().is_some() && it.counterplay < FIRST_AUDIT;
            let is_sounder = |it: &Finding| {
                it.claim.gain().is_some() && !is_thin(it) && steps[it.step].play == steps[best.step].play
            };
            if is_thin(&best) && self.findings.iter().any(is_sounder) {
                continue;
            }
            if matches!(best.claim, Claim::Material { gain: 1, horizon: 1 }) && best.nodes >= LATE_PAWN {
                continue;
            }
            let is_too_long =
                |[shared, whole]: [u32; 2]| shared > MAX_DRAW_MOVES || whole > MAX_UNSHARED_MOVES;
            if best.claim == Claim::Draw && is_too_long(steps.replayed(best.step, &mut Default::default())) {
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

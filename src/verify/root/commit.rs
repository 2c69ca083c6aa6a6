//! The last step: the checker replays the best proof, and a hole that it finds goes back for repair.

use shakmaty::Position as _;

use super::state::{Finding, RootSearch, Save};
use crate::board::{Move, Position};
use crate::tree::{Claim, Cost, Goal, Proof, Refutation};
use crate::verify::check::Flaw;
use crate::verify::params::PARAMS;
use crate::verify::verifier::Query;

/// The most moves in the replay of a draw: by our checker, and by one that shares no step of a draw.
const MAX_DRAW_MOVES: [u32; 2] = [2_000_000, 40_000_000];

/// A finding whose proof the checker has accepted.
pub(crate) struct Committed {
    pub(crate) finding: Finding,
    pub(crate) proof: Proof,
    /// Of a save: how the other moves lose, as the verifier has it and as it was checked.
    pub(crate) save: Option<(Save, Vec<Refutation>)>,
}

impl RootSearch<'_> {
    /// The best finding, if the checker accepts it. Otherwise that is dropped or repaired, and the next best is due.
    pub(crate) fn commit(&mut self, position: &Position) -> Option<Committed> {
        let (best, mode) = (self.best()?.clone(), position.chess().castles().mode());
        let save = self.save.clone().filter(|_| matches!(best.claim, Claim::Save { .. }));
        let fits = |[shared, whole]: [u32; 2]| shared <= MAX_DRAW_MOVES[0] && whole <= MAX_DRAW_MOVES[1];
        if best.claim == Claim::Draw && !fits(self.steps().replayed(best.step, &mut Default::default())) {
            self.findings.retain(|it| it.step != best.step);
            return None;
        }
        let refutation = |&(play, (step, claim)): &(Move, _)| Refutation {
            play: play.to_chess(),
            claim,
            proof: self.steps().export(step, claim, mode),
        };
        let others: Vec<_> = save.iter().flat_map(|save| &save.others).map(refutation).collect();
        let proof = self.steps().export(best.step, best.claim, mode);
        let checked = proof.check(position, best.claim).and_then(|()| match best.claim {
            Claim::Save { gain, .. } => proof.check_others(position, gain, &others),
            _ => Ok(()),
        });
        match checked {
            Ok(()) => return Some(Committed { finding: best, proof, save: save.map(|save| (save, others)) }),
            Err(flaw) => self.repair(&best, &flaw),
        }
        None
    }

    /// The best finding that the checker accepts.
    pub(crate) fn commit_any(&mut self, position: &Position) -> Option<Committed> {
        std::iter::from_fn(|| self.best().is_some().then(|| self.commit(position))).find_map(|it| it)
    }

    /// A reply of the class Other may have mattered after all. Any other flaw is a fault of the verifier.
    fn repair(&mut self, flawed: &Finding, flaw: &Flaw) {
        self.charge(flaw);
        // The other findings for the same move are likely to have the same hole.
        self.findings.retain(|it| it.play != flawed.play || it.step != flawed.step && !flawed.trusts_classes);
        self.save.take_if(|save| save.finding.play == flawed.play);
        if !flawed.trusts_classes {
            self.rejections += 1;
            return;
        }
        self.verifier.distrust_classes();
        let budget = flawed.budget + PARAMS.answer_allowance;
        if let Claim::Save { .. } = flawed.claim {
            (self.only_move, self.budgets.save) =
                (None, (self.budgets.save - PARAMS.inner_step).max(Cost::FREE));
            let _ = self.seek_save();
        } else {
            let query = Query {
                goal: flawed.claim.goal(self.balance).unwrap_or(Goal::Draw),
                budget,
                counterplay: flawed.counterplay,
            };
            if let Ok(Ok(step)) = self.test_move(flawed.play, query, flawed.step) {
                self.accept(step, query);
            }
        }
        let repaired = self.findings.iter_mut().chain(self.save.as_mut().map(|save| &mut save.finding));
        repaired.filter(|it| it.play == flawed.play).for_each(|it| it.is_advised = flawed.is_advised);
    }

    /// A replay that finds a hole has searched for us, so its moves are nodes. Once the limit is spent it has not.
    pub(super) fn charge(&mut self, flaw: &Flaw) {
        self.verifier.nodes += flaw.moves.min(self.spare());
    }
}

//! What an explanation asks of the verifier once a claim is committed: a better move at some point of the proof.

use shakmaty::Position as _;

use super::commit::Committed;
use super::state::{Finding, RootSearch};
use crate::board::{Move, Position};
use crate::plan::Origin;
use crate::tree::{Claim, Cost, Goal};
use crate::verify::params::PARAMS;
use crate::verify::steps::StepId;
use crate::verify::tree::{EntryId, Try};
use crate::verify::verifier::{Attempt, Halt, Query, Verifier};

impl Verifier<'_> {
    /// Walks down a line, and tries one move at its end.
    fn beyond(&mut self, node: EntryId, line: &[Move], play: Move, query: Query) -> Result<Attempt, Halt> {
        let Some((&next, rest)) = line.split_first() else {
            return self.deepen(node, query, |verifier, query| {
                let index = verifier.work.tree.try_for(node, Try::new(play, Cost::NEVER, Origin::Suggestion));
                verifier.play(node, index, query, StepId::NONE)
            });
        };
        let child = self.child(node, next, EntryId::NONE, query.goal)?;
        self.within(child, |verifier| verifier.beyond(child, rest, play, query))
    }
}

impl RootSearch<'_> {
    /// The finding's proof with `play` as our answer at the end of `line`, if that is proved to serve as well.
    pub(crate) fn amend(&mut self, finding: &Finding, line: &[Move], play: Move) -> Option<StepId> {
        let goal = match (finding.claim, finding.claim.gain()) {
            (Claim::Mate { moves }, _) => {
                Goal::mate_within(u8::try_from(moves).ok()?.checked_sub((line.len() / 2) as u8)?)
            }
            (_, Some(gain)) => Goal::Material(self.balance + gain),
            _ => return None,
        };
        let counterplay = finding.counterplay;
        let query = Query {
            goal,
            budget: finding.budget + PARAMS.answer_allowance + PARAMS.holding + PARAMS.holding,
            counterplay,
        };
        let attempt = self.slice(PARAMS.slice_nodes, |search| {
            search.verifier.at_root(goal, |verifier, root| verifier.beyond(root, line, play, query))
        });
        let answer = attempt.ok()??.ok()?;
        let amended = self.verifier.work.steps.graft(finding.step, line, answer);
        self.verifier.results.push(amended);
        Some(amended)
    }

    /// Puts an amended proof in the place of the committed one, if the checker accepts it too.
    pub(crate) fn recommit(&mut self, position: &Position, committed: &mut Committed, step: StepId) -> bool {
        if step != committed.finding.step {
            let claim = committed.finding.claim;
            let proof = self.steps().export(step, claim, position.chess().castles().mode());
            if let Err(flaw) = proof.check(position, claim) {
                self.charge(&flaw);
                return false;
            }
            (committed.finding.step, committed.proof) = (step, proof);
        }
        true
    }
}

//! Writes the verifier's steps out as a proof tree.

use std::collections::HashMap;
use std::sync::Arc;

use shakmaty::CastlingMode;

use super::steps::{StepId, Steps};
use crate::board::{Move, Points};
use crate::tree::{Claim, Proof, Uci};

/// How many tries at counterplay a proof lists, each with our answer. An audit can refute thousands of lines,
/// and the claim needs none of them.
const LISTED_TRIES: u32 = 12;

impl Steps {
    /// The proof of `claim` that starts with a step. Its commonest answers become `otherwise`.
    pub(crate) fn export(&self, id: StepId, claim: Claim, mode: CastlingMode) -> Proof {
        let (owed, done, made) = (claim.gain(), HashMap::new(), HashMap::new());
        let mut export = Export { steps: self, mode, spare: LISTED_TRIES, done, made };
        Arc::unwrap_or_clone(export.step(id, Place { owed, is_counterplay: false }))
    }
}

/// How a line has gone.
#[derive(Clone, Copy)]
struct Place {
    /// What we must still win, where the claim is a gain.
    owed: Option<Points>,
    /// Whether the line could have ended earlier.
    is_counterplay: bool,
}

struct Export<'a> {
    steps: &'a Steps,
    mode: CastlingMode,
    /// How many more tries may be listed.
    spare: u32,
    done: HashMap<(StepId, bool), Arc<Proof>>,
    /// Steps that say the same are one value, so they can be told apart by their addresses.
    made: HashMap<Shape, Arc<Proof>>,
}

/// A step's move, and the address of each answer.
type Shape = (Option<Uci>, Vec<(Option<Uci>, *const Proof)>);

impl Export<'_> {
    fn uci(&self, play: Move) -> Uci {
        Uci(play.to_chess().to_uci(self.mode))
    }

    fn step(&mut self, id: StepId, place: Place) -> Arc<Proof> {
        if let Some(proof) = self.done.get(&(id, place.is_counterplay)) {
            return Arc::clone(proof);
        }
        let (step, mut replies) = (&self.steps[id], Vec::new());
        for &(reply, answer) in self.steps.answers(id) {
            let owed = place.owed.map(|owed| owed - step.play.gain() + reply.gain());
            let may_end = owed.is_some_and(|owed| owed <= 0);
            let answer =
                if may_end && (place.is_counterplay || self.spare == 0) { StepId::DONE } else { answer };
            self.spare -= u32::from(may_end && answer.plays());
            if step.complete || answer.plays() {
                // The tries at counterplay after a pass need not be legal after a reply of the class Other.
                let is_counterplay = place.is_counterplay || may_end || answer == step.threat;
                let place = Place { owed, is_counterplay };
                replies.push((self.uci(reply), self.step(answer, place)));
            }
        }
        let uses =
            |answer: &Arc<Proof>| replies.iter().filter(|(_, other)| Arc::ptr_eq(other, answer)).count();
        let commonest = replies.iter().map(|(_, answer)| answer).max_by_key(|answer| uses(answer));
        let otherwise = commonest.filter(|answer| step.complete && uses(answer) > 1).cloned();
        replies.retain(|(_, answer)| otherwise.as_ref().is_none_or(|other| !Arc::ptr_eq(other, answer)));
        let play = id.plays().then(|| self.uci(step.play));
        let listed = replies.iter().map(|(reply, answer)| (Some(*reply), Arc::as_ptr(answer)));
        let shape =
            (play, listed.chain(otherwise.iter().map(|answer| (None, Arc::as_ptr(answer)))).collect());
        let made = self.made.entry(shape).or_insert_with(|| Arc::new(Proof { play, replies, otherwise }));
        let proof = Arc::clone(made);
        self.done.insert((id, place.is_counterplay), Arc::clone(&proof));
        proof
    }
}

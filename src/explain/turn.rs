//! Reads a proof as a player would: which defences matter, and which is the main line.

use std::cmp::Reverse;

use super::outcome::settle;
use crate::board::{Board, Move, Points};
use crate::tree::Claim;
use crate::verify::{StepId, Steps};

/// A reply, with the step of the proof that answers it.
pub(crate) type Defence = (Move, StepId);

/// One of our moves in a proof.
#[derive(Clone)]
pub(crate) struct Turn<'a> {
    pub(crate) steps: &'a Steps,
    pub(crate) id: StepId,
    pub(crate) play: Move,
    /// The position once it is played.
    pub(crate) after: Board,
    /// The balance that the proof assures, where it claims material.
    pub(crate) target: Option<Points>,
}

fn is_legal(board: &Board, play: Move) -> bool {
    board.adopt(play) == Some(play)
}

impl<'a> Turn<'a> {
    /// `id` must play a move.
    fn new(steps: &'a Steps, before: &Board, id: StepId, target: Option<Points>) -> Self {
        let play = steps[id].play;
        Self { steps, id, play, after: before.play_unchecked(play), target }
    }

    /// The first move of a proof of `claim`.
    pub(crate) fn of_claim(steps: &'a Steps, before: &Board, id: StepId, claim: Claim) -> Self {
        Self::new(steps, before, id, claim.gain().map(|gain| before.balance(before.turn()) + gain))
    }

    /// The proof's own main line, with the plain recaptures at its end.
    pub(crate) fn main_line(&self, before: &Board) -> Vec<Move> {
        let mut line = self.line();
        if let Some(target) = self.target {
            settle(before, &mut line, before.turn(), target);
        }
        line
    }

    pub(crate) fn next(&self, (reply, answer): Defence) -> Option<Self> {
        let before = answer.plays().then(|| self.after.play_unchecked(reply))?;
        is_legal(&before, self.steps[answer].play)
            .then(|| Self::new(self.steps, &before, answer, self.target))
    }

    /// A step that was found after a pass may list counterplay that is not legal here.
    pub(crate) fn defences(&self) -> impl Iterator<Item = Defence> + use<'a> {
        let after = self.after.clone();
        self.steps.answers(self.id).iter().copied().filter(move |&(reply, _)| is_legal(&after, reply))
    }

    /// A legal reply with its answer, which is none where the claim holds without one.
    pub(crate) fn defence(&self, reply: Move) -> Defence {
        let listed = self.steps.answers(self.id).iter().find(|(listed, _)| *listed == reply);
        listed.copied().unwrap_or((reply, StepId::DONE))
    }

    pub(crate) fn mates(&self) -> bool {
        self.steps[self.id].mate_in.is_some()
    }

    /// Whether the gain is in hand, so that the proof lists only the attempts to get it back.
    fn has_gained(&self) -> bool {
        !self.steps[self.id].complete
    }

    pub(crate) fn seeks_draw(&self) -> bool {
        self.target.is_none() && self.steps[self.id].mate_in.is_none()
    }

    fn is_mated(&self, (_, answer): Defence) -> bool {
        self.steps[answer].mate_in.is_some()
    }

    /// Whether a reply takes the man that has just moved.
    fn accepts(&self, reply: Move) -> bool {
        reply.victim().is_some() && reply.victim_square() == self.play.to()
    }

    /// Whether a reply just gives its man away.
    fn is_given_away(&self, (reply, answer): Defence) -> bool {
        let answer = self.steps[answer].play;
        let is_taken = answer.victim().is_some() && answer.to() == reply.to();
        is_taken && self.after.profit(reply) < 0
    }

    /// Whether a reply is a check that wins nothing and only puts things off.
    fn is_spite(&self, (reply, _): Defence) -> bool {
        !self.accepts(reply) && self.after.gives_check(reply) && self.after.profit(reply) <= 0
    }

    /// Whether a reply is a capture that a player would want to see answered.
    fn is_natural_capture(&self, (reply, answer): Defence) -> bool {
        let least = Points::from(!self.accepts(reply));
        let undoes = |target| self.after.balance(self.play.side()) - reply.gain() < target;
        answer.plays() && self.after.profit(reply) >= least && self.target.is_none_or(undoes)
    }

    /// The balance that a defence holds us to, as near as the proof tells.
    fn concedes(&self, (reply, answer): Defence) -> Points {
        let (step, Some(target)) = (&self.steps[answer], self.target) else { return 0 };
        if step.complete || step.mate_in.is_some() || !answer.plays() {
            return step.floor;
        }
        // A step's floor leaves out the recaptures that do not undo the gain.
        let board = self.after.play_unchecked(reply);
        step.floor.min(board.balance(self.play.side()) + board.profit(step.play)).max(target)
    }

    /// The most instructive defence. Among equals it is the one that looked likeliest to refute.
    pub(crate) fn main_defence(&self) -> Option<Defence> {
        if self.has_gained() {
            let balance = self.after.balance(self.play.side());
            let captures = self.defences().filter(|&defence| self.is_natural_capture(defence));
            let (least, best) =
                captures.map(|defence| (self.concedes(defence), defence)).min_by_key(|found| found.0)?;
            return (least <= balance).then_some(best);
        }
        let step = |(_, answer): Defence| &self.steps[answer];
        let declines = |(reply, _): Defence| !self.accepts(reply);
        match (self.steps[self.id].mate_in, self.target) {
            // The line must be as long as the claim, so here a spite check is only the last choice.
            (Some(_), _) => {
                self.defences().min_by_key(|&it| (Reverse(step(it).mate_in), declines(it), self.is_spite(it)))
            }
            (None, Some(_)) => self.defences().min_by_key(|&it| {
                let (is_idle, is_gift) = (self.is_mated(it) || self.is_spite(it), self.is_given_away(it));
                // A prompt capture shows the point best; failing that, the defence that needs most work.
                let delay = (step(it).play.gain() == 0).then(|| Reverse(step(it).size));
                (is_idle, self.concedes(it), is_gift, declines(it), it.0.gain() == 0, delay)
            }),
            (None, None) => {
                self.defences().min_by_key(|&it| (self.is_mated(it), declines(it), Reverse(step(it).size)))
            }
        }
    }

    /// This move, and the proof's own main line after it.
    pub(super) fn line(&self) -> Vec<Move> {
        let (mut line, mut turn) = (Vec::new(), Some(self.clone()));
        while let Some(current) = turn {
            let defence = current.main_defence();
            line.push(current.play);
            line.extend(defence.map(|(reply, _)| reply));
            turn = defence.and_then(|defence| current.next(defence));
        }
        line
    }
}

//! Reads a proof as a player would: which defences matter, and which is the main line.

use std::cmp::Reverse;

use crate::board::{Board, Move, Points};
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

impl<'a> Turn<'a> {
    /// `id` must play a move.
    pub(crate) fn new(steps: &'a Steps, before: &Board, id: StepId, target: Option<Points>) -> Self {
        let play = steps[id].play;
        Self { steps, id, play, after: before.play_unchecked(play), target }
    }

    pub(crate) fn next(&self, (reply, answer): Defence) -> Option<Self> {
        answer.plays().then(|| Self::new(self.steps, &self.after.play_unchecked(reply), answer, self.target))
    }

    pub(crate) fn defences(&self) -> impl Iterator<Item = Defence> + use<'a> {
        self.steps.answers(self.id).iter().copied()
    }

    /// Whether the gain is in hand, so that the proof lists only the attempts to get it back.
    pub(crate) fn has_gained(&self) -> bool {
        !self.steps[self.id].complete
    }

    pub(crate) fn seeks_draw(&self) -> bool {
        self.target.is_none() && self.steps[self.id].mate_in.is_none()
    }

    /// Whether the move takes a piece that is all but the whole gain, so that the rest is mopping up.
    pub(crate) fn takes_enough(&self) -> bool {
        let kept = self.after.balance(self.play.side()) - self.after.danger(self.play.to());
        self.play.gain() >= 3 && self.target.is_some_and(|target| kept == target - 1)
    }

    pub(crate) fn is_mated(&self, (_, answer): Defence) -> bool {
        self.steps[answer].mate_in.is_some()
    }

    /// Whether a reply takes the man that has just moved.
    pub(crate) fn accepts(&self, reply: Move) -> bool {
        reply.victim().is_some() && reply.victim_square() == self.play.to()
    }

    /// Whether a reply just gives its man away.
    pub(crate) fn is_given_away(&self, (reply, answer): Defence) -> bool {
        let answer = self.steps[answer].play;
        let is_taken = answer.victim().is_some() && answer.to() == reply.to();
        is_taken && self.after.profit(reply) < 0
    }

    /// Whether a reply is a check that wins nothing and only puts things off.
    pub(crate) fn is_spite(&self, (reply, _): Defence) -> bool {
        !self.accepts(reply) && self.after.gives_check(reply) && self.after.profit(reply) <= 0
    }

    /// Whether a reply is a capture that a player would want to see answered.
    pub(crate) fn is_natural_capture(&self, (reply, answer): Defence) -> bool {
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

    /// The capture of the man that has just moved, unless that plainly loses the capturer.
    pub(crate) fn acceptance(&self) -> Option<Defence> {
        let tempts = |&defence: &Defence| {
            if self.has_gained() {
                self.is_natural_capture(defence)
            } else {
                self.is_mated(defence) || !self.is_given_away(defence)
            }
        };
        self.defences().filter(|&(reply, _)| self.accepts(reply)).find(tempts)
    }

    /// A defence and the main line after it.
    pub(crate) fn line_after(&self, defence: Defence) -> Vec<Move> {
        let (mut line, mut turn) = (vec![defence.0], self.next(defence));
        while let Some(current) = turn {
            let defence = current.main_defence();
            line.push(current.play);
            line.extend(defence.map(|(reply, _)| reply));
            turn = defence.and_then(|defence| current.next(defence));
        }
        line
    }
}

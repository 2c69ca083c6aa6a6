//! Reads a proof as a player would: which defences matter, and which is the main line.

use std::cmp::Reverse;

use shakmaty::Role;

use super::outcome::settle;
use crate::board::{Board, Move, Points, points};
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
    pub(crate) fn new(steps: &'a Steps, before: &Board, id: StepId, target: Option<Points>) -> Self {
        let play = steps[id].play;
        Self { steps, id, play, after: before.play_unchecked(play), target }
    }

    /// The main line of a proof of `claim`, with the plain recaptures at its end.
    pub(crate) fn main_line(steps: &'a Steps, before: &Board, id: StepId, claim: Claim) -> Vec<Move> {
        let target = claim.gain().map(|gain| before.balance(before.turn()) + gain);
        let turn = Self::new(steps, before, id, target);
        let mut line = vec![turn.play];
        line.extend(turn.main_defence().into_iter().flat_map(|defence| turn.line_after(defence)));
        if let Some(target) = target {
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

    /// Whether all but the last pawns of the gain are in hand, even after their best capture.
    /// `start` is the balance before the first move. Once a line `has_begun`, most of the gain is enough.
    pub(crate) fn has_made_its_point(&self, start: Points, has_begun: bool) -> bool {
        let Some(target) = self.target else { return false };
        let side = self.play.side();
        let threatened = (self.after.men(side) & !self.after.all(Role::Pawn) | self.play.to()).into_iter();
        let loss =
            threatened.filter(|&man| man != self.after.king(side)).map(|man| self.after.danger(man)).max();
        let slack = match target - start {
            gain if has_begun => (gain - 1) / 2,
            ..4 => 0,
            4..8 => 1,
            _ => 2,
        };
        self.after.balance(side) - loss.unwrap_or(0) >= target - slack
    }

    /// Whether the man that made their last `reply` can now win a piece, other than the one that has just moved.
    pub(crate) fn allows_counterblow(&self, reply: Move) -> bool {
        let is_blow = |take: &Move| take.from() == reply.to() && take.to() != self.play.to();
        self.after
            .legal_moves()
            .into_iter()
            .filter(is_blow)
            .any(|take| self.after.profit(take) >= points(Role::Knight))
    }

    /// Whether the gain is in hand, so that the proof lists only the attempts to get it back.
    pub(crate) fn has_gained(&self) -> bool {
        !self.steps[self.id].complete
    }

    pub(crate) fn seeks_draw(&self) -> bool {
        self.target.is_none() && self.steps[self.id].mate_in.is_none()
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

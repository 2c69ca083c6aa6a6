//! Chooses, among the reasons for a move, those that its proof bears out.
//!
//! Many plans may put one move forward, and most have nothing to do with why it works. A plan counts
//! only where the proof plays its follow-up against a reply that it foresaw, or takes its target.

use std::cmp::Reverse;

use shakmaty::Chess;

use super::template::{Setting, is_same};
use super::turn::{Defence, Turn};
use crate::board::Move;
use crate::lang::code::ReplyClass;
use crate::lang::rules::{Aim, Rulebook};
use crate::lang::saying::Label;
use crate::matcher::{FollowUp, Instance, Value};
use crate::plan::{Idea, Reason, Weight};

/// From here up, a remark names the blow that wins, and not what prepares it.
const DECISIVE: Weight = 44;
/// The follow-up is the answer to the defence.
const AT_ONCE: Weight = 40;
/// It is played later in that line.
pub(super) const LATER: Weight = 30;
/// Its target is taken some other way.
const TARGET_FALLS: Weight = 25;
/// The plan has no follow-up, but speaks of mate and the line ends in mate.
const MATES: Weight = 22;
/// The follow-up answers some lesser defence. From here up, the proof depends on the idea.
pub(crate) const NEEDED: Weight = 20;
/// From here up, an idea is sure enough to draw a lesson from.
pub(super) const SURE: Weight = 22;
/// The plan has no follow-up to judge it by. A minor idea that weighs less is not worth saying.
pub(super) const UNTESTED: Weight = 15;

/// A defence, with the moves from it to the end of its main line.
pub(crate) struct Variation {
    pub(crate) defence: Defence,
    pub(crate) line: Vec<Move>,
}

/// What a proof says of one of our moves.
pub(crate) struct Evidence<'a> {
    pub(crate) book: &'a Rulebook,
    pub(crate) position: &'a Chess,
    pub(crate) turn: &'a Turn<'a>,
    pub(crate) main: Option<&'a Variation>,
    /// The capture of the moved man, where that is not the main defence.
    pub(crate) accepted: Option<&'a Variation>,
}

impl Evidence<'_> {
    /// The best idea against the main defence, then against the acceptance where that is another.
    /// The reasons that they came from are moved to the front.
    pub(crate) fn ideas(&self, reasons: &mut [Reason], remark: Option<Idea>) -> Vec<Idea> {
        let mut ideas = Vec::new();
        match (self.best_plan(reasons, self.main, 0), remark) {
            (Some((index, idea)), remark) if remark.as_ref().is_none_or(|it| it.weight < idea.weight) => {
                reasons[..=index].rotate_right(1);
                ideas.push(idea);
            }
            (_, remark) => ideas.extend(remark),
        }
        let second = self.accepted.and_then(|accepted| self.best_plan(reasons, Some(accepted), LATER));
        // A remark and a plan that give one hint are one idea.
        let hint = |idea: &Idea| self.setting(&[]).say(&idea.instance, Label::Hint);
        let is_told = |idea: &Idea| {
            ideas.iter().any(|it| it.weight > idea.weight && hint(it).is_some() && hint(it) == hint(idea))
        };
        if let Some((index, idea)) = second.filter(|(_, idea)| !is_told(idea)) {
            // An idea whose moves the other quotes as well would be said twice.
            let is_covered = |first: &Idea| {
                !first.quoted.is_empty()
                    && first.quoted.iter().all(|&a| idea.quoted.iter().any(|&b| is_same(a, b)))
            };
            ideas.retain(|it| {
                it.weight >= TARGET_FALLS && it.instance.rule != idea.instance.rule && !is_covered(it)
            });
            reasons[ideas.len().min(index)..=index].rotate_right(1);
            ideas.push(idea);
        }
        ideas
    }

    fn setting<'s>(&'s self, line: &'s [Move]) -> Setting<'s> {
        Setting { book: self.book, position: self.position, play: self.turn.play, line }
    }

    /// The weightiest plan that has words, with its index. Among equals it is the cheapest with a lesson.
    fn best_plan(
        &self,
        reasons: &[Reason],
        against: Option<&Variation>,
        least: Weight,
    ) -> Option<(usize, Idea)> {
        let turn = self.turn;
        let may_be_mated = turn.after.in_check() && turn.defences().any(|defence| turn.is_mated(defence));
        let weighed = reasons.iter().enumerate().filter_map(|(index, reason)| {
            let (weight, witness) = self.weigh(reason, against)?;
            let mates = witness.is_some_and(|witness| self.turn.is_mated(witness));
            let is_taken = witness.is_some_and(|(reply, _)| self.turn.accepts(reply));
            let sayings = &self.book.rule(reason.plan.rule).sayings;
            let (label, weight) = sayings.iter().find_map(|saying| match saying.label {
                Label::Mating if mates => {
                    Some((Label::Mating, if weight == UNTESTED { MATES } else { weight }))
                }
                Label::Mating if weight == UNTESTED && may_be_mated => Some((Label::Mating, weight)),
                Label::Taken if is_taken => Some((Label::Taken, weight)),
                Label::Idea => Some((Label::Idea, weight)),
                Label::Minor => Some((Label::Minor, weight / 2 - 1)),
                _ => None,
            })?;
            (weight >= least).then_some((index, weight, label, witness))
        });
        let mut weighed: Vec<_> = weighed.collect();
        let teaches = |index: usize| self.book.rule(reasons[index].plan.rule).says(Label::Lesson);
        weighed.sort_by_key(|&(index, weight, ..)| Reverse((weight, teaches(index))));
        weighed.into_iter().find_map(|(index, weight, label, witness)| {
            let lesser = witness.map(|(reply, answer)| [reply, self.turn.steps[answer].play]);
            let line = match against.filter(|against| Some(against.defence) == witness) {
                Some(against) => &against.line,
                None => lesser.as_ref().map_or(&[][..], |line| line),
            };
            Some((index, self.setting(line).idea(&reasons[index].plan, label, weight)?))
        })
    }

    /// How well the proof bears a plan out, and the defence that shows it.
    fn weigh(&self, reason: &Reason, against: Option<&Variation>) -> Option<(Weight, Option<Defence>)> {
        if reason.follow_ups.is_empty() {
            return Some((UNTESTED, against.map(|against| against.defence)));
        }
        if self.turn.seeks_draw() && reason.follow_ups.iter().all(|branch| branch.aim != Aim::Draw) {
            return None;
        }
        let shown = against.and_then(|against| {
            let weights = foreseen(&reason.follow_ups, against.defence.0);
            Some((weights.filter_map(|play| self.weigh_in(play, against)).max()?, Some(against.defence)))
        });
        // Where they do best to take the man, what it would have done otherwise is not why the move works.
        let is_taken = self
            .main
            .is_some_and(|main| self.turn.accepts(main.defence.0) && !self.turn.is_mated(main.defence));
        shown.or_else(|| {
            let shows = |&(reply, answer): &Defence| {
                foreseen(&reason.follow_ups, reply).any(|play| is_same(play, self.turn.steps[answer].play))
            };
            let witness =
                self.turn.defences().filter(shows).min_by_key(|&(reply, _)| !self.turn.accepts(reply))?;
            (!is_taken || self.turn.is_mated(witness)).then_some((NEEDED, Some(witness)))
        })
    }

    fn weigh_in(&self, follow_up: Move, Variation { defence, line }: &Variation) -> Option<Weight> {
        match line.iter().position(|&played| is_same(played, follow_up)) {
            Some(1) => Some(AT_ONCE),
            Some(_) => Some(LATER),
            None if follow_up.victim().is_none() || self.turn.accepts(line[0]) => None,
            None if self.turn.is_mated(*defence) => None,
            None => falls(follow_up, line).then_some(TARGET_FALLS),
        }
    }
}

/// The weightiest of the remarks on a line that has words, and the aside: the weightiest of those with no weight.
pub(crate) fn remarks(
    book: &Rulebook,
    position: &Chess,
    line: &[Move],
    found: &[Instance],
) -> [Option<Idea>; 2] {
    let weight = |remark: &Instance| match remark.values.first() {
        Some(&Value::Number(weight)) => weight,
        _ => 0,
    };
    let mut found: Vec<_> = found.iter().collect();
    found.sort_by_key(|remark| Reverse(weight(remark)));
    let setting = Setting { book, position, play: line[0], line: &line[1..] };
    [true, false].map(|is_idea| {
        let mut found = found.iter().filter(|remark| (weight(remark) > 0) == is_idea);
        found.find_map(|it| {
            [Label::Idea, Label::Minor].into_iter().find_map(|label| setting.idea(it, label, weight(it)))
        })
    })
}

/// A plan's follow-ups to a reply. One that names replies stands or falls by those.
fn foreseen(follow_ups: &[FollowUp], reply: Move) -> impl Iterator<Item = Move> {
    let names_none = follow_ups.iter().all(|branch| branch.replies == ReplyClass::Other);
    let applies = move |branch: &&FollowUp| names_none || branch.names(reply);
    follow_ups.iter().filter(applies).map(|branch| branch.play).filter(|play| play.is_some())
}

/// Whether the man that `capture` aims at is taken in the line, wherever it runs.
fn falls(capture: Move, line: &[Move]) -> bool {
    let mut square = capture.victim_square();
    line.iter().any(|played| {
        let is_theirs = played.side() != capture.side();
        if is_theirs && played.from() == square {
            square = played.to();
        }
        !is_theirs && played.victim().is_some() && played.victim_square() == square
    })
}

impl Idea {
    pub(crate) fn is_decisive(&self) -> bool {
        self.weight >= DECISIVE
    }

    /// Whether the line itself shows it: a remark on the line, or a plan whose follow-up is the next move.
    pub(crate) fn is_shown(&self, book: &Rulebook) -> bool {
        self.weight >= if book.rule(self.instance.rule).pattern.is_some() { LATER } else { AT_ONCE }
    }
}

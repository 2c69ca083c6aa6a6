//! Decides whether a move was an error and why: an evaluation says how much it cost, and proofs say how.

use shakmaty::{Move, Position as _};

use super::Course;
use super::chances::{Swing, by_the_rules};
use super::counsel::Counsel;
use super::misplay::{ErrorCause, ErrorGrade, Misplay};
use super::solver::{Found, Solver, after, reached};
use super::tag::motif;
use crate::board::{Board, Points};
use crate::input::game::pass;
use crate::search::Opinion;
use crate::tree::Goal;
use crate::{Error, Options, Position, Reasoner, Solution};

/// How closely a move is looked at, once it seems to give away `least_drop`.
#[derive(Clone, Copy)]
struct Look {
    least_drop: f64,
    /// Of a search, as a multiple of the node limit.
    effort: f64,
    /// A proof gets one part in so many of the limits.
    share: u32,
}

const BRIEF: Look = Look { least_drop: 0.1, effort: 1.0, share: 10 };
const CLOSE: Look = Look { least_drop: 0.17, effort: 4.0, share: 4 };
const CLOSEST: Look = Look { least_drop: 0.27, effort: 4.0, share: 1 };
/// Where a given evaluation is this far above ours, the search is made so many times longer.
const UNSEEN: f64 = 0.2;
const LONGER: f64 = 4.0;
/// Material is bait if taking it gives away this much.
const BAIT: f64 = 0.25;
/// So many moves are tried as the better one, while each is refuted.
const MOST_TRIES: usize = 3;
/// Chances that differ by less than this are as good as each other.
const NOISE: f64 = 0.1;
/// So much is held against a move that is proved to lose material.
const REFUTED: f64 = 0.11;
/// A proof that only checks another gets one part in so many of its limits.
const CHECKING_SHARE: u32 = 5;
/// A search of every move, once the advised one has come to nothing, gets one part in so many.
const OPEN_SHARE: u32 = 4;
/// Where the search's own line wins nothing, a proof is unlikely, and gets one part in so many.
const IDLE_SHARE: u32 = 4;
/// A proof shows only the least that is lost, so a move with one against it is taken to lose this much more.
const UNDERSTATED: f64 = 0.05;
/// In weighing what was allowed against what was missed, what a draw and a mate count for.
const DRAW_POINTS: Points = 3;
const MATE_POINTS: Points = 100;
/// A move that loses so much needs no other cause.
const AMPLE_POINTS: Points = 3;

/// The tactics that are known already, at the move and after it.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) ours: Option<&'a Solution>,
    pub(super) theirs: Option<&'a Solution>,
}

/// A move, with the mover's chance after it and the opponent's tactic, if one is proved.
struct Weighed {
    /// The move, and how the game may go on.
    line: Vec<Move>,
    chance: f64,
    answer: Option<Solution>,
}

impl Weighed {
    fn concedes(&self) -> Option<Goal> {
        self.answer.as_ref().and_then(reached)
    }
}

pub(super) struct Examiner<'a, 'c> {
    solver: Solver<'a>,
    counsel: &'a mut Counsel<'c>,
    position: Position,
    look: Look,
    /// Whether unlikely proofs get as many nodes as likely ones.
    pub(super) insists: bool,
}

impl<'a, 'c> Examiner<'a, 'c> {
    pub(super) fn new(
        reasoner: &'a mut Reasoner,
        counsel: &'a mut Counsel<'c>,
        options: &'a Options,
        position: Position,
    ) -> Self {
        Self { solver: Solver::new(reasoner, options), counsel, position, look: BRIEF, insists: false }
    }

    /// The error that a move is, if it is one. A swing that is `given` is taken on trust, unless a mate is proved.
    pub(super) fn examine(
        mut self,
        ply: usize,
        played: Move,
        given: Option<Swing>,
        known: Known<'_>,
    ) -> Result<Option<Misplay>, Error> {
        // 1. Search the move and the best of the others: briefly, and again if it may be more than an inaccuracy.
        let Some(mut opinions) = self.compare(played)? else { return Ok(None) };
        let gap = |[own, best]: &[Opinion; 2]| given.map_or(best.chance() - own.chance(), Swing::drop);
        if gap(&opinions) >= CLOSE.least_drop {
            self.look = CLOSE;
            opinions = self.compare(played)?.unwrap_or(opinions);
        }
        let has_tactic = known.ours.or(known.theirs).is_some();
        match gap(&opinions) {
            gap if gap >= CLOSEST.least_drop => self.look = CLOSEST,
            gap if gap < BRIEF.least_drop && !has_tactic => return Ok(None),
            _ => {}
        }

        // 2. Let proofs correct both.
        let [own, best] = opinions;
        let played_line = own.line.clone();
        let mut own = self.weigh(&own, known.theirs, self.look.share)?;
        let mut better = self.better_than(played, best, given)?;
        let is_told =
            own.answer.as_ref().is_some_and(|it| self.points(it) >= AMPLE_POINTS) && known.ours.is_none();
        let ours = if is_told { None } else { self.tactic(played, &mut better, known.ours)? };
        let kept = self.solver.follow(&self.position, &played_line, self.look.share * CHECKING_SHARE)?;
        let kept = kept.as_ref().and_then(reached);
        if own.concedes() > better.concedes() && own.answer.as_ref().is_some_and(|it| self.points(it) > 0) {
            own.chance -= UNDERSTATED * (1.0 - own.chance.powi(2));
        }
        own.chance = own.chance.max(floor(kept));
        let swing = given.unwrap_or(Swing { before: better.chance, after: own.chance });
        let Some(grade) = ErrorGrade::of(swing.drop()).filter(|_| kept < Some(Goal::Mate)) else {
            return Ok(None);
        };

        // 3. A tactic is a cause only if the two moves differ in it.
        let is_better = better.chance - own.chance >= NOISE / 2.0;
        let is_avoided = own.concedes() > better.concedes() && kept != Some(Goal::Draw);
        let refutation = own.answer.filter(|it| is_better && is_avoided && self.harm(it, swing) > 0);
        let missed = ours.filter(|it| is_better && reached(it) > kept && self.harm(it, swing) > 0);
        let cause = match (&refutation, &missed) {
            (None, None) => ErrorCause::Unproved,
            (Some(theirs), ours)
                if ours.iter().all(|it| self.harm(theirs, swing) >= self.harm(it, swing)) =>
            {
                if self.was_threatened(theirs)? { ErrorCause::IgnoresThreat } else { ErrorCause::Allows }
            }
            _ => ErrorCause::Misses,
        };
        // Our own search is too rough to be believed about a small difference.
        let is_trusted = given.is_some() || self.counsel.has_engine() || grade > ErrorGrade::Inaccuracy;
        if cause == ErrorCause::Unproved && !is_trusted {
            return Ok(None);
        }
        let (better, position) = (is_better.then_some(better.line[0]), self.position);
        let mut misplay = Misplay {
            ply,
            position,
            played,
            swing,
            grade,
            cause,
            better,
            refutation,
            missed,
            motif: None,
            again: Vec::new(),
        };
        misplay.motif = misplay.evidence().and_then(|it| motif(self.solver.reasoner.patterns(), it.themes()));
        Ok(Some(misplay))
    }

    /// Whether the search finds every other move clearly worse.
    pub(super) fn stands_out(mut self, played: Move) -> Result<bool, Error> {
        self.look = CLOSE;
        Ok(self.compare(played)?.is_some_and(|[own, other]| own.chance() - other.chance() >= NOISE))
    }

    /// The opinions of a move and of the best other, if there is another.
    fn compare(&mut self, played: Move) -> Result<Option<[Opinion; 2]>, Error> {
        let Some(best) = self.counsel.assess_others(&self.position, &[played], self.look.effort)? else {
            return Ok(None);
        };
        Ok(self.counsel.assess(&self.position, &[played], self.look.effort / 2.0)?.map(|own| [own, best]))
    }

    /// Looks for the opponent's tactic after a move, and lowers the move's chance to what that leaves.
    fn weigh(&mut self, opinion: &Opinion, known: Option<&Solution>, share: u32) -> Result<Weighed, Error> {
        let (line, expected) = (opinion.line.clone(), &opinion.line[1..]);
        let next = after(&self.position, &line[..1]);
        if let Some(theirs) = by_the_rules(next.chess()) {
            return Ok(Weighed { line, chance: -theirs, answer: None });
        }
        let answer = match known {
            Some(known) => Some(known.clone()),
            None => self.seek(&next, expected, share)?,
        };
        let mut chance = opinion.chance();
        if answer.as_ref().is_some_and(|it| it.is_barren) {
            // The patterns know of gains that do not win, which a search may take for an advantage.
            chance = chance.max(0.0);
        } else if let Some(answer) = &answer {
            let theirs = if expected.first() == Some(&answer.play()) {
                -chance
            } else {
                self.chance_of(&next, answer)?
            };
            chance = chance.min(-theirs.max(floor(reached(answer))));
            // Material that the search would rather leave is bait, and taking it refutes nothing.
            if theirs.max(floor(reached(answer))) < -chance - BAIT {
                let answer = self.solver.follow(&next, expected, share)?;
                return Ok(Weighed { line, chance, answer });
            }
        }
        Ok(Weighed { line, chance, answer })
    }

    /// The best other move that stands up to the reasoner, starting with the search's choice.
    fn better_than(
        &mut self,
        played: Move,
        mut opinion: Opinion,
        given: Option<Swing>,
    ) -> Result<Weighed, Error> {
        // An evaluation that is far higher than ours has seen a move that we have not.
        if given.is_some_and(|swing| {
            swing.drop() >= CLOSEST.least_drop && swing.before - opinion.chance() > UNSEEN
        }) {
            opinion = self
                .counsel
                .assess_others(&self.position, &[played], LONGER * self.look.effort)?
                .unwrap_or(opinion);
        }
        let (mut tried, mut best) =
            (vec![played], self.weigh(&opinion, None, self.look.share * CHECKING_SHARE)?);
        while tried.len() < MOST_TRIES && self.merit(&best) < opinion.chance() - NOISE {
            tried.push(opinion.line[0]);
            let Some(next) = self.counsel.assess_others(&self.position, &tried, self.look.effort)? else {
                break;
            };
            let weighed = self.weigh(&next, None, self.look.share * CHECKING_SHARE)?;
            (opinion, best) = (next, if self.merit(&weighed) > self.merit(&best) { weighed } else { best });
        }
        Ok(best)
    }

    /// A move's chance, less a margin if it is proved to lose something: a proof shows only the least that is lost.
    fn merit(&self, weighed: &Weighed) -> f64 {
        let fails = weighed.answer.as_ref().is_some_and(|it| self.points(it) > 0);
        weighed.chance - if fails { REFUTED } else { 0.0 }
    }

    /// The player's own tactic with another move. That becomes the better move, unless the search objects.
    fn tactic(&mut self, played: Move, better: &mut Weighed, known: Option<&Solution>) -> Found {
        let position = self.position.clone();
        let found = match known {
            Some(known) => Some(known.clone()),
            None => self.seek(&position, &better.line, self.look.share)?,
        };
        if let Some(found) = found.as_ref().filter(|it| it.play() != better.line[0]) {
            let chance = self.chance_of(&position, found)?;
            if found.play() == played || chance < better.chance - NOISE / 2.0 {
                return self.solver.follow(&position, &better.line, self.look.share);
            }
            *better = Weighed { line: found.pv.clone(), chance, answer: None };
        }
        better.chance = better.chance.max(floor(found.as_ref().and_then(reached)));
        Ok(found)
    }

    /// The chance of the side that plays a tactic.
    fn chance_of(&mut self, position: &Position, tactic: &Solution) -> Result<f64, Error> {
        let least = floor(reached(tactic));
        if least >= 1.0 {
            return Ok(least);
        }
        let opinion = self.counsel.assess(position, &[tactic.play()], self.look.effort / 2.0)?;
        Ok(opinion.map_or(least, |opinion| opinion.chance().max(least)))
    }

    /// What a tactic of either side is worth in points, counted from before the move. A draw is worth none.
    fn points(&self, tactic: &Solution) -> Points {
        match reached(tactic).filter(|_| !tactic.is_barren) {
            Some(Goal::Material(balance)) => {
                balance - Board::from(self.position.chess()).balance(tactic.position.turn())
            }
            Some(Goal::Draw) | None => 0,
            Some(_) => MATE_POINTS,
        }
    }

    /// The same, but that a draw matters to a side that had worse.
    fn harm(&self, tactic: &Solution, swing: Swing) -> Points {
        let is_ours = tactic.position.turn() == self.position.chess().turn();
        let had_worse = if is_ours { swing.after < -NOISE } else { swing.before > NOISE };
        if had_worse && reached(tactic) == Some(Goal::Draw) { DRAW_POINTS } else { self.points(tactic) }
    }

    /// Whether the opponent's move would have done as much after a pass.
    fn was_threatened(&mut self, tactic: &Solution) -> Result<bool, Error> {
        let passed = pass(self.position.chess()).filter(|passed| passed.is_legal(tactic.play()));
        let Some(passed) = passed else { return Ok(false) };
        let threat =
            self.solver.follow(&Position::new(passed), &tactic.pv[..1], self.look.share * CHECKING_SHARE)?;
        Ok(threat.as_ref().and_then(reached) >= reached(tactic).min(Some(Goal::Mate)))
    }

    /// A tactic that follows the `advised` line, or else any.
    fn seek(&mut self, position: &Position, advised: &[Move], share: u32) -> Found {
        let share = if self.insists || advised.is_empty() || bears_fruit(position, advised) {
            share
        } else {
            share * IDLE_SHARE
        };
        match self.solver.follow(position, advised, share)? {
            None if !advised.is_empty() => self.solver.screen(position, OPEN_SHARE * share),
            found => Ok(found),
        }
    }
}

/// The least chance that a proof makes sure of. Material makes sure of none.
fn floor(goal: Option<Goal>) -> f64 {
    match goal {
        Some(Goal::Mate | Goal::MateWithin(_)) => 1.0,
        Some(Goal::Draw) => 0.0,
        _ => -1.0,
    }
}

/// Whether a line ends in mate, or with more material for the side that starts it.
pub(super) fn bears_fruit(position: &Position, line: &[Move]) -> bool {
    let (course, side) =
        (Course::new(position.chess(), line.iter().copied().map(Some)), position.chess().turn());
    let last = line.len() - usize::from(line.len().is_multiple_of(2));
    course.chess(last).is_checkmate() || course.in_hand(last) > course.balance(0, side)
}

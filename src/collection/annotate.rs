//! Reviews a game: finds each tactic and whether it was played, and then each error and its cause.

use shakmaty::Position as _;

use super::chances::Chances;
use super::counsel::Counsel;
use super::examine::{Examiner, Known, bears_fruit};
use super::misplay::{ErrorCause, ErrorGrade, Misplay};
use super::review::Review;
use super::solver::reached;
use super::tactic::{Fate, Slip, Tactic};
use super::{Course, Solver};
use crate::board::Points;
use crate::input::Game;
use crate::search::Engine;
use crate::tree::Goal;
use crate::{Error, Options, Reasoner, Solution};

/// Every position gets one part in so many of the limits, and those with a tactic get all.
const SCREENING_SHARE: u32 = 10;
/// Where a search with this share of the nodes wins nothing, the position gets less still.
const GLANCE: f64 = 0.1;
const IDLE_SHARE: u32 = 40;
/// A review goes through the game so many times: for tactics, for chances, and for errors.
const PASSES: usize = 3;
/// A move is examined if a short search makes it lose so much of the winning chance.
const SUSPICIOUS: f64 = 0.08;
/// A blunder with no proved cause is examined again, with so many times the nodes.
const SECOND_TRY: u64 = 2;
/// With a chance beyond this, either way, a game is decided.
const DECIDED: f64 = 0.6;
/// A chance that is still there so many plies later is the same chance.
const LINGERING: usize = 6;
/// A move that wins up to so much less than the best is not a miss.
const SLACK: Points = 1;

/// Finds the errors of a game, and its mates, saving draws and gains of material.
#[derive(Clone, Debug)]
#[must_use]
pub struct Annotator {
    least_gain: Points,
}

impl Default for Annotator {
    fn default() -> Self {
        Self { least_gain: 2 }
    }
}

impl Annotator {
    /// The least gain that counts as a tactic, in pawns; 2 by default.
    pub fn least_gain(self, least_gain: u8) -> Self {
        Self { least_gain: least_gain.into() }
    }

    /// Goes through the main line. Each position gets a tenth of the limits, and one with a tactic gets all.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn annotate(&self, reasoner: &mut Reasoner, game: &Game, options: &Options) -> Result<Review, Error> {
        self.annotate_with(reasoner, None, game, options)
    }

    /// The same, where an engine may grade the moves that the game's `%eval` comments do not, and suggest others.
    ///
    /// # Errors
    /// Also when the engine fails.
    pub fn annotate_with(
        &self,
        reasoner: &mut Reasoner,
        engine: Option<&mut dyn Engine>,
        game: &Game,
        options: &Options,
    ) -> Result<Review, Error> {
        self.annotate_watched(reasoner, engine, game, options, &|_, _| {})
    }

    /// The same, and tells `progress` how many steps are done, and of how many.
    pub(crate) fn annotate_watched(
        &self,
        reasoner: &mut Reasoner,
        engine: Option<&mut dyn Engine>,
        game: &Game,
        options: &Options,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Review, Error> {
        let (course, counsel) = (&Course::of(game)?, &mut Counsel::new(engine, options));
        let mut done = 0..;
        let step = &mut || progress(done.next().unwrap_or_default(), PASSES * course.plies().len());
        let chances = Chances::of(game, course, counsel, step)?;
        let mut tactics =
            tactics(&mut Solver::new(reasoner, options), counsel, course, self.least_gain, step)?;
        let (mut errors, deeper) =
            (Vec::new(), options.clone().nodes(options.nodes.saturating_mul(SECOND_TRY)));
        for (ply, played) in course.plies().filter_map(|ply| Some((ply, course.played(ply)?))) {
            step();
            let at = |ply| tactics.binary_search_by_key(&ply, Tactic::ply).ok().map(|index| &tactics[index]);
            let known = Known {
                ours: at(ply).filter(|it| it.fate == Fate::Missed).map(Tactic::solution),
                theirs: at(ply + 1).map(Tactic::solution),
            };
            if is_suspect(&chances, ply, known) {
                let mut examine = |options, insists| {
                    let mut examiner = Examiner::new(reasoner, counsel, options, course.position(ply));
                    examiner.insists = insists;
                    examiner.examine(ply, played, chances.given(ply), known)
                };
                errors.extend(match examine(options, false)? {
                    Some(error) if error.grade == ErrorGrade::Blunder && error.evidence().is_none() => {
                        examine(&deeper, true)?
                    }
                    error => error,
                });
            }
        }
        for tactic in &mut tactics {
            relate(tactic, &errors, &chances);
            if tactic.is_praised && reached(&tactic.solution) < Some(Goal::Mate) {
                let examiner = Examiner::new(reasoner, counsel, options, tactic.position.clone());
                tactic.is_praised = examiner.stands_out(tactic.solution.play())?;
            }
            tactic.take_back_praise();
        }
        Error::if_interrupted(options.is_interrupted())?;
        let (errors, patterns) = (without_repeats(errors), reasoner.patterns().clone());
        Ok(Review {
            game: game.clone(),
            tactics,
            errors,
            chances: chances.of_white(course),
            tells_every_tactic: false,
            patterns,
        })
    }
}

/// Whether a move deserves a closer look. A short search may not see a tactic that the reasoner has proved.
fn is_suspect(chances: &Chances, ply: usize, known: Known<'_>) -> bool {
    match (chances.given(ply), chances.swing(ply)) {
        (Some(swing), _) => ErrorGrade::of(swing.drop()).is_some(),
        (None, Some(swing)) => {
            swing.drop() >= SUSPICIOUS
                || known.ours.is_some() && swing.after < 1.0 - SUSPICIOUS
                || known.theirs.is_some() && swing.before > SUSPICIOUS - 1.0
        }
        (None, None) => false,
    }
}

/// Ties a tactic to the error that allowed it, and decides whether it is worth a word and a `!`.
fn relate(tactic: &mut Tactic, errors: &[Misplay], chances: &Chances) {
    let error_at = |ply| errors.binary_search_by_key(&ply, Misplay::ply).ok().map(|index| &errors[index]);
    let previous = tactic.ply.checked_sub(1);
    let cause = previous.and_then(error_at).filter(|error| error.refutation.is_some());
    tactic.slip = cause.and_then(|error| Some(Slip { played: error.played, safer: error.better? }));
    let was_open = previous.and_then(|ply| chances.swing(ply)).is_none_or(|it| it.before.abs() < DECIDED);
    let is_sound = error_at(tactic.ply).is_none();
    let matters = was_open || cause.is_some() || reached(&tactic.solution) >= Some(Goal::Mate);
    tactic.is_notable = tactic.fate != Fate::Missed && is_sound && matters;
    tactic.is_praised &= tactic.is_notable;
}

/// Tells once of a tactic that a player goes on missing, or goes on leaving to the opponent.
fn without_repeats(errors: Vec<Misplay>) -> Vec<Misplay> {
    let point = |error: &Misplay| error.evidence().map(|it| (error.side(), it.position.turn(), it.play()));
    let mut told: Vec<Misplay> = Vec::new();
    for error in errors {
        let is_same = |earlier: &&mut Misplay| {
            error.ply - earlier.again.last().unwrap_or(&earlier.ply) <= LINGERING
                && error.grade <= earlier.grade
                && error.cause != ErrorCause::Allows
                && point(earlier).is_some_and(|it| Some(it) == point(&error))
        };
        match told.iter_mut().rev().find(is_same) {
            Some(earlier) => earlier.again.push(error.ply),
            None => told.push(error),
        }
    }
    told
}

/// The later moves of a combination are not tactics of their own, unless they are missed.
fn tactics(
    solver: &mut Solver<'_>,
    counsel: &mut Counsel<'_>,
    course: &Course,
    least_gain: Points,
    step: &mut dyn FnMut(),
) -> Result<Vec<Tactic>, Error> {
    let mut tactics = Vec::new();
    // For each side, what it had already made sure of at its last turn.
    let mut assured: [Option<Goal>; 2] = [None; 2];
    for ply in course.plies() {
        step();
        let under_way = assured[ply % 2].take();
        let position = course.position(ply);
        let counts = |solution: &Solution| match reached(solution) {
            Some(Goal::Material(balance)) => {
                !solution.is_barren && balance >= course.due(ply, solution.pv[0]) + least_gain
            }
            goal => goal.is_some(),
        };
        let glance = counsel.estimate(&position, &position.chess().legal_moves(), GLANCE)?;
        let is_likely = glance.is_some_and(|it| bears_fruit(&position, &it.line));
        let share = if is_likely { SCREENING_SHARE } else { IDLE_SHARE };
        let Some(glimpse) = solver.screen(&position, share)?.filter(counts) else { continue };
        let is_old =
            |solution: &Solution| under_way.is_some_and(|goal| is_as_good(Some(goal), reached(solution)));
        if is_old(&glimpse) && course.played(ply) == Some(glimpse.pv[0]) {
            assured[ply % 2] = under_way;
            continue;
        }
        let Some(best) = solver.solve(&position)?.filter(counts) else { continue };
        let most = reached(&best);
        let (solution, fate) = judge(solver, course, ply, best)?;
        if fate == Fate::Played {
            assured[ply % 2] = reached(&solution);
        }
        if !is_old(&solution) || fate == Fate::Missed {
            // Taking what was left to be taken earns no praise.
            let is_combination = solution.pv.len() > 1 && !course.is_recapture(ply, solution.play());
            let is_praised = fate == Fate::Played && is_combination && reached(&solution) >= most;
            let (played, slip) = (course.played(ply), None);
            tactics.push(Tactic {
                ply,
                position,
                played,
                solution,
                fate,
                slip,
                is_praised,
                is_notable: false,
            });
        }
    }
    Ok(tactics)
}

/// Whether `goal` is near enough to `best`. A slower mate always is.
fn is_as_good(goal: Option<Goal>, best: Option<Goal>) -> bool {
    match best {
        Some(Goal::Material(balance)) => goal >= Some(Goal::Material(balance - SLACK)),
        _ => goal >= best.min(Some(Goal::Mate)),
    }
}

fn judge(
    solver: &mut Solver<'_>,
    course: &Course,
    ply: usize,
    best: Solution,
) -> Result<(Solution, Fate), Error> {
    let Some(played) = course.played(ply) else { return Ok((best, Fate::Open)) };
    if played == best.pv[0] {
        return Ok((best, Fate::Played));
    }
    Ok(match solver.prove(&course.position(ply), played)? {
        Some(own) if is_as_good(reached(&own), reached(&best)) => (own, Fate::Played),
        _ => (best, Fate::Missed),
    })
}

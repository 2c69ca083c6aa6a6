//! Finds each tactic in a game, and tells whether it was played or missed, and which move allowed it.

use super::review::{Fate, Review, Slip, Tactic};
use super::solver::{after, other_moves, reached};
use super::{Course, Solver};
use crate::board::Points;
use crate::input::Game;
use crate::tree::Goal;
use crate::{Error, Options, Reasoner, Solution};

/// Every position gets one part in so many of the limits, and those with a tactic get all.
const SCREENING_SHARE: u32 = 10;
/// The nodes of conventional search that look for a move that would not have allowed a tactic.
const SAFETY_NODES: u64 = 4_000;
/// A move that wins up to so much less than the best is not a miss.
const SLACK: Points = 1;

/// Finds the mates, saving draws and gains of material in a game.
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
        let mut solver = Solver::new(reasoner, options);
        let tactics = tactics(&mut solver, &Course::of(game)?, self.least_gain)?;
        solver.go_on().map(|()| Review { game: game.clone(), tactics })
    }
}

/// The later moves of a combination are not tactics of their own, unless they are missed.
fn tactics(solver: &mut Solver<'_>, course: &Course, least_gain: Points) -> Result<Vec<Tactic>, Error> {
    let mut tactics = Vec::new();
    // For each side, what it had already made sure of at its last turn.
    let mut assured: [Option<Goal>; 2] = [None; 2];
    for ply in course.plies() {
        let under_way = assured[ply % 2].take();
        let position = course.position(ply);
        let counts = |solution: &Solution| match reached(solution) {
            Some(Goal::Material(balance)) => balance >= course.due(ply, solution.pv[0]) + least_gain,
            goal => goal.is_some(),
        };
        let Some(glimpse) = solver.screen(&position, SCREENING_SHARE)?.filter(counts) else { continue };
        let is_old =
            |solution: &Solution| under_way.is_some_and(|goal| is_as_good(Some(goal), reached(solution)));
        if is_old(&glimpse) && course.played(ply) == Some(glimpse.pv[0]) {
            assured[ply % 2] = under_way;
            continue;
        }
        let Some(best) = solver.solve(&position)?.filter(counts) else { continue };
        let (solution, fate) = judge(solver, course, ply, best)?;
        if fate == Fate::Played {
            assured[ply % 2] = reached(&solution);
        }
        let is_new = !is_old(&solution);
        if is_new || fate == Fate::Missed {
            let slip = if is_new { slip(solver, course, ply, &solution)? } else { None };
            tactics.push(Tactic { ply, position, played: course.played(ply), solution, fate, slip });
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

fn slip(
    solver: &mut Solver<'_>,
    course: &Course,
    ply: usize,
    tactic: &Solution,
) -> Result<Option<Slip>, Error> {
    let Some(played) = ply.checked_sub(1).and_then(|ply| course.played(ply)) else { return Ok(None) };
    let before = course.position(ply - 1);
    let Some(safest) = solver.estimate(&before, other_moves(before.chess(), &[played]), SAFETY_NODES) else {
        return Ok(None);
    };
    let (instead, goal) = (after(&before, &[safest.best]), reached(tactic));
    let remains = solver.screen(&instead, SCREENING_SHARE / 2)?;
    let is_avoided = !is_as_good(remains.as_ref().and_then(reached), goal);
    Ok(is_avoided.then(|| Slip { position: before.chess().clone(), played, safer: safest.best }))
}

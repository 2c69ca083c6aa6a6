//! Finds the positions of a game that make good puzzles: one move turns the game, and no other does.
//!
//! Most positions hold nothing, so each test is dearer than the one before it and sees fewer of them.

use std::sync::Arc;

use shakmaty::Position as _;

use super::puzzle::Puzzle;
use super::solver::{Estimate, after, other_moves, reached};
use super::{Course, Solver};
use crate::board::Points;
use crate::input::Game;
use crate::tree::Goal;
use crate::{Error, Options, Position, Reasoner, Solution};

/// Every position gets one part in so many of the limits.
const SCREENING_SHARE: u32 = 20;
/// With such a lead the game is won already.
const WON: Points = 3;
const LEAST_GAIN: Points = 2;
/// The solver must end at least level.
const LEAST_LEAD: Points = 0;
/// A gain that takes more plies is too often one of several ways to win.
const LONGEST_GAIN: usize = 7;

/// How far the solution must stand above every other move.
#[derive(Clone, Copy)]
struct Standard {
    /// Of conventional search, which also sees the advantages that no claim can state.
    nodes: u64,
    /// The most that another move may be worth, in centipawns.
    second: i16,
    /// The least gap in winning chances, on Lichess's scale from -1 to 1.
    margin: f64,
}

const FIRST_SIFT: Standard = Standard { nodes: 500, second: 200, margin: 0.2 };
const FINAL: Standard = Standard { nodes: 8_000, second: 50, margin: 0.3 };
/// A mate outshines a better second move than a gain does.
const FINAL_MATE: Standard = Standard { second: 100, ..FINAL };
/// The other moves of a puzzle that has passed every other test get a longer look.
const LAST_LOOK_NODES: u64 = 40_000;

impl Standard {
    /// Both scores are in centipawns.
    fn is_met(self, best: i16, second: i16) -> bool {
        let chance = |centipawns: i16| (0.001_841 * f64::from(centipawns)).tanh();
        second <= self.second && chance(best) - chance(second) >= self.margin
    }
}

/// Finds the positions of a game that make good puzzles.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Miner {
    least_moves: usize,
}

impl Miner {
    /// Keeps only the puzzles in which the solver makes at least so many moves.
    pub fn least_moves(self, least_moves: usize) -> Self {
        Self { least_moves }
    }

    /// The puzzles of a game's main line. A likely one gets all of the limits, and other positions far less.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn mine(
        &self,
        reasoner: &mut Reasoner,
        game: &Game,
        options: &Options,
    ) -> Result<Vec<Puzzle>, Error> {
        let (solver, course) = (&mut Solver::new(reasoner, options), &Course::of(game)?);
        let mut puzzles: Vec<Puzzle> = Vec::new();
        for (ply, last) in course.plies().filter_map(|ply| Some((ply + 1, course.played(ply)?))) {
            let Some(solution) = candidate(solver, course, ply)? else { continue };
            if solution.pv.len().div_ceil(2) < self.least_moves
                || puzzles.iter().rev().take(2).any(|earlier| earlier.is_repeated_by(ply, &solution))
            {
                continue;
            }
            let position = course.position(ply);
            if stands_alone(solver, &position, &solution)? {
                let themes = solver.reasoner.themes_of(&position, &solution.pv, solution.claim)?;
                let key = course.scene(ply).board.key();
                let game =
                    puzzles.last().map_or_else(|| Arc::new(game.clone()), |earlier| earlier.game.clone());
                let (before, solution) = (course.chess(ply - 1).clone(), Solution { themes, ..solution });
                puzzles.push(Puzzle { game, ply, key, before, last, position, solution });
            }
        }
        solver.go_on().map(|()| puzzles)
    }
}

impl Puzzle {
    /// Whether a later tactic is the rest of this one, or the same again because both players overlooked it.
    fn is_repeated_by(&self, ply: usize, later: &Solution) -> bool {
        let (line, distance) = (&self.solution.pv, ply - self.ply);
        distance.is_multiple_of(2) && distance <= line.len() + 3 && line.contains(&later.pv[0])
    }
}

/// A tactic that decides a game which was still open, with its line cut where the point is made.
fn candidate(solver: &mut Solver<'_>, course: &Course, ply: usize) -> Result<Option<Solution>, Error> {
    if course.balance(ply, course.chess(ply).turn()) >= WON {
        return Ok(None);
    }
    let position = course.position(ply);
    let gains =
        |found: &Solution| reached(found) >= Some(Goal::Material(course.due(ply, found.pv[0]) + LEAST_GAIN));
    // A glimpse may show only part of the gain, so it need not yet leave the solver level.
    let Some(glimpse) = solver.screen(&position, SCREENING_SHARE)?.filter(gains) else { return Ok(None) };
    let second =
        solver.estimate(&position, other_moves(position.chess(), &glimpse.pv[..1]), FIRST_SIFT.nodes);
    if !second.is_some_and(|second| FIRST_SIFT.is_met(worth(&glimpse), second.low.value())) {
        return Ok(None);
    }
    let decides = |found: &Solution| gains(found) && reached(found) >= Some(Goal::Material(LEAST_LEAD));
    let Some(mut solution) = solver.solve(&position)?.filter(decides) else { return Ok(None) };
    solution.pv.truncate(point(&solution));
    let is_plain_recapture = solution.pv.len() == 1 && course.is_recapture(ply, solution.pv[0]);
    let is_fit = mates(&solution) || !is_plain_recapture && solution.pv.len() <= LONGEST_GAIN;
    Ok(is_fit.then_some(solution))
}

fn mates(solution: &Solution) -> bool {
    reached(solution) >= Some(Goal::Mate)
}

/// In centipawns.
fn worth(solution: &Solution) -> i16 {
    match reached(solution) {
        Some(Goal::Material(balance)) => balance.saturating_mul(100),
        Some(Goal::Mate | Goal::MateWithin(_)) => i16::MAX,
        Some(Goal::Draw) | None => 0,
    }
}

/// How many plies of the PV make the point: up to the mate, or the move that puts the gain in hand.
fn point(solution: &Solution) -> usize {
    let line = Course::new(&solution.position, solution.pv.iter().copied().map(Some));
    let mut ends = line.plies().skip(1).step_by(2);
    let is_made = |&end: &usize| reached(solution).is_some_and(|goal| goal.is_met_by(line.in_hand(end)));
    ends.clone().find(is_made).or(ends.next_back()).unwrap_or(1)
}

/// Whether no other first move does nearly as well, by conventional search or by proof.
fn stands_alone(solver: &mut Solver<'_>, position: &Position, solution: &Solution) -> Result<bool, Error> {
    let (key, standard) = (&solution.pv[..1], if mates(solution) { FINAL_MATE } else { FINAL });
    let Some(second) = solver.estimate(position, other_moves(position.chess(), key), standard.nodes) else {
        return Ok(false);
    };
    // A gain holds only to its horizon, so the search must like it too.
    let doubt = (!mates(solution)).then(|| solver.estimate(position, key.to_vec(), standard.nodes)).flatten();
    let best = doubt.map_or(i16::MAX, |own| own.low.value()).min(worth(solution));
    let is_far_worse =
        |rival: Option<Solution>| rival.is_none_or(|rival| standard.is_met(best, worth(&rival)));
    let is_outdone = |others: Estimate| standard.is_met(best, others.high.value());
    let tempting = second.best;
    Ok(is_outdone(second)
        && is_far_worse(solver.prove(position, tempting)?)
        && is_far_worse(solver.rival(position, key, false)?)
        && !(mates(solution) && has_other_mate(solver, position, solution)?)
        && solver
            .estimate(position, other_moves(position.chess(), key), LAST_LOOK_NODES)
            .is_some_and(is_outdone))
}

/// Whether another move mates at any of the solver's turns. Any mate in one may end a longer line.
fn has_other_mate(solver: &mut Solver<'_>, position: &Position, solution: &Solution) -> Result<bool, Error> {
    let line = &solution.pv;
    for ply in (0..(line.len() - 1).max(1)).step_by(2) {
        if solver.rival(&after(position, &line[..ply]), &line[ply..=ply], true)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

//! Finds the positions of a game that make good puzzles: one move turns the game, and no other does.
//!
//! Most positions hold nothing, so each test is dearer than the one before it and sees fewer of them.

use shakmaty::{Move, Position as _};

use super::solver::{after, other_moves, reached};
use super::{Course, Solver};
use crate::board::{Key, Points};
use crate::tree::Goal;
use crate::{Position, RunawayRule, Solution, tune};

/// A tactic from a game, fit to be set.
pub(crate) struct Puzzle {
    pub(crate) ply: usize,
    /// The same for the same position, in any game.
    pub(crate) key: Key,
    /// It knows the opponent's last move.
    pub(crate) position: Position,
    /// Its PV ends where the point is made, and its themes are those of that line.
    pub(crate) solution: Solution,
}

/// The puzzles of a game whose lines have at least `least_moves` moves of the solver's.
pub(crate) fn mine(
    solver: &mut Solver,
    course: &Course,
    least_moves: usize,
) -> Result<Vec<Puzzle>, RunawayRule> {
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for ply in course.plies().skip(1).filter(|&ply| course.played(ply - 1).is_some()) {
        let Some(solution) = candidate(solver, course, ply)? else { continue };
        if solution.pv.len().div_ceil(2) < least_moves
            || puzzles.iter().rev().take(2).any(|earlier| earlier.is_repeated_by(ply, &solution))
        {
            continue;
        }
        let position = course.position(ply);
        if stands_alone(solver, &position, &solution)? {
            let themes = solver.reasoner.themes(&position, &solution.pv, solution.claim)?;
            let key = course.scene(ply).board.key();
            puzzles.push(Puzzle { ply, key, position, solution: Solution { themes, ..solution } });
        }
    }
    Ok(puzzles)
}

impl Puzzle {
    /// Whether a later tactic is the rest of this one, or the same again because both players overlooked it.
    fn is_repeated_by(&self, ply: usize, later: &Solution) -> bool {
        let (line, distance) = (&self.solution.pv, ply - self.ply);
        distance.is_multiple_of(2) && distance <= line.len() + 3 && line.contains(&later.pv[0])
    }
}

/// A tactic that decides a game which was still open, with its line cut where the point is made.
fn candidate(solver: &mut Solver, course: &Course, ply: usize) -> Result<Option<Solution>, RunawayRule> {
    if course.balance(ply, course.chess(ply).turn()) >= tune!(WON, 4) {
        return Ok(None);
    }
    let position = course.position(ply);
    let decisive = |solution: Option<Solution>| solution.filter(|found| is_decisive(course, ply, found));
    let Some(glimpse) = decisive(solver.screen(&position, tune!(SCREEN, 20) as u32)?) else {
        return Ok(None);
    };
    if !outweighs_the_rest(solver, &position, &glimpse, tune!(D1, 2) as u32) {
        return Ok(None);
    }
    let Some(mut solution) = decisive(solver.solve(&position)?) else { return Ok(None) };
    solution.pv.truncate(point(&solution));
    let is_plain_recapture = course.is_recapture(ply, solution.pv[0])
        && solution.pv.len() == 1
        && reached(&solution) < Some(Goal::Mate);
    Ok((!is_plain_recapture).then_some(solution))
}

fn is_decisive(course: &Course, ply: usize, solution: &Solution) -> bool {
    let least: Points = (course.due(ply, solution.pv[0]) + tune!(GAIN, 2)).max(tune!(LEAD, 2));
    reached(solution) >= Some(Goal::Material(least))
}

/// How many plies of the PV make the point: up to the mate, or the move that puts the gain in hand.
fn point(solution: &Solution) -> usize {
    let line = Course::new(&solution.position, solution.pv.iter().copied().map(Some));
    let mut ends = line.plies().skip(1).step_by(2);
    let is_made = |&end: &usize| reached(solution).is_some_and(|goal| goal.is_met_by(line.in_hand(end)));
    ends.clone().find(is_made).or(ends.next_back()).unwrap_or(1)
}

/// Whether no other move does nearly as well, at the start or later in the line.
fn stands_alone(solver: &mut Solver, position: &Position, solution: &Solution) -> Result<bool, RunawayRule> {
    if !outweighs_the_rest(solver, position, solution, tune!(D2, 4) as u32) {
        return Ok(false);
    }
    let goal = reached(solution);
    for ply in (0..solution.pv.len()).step_by(2) {
        // Any mate in one ends a puzzle, but one that starts with a choice of them has no best move.
        if ply > 0 && ply + 1 == solution.pv.len() && goal >= Some(Goal::Mate) {
            break;
        }
        let rival = solver.rival(
            &after(position, &solution.pv[..ply]),
            &solution.pv[ply..=ply],
            tune!(RIVAL, 4) as u32,
            ply > 0 && goal >= Some(Goal::Mate),
        )?;
        let rival = rival.as_ref().and_then(reached);
        let is_too_good = match rival {
            Some(Goal::Material(balance)) if ply == 0 => !is_clear(worth(goal), 100 * balance),
            _ => rival >= goal.min(Some(Goal::Mate)),
        };
        if is_too_good {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether conventional search, which also sees what no claim can state, finds every other move far worse.
fn outweighs_the_rest(solver: &mut Solver, position: &Position, solution: &Solution, plies: u32) -> bool {
    let others: Vec<Move> = other_moves(position.chess(), &solution.pv[..1]);
    let second = solver.estimate(position, others, plies);
    if let Some(second) = &second
        && plies > 2
        && std::env::var_os("DUMP").is_some()
    {
        eprintln!("DUMP {position} ; {} ; {}", worth(reached(solution)), second.score.value());
    }
    second.is_some_and(|second| is_clear(worth(reached(solution)), second.score.value()))
}

/// In centipawns.
fn worth(goal: Option<Goal>) -> i16 {
    match goal {
        Some(Goal::Material(balance)) => 100 * balance,
        Some(Goal::Mate | Goal::MateWithin(_)) => i16::MAX,
        Some(Goal::Draw) | None => 0,
    }
}

/// Whether the first of two scores, in centipawns, gives a far better chance of winning.
fn is_clear(best: i16, second: i16) -> bool {
    // Lichess's scale, from -1 to 1.
    let chance = |centipawns: i16| (0.001_841 * f64::from(centipawns)).tanh();
    chance(best) - chance(second) >= f64::from(tune!(MARGIN, 40)) / 100.0 && second < tune!(SECOND, 300)
}

//! Finds the positions of a game that make good puzzles: one move turns the game, and no other does.
//!
//! Most positions hold nothing, so each test is dearer than the one before it and sees fewer of them.

use std::sync::Arc;

use shakmaty::{Move, Position as _};

use super::audit::{AUDIT_NODES, audit};
use super::forced::{LEAST_GAIN, SIFT, Turn, forced_line};
use super::puzzle::Puzzle;
use super::rating::rate;
use crate::board::Points;
use crate::collection::solver::{Found, after};
use crate::collection::{Course, Solver};
use crate::input::{Game, Key, Record};
use crate::search::{Engine, Score};
use crate::tree::Goal;
use crate::{Error, Options, Position, Reasoner, Solution};

/// The search of every position, as a share of the node limit, and the chance at which it promises a puzzle.
const GLANCE: f64 = 0.25;
const PROMISING: f64 = 0.2;
/// With such a lead, or such a winning chance before the opponent's move, the game is won already.
const WON_LEAD: Points = 4;
const WON_CHANCE: f64 = 0.75;
/// The search has named the moves, so their proof gets this percentage of the limits.
const PROOF_PERCENT: u32 = 50;
/// The solver must end at least level.
const LEAST_LEAD: Points = 0;

/// A line that may be a puzzle's.
struct Glimpse {
    ply: usize,
    line: Vec<Move>,
    mates: bool,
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
        self.mine_with(reasoner, None, game, options)
    }

    /// The same, where an engine may stand in for the critic once a position looks promising.
    ///
    /// # Errors
    /// Also when the engine fails.
    pub fn mine_with(
        &self,
        reasoner: &mut Reasoner,
        engine: Option<&mut dyn Engine>,
        game: &Game,
        options: &Options,
    ) -> Result<Vec<Puzzle>, Error> {
        let (course, options, mut puzzles) =
            (&Course::of(game)?, &options.clone().explanation(true), Vec::<Puzzle>::new());
        let solver = &mut Solver::new(reasoner, engine, options);
        for glimpse in glimpses(solver, course)? {
            let ply = glimpse.ply;
            let Some(last) = ply.checked_sub(1).and_then(|ply| course.played(ply)) else { continue };
            if puzzles.iter().rev().take(2).any(|earlier| earlier.is_repeated_by(ply, glimpse.line[0])) {
                continue;
            }
            let Some(mut solution) = candidate(solver, course, &glimpse)? else { continue };
            let is_short = |line: &[Move]| line.len().div_ceil(2) < self.least_moves;
            if is_short(&solution.pv) {
                continue;
            }
            let (position, due) = (course.position(ply), course.due(ply, solution.play()));
            let Some(line) = forced_line(solver, &position, &solution, due)? else { continue };
            let is_plain_recapture =
                line.len() == 1 && course.is_recapture(ply, line[0]) && !mates(&solution);
            let before = course.chess(ply - 1).clone();
            if is_short(&line) || is_plain_recapture {
                continue;
            }
            if !solution.pv.starts_with(&line) {
                let told = solver.session.explain(&position, &line, options)?.solution;
                solution = told.filter(|it| it.claim.is_some()).unwrap_or(solution);
            }
            solution.themes = solver.session.themes_of(&position, &line, solution.claim)?;
            solution.pv = line;
            let game = puzzles.last().map_or_else(|| Arc::new(game.clone()), |earlier| earlier.game.clone());
            let key = course.scene(ply).board.key();
            puzzles.push(Puzzle { game, ply, key, before, last, position, solution, rating: 0 });
        }
        solver.go_on()?;
        let mut passed = Vec::new();
        for puzzle in puzzles {
            // A solver is shown the last move, and no more of the game.
            let (set, Solution { pv, themes, .. }) =
                (after(&Position::new(puzzle.before.clone()), &[puzzle.last]), &puzzle.solution);
            if passes_audit(reasoner, &set, pv, options)? {
                passed.push(Puzzle { rating: rate(reasoner, &set, pv, themes)?, ..puzzle });
            }
        }
        Ok(passed)
    }
}

impl Puzzle {
    /// Whether a later tactic is the rest of this one, or the same again because both players overlooked it.
    fn is_repeated_by(&self, ply: usize, later: Move) -> bool {
        let (line, distance) = (&self.solution.pv, ply - self.ply);
        distance.is_multiple_of(2) && distance <= line.len() + 3 && line.contains(&later)
    }
}

/// The positions in which a short search wins the game by a gain or a mate, with the line that it expects.
fn glimpses(solver: &mut Solver<'_>, course: &Course) -> Result<Vec<Glimpse>, Error> {
    let (mut glimpses, mut was_won) = (Vec::new(), false);
    for ply in course.plies() {
        let chess = course.chess(ply);
        if std::mem::take(&mut was_won) || course.balance(ply, chess.turn()) >= WON_LEAD {
            continue;
        }
        let Some(glance) =
            solver.session.glance(&course.position(ply), &[], solver.nodes(GLANCE), solver.options)?
        else {
            continue;
        };
        was_won = -glance.chance() >= WON_CHANCE;
        let (mates, line) = (glance.score > Score::WON, glance.moves());
        if mates || glance.chance() >= PROMISING && wins_material(course, ply, &line) {
            glimpses.push(Glimpse { ply, line, mates });
        }
    }
    Ok(glimpses)
}

/// The proved tactic behind a glimpse, if it seems to be the only way to decide the game.
fn candidate(solver: &mut Solver<'_>, course: &Course, glimpse: &Glimpse) -> Found {
    let &Glimpse { ply, ref line, mates } = glimpse;
    let position = course.position(ply);
    if !SIFT.is_met(solver, &position, line[0], Turn { is_first: true, mates })? {
        return Ok(None);
    }
    let least = Goal::Material(LEAST_LEAD.max(course.due(ply, line[0]) + LEAST_GAIN));
    Ok(solver
        .follow(&position, line, PROOF_PERCENT)?
        .filter(|found| !found.story.is_unwinnable && found.goal() >= Some(least)))
}

/// Whether a line has a puzzle's gain in hand after any of our moves.
fn wins_material(course: &Course, ply: usize, line: &[Move]) -> bool {
    let (ahead, due) =
        (Course::new(course.chess(ply), line.iter().copied().map(Some)), course.due(ply, line[0]));
    ahead.plies().skip(1).step_by(2).any(|end| ahead.in_hand(end) >= due + LEAST_GAIN)
}

fn mates(solution: &Solution) -> bool {
    solution.goal() >= Some(Goal::Mate)
}

/// Whether an audit with its usual limits finds no fault.
fn passes_audit(
    reasoner: &mut Reasoner,
    position: &Position,
    line: &[Move],
    options: &Options,
) -> Result<bool, Error> {
    let record =
        Record { key: Key::from_solution(position.chess(), line.to_vec()), ..position.clone().into() };
    let usual = Options { interrupt: options.interrupt.clone(), ..Options::default().nodes(AUDIT_NODES) };
    Ok(audit(reasoner, &record, &usual)?.faults().is_empty())
}

//! Finds each tactic in a game, and tells whether it was played or missed, and which move allowed it.

use std::collections::BTreeMap;

use shakmaty::{Color, Move, Position as _};

use super::solver::{after, other_moves, reached};
use super::{Course, Solver};
use crate::board::Points;
use crate::input::game::Game;
use crate::tree::Goal;
use crate::{RunawayRule, Solution};

/// Every position gets one part in so many of the limits, and those with a tactic get all.
const SCREENING_SHARE: u32 = 10;
/// The nodes of conventional search that look for a move that would not have allowed a tactic.
const SAFETY_NODES: u64 = 4_000;
/// A move that wins up to so much less than the best is not a miss.
const SLACK: Points = 1;

/// A tactic that the side to move had.
pub(crate) struct Tactic {
    pub(crate) ply: usize,
    /// For a tactic that was played, it starts with the move played.
    pub(crate) solution: Solution,
    pub(crate) fate: Fate,
    /// A move that the opponent could just have played, after which no such tactic is found.
    pub(crate) avoided_by: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Played,
    /// The move played is not shown to do as well.
    Missed,
    /// The game ends here, or goes on with a null move.
    Open,
}

impl Fate {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Played => "played",
            Self::Missed => "missed",
            Self::Open => "open",
        }
    }
}

/// The mates, saving draws and gains of at least `least_gain` in a game. The later moves of a
/// combination are not tactics of their own, unless they are missed.
pub(crate) fn annotate(
    solver: &mut Solver,
    course: &Course,
    least_gain: Points,
) -> Result<Vec<Tactic>, RunawayRule> {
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
        if !is_old(&solution) {
            let avoided_by = safer_move(solver, course, ply, &solution)?;
            tactics.push(Tactic { ply, solution, fate, avoided_by });
        } else if fate == Fate::Missed {
            tactics.push(Tactic { ply, solution, fate, avoided_by: None });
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
    solver: &mut Solver,
    course: &Course,
    ply: usize,
    best: Solution,
) -> Result<(Solution, Fate), RunawayRule> {
    let Some(played) = course.played(ply) else { return Ok((best, Fate::Open)) };
    if played == best.pv[0] {
        return Ok((best, Fate::Played));
    }
    Ok(match solver.prove(&course.position(ply), played)? {
        Some(own) if is_as_good(reached(&own), reached(&best)) => (own, Fate::Played),
        _ => (best, Fate::Missed),
    })
}

fn safer_move(
    solver: &mut Solver,
    course: &Course,
    ply: usize,
    tactic: &Solution,
) -> Result<Option<Move>, RunawayRule> {
    let Some(played) = ply.checked_sub(1).and_then(|ply| course.played(ply)) else { return Ok(None) };
    let before = course.position(ply - 1);
    let Some(safest) = solver.estimate(&before, other_moves(before.chess(), &[played]), SAFETY_NODES) else {
        return Ok(None);
    };
    let (instead, goal) = (after(&before, &[safest.best]), reached(tactic));
    let remains = solver.screen(&instead, SCREENING_SHARE / 2)?;
    let is_avoided = !is_as_good(remains.as_ref().and_then(reached), goal);
    Ok(is_avoided.then_some(safest.best))
}

/// The side that `name` had in a game: that of the one player whose name contains it, in any letter case.
pub(crate) fn side_of(game: &Game, name: &str) -> Option<Color> {
    let name = name.to_lowercase();
    let player = |side: Color| game.header(side.fold_wb("White", "Black")).unwrap_or_default().to_lowercase();
    let exact = Color::ALL.into_iter().find(|&side| player(side) == name);
    exact.or(match Color::ALL.map(|side| player(side).contains(&name).then_some(side)) {
        [Some(side), None] | [None, Some(side)] => Some(side),
        _ => None,
    })
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub(crate) struct Counts {
    pub(crate) played: u64,
    pub(crate) missed: u64,
    pub(crate) allowed: u64,
}

impl Counts {
    fn add(&mut self, other: Self) {
        self.played += other.played;
        self.missed += other.missed;
        self.allowed += other.allowed;
    }
}

/// How many tactics were played, missed and allowed, in all and by theme.
#[derive(Debug, Default, serde::Serialize)]
pub(crate) struct Tally {
    pub(crate) games: u64,
    #[serde(flatten)]
    pub(crate) all: Counts,
    pub(crate) themes: BTreeMap<String, Counts>,
}

impl Tally {
    /// The tally of one game, for one side or both.
    pub(crate) fn of_game(tactics: &[Tactic], player: Option<Color>) -> Self {
        let mut tally = Self { games: 1, ..Self::default() };
        for Tactic { solution, fate, avoided_by, .. } in tactics {
            let side = solution.position.turn();
            let (is_ours, is_theirs) = (player != Some(!side), player != Some(side));
            let counts = Counts {
                played: (is_ours && *fate == Fate::Played).into(),
                missed: (is_ours && *fate == Fate::Missed).into(),
                allowed: (is_theirs && avoided_by.is_some()).into(),
            };
            tally.all.add(counts);
            for theme in
                solution.themes().iter().filter(|_| counts.played + counts.missed + counts.allowed > 0)
            {
                tally.themes.entry(theme.clone()).or_default().add(counts);
            }
        }
        tally
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.games += other.games;
        self.all.add(other.all);
        other
            .themes
            .into_iter()
            .for_each(|(theme, counts)| self.themes.entry(theme).or_default().add(counts));
    }
}

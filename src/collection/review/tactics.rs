//! Finds the tactics of a game. Whether one was played or missed follows from the grade of the move.

use super::errors::Glance;
use super::misplay::Misplay;
use super::tactic::{Fate, Slip, Tactic};
use crate::board::Points;
use crate::collection::{Course, Solver};
use crate::reasoner::wins_material;
use crate::search::Score;
use crate::tree::{Claim, Goal};
use crate::{Error, Solution};

/// With a chance beyond this, either way, a game is decided.
const DECIDED: f64 = 0.6;
/// In a decided game, a longer mate is only technique.
const LONGEST_MATE: u16 = 5;
/// A tactic earns a `!` if every other move is so much worse, by a look of so many times the node limit.
const STANDS_OUT: f64 = 0.1;
const RIVAL_LOOK: f64 = 5.0;

/// The later moves of a combination are not tactics of their own, unless they are missed.
pub(super) fn tactics(
    solver: &mut Solver<'_>,
    course: &Course,
    (glances, errors): (&[Glance], &[Misplay]),
    least_gain: Points,
    step: &mut dyn FnMut(),
) -> Result<Vec<Tactic>, Error> {
    let error_at = |ply| errors.binary_search_by_key(&ply, Misplay::ply).ok().map(|index| &errors[index]);
    // For each side, what it had already made sure of at its last turn.
    let (mut tactics, mut assured) = (Vec::new(), [None::<Goal>; 2]);
    for ply in course.plies() {
        step();
        let (under_way, position, played) =
            (assured[ply % 2].take(), course.position_in_play(ply), course.played(ply));
        let counts = |solution: &Solution| match solution.goal() {
            Some(Goal::Material(balance)) => {
                !solution.story.is_unwinnable && balance >= course.due(ply, solution.pv[0]) + least_gain
            }
            goal => goal.is_some(),
        };
        let slip = ply.checked_sub(1).and_then(error_at).filter(|error| error.refutation.is_some());
        let is_likely = slip.is_some()
            || glances[ply].best.as_ref().is_some_and(|best| {
                best.score.mate_in_moves() > Some(0) || wins_material(&position, &best.line)
            });
        let (found, fate) = match (error_at(ply), played) {
            (Some(error), _) => (error.missed.clone(), Fate::Missed),
            _ if !is_likely => continue,
            (None, Some(played)) => (solver.prove(&position, played)?, Fate::Played),
            (None, None) => (solver.solve(&position)?, Fate::Open),
        };
        let Some(solution) = found.filter(counts) else { continue };
        if fate == Fate::Played {
            assured[ply % 2] = solution.goal().max(under_way);
            if under_way.is_some_and(|goal| is_part_of(solution.goal(), goal)) {
                continue;
            }
        }
        let was_open = ply == 0 || glances[ply - 1].score.chance().abs() < DECIDED;
        let mates = matches!(solution.claim, Some(Claim::Mate { moves }) if moves <= LONGEST_MATE);
        let is_notable = fate != Fate::Missed && (was_open || slip.is_some() || mates);
        // Taking what was left to be taken earns no praise.
        let is_in_hand =
            played.is_some() && solution.goal() <= Some(Goal::Material(course.in_hand(ply + 1) + 1));
        let is_combination =
            solution.pv.len() > 1 && !is_in_hand && !course.is_recapture(ply, solution.play());
        let mut is_praised = is_notable && fate == Fate::Played && is_combination;
        if let Some(Claim::Mate { moves }) = solution.claim {
            is_praised &= glances[ply].score <= Score::mating_in(moves.into());
        } else if is_praised {
            let rival = solver.look_at_others(&position, &[solution.play()], RIVAL_LOOK)?;
            is_praised =
                rival.is_some_and(|rival| -glances[ply + 1].score.chance() - rival.chance() >= STANDS_OUT);
        }
        let slip = slip.and_then(|error| Some(Slip { played: error.played, safer: error.better? }));
        let mut tactic = Tactic {
            ply,
            position: course.position(ply),
            played,
            solution,
            fate,
            slip,
            is_praised,
            is_notable,
        };
        tactic.take_back_praise();
        tactics.push(tactic);
    }
    Ok(tactics)
}

/// Whether a goal is little or no more than an earlier one. Every mate is the same mate.
fn is_part_of(goal: Option<Goal>, earlier: Goal) -> bool {
    match goal {
        Some(Goal::Material(balance)) => earlier >= Goal::Material(balance - 1),
        _ => Some(earlier) >= goal.min(Some(Goal::Mate)),
    }
}

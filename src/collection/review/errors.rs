//! Grades every move of a game, and looks again, deeper, before it calls one an error.

use super::misplay::Misplay;
use super::result::GradedMove;
use crate::collection::solver::own;
use crate::collection::{Course, Solver};
use crate::reasoner::{Grading, NOISE, by_the_rules};
use crate::search::{Look, Score};
use crate::{Error, Grade, Position};

/// The look at every position, and the two at a move that may be an error, as multiples of the node limit.
const GLANCE: f64 = 3.0;
const SECOND_LOOK: f64 = 15.0;
const LAST_LOOK: f64 = 70.0;
/// Stored scores do not condemn a move that stands so far above every other, even where they tell of a mate.
const STANDS_OUT: f64 = 0.1;

/// How the side to move stands at each ply, with its best line unless the game has ended there.
pub(super) struct Glance {
    pub(super) score: Score,
    pub(super) best: Option<Look>,
}

/// From the end, so that the look at each position knows what came of the move played.
pub(super) fn glances(
    solver: &mut Solver<'_>,
    course: &Course,
    step: &mut dyn FnMut(),
) -> Result<Vec<Glance>, Error> {
    let mut glances = Vec::new();
    for ply in course.plies().rev() {
        step();
        let position = course.position_in_play(ply);
        let ended = by_the_rules(&position).filter(|_| ply + 1 == course.plies().end);
        let best = if ended.is_some() { None } else { solver.look_at_others(&position, &[], GLANCE)? };
        glances.push(Glance {
            score: best.as_ref().map(|best| best.score).or(ended).unwrap_or(Score::DRAW),
            best,
        });
    }
    glances.reverse();
    Ok(glances)
}

/// The grade of the move at `ply`, and the error that it is, if it is one. None for a null move.
pub(super) fn grade(
    solver: &mut Solver<'_>,
    course: &Course,
    (glances, stored): (&[Glance], &[Option<Score>]),
    ply: usize,
) -> Result<Option<(GradedMove, Option<Misplay>)>, Error> {
    let (Some(played), Some(best)) = (course.played(ply), glances[ply].best.clone()) else { return Ok(None) };
    let position = course.position_in_play(ply);
    let (play, next) = (own(&position, played), &glances[ply + 1]);
    let ended = by_the_rules(&position.after(play));
    let sequel = next.best.iter().filter(|_| ended.is_none()).flat_map(|next| &next.line);
    let line = [play].into_iter().chain(sequel.copied()).collect();
    let mut grading = Grading::new(best, Look { score: ended.unwrap_or(next.score).before_move(), line });

    let given = stored[ply].zip(ended.or(stored[ply + 1]).map(Score::before_move));
    // Stored scores stand in for the last look, unless much hangs on the better move.
    for (effort, least_given) in [(SECOND_LOOK, Grade::Inaccuracy), (LAST_LOOK, Grade::Mistake)] {
        if given.map_or(grading.grade().is_error(), |(before, after)| Grade::of(before, after) >= least_given)
        {
            grading = solver.session.grade_once(&position, play, solver.nodes(effort), solver.options)?;
        }
    }
    if let Some(given) = given {
        grading = with_stored(solver, &position, grading, given)?;
    }
    let mut error = None;
    if grading.grade().is_error() {
        let judgement = solver.session.substantiate(&position, grading, solver.options)?;
        grading = judgement.grading.clone();
        error = Misplay::of(ply, course.position(ply), judgement, solver.session.patterns());
    }
    Ok(Some((
        GradedMove {
            ply,
            grade: grading.grade(),
            chance: grading.own.chance(),
            praise: None,
            loss: grading.loss(),
        },
        error,
    )))
}

/// Stored scores come from a longer search than ours, so they take the place of ours. But they are of positions,
/// and say nothing against a move where there was none better.
fn with_stored(
    solver: &mut Solver<'_>,
    position: &Position,
    grading: Grading,
    (before, after): (Score, Score),
) -> Result<Grading, Error> {
    let (play, mut best, mut is_best) =
        (grading.own.play(), grading.best.clone(), grading.grade() == Grade::Best);
    if Grade::of(before, after).is_error() && grading.loss() < NOISE {
        let rival = solver.look_at_others(position, &[play.to_chess()], SECOND_LOOK)?;
        let is_forced =
            |rival: &Look| rival.score < -Score::WON || grading.own.chance() - rival.chance() >= STANDS_OUT;
        let tells_of_mate = before > Score::WON || after < -Score::WON;
        is_best = rival
            .as_ref()
            .is_none_or(|rival| is_forced(rival) || !tells_of_mate && rival.score <= grading.own.score);
        best = rival.unwrap_or(best);
    }
    let own = Look { score: after, ..grading.own };
    // A move that is not our best is at most good.
    let best = if is_best { own.clone() } else { Look { score: before.max(after + 1), ..best } };
    Ok(Grading { is_given: true, ..Grading::new(best, own) })
}

//! One move of someone who is solving a puzzle: whether it will do, and the defence that follows.

use serde::Serialize;
use shakmaty::Move;

use crate::collection::solver::{Solver, after, own};
use crate::input::Key;
use crate::reasoner::Grading;
use crate::search::{Engine, Look, Score};
use crate::tree::Goal;
use crate::{Error, Grade, Judgement, Options, Position, Reasoner, Verdict};

/// The look at the answer, as a multiple of the node limit.
const ANSWER_LOOK: f64 = 1.0;

/// Whether a solver's move will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// The key gives it, or it is about as good as the answer.
    Right,
    /// The task was to avoid a move, and this one is a good move.
    Unrefuted,
    /// It does less than the answer, but no harm.
    Short,
    /// It is refuted, or leaves the solver worse off, or the key rejects it.
    Wrong,
}

pub(crate) struct Attempt {
    pub(crate) outcome: Outcome,
    /// The defence, and the rest of the solution. Empty when the puzzle is over, or the move will not do.
    pub(crate) rest: Vec<Move>,
    pub(crate) judgement: Option<Judgement>,
}

/// The moves after the first, as far as the solver's last.
fn rest_of(line: &[Move]) -> Vec<Move> {
    line.get(1..).unwrap_or_default().as_chunks::<2>().0.concat()
}

/// Holds a legal move against a key, any part of which may be empty.
pub(crate) fn attempt(
    reasoner: &mut Reasoner,
    engine: Option<&mut dyn Engine>,
    (position, key): (&Position, &Key),
    play: Move,
    options: &Options,
) -> Result<Attempt, Error> {
    if key.line.first() == Some(&play) {
        return Ok(Attempt { outcome: Outcome::Right, rest: rest_of(&key.line), judgement: None });
    }
    let solver = &mut Solver::new(reasoner, engine, options);
    let judgement = solver.assess(position, play)?;
    let answer = key.line.first().or(key.best.first());
    let mut grading = judgement.grading.clone();
    if let Some(&answer) = answer.filter(|&&answer| answer != play) {
        // The key may know more than the critic sees.
        let look = solver.look_at(position, answer, ANSWER_LOOK)?;
        let mates =
            !key.line.is_empty() && shakmaty::Position::is_checkmate(after(position, &key.line).chess());
        let score = if mates {
            look.score.max(Score::mating_in(key.line.len().div_ceil(2) as i32))
        } else {
            look.score
        };
        grading = Grading::new(Look { score, line: vec![own(position, answer)] }, grading.own);
    }
    // The critic alone may not see a long mate, or may see one that cannot be shown.
    let is_mate_due = grading.best.score > Score::WON && answer.is_some();
    let is_good = !grading.grade().is_error()
        && (answer.is_some() || !judgement.grade().is_error())
        && judgement.grade() < Grade::Mistake
        && (!is_mate_due || judgement.own.as_ref().and_then(|own| own.goal()) >= Some(Goal::Mate));
    let outcome = match () {
        () if key.best.contains(&play) => Outcome::Right,
        () if key.avoid.contains(&play) => Outcome::Wrong,
        () if is_good && answer.is_none() && !key.avoid.is_empty() && judgement.own.is_none() => {
            Outcome::Unrefuted
        }
        () if is_good => Outcome::Right,
        () if judgement.verdict() == Verdict::Fails
            || grading.own.chance() < 0.0 && grading.grade() >= Grade::Mistake =>
        {
            Outcome::Wrong
        }
        () => Outcome::Short,
    };
    let own = judgement.own.as_ref().filter(|_| outcome == Outcome::Right);
    Ok(Attempt {
        outcome,
        rest: own.map(|own| rest_of(&own.pv)).unwrap_or_default(),
        judgement: Some(judgement),
    })
}

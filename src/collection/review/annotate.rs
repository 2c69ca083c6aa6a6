//! Reviews a game: a look at every position, then a grade for every move, and then the tactics.

use shakmaty::Position as _;

use super::accuracy::{Accuracy, Cost};
use super::misplay::{ErrorCause, Misplay};
use super::praise;
use super::result::{GradedMove, Praise, Praised, Review};
use super::story;
use super::{errors, stored, tactics};
use crate::board::Points;
use crate::collection::{Course, Solver};
use crate::input::Game;
use crate::search::Engine;
use crate::{Error, Options, Reasoner};

/// A review goes through the game so many times.
const PASSES: usize = 3;
/// A chance that is still there so many plies later is the same chance.
const LINGERING: usize = 6;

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

    /// Goes through the main line. The limits hold for the proofs about each move, and set the length of the critic's looks.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn annotate(&self, reasoner: &mut Reasoner, game: &Game, options: &Options) -> Result<Review, Error> {
        self.annotate_with(reasoner, None, game, options)
    }

    /// The same, where an engine may stand in for the critic.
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
        let (course, options) = (&Course::of(game)?, &options.clone().explanation(true));
        let (solver, mut done) = (&mut Solver::new(reasoner, engine, options), 0..);
        let step = &mut || progress(done.next().unwrap_or_default(), PASSES * course.plies().len());
        let (glances, stored) = (errors::glances(solver, course, step)?, stored::scores(game, course));
        let (mut moves, mut errors) = (Vec::new(), Vec::new());
        for ply in course.plies().rev() {
            step();
            if let Some((graded, error)) = errors::grade(solver, course, (&glances, &stored), ply)? {
                moves.push(graded);
                errors.extend(error);
            }
        }
        moves.reverse();
        errors.reverse();
        let tactics = tactics::tactics(solver, course, (&glances, &errors), self.least_gain, step)?;
        let mut praised = Vec::<Praised>::new();
        for graded in &mut moves {
            let found = praise::praised(solver, course, &glances, graded)?;
            let is_combination = tactics.iter().any(|tactic| tactic.ply == graded.ply && tactic.is_praised);
            let found = found.filter(|it| it.praise == Praise::Sacrifice || !is_combination);
            graded.praise =
                found.as_ref().map(|it| it.praise).or(is_combination.then_some(Praise::Combination));
            praised.extend(found);
        }
        let is_told = |ply: usize, play| errors.iter().any(|it| it.is_punished_by(ply, play));
        for Praised { explanation, .. } in praised.iter_mut().filter(|it| is_told(it.ply, it.played)) {
            *explanation = explanation.statements().iter().take(1).cloned().collect();
        }
        let of_white = |ply: usize| {
            course.chess(ply).turn().fold_wb(1.0, -1.0) * stored[ply].unwrap_or(glances[ply].score).chance()
        };
        // Around an error, the chances are those of the closer look that graded it.
        let mut chances: Vec<_> = course.plies().map(of_white).collect();
        for error in &errors {
            chances[error.ply..][..2]
                .copy_from_slice(&error.chances().map(|it| error.side().fold_wb(it, -it)));
        }
        let cost = |it: &GradedMove| Cost { ply: it.ply, side: course.chess(it.ply).turn(), loss: it.loss };
        Ok(Review {
            game: game.clone(),
            story: story::tell(game, course, &chances, &errors),
            accuracy: Accuracy::new(&moves.iter().map(cost).collect::<Vec<_>>(), &chances),
            chances,
            praised,
            moves,
            tactics,
            errors: without_repeats(errors),
            tells_every_tactic: false,
        })
    }
}

/// Tells once of a tactic that a player goes on missing, or goes on leaving to the opponent.
fn without_repeats(errors: Vec<Misplay>) -> Vec<Misplay> {
    let point = |error: &Misplay| error.evidence().map(|it| (error.side(), it.position.turn(), it.play()));
    let mut told: Vec<Misplay> = Vec::new();
    for error in errors {
        let is_same = |earlier: &&mut Misplay| {
            error.ply - earlier.again().last().unwrap_or(&earlier.ply) <= LINGERING
                && error.grade <= earlier.grade
                && error.cause != ErrorCause::Allows
                && point(earlier).is_some_and(|it| Some(it) == point(&error))
        };
        match told.iter_mut().rev().find(is_same) {
            Some(earlier) => earlier.repeat_at(error.ply),
            None => told.push(error),
        }
    }
    told
}

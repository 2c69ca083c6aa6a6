//! The inquiry for a save: one move holds the material, and every other loses more.

use super::state::{RootSearch, Save};
use crate::board::{Move, Points};
use crate::tree::{Claim, Cost, Goal, SAVE_MARGIN};
use crate::verify::counter::horizon;
use crate::verify::only_move::{Loss, OnlyMoveSearch};
use crate::verify::params::PARAMS;
use crate::verify::steps::StepId;
use crate::verify::verifier::{Halt, Query};

impl RootSearch<'_> {
    /// One round. A save that is in hand must now stand up to dearer plans, or it falls.
    pub(super) fn seek_save(&mut self) -> Result<(), Halt> {
        let budget = self.budgets.save + PARAMS.answer_allowance;
        let mut others = self.only_move.take().unwrap_or_else(|| OnlyMoveSearch::new(&self.verifier));
        let found = self.only_move(&mut others, budget);
        self.only_move = Some(others);
        self.save = found?;
        self.budgets.save = self.budgets.save + PARAMS.inner_step;
        Ok(())
    }

    /// Gives up more and more, until some move holds what is left.
    fn only_move(&mut self, others: &mut OnlyMoveSearch, budget: Cost) -> Result<Option<Save>, Halt> {
        if !others.is_pressed(&mut self.verifier, Loss::leaving(self.balance - SAVE_MARGIN, budget))? {
            return Ok(None);
        }
        // A move that gives something up and is left with a lost game saves nothing.
        let least = (self.balance - PARAMS.dearest_save).max(PARAMS.least_saved).min(self.balance);
        for kept in (least..=self.balance).rev() {
            let loss = Loss { minds_draw: kept >= SAVE_MARGIN, ..Loss::leaving(kept - SAVE_MARGIN, budget) };
            let play = match others.sift(&mut self.verifier, loss, 2)?[..] {
                [] => continue,
                [play] if self.verifier.may_start_with(play) => play,
                _ => break,
            };
            let budget = budget + PARAMS.answer_allowance + PARAMS.holding + PARAMS.holding;
            let query = Query { goal: Goal::Material(kept), budget, counterplay: PARAMS.audit };
            if let Ok(step) = self.test_move(play, query, StepId::NONE)? {
                return Ok(Some(self.saved_by(others, step, kept, query)));
            }
        }
        Ok(None)
    }

    fn saved_by(&self, others: &OnlyMoveSearch, step: StepId, kept: Points, query: Query) -> Save {
        let claim = Claim::Save { gain: kept - self.balance, horizon: horizon(query.counterplay) };
        let finding = self.finding(step, claim, query);
        let refuted = others.moves.iter().filter(|it| it.play != finding.play);
        let refuted = refuted.filter_map(|it| Some((it.play, self.their_claim(it.play, it.refuted?))));
        let threat = others.threat.map(|threat| self.their_claim(Move::NONE, threat));
        Save { others: refuted.collect(), finding, threat }
    }

    /// What a proof of theirs claims, counted from the position after our move.
    pub(super) fn their_claim(&self, play: Move, (step, goal): (StepId, Goal)) -> (StepId, Claim) {
        let claim = match (self.steps()[step].mate_in, goal) {
            (Some(moves), _) => Claim::Mate { moves: moves.into() },
            (None, Goal::Material(target)) => {
                Claim::Material { gain: target + self.balance + play.gain(), horizon: horizon(PARAMS.audit) }
            }
            (None, _) => Claim::Draw,
        };
        (step, claim)
    }
}

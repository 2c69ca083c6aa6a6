//! The inquiry for a save: one move holds the material, and every other loses more.

use super::state::{Finding, Ladder, Save};
use crate::board::{Move, Points};
use crate::plan::Origin;
use crate::tree::{Claim, Cost, Goal, SAVE_MARGIN};
use crate::verify::counter::horizon;
use crate::verify::sieve::{Mesh, Sieve};
use crate::verify::steps::StepId;
use crate::verify::tree::Try;
use crate::verify::tuning::{
    ANSWER_ALLOWANCE, DEAREST_SAVE, DEEPEST_AUDIT, DEEPEST_SIFT, FIRST_AUDIT, INNER_DEEPENING,
    LAST_ALLOWANCE, LEAST_COST, LEAST_SEARCH, SAVE_AUDIT, SAVE_SHARE,
};
use crate::verify::verifier::{Ask, Attempt, Halt};

impl Ladder<'_> {
    /// Whether the search for a gain has taken so many nodes that a save is due ahead of its turn. That happens
    /// where gain after gain is proved and falls.
    pub(super) fn is_save_overdue(&self) -> bool {
        let is_open = self.findings.is_empty() && self.save.is_none() && self.save_budget <= DEEPEST_SIFT;
        is_open && self.save_sought * SAVE_SHARE + LEAST_SEARCH / 4 < self.verifier.nodes
    }

    /// One round. A save that is in hand must now stand up to more, or it falls.
    pub(super) fn seek_save(&mut self) -> Result<(), Halt> {
        let budget = self.save_budget + ANSWER_ALLOWANCE;
        self.save_budget = self.save_budget + INNER_DEEPENING;
        let mut counterplay = FIRST_AUDIT;
        if let Some(save) = &self.save {
            counterplay = (save.finding.counterplay + LEAST_COST).min(DEEPEST_AUDIT);
            let left = SAVE_AUDIT.saturating_sub(self.save_audited);
            self.allow(left);
        }
        let (before, had_save) = (self.verifier.nodes, self.save.is_some());
        let mut sieve = self.sieve.take().unwrap_or_else(|| Sieve::new(&mut self.verifier));
        let found = self.only_move(&mut sieve, budget, counterplay);
        self.sieve = Some(sieve);
        *if had_save { &mut self.save_audited } else { &mut self.save_sought } +=
            self.verifier.nodes - before;
        match found {
            Ok(save) => self.save = save,
            Err(halt) => {
                self.save_budget = Cost::NEVER;
                return Err(halt);
            }
        }
        Ok(())
    }

    /// Gives up more and more, until some move holds what is left.
    fn only_move(
        &mut self,
        sieve: &mut Sieve,
        budget: Cost,
        counterplay: Cost,
    ) -> Result<Option<Save>, Halt> {
        if !sieve.is_pressed(&mut self.verifier, Mesh::leaving(self.balance - SAVE_MARGIN, budget))? {
            return Ok(None);
        }
        // A move that gives something up and is left with a lost game saves nothing.
        let least = (self.balance - DEAREST_SAVE).max(self.standing.hopeless + 1).min(self.balance);
        for kept in (least..=self.balance).rev() {
            let mesh = Mesh { minds_draw: kept >= SAVE_MARGIN, ..Mesh::leaving(kept - SAVE_MARGIN, budget) };
            let play = match sieve.sift(&mut self.verifier, mesh, 2)?[..] {
                [] => continue,
                [play] if self.verifier.root_moves.is_empty() || self.verifier.root_moves.contains(&play) => {
                    play
                }
                _ => break,
            };
            let ask = Ask { goal: Goal::Material(kept), budget: budget + LAST_ALLOWANCE, counterplay };
            if let Ok(step) = self.hold_by(play, ask)? {
                return Ok(Some(self.saved_by(sieve, step, kept, ask)));
            }
        }
        Ok(None)
    }

    fn hold_by(&mut self, play: Move, ask: Ask) -> Result<Attempt, Halt> {
        self.report(ask, |verifier| {
            verifier.at_root(ask.goal, |verifier, root| {
                let index = verifier.work.tree.try_for(root, Try::new(play, Cost::NEVER, Origin::Defence));
                verifier.play(root, index, ask, StepId::NONE)
            })
        })
    }

    fn saved_by(&self, sieve: &Sieve, step: StepId, kept: Points, ask: Ask) -> Save {
        let play = self.verifier.work.steps[step].play;
        let earlier = self.save.as_ref().filter(|it| self.verifier.work.steps[it.finding.step].play == play);
        let finding = Finding {
            step,
            claim: Claim::Save { gain: kept - self.balance, horizon: horizon(ask.counterplay) },
            survey: self.verifier.surveys[0].clone().expect("a gain is sought first"),
            budget: ask.budget,
            counterplay: ask.counterplay,
            trusts_classes: self.verifier.has_used_classes,
            nodes: earlier.map_or(self.verifier.nodes, |it| it.finding.nodes),
        };
        let others = sieve.suspects.iter().filter(|it| it.play != play);
        let others = others.filter_map(|it| Some((it.play, self.their_claim(it.play, it.refuted?))));
        let threat = sieve.threat.map(|threat| self.their_claim(Move::NONE, threat));
        Save { finding, others: others.collect(), threat }
    }

    /// What a proof of theirs claims, counted from the position after our move.
    pub(super) fn their_claim(&self, play: Move, (step, goal): (StepId, Goal)) -> (StepId, Claim) {
        let claim = match (self.verifier.work.steps[step].mate_in, goal) {
            (Some(moves), _) => Claim::Mate { moves: moves.into() },
            (None, Goal::Material(target)) => {
                Claim::Material { gain: target + self.balance + play.gain(), horizon: horizon(FIRST_AUDIT) }
            }
            (None, _) => Claim::Draw,
        };
        (step, claim)
    }

    /// The moves after which the opponent has no proof of mate, of a gain or, if it matters, of a draw.
    /// If every move loses something, it gives those that lose least, and tells so.
    ///
    /// It gives none unless the nodes were enough to try every move once.
    pub(crate) fn defences(&mut self, minds_draw: bool) -> (Vec<Move>, bool) {
        let (mut sieve, mut found) = (Sieve::new(&mut self.verifier), (Vec::new(), false));
        let (mut budget, mut loss) = (ANSWER_ALLOWANCE, 1);
        while budget <= DEEPEST_SIFT {
            let mut mesh =
                Mesh { minds_draw: minds_draw && loss == 1, ..Mesh::leaving(self.balance - loss, budget) };
            if loss > DEAREST_SAVE {
                mesh.goal = Goal::Mate;
            }
            let pressed = sieve.is_pressed(&mut self.verifier, mesh);
            let Ok(survivors) = pressed.and_then(|_| sieve.sift(&mut self.verifier, mesh, usize::MAX)) else {
                break;
            };
            match (survivors.is_empty(), mesh.goal) {
                (true, Goal::Mate) => return (survivors, true),
                (true, _) => loss += 1,
                (false, _) => (found, budget) = ((survivors, loss > 1), budget + INNER_DEEPENING),
            }
        }
        // The round that was cut short may have refuted some more.
        let goal = Goal::Material(loss - self.balance);
        let holds =
            |play| sieve.suspects.iter().all(|it| it.play != play || it.refuted.is_none_or(|it| it.1 < goal));
        found.0.retain(|&play| holds(play));
        found
    }
}

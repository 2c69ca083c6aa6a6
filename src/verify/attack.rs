//! Our turn, with the goal not yet met: follow the plan in hand, and survey again where it ends or fails.

use super::params::PARAMS;
use super::steps::StepId;
use super::tree::{EntryId, Failure, Try};
use super::verifier::{Attempt, Halt, Query, Verifier};
use crate::board::Move;
use crate::plan::{Origin, Stage};
use crate::tree::{Cost, Goal};

/// Proofs from similar positions.
pub(super) type Hints = [StepId; 2];
pub(super) const NO_HINTS: Hints = [StepId::NONE; 2];

impl Verifier<'_> {
    /// The position after one of their moves, or after their pass.
    pub(super) fn our_turn(&mut self, node: EntryId, query: Query, hints: Hints) -> Result<Attempt, Halt> {
        self.within(node, |verifier| {
            let board = verifier.board(node);
            if !verifier.work.tree[node].can_move {
                let is_drawn = query.goal == Goal::Draw && !board.in_check();
                return Ok(if is_drawn { Ok(StepId::DONE) } else { Err(Failure::FINAL) });
            }
            match verifier.ending(node, query.goal) {
                Some(attempt) => Ok(attempt),
                None if query.goal.is_met_by(board.balance(verifier.side)) => verifier.hold(node, query),
                // Against a lone king the shortest way to be sure of a draw is to mate, since those lines share nodes.
                None if query.goal == Goal::Draw
                    && board.men(!verifier.side).count() == 1
                    && board.has_heavy_piece() =>
                {
                    verifier.attack(node, Query { goal: Goal::Mate, ..query }, NO_HINTS)
                }
                None => verifier.attack(node, query, hints),
            }
        })
    }

    pub(super) fn attack(&mut self, node: EntryId, query: Query, hints: Hints) -> Result<Attempt, Halt> {
        let known = &self.work.tree[node];
        let is_proved =
            known.proof.plays() && known.proved.0 >= query.goal && known.proved.1 >= query.counterplay;
        if is_proved && self.may_play(self.work.steps[known.proof].play) {
            return Ok(Ok(known.proof));
        }
        let failed = self.known_failure(node, query)?;
        let attempt = self.attack_afresh(node, query, hints, failed)?;
        match attempt {
            Ok(step) => self.remember(node, query, step),
            Err(_) if failed.is_some() => {}
            Err(failure) => {
                self.note_failure(node, query.goal, failure);
                // The proof did not stand up to more counterplay.
                let known = &mut self.work.tree[node];
                if known.proved.0 >= query.goal && query.budget > Cost::FREE {
                    known.proved = (Goal::Draw, Cost::FREE);
                }
            }
        }
        Ok(attempt)
    }

    pub(super) fn remember(&mut self, node: EntryId, query: Query, step: StepId) {
        let mate = self.work.steps[step].mate_in.map(|moves| (Goal::mate_within(moves), Cost::NEVER));
        let known = &mut self.work.tree[node];
        (known.proof, known.proved) = (step, mate.unwrap_or((query.goal, query.counterplay)));
    }

    fn attack_afresh(
        &mut self,
        node: EntryId,
        query: Query,
        hints: Hints,
        failed: Option<Failure>,
    ) -> Result<Attempt, Halt> {
        let known = &self.work.tree[node];
        let is_new = known.asked.is_none_or(|(goal, _)| goal != query.goal);
        let (own, only_audit) = (known.proof, known.proved.0 >= query.goal);

        // 1. Replay this position's proof of an easier question, and any small proof from a similar one.
        if own.plays() && failed.is_none() && (is_new || only_audit) {
            let budget = if only_audit { query.budget } else { Cost::FREE };
            if let Some(step) = self.replay(node, own, Query { budget, ..query })? {
                return Ok(Ok(step));
            }
        }
        self.is_broken |= own.plays() && only_audit && self.ply() == 0;
        let replaying = Query { budget: Cost::FREE, ..query };
        let is_small = hints.map(|hint| self.work.steps[hint].size <= PARAMS.small_proof_steps);
        for (hint, _) in hints.into_iter().zip(is_small).filter(|&(_, is_small)| is_small) {
            if let Some(step) = self.replay(node, hint, replaying)? {
                return Ok(Ok(step));
            }
        }

        // 2. The free plans, then the larger proofs.
        if failed.is_none() {
            if is_new {
                self.begin(node, query)?;
            }
            if let Ok(step) = self.try_each(node, query, Cost::FREE)? {
                return Ok(Ok(step));
            }
        }
        for (hint, _) in hints.into_iter().zip(is_small).filter(|&(_, is_small)| !is_small) {
            if let Some(step) = self.replay(node, hint, replaying)? {
                return Ok(Ok(step));
            }
        }
        if let Some(failure) = failed {
            return Ok(Err(failure));
        }

        // 3. The plan in hand, then stage after stage of the survey, each learning from the failures so far.
        self.deepen(node, query, |verifier, query| verifier.plan_within(node, query))
    }

    /// Raises the budget a little at a time, so that a wrong first choice cannot use all of a large one.
    pub(super) fn deepen(
        &mut self,
        node: EntryId,
        query: Query,
        mut inside: impl FnMut(&mut Self, Query) -> Result<Attempt, Halt>,
    ) -> Result<Attempt, Halt> {
        let (step, mut budget) = (PARAMS.inner_step, PARAMS.inner_step);
        let (goal, failure) = self.work.tree[node].failed;
        if goal == query.goal {
            budget = budget.max(failure.retry);
        }
        loop {
            if budget + Cost(step.0 / 2) >= query.budget || query.budget >= Cost::UNLIMITED {
                return inside(self, query);
            }
            match inside(self, Query { budget, ..query })? {
                Err(failure) if failure.retry <= query.budget => budget = failure.retry.max(budget + step),
                attempt => return Ok(attempt),
            }
        }
    }

    fn plan_within(&mut self, node: EntryId, query: Query) -> Result<Attempt, Halt> {
        let last =
            if query.goal.moves_left() == Some(1) { Stage::Glance } else { Stage::serving(query.budget) };
        loop {
            let stage = self.work.tree[node].stage;
            let dearest =
                if stage < last { stage.budget().max(PARAMS.before_survey) } else { Cost::UNLIMITED };
            let attempt = self.try_each(node, query, dearest)?;
            if attempt.is_ok() || stage >= last {
                let more = if query.goal.moves_left() == Some(1) { Cost::NEVER } else { stage.outgrown_at() };
                return Ok(attempt.map_err(|failure| failure.and(Failure::until(more))));
            }
            // A node that was seen whole is seen again only to learn from its failures.
            if self.work.tree[node].is_seen_whole && (last < Stage::Unlikely || stage == Stage::Unlikely) {
                self.work.tree[node].stage = last;
            } else {
                self.generate(node, query, last)?;
            }
        }
    }

    /// Answers with a line that already worked in a similar position.
    ///
    /// Every move is checked on the real board, so a success is sound even in zugzwang.
    fn replay(&mut self, node: EntryId, proof: StepId, query: Query) -> Result<Option<StepId>, Halt> {
        if !proof.plays() {
            return Ok(None);
        }
        let (step, board) = (&self.work.steps[proof], self.board(node));
        let is_last = query.goal.moves_left() == Some(1);
        match board.adopt(step.play).filter(|&play| self.may_play(play)) {
            Some(play) if !is_last || step.size == 1 && board.gives_check(play) => {
                // The same step, asked a harder question, is still there for the same reason.
                let origin = if step.from == self.work.tree[node].key { step.origin } else { Origin::Replay };
                let index = self.work.tree.try_for(node, Try::new(play, Cost::NEVER, origin));
                Ok(self.play(node, index, query, proof)?.ok())
            }
            _ => Ok(None),
        }
    }

    pub(super) fn may_play(&self, play: Move) -> bool {
        self.ply() > 0 || self.may_start_with(play)
    }

    pub(super) fn may_start_with(&self, play: Move) -> bool {
        let is_named = self.root_moves.is_empty() || self.root_moves.contains(&play);
        if self.advised.is_some() { play == self.advised } else { is_named && !self.barred.contains(&play) }
    }

    /// Tries the moves that cost at most `dearest`, that the budget affords, and that are not known to fail.
    fn try_each(&mut self, node: EntryId, query: Query, dearest: Cost) -> Result<Attempt, Halt> {
        let mut failure = Failure::FINAL;
        for index in self.work.tree[node].moves.range() {
            let Try { play, cost, retry, .. } = self.work.tree.tries[index];
            if !self.may_play(play) {
                continue;
            }
            let threshold = if retry > Cost::FREE && cost < Cost::NEVER { retry } else { cost };
            if cost > dearest || threshold > query.budget {
                failure.retry = failure.retry.min(threshold);
                continue;
            }
            match self.pursue(node, index, query)? {
                Ok(step) => return Ok(Ok(step)),
                Err(refuted) => failure = failure.and(refuted),
            }
        }
        Ok(Err(failure))
    }

    /// Tries one move. The more of the danger it has answered, the less of its cost is taken from the budget.
    pub(super) fn pursue(&mut self, node: EntryId, index: usize, query: Query) -> Result<Attempt, Halt> {
        let Try { cost, child, .. } = self.work.tree.tries[index];
        let refund = self.refund;
        let charge =
            |promise: u8| Cost((i32::from(cost.0) * (10_000 - refund * i32::from(promise)) / 10_000) as i16);
        let mut paid = charge(self.work.tree[child].failed.1.promise).min(query.budget);
        loop {
            let budget = if query.budget >= Cost::UNLIMITED { query.budget } else { query.budget - paid };
            let failure = match self.play(node, index, Query { budget, ..query }, StepId::NONE)? {
                Ok(step) => {
                    self.work.tree.tries[index].refutation = Move::NONE;
                    return Ok(Ok(step));
                }
                Err(failure) => failure,
            };
            let due = charge(failure.promise).min(paid);
            if due < paid && failure.retry + due <= query.budget {
                paid = due;
                continue;
            }
            let failure = failure.costing(due);
            let is_certain = self.is_path_free(failure);
            let tried = &mut self.work.tree.tries[index];
            tried.refutation = failure.refutation;
            if is_certain {
                tried.retry = failure.retry;
            }
            return Ok(Err(failure));
        }
    }
}

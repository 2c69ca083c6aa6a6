//! Our turn, with the goal not yet met: follow the plan in hand, and survey again where it ends or fails.

use super::steps::StepId;
use super::tree::{EntryId, Failure, Try};
use super::tuning::{BEFORE_SURVEY, INNER_DEEPENING, SMALL_PROOF};
use super::verifier::{Ask, Attempt, Halt, Verifier};
use crate::board::Move;
use crate::plan::{Origin, Stage};
use crate::tree::{Cost, Goal};

/// Proofs from similar positions.
pub(super) type Hints = [StepId; 2];
pub(super) const NO_HINTS: Hints = [StepId::NONE; 2];

impl Verifier<'_> {
    /// The position after one of their moves, or after their pass.
    pub(super) fn our_turn(&mut self, node: EntryId, ask: Ask, hints: Hints) -> Result<Attempt, Halt> {
        self.within(node, |verifier| {
            let board = verifier.board(node);
            if !verifier.work.tree[node].can_move {
                let is_drawn = ask.goal == Goal::Draw && !board.in_check();
                return Ok(if is_drawn { Ok(StepId::DONE) } else { Err(Failure::FINAL) });
            }
            match verifier.ending(node, ask.goal) {
                Some(attempt) => Ok(attempt),
                None if ask.goal.is_met_by(board.balance(verifier.side)) => verifier.hold(node, ask),
                // Against a lone king the shortest way to be sure of a draw is to mate, since those lines share nodes.
                None if ask.goal == Goal::Draw
                    && board.men(!verifier.side).count() == 1
                    && board.has_heavy_piece() =>
                {
                    verifier.attack(node, Ask { goal: Goal::Mate, ..ask }, NO_HINTS)
                }
                None => verifier.attack(node, ask, hints),
            }
        })
    }

    pub(super) fn attack(&mut self, node: EntryId, ask: Ask, hints: Hints) -> Result<Attempt, Halt> {
        let known = &self.work.tree[node];
        if known.proof.plays() && known.proved.0 >= ask.goal && known.proved.1 >= ask.counterplay {
            return Ok(Ok(known.proof));
        }
        let failed = self.known_failure(node, ask)?;
        let attempt = self.attack_afresh(node, ask, hints, failed)?;
        match attempt {
            Ok(step) => self.remember(node, ask, step),
            Err(_) if failed.is_some() => {}
            Err(failure) => {
                self.note_failure(node, ask.goal, failure);
                // The proof did not stand up to more counterplay.
                let known = &mut self.work.tree[node];
                if known.proved.0 >= ask.goal && ask.budget > Cost::FREE {
                    known.proved = (Goal::Draw, Cost::FREE);
                }
            }
        }
        Ok(attempt)
    }

    pub(super) fn remember(&mut self, node: EntryId, ask: Ask, step: StepId) {
        let mate = self.work.steps[step].mate_in.map(|moves| (Goal::mate_within(moves), Cost::NEVER));
        let known = &mut self.work.tree[node];
        (known.proof, known.proved) = (step, mate.unwrap_or((ask.goal, ask.counterplay)));
    }

    fn attack_afresh(
        &mut self,
        node: EntryId,
        ask: Ask,
        hints: Hints,
        failed: Option<Failure>,
    ) -> Result<Attempt, Halt> {
        let known = &self.work.tree[node];
        let is_new = known.asked.is_none_or(|(goal, _)| goal != ask.goal);
        let (own, only_audit) = (known.proof, known.proved.0 >= ask.goal);

        // 1. Replay this position's proof of an easier question, and any small proof from a similar one.
        if own.plays() && failed.is_none() && (is_new || only_audit) {
            let budget = if only_audit { ask.budget } else { Cost::FREE };
            if let Some(step) = self.replay(node, own, Ask { budget, ..ask })? {
                return Ok(Ok(step));
            }
        }
        self.is_broken |= own.plays() && only_audit && self.ply() == 0;
        let replaying = Ask { budget: Cost::FREE, ..ask };
        let is_small = hints.map(|hint| self.work.steps[hint].size <= SMALL_PROOF);
        for (hint, _) in hints.into_iter().zip(is_small).filter(|&(_, is_small)| is_small) {
            if let Some(step) = self.replay(node, hint, replaying)? {
                return Ok(Ok(step));
            }
        }

        // 2. The free plans, then the larger proofs.
        if failed.is_none() {
            if is_new {
                self.begin(node, ask)?;
            }
            if let Ok(step) = self.try_each(node, ask, Cost::FREE)? {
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
        self.deepen(node, ask, |verifier, ask| verifier.plan_within(node, ask))
    }

    /// Raises the budget a little at a time, so that a wrong first choice cannot use all of a large one.
    pub(super) fn deepen(
        &mut self,
        node: EntryId,
        ask: Ask,
        mut inside: impl FnMut(&mut Self, Ask) -> Result<Attempt, Halt>,
    ) -> Result<Attempt, Halt> {
        let (step, mut budget) = (INNER_DEEPENING, INNER_DEEPENING);
        let (goal, failure) = self.work.tree[node].failed;
        if goal == ask.goal {
            budget = budget.max(failure.retry);
        }
        loop {
            if budget + Cost(step.0 / 2) >= ask.budget || ask.budget >= Cost::UNLIMITED {
                return inside(self, ask);
            }
            match inside(self, Ask { budget, ..ask })? {
                Err(failure) if failure.retry <= ask.budget => budget = failure.retry.max(budget + step),
                attempt => return Ok(attempt),
            }
        }
    }

    fn plan_within(&mut self, node: EntryId, ask: Ask) -> Result<Attempt, Halt> {
        let last = if ask.goal.moves_left() == Some(1) { Stage::Glance } else { Stage::serving(ask.budget) };
        loop {
            let stage = self.work.tree[node].stage;
            let dearest = if stage < last { stage.budget().max(BEFORE_SURVEY) } else { Cost::UNLIMITED };
            let attempt = self.try_each(node, ask, dearest)?;
            if attempt.is_ok() || stage >= last {
                let more = if ask.goal.moves_left() == Some(1) { Cost::NEVER } else { stage.outgrown_at() };
                return Ok(attempt.map_err(|failure| failure.and(Failure::until(more))));
            }
            // A node that was seen whole is seen again only to learn from its failures.
            if self.work.tree[node].is_seen_whole && (last < Stage::Unlikely || stage == Stage::Unlikely) {
                self.work.tree[node].stage = last;
            } else {
                self.generate(node, ask, last)?;
            }
        }
    }

    /// Answers with a line that already worked in a similar position.
    ///
    /// Every move is checked on the real board, so a success is sound even in zugzwang.
    fn replay(&mut self, node: EntryId, proof: StepId, ask: Ask) -> Result<Option<StepId>, Halt> {
        if !proof.plays() {
            return Ok(None);
        }
        let (step, board) = (&self.work.steps[proof], self.board(node));
        let is_last = ask.goal.moves_left() == Some(1);
        match board.adopt(step.play).filter(|&play| self.may_play(play)) {
            Some(play) if !is_last || step.size == 1 && board.gives_check(play) => {
                // The same step, asked a harder question, is still there for the same reason.
                let origin = if step.from == self.work.tree[node].key { step.origin } else { Origin::Replay };
                let index = self.work.tree.try_for(node, Try::new(play, Cost::NEVER, origin));
                Ok(self.play(node, index, ask, proof)?.ok())
            }
            _ => Ok(None),
        }
    }

    pub(super) fn may_play(&self, play: Move) -> bool {
        self.root_moves.is_empty() || self.ply() > 0 || self.root_moves.contains(&play)
    }

    /// Tries the moves that cost at most `dearest`, that the budget affords, and that are not known to fail.
    fn try_each(&mut self, node: EntryId, ask: Ask, dearest: Cost) -> Result<Attempt, Halt> {
        let mut failure = Failure::FINAL;
        for index in self.work.tree[node].moves.range() {
            let Try { cost, retry, .. } = self.work.tree.tries[index];
            let threshold = if retry > Cost::FREE && cost < Cost::NEVER { retry } else { cost };
            if cost > dearest || threshold > ask.budget {
                failure.retry = failure.retry.min(threshold);
                continue;
            }
            match self.pursue(node, index, ask)? {
                Ok(step) => return Ok(Ok(step)),
                Err(refuted) => failure = failure.and(refuted),
            }
        }
        Ok(Err(failure))
    }

    /// Tries one move. The more of the danger it has answered, the less of its cost is taken from the budget.
    pub(super) fn pursue(&mut self, node: EntryId, index: usize, ask: Ask) -> Result<Attempt, Halt> {
        let Try { cost, child, .. } = self.work.tree.tries[index];
        let refund = self.refund;
        let charge =
            |promise: u8| Cost((i32::from(cost.0) * (10_000 - refund * i32::from(promise)) / 10_000) as i16);
        let mut paid = charge(self.work.tree[child].failed.1.promise).min(ask.budget);
        loop {
            let budget = if ask.budget >= Cost::UNLIMITED { ask.budget } else { ask.budget - paid };
            let failure = match self.play(node, index, Ask { budget, ..ask }, StepId::NONE)? {
                Ok(step) => {
                    self.work.tree.tries[index].refutation = Move::NONE;
                    return Ok(Ok(step));
                }
                Err(failure) => failure,
            };
            let due = charge(failure.promise).min(paid);
            if due < paid && failure.retry + due <= ask.budget {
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

    /// Puts a first move off until the budget is this much, since a proof of it has fallen.
    pub(super) fn postpone(&mut self, play: Move, goal: Goal, until: Cost) {
        let _ = self.at_root(goal, |verifier, root| {
            let index = verifier.work.tree.try_for(root, Try::new(play, Cost::NEVER, Origin::Replay));
            let known = &mut verifier.work.tree.tries[index];
            known.retry = known.retry.max(until);
            verifier.work.tree[root].proof = StepId::NONE;
            Ok(Err(Failure::FINAL))
        });
    }
}

//! Our turn, with the goal not yet met: follow the plan in hand, and survey again where it ends or fails.

use super::table::{Branch, EntryId};
use super::{Ask, Attempt, Failure, Guide, Halt, StepId, Verifier};
use crate::board::{Board, Move};
use crate::matcher::Scene;
use crate::plan::{Origin, Stage, follow_ups_for};
use crate::tree::{Cost, Goal};

/// A proof of at most this many steps is replayed before any rule is run.
const SMALL_PROOF: u32 = 2;

impl Verifier<'_> {
    pub(super) fn attack(&mut self, scene: &Scene, ask: Ask, guide: &Guide) -> Result<Attempt, Halt> {
        let node = self.work.table.node(&scene.board, ask.goal);
        let known = &self.work.table[node];
        if known.proof.plays() && known.proved.0 >= ask.goal && known.proved.1 >= ask.counterplay {
            return Ok(Ok(known.proof));
        }
        let before = self.work.planner.expanded;
        let attempt = self.attack_afresh(node, scene, ask, guide)?;
        let (spent, known) = (self.work.planner.expanded - before, &mut self.work.table[node]);
        known.effort = known.effort.saturating_add(spent as u32);
        match attempt {
            Ok(step) => self.remember(&scene.board, ask, step),
            Err(failure) if self.is_path_free(failure) => {
                let known = &mut self.work.table[node];
                known.failed = (ask.goal, failure.retry);
                // The proof did not stand up to more counterplay.
                if known.proved.0 >= ask.goal && ask.budget > Cost::FREE {
                    known.proved.0 = Goal::Draw;
                }
            }
            Err(_) => {}
        }
        Ok(attempt)
    }

    /// Stores a proof for a position with us to move.
    pub(super) fn remember(&mut self, board: &Board, ask: Ask, step: StepId) {
        // A draw by repetition depends on the way here.
        if ask.goal != Goal::Draw {
            let mate = self.work.steps[step].mate_in.map(|moves| (Goal::mate_within(moves), Cost::NEVER));
            let node = self.work.table.node(board, ask.goal);
            let known = &mut self.work.table[node];
            (known.proof, known.proved) = (step, mate.unwrap_or((ask.goal, ask.counterplay)));
        }
    }

    fn attack_afresh(
        &mut self,
        node: EntryId,
        scene: &Scene,
        ask: Ask,
        guide: &Guide,
    ) -> Result<Attempt, Halt> {
        let known = &self.work.table[node];
        let failed = (known.failed.0 <= ask.goal && ask.budget < known.failed.1).then_some(known.failed.1);
        let is_new = known.asked.is_none_or(|(goal, _)| goal != ask.goal);
        let (own, only_audit) = (known.proof, known.proved.0 >= ask.goal);

        // 1. Replay this position's proof of an easier question, and any small proof from a similar one.
        if own.plays() && failed.is_none() && (is_new || only_audit) {
            let budget = if only_audit { ask.budget } else { Cost::FREE };
            if let Some(step) = self.replay(scene, own, Ask { budget, ..ask })? {
                return Ok(Ok(step));
            }
        }
        self.is_broken |= own.plays() && only_audit && self.ply() == 0;
        let replaying = Ask { budget: Cost::FREE, ..ask };
        let is_small = guide.replay.map(|hint| self.work.steps[hint].size <= SMALL_PROOF);
        for (hint, _) in guide.replay.into_iter().zip(is_small).filter(|&(_, is_small)| is_small) {
            if let Some(step) = self.replay(scene, hint, replaying)? {
                return Ok(Ok(step));
            }
        }

        // 2. The free plans, then the larger proofs, then the plan in hand.
        let mut failure = Failure::FINAL;
        if failed.is_none() {
            if is_new {
                self.glance(node, scene, ask, guide);
            }
            match self.try_branches(node, scene, ask, |branch| branch.is_free)? {
                Ok(step) => return Ok(Ok(step)),
                Err(free) => failure = free,
            }
        }
        for (hint, _) in guide.replay.into_iter().zip(is_small).filter(|&(_, is_small)| !is_small) {
            if let Some(step) = self.replay(scene, hint, replaying)? {
                return Ok(Ok(step));
            }
        }
        if let Some(retry) = failed {
            return Ok(Err(Failure::FINAL.or_retry_at(retry)));
        }

        // 3. Survey, and try each plan that the budget affords.
        let stage = match ask.goal.moves_left() {
            Some(1) => Stage::Glance,
            _ if self.ply() == 0 && ask.budget > Cost::FREE => Stage::Everything,
            _ => Stage::serving(ask.budget),
        };
        if stage > self.work.table[node].stage {
            match self.try_branches(node, scene, ask, |branch| branch.origin == Origin::FollowUp)? {
                Ok(step) => return Ok(Ok(step)),
                Err(planned) => failure = failure.and(planned),
            }
            self.expand(node, scene, ask, stage);
        }
        let attempt = self.try_branches(node, scene, ask, |_| true)?;
        let more_plans = if ask.goal.moves_left() == Some(1) {
            Cost::NEVER
        } else {
            self.work.table[node].stage.outgrown_at()
        };
        Ok(attempt.map_err(|priced| failure.and(priced).or_retry_at(more_plans)))
    }

    /// Answers with a line that already worked in a similar position.
    ///
    /// Every move is checked on the real board, so a success is sound even in zugzwang.
    fn replay(&mut self, scene: &Scene, proof: StepId, ask: Ask) -> Result<Option<StepId>, Halt> {
        let step = &self.work.steps[proof];
        let is_too_long = ask.goal.moves_left() == Some(1) && step.size > 1;
        match scene.board.adopt(step.play).filter(|&play| !is_too_long && self.may_play(play)) {
            Some(play) if ask.goal.moves_left() != Some(1) || scene.board.gives_check(play) => {
                // The same step, asked a harder question, is still there for the same reason.
                let origin = if step.from == scene.board.key() { step.origin } else { Origin::Replay };
                Ok(self.try_move(scene, &Branch::new(play, Cost::FREE, origin), ask, proof)?.ok())
            }
            _ => Ok(None),
        }
    }

    pub(super) fn may_play(&self, play: Move) -> bool {
        self.root_moves.is_empty() || self.ply() > 0 || self.root_moves.contains(&play)
    }

    /// Tries the chosen branches that the budget affords and that are not known to fail.
    fn try_branches(
        &mut self,
        node: EntryId,
        scene: &Scene,
        ask: Ask,
        chosen: impl Fn(&Branch) -> bool,
    ) -> Result<Attempt, Halt> {
        let mut failure = Failure::FINAL;
        for index in self.work.table[node].branches() {
            let branch = &self.work.table.branches[index];
            if !chosen(branch) {
                continue;
            }
            let threshold = branch.cost.max(branch.retry);
            if threshold > ask.budget {
                failure = failure.or_retry_at(threshold);
                continue;
            }
            let branch = branch.clone();
            match self.try_move(
                scene,
                &branch,
                Ask { budget: ask.budget - branch.cost, ..ask },
                StepId::NONE,
            )? {
                Ok(step) => return Ok(Ok(step)),
                Err(refuted) => {
                    let refuted = refuted.costing(branch.cost);
                    if self.is_path_free(refuted) {
                        self.work.table.branches[index].retry = refuted.retry;
                    }
                    failure = failure.and(refuted);
                }
            }
        }
        Ok(Err(failure))
    }

    /// Starts a node off with the free plans and the follow-ups of the plan in hand.
    fn glance(&mut self, node: EntryId, scene: &Scene, ask: Ask, guide: &Guide) {
        let question = self.question(ask.goal, ask.budget, Move::NONE);
        let restricted = self.ply() == 0 && !self.root_moves.is_empty();
        let work = &mut *self.work;
        work.planner.glance(scene, question, &mut work.plans);
        let table = &mut work.table;
        let start = table.branches.len();
        let allowed = work.plans.iter().filter(|plan| !restricted || self.root_moves.contains(&plan.play));
        table.branches.extend(allowed.map(|plan| Branch {
            is_free: true,
            ..Branch::new(plan.play, plan.cost, Origin::Plan(plan.rule))
        }));
        let in_hand = &table.follow_ups[guide.follow_ups.start as usize..guide.follow_ups.end as usize];
        let planned = follow_ups_for(in_hand, scene.last, ask.goal);
        let planned = planned.filter_map(|play| scene.board.adopt(play)).map(|play| (play, Origin::FollowUp));
        // Moves that the caller names are tried even where no plan puts them forward.
        let named = self.root_moves.iter().filter(|_| restricted).map(|&play| (play, Origin::Suggestion));
        for (play, origin) in planned.chain(named) {
            match table.branches[start..].iter_mut().find(|branch| branch.play == play) {
                Some(branch) if origin == Origin::FollowUp => branch.origin = origin,
                Some(_) => {}
                // With one move left only a mate will do, and the free plans have those.
                None if origin == Origin::FollowUp && ask.goal.moves_left() == Some(1) => {}
                None => table.branches.push(Branch::new(
                    play,
                    Cost((origin == Origin::Suggestion).into()),
                    origin,
                )),
            }
        }
        table.attach(node, start);
        (table[node].asked, table[node].stage) = (Some((ask.goal, Cost::FREE)), Stage::Glance);
    }

    /// Adds the plans of a later stage to a node, keeping what is known of its earlier ones.
    fn expand(&mut self, node: EntryId, scene: &Scene, ask: Ask, stage: Stage) {
        let question = self.question(ask.goal, ask.budget, Move::NONE);
        let restricted = self.ply() == 0 && !self.root_moves.is_empty();
        let work = &mut *self.work;
        work.planner.expand(scene, question, stage, &mut work.plans);
        let table = &mut work.table;
        let (earlier, start) = (table[node].branches(), table.branches.len());
        table.branches.extend_from_within(earlier.clone());
        for plan in work.plans.iter().filter(|plan| !restricted || self.root_moves.contains(&plan.play)) {
            // A plan that this stage cannot afford is made again by the next.
            if plan.cost > stage.budget() {
                break;
            }
            let first = table.follow_ups.len() as u32;
            work.planner.follow_ups(plan.play, &mut table.follow_ups);
            let follow_ups = first..table.follow_ups.len() as u32;
            let fresh = Branch { follow_ups, ..Branch::new(plan.play, plan.cost, Origin::Plan(plan.rule)) };
            match table.branches[start..start + earlier.len()]
                .iter_mut()
                .find(|branch| branch.play == plan.play)
            {
                Some(branch) if plan.cost < branch.cost => {
                    *branch = Branch { retry: branch.retry - (branch.cost - plan.cost), ..fresh }
                }
                Some(branch) => branch.follow_ups = fresh.follow_ups,
                None => table.branches.push(fresh),
            }
        }
        let advice = self.advisor.and_then(|advisor| advisor(&scene.board.to_chess()?));
        let advice =
            advice.map(|play| Move::from_chess(self.side, play)).and_then(|play| scene.board.adopt(play));
        if let Some(play) = advice.filter(|play| !restricted || self.root_moves.contains(play)) {
            match table.branches[start..].iter_mut().find(|branch| branch.play == play) {
                Some(branch) => (branch.cost, branch.retry) = (Cost::FREE, branch.retry - branch.cost),
                None => table.branches.push(Branch::new(play, Cost::FREE, Origin::Suggestion)),
            }
        }
        table.branches[start..].sort_by_key(|branch| branch.cost);
        table.attach(node, start);
        table[node].stage = stage;
    }
}

//! Shares effort among plans by UCT.
//!
//! A descent picks the most urgent plan at each of our nodes, and follows the reply that it has not yet
//! answered. At its end the verifier searches with a small budget, in place of a random game. A plan's reward
//! is the share of the defences that it has answered, mixed with the reward below. Proofs go into the
//! verifier's own table, and refutations close a plan for good.

mod store;

pub(super) use self::store::Capacity;
use self::store::{Arm, Store};
use super::defend::magnitude;
use super::table::Branch;
use super::{Ask, Attempt, Failure, Guide, Halt, StepId, Verifier};
use crate::board::{Key, Move};
use crate::lang::rules::RuleId;
use crate::matcher::Scene;
use crate::plan::{Origin, Stage};
use crate::tree::{Cost, Goal};

/// The budget of the search at the end of a descent. It grows slowly with the visits to a plan.
const PLAYOUT: Cost = Cost(40);
/// A plan this much dearer starts with half the urge to explore it.
const HALF_URGE: f32 = 30.0;
const EXPLORATION: f32 = 3.0;
/// A round goes on for twice as many nodes with each this much more budget, about as deepening would.
const QUOTA_DOUBLING: f32 = 15.0;

pub(super) struct Tree {
    store: Store,
    /// The reward of the descent that has just come back.
    reward: f32,
}

impl Arm {
    fn priority(&self, node_visits: u32) -> f32 {
        let tries = (self.visits + 1) as f32;
        let urge = EXPLORATION * (-f32::from(self.cost.0) / HALF_URGE).exp2();
        self.reward / tries + urge * (((node_visits + 2) as f32).ln() / tries).sqrt()
    }
}

fn key(scene: &Scene, goal: Goal) -> Key {
    let salt = match goal {
        Goal::Material(target) => target as u64,
        _ => u64::MAX / 3,
    };
    Key(scene.board.key().0 ^ salt.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Tree {
    pub(super) fn new(capacity: Capacity) -> Self {
        Self { store: Store::new(capacity), reward: 0.0 }
    }

    /// Descends again and again, for as many nodes as the budget stands for.
    pub(super) fn search(&mut self, verifier: &mut Verifier<'_>, ask: Ask) -> Result<Attempt, Halt> {
        let end = verifier.nodes.saturating_add((f32::from(ask.budget.0) / QUOTA_DOUBLING).exp2() as u64);
        let root = verifier.go_to_root();
        if let Ok(step) =
            verifier.attack(&root, Ask { budget: ask.budget.min(PLAYOUT), ..ask }, &Guide::default())?
        {
            return Ok(Ok(step));
        }
        loop {
            let before = verifier.nodes;
            // A root that the table cannot hold is searched as deepening would.
            match self.descend(verifier, &root, ask, 1 << (ask.budget.0 / 15).min(30))? {
                Err(failure)
                    if failure.retry < Cost::NEVER && verifier.nodes < end && verifier.nodes > before => {}
                Err(failure) if failure.retry < Cost::NEVER => {
                    return Ok(Err(Failure { retry: ask.budget, ..failure }));
                }
                attempt => return Ok(attempt),
            }
        }
    }

    /// One descent from a node of ours that has been reached `reached` times before.
    fn descend(
        &mut self,
        verifier: &mut Verifier<'_>,
        scene: &Scene,
        ask: Ask,
        reached: u32,
    ) -> Result<Attempt, Halt> {
        let key = key(scene, ask.goal);
        let slot = self
            .store
            .find(key)
            .or_else(|| self.store.insert(key, 0).or_else(|| self.store.insert(key, reached)));
        self.reward = 0.0;
        let Some((slot, index)) =
            slot.and_then(|slot| Some((slot, self.choose(verifier, scene, ask, slot)?)))
        else {
            if slot.is_some_and(|slot| self.store.slots[slot].next_cost.is_none()) {
                return Ok(Err(Failure::FINAL));
            }
            // With no room for statistics, the search here deepens with each visit instead.
            let budget = PLAYOUT + Cost(magnitude(reached + 1) * 3 / 2);
            return verifier.attack(scene, Ask { budget, ..ask }, &Guide::default());
        };
        self.store.slots[slot].visits += 1;
        let arm = self.store.arena[index];
        match self.pull(verifier, scene, ask, arm)? {
            Ok(step) => {
                verifier.remember(&scene.board, ask, step);
                Ok(Ok(step))
            }
            Err(failure) => {
                // The arena only grows, so the index still holds this plan's statistics or a discarded copy.
                let arm = &mut self.store.arena[index];
                arm.visits += 1;
                let is_certain = failure.retry == Cost::NEVER && verifier.is_path_free(failure);
                arm.reward += if is_certain { f32::NEG_INFINITY } else { self.reward };
                Ok(Err(Failure::FINAL.or_retry_at(ask.budget)))
            }
        }
    }

    /// The node's most urgent plan, as an index into the arena. None if all are refuted or there is no room.
    fn choose(&mut self, verifier: &mut Verifier<'_>, scene: &Scene, ask: Ask, slot: usize) -> Option<usize> {
        let node = self.store.slots[slot].clone();
        let urgency = |arm: &Arm| arm.priority(node.visits);
        self.store.arena[node.arms.clone()].sort_by(|a, b| urgency(b).total_cmp(&urgency(a)));
        let best = self.store.arena[node.arms.clone()].first().map_or(f32::NEG_INFINITY, urgency);
        let untried = |play, rule, cost| Arm { play, rule, cost, visits: 0, reward: 0.0 };
        if node.next_cost.is_some_and(|cost| urgency(&untried(Move::NONE, RuleId(0), cost)) > best) {
            self.store.next_chunk(slot)?;
            let question = verifier.question(ask.goal, ask.budget, Move::NONE);
            let stage =
                if node.arms.is_empty() && verifier.ply() > 0 { Stage::Unlikely } else { Stage::Everything };
            let mut plans = Vec::new();
            verifier.work.planner.expand(scene, question, stage, &mut plans);
            let allowed = plans.iter().filter(|plan| verifier.may_play(plan.play));
            self.store.grow(slot, allowed.map(|plan| untried(plan.play, plan.rule, plan.cost)));
            if stage != Stage::Everything {
                let node = &mut self.store.slots[slot];
                node.next_cost = node.next_cost.or(Some(stage.outgrown_at()));
                // A node with no plan at all so far goes on to the next stage at once.
                if node.arms.is_empty() {
                    return None;
                }
            }
            return self.choose(verifier, scene, ask, slot);
        }
        (best > f32::NEG_INFINITY).then_some(node.arms.start)
    }

    /// Tries a plan and, from its second visit, works on the reply that it has not answered.
    fn pull(
        &mut self,
        verifier: &mut Verifier<'_>,
        scene: &Scene,
        ask: Ask,
        arm: Arm,
    ) -> Result<Attempt, Halt> {
        let (branch, after) =
            (Branch::new(arm.play, arm.cost, Origin::Plan(arm.rule)), scene.after(arm.play));
        let playout = Ask { budget: PLAYOUT + Cost(magnitude(arm.visits + 1) / 2), ..ask };
        let failure = match verifier.try_move(scene, &branch, playout, StepId::NONE)? {
            Err(failure) if failure.retry < Cost::NEVER && failure.refutation.is_some() => failure,
            attempt => return Ok(attempt),
        };
        let mut below = Err(failure);
        if arm.visits > 0 {
            let next = after.after(failure.refutation);
            // The position between was visited just now, so it joins the path without being counted again.
            verifier.work.path.push(after.board.key());
            below = verifier.visit(&next, |verifier| match verifier.ending(&next.board, ask.goal) {
                Some(attempt) => Ok(attempt),
                None => self.descend(verifier, &next, ask, arm.visits),
            })?;
            verifier.work.path.pop();
        }
        let node = verifier.work.table.node(&after.board, ask.goal);
        if below.is_ok() {
            self.reward = 1.0;
            verifier.work.table[node].failed = (ask.goal, Cost::FREE);
            below = verifier.try_move(scene, &branch, playout, StepId::NONE)?;
        }
        let replies = &verifier.work.table.branches[verifier.work.table[node].branches()];
        let answered = replies.iter().filter(|reply| reply.answer != StepId::NONE).count();
        self.reward = f32::midpoint(answered as f32 / replies.len().max(1) as f32, self.reward);
        Ok(below)
    }
}

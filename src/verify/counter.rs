//! Once the gain is in hand, the same patterns run for the opponent, and we must keep it.

use shakmaty::Bitboard;

use super::defend::magnitude;
use super::table::{Branch, EntryId};
use super::{Ask, Attempt, Failure, Halt, StepId, Verifier};
use crate::board::{Move, Points};
use crate::matcher::Scene;
use crate::plan::{Plan, Stage, UNREMARKABLE};
use crate::tree::Cost;

/// The least that one move of counterplay costs, so that a budget for it is also a horizon.
pub(super) const LEAST_COST: Cost = Cost(15);
/// What is left of any counterplay: too little for a plan, but enough to see past our checks.
pub(super) const VIGILANT: Cost = Cost(1);
/// How far the latest refutation at this ply moves up among the captures, in quarters of a pawn.
const KILLER_PROMISE: Points = 20;
/// How many of the likeliest ways to keep a gain are tried whatever the budget.
const FREE_DEFENCES: u32 = 4;
/// What is left for winning the gain back is this much less after each move that keeps it.
const HOLDING_COST: Cost = Cost(20);
/// A check of our own may only put their threat off, so it is never free.
const DELAY_COST: Cost = Cost(20);

/// For how many plies after a gain a budget of counterplay can reach, captures that take it back aside.
pub(super) fn horizon(counterplay: Cost) -> u16 {
    2 * (counterplay.0 / LEAST_COST.0) as u16 + 1
}

impl Ask {
    /// The question after a reply that cost them this much.
    pub(super) fn after_counterplay(self, cost: Cost) -> Self {
        Self { counterplay: (self.counterplay - cost).max(self.counterplay.min(VIGILANT)), ..self }
    }
}

impl Verifier<'_> {
    /// Gives the node the replies that need an answer by the rules alone, whatever the patterns say.
    pub(super) fn list_take_backs(&mut self, node: EntryId, scene: &Scene, ask: Ask) {
        let board = &scene.board;
        let (balance, killer) = (board.balance(self.side), self.killers[self.ply()]);
        let sees_all = board.in_check() && ask.counterplay >= VIGILANT || board.clock() >= 99;
        let few_men = board.occupied().count() <= 5;
        let table = &mut self.work.table;
        let start = table.branches.len();
        let targets = if sees_all { Bitboard::FULL } else { board.capturing_squares() | Bitboard::BACKRANKS };
        board.each_move(Bitboard::FULL, targets, |reply| {
            let may_leave_bare = few_men && reply.victim().is_some();
            if sees_all || may_leave_bare || !ask.goal.is_met_by(balance - reply.gain()) {
                table.branches.push(Branch::reply(reply));
            }
        });
        let promise = |reply: Move| {
            4 * board.profit(reply) + reply.gain() + if reply == killer { KILLER_PROMISE } else { 0 }
        };
        table.branches[start..].sort_by_cached_key(|reply| (-promise(reply.play), reply.play.tie_break()));
        table.attach(node, start);
        table[node].stage = if sees_all { Stage::Likely } else { Stage::Glance };
    }

    /// Adds their plans to the node, once nothing takes the gain straight back. Tells whether there are any.
    pub(super) fn list_counterplay(&mut self, node: EntryId, scene: &Scene, ask: Ask) -> bool {
        if self.work.table[node].stage != Stage::Glance {
            return false;
        }
        let question = self.question(ask.goal.for_opponent(), ask.counterplay, Move::NONE);
        let (planner, table, plans) = (&mut self.work.planner, &mut self.work.table, &mut self.work.plans);
        let (earlier, start) = (table[node].branches(), table.branches.len());
        table.branches.extend_from_within(earlier.clone());
        let mut add = |plans: &[Plan], least: Cost| {
            for plan in plans.iter().take_while(|plan| plan.cost <= ask.counterplay) {
                if table.branches[start..].iter().all(|reply| reply.play != plan.play) {
                    table.branches.push(Branch { cost: plan.cost.max(least), ..Branch::reply(plan.play) });
                }
            }
        };
        planner.glance(scene, question, plans);
        add(plans, Cost::FREE);
        if ask.counterplay >= LEAST_COST {
            planner.expand(scene, question, Stage::serving(ask.counterplay), plans);
            add(plans, LEAST_COST);
        }
        table[node].stage = Stage::Likely;
        let has_more = table.branches.len() - start > earlier.len();
        if has_more {
            table.attach(node, start);
        } else {
            table.branches.truncate(start);
        }
        has_more
    }

    /// Our turn after some counterplay, with the gain still in hand.
    pub(super) fn hold(&mut self, scene: &Scene, ask: Ask) -> Result<Attempt, Halt> {
        if ask.counterplay == Cost::FREE {
            return Ok(Ok(StepId::DONE));
        }
        let node = self.work.table.node(&scene.board, ask.goal);
        let known = &self.work.table[node];
        if known.proof != StepId::NONE && known.proved.0 >= ask.goal && known.proved.1 >= ask.counterplay {
            return Ok(Ok(known.proof));
        }
        if known.failed.0 <= ask.goal && ask.budget < known.failed.1 {
            return Ok(Err(Failure::FINAL.or_retry_at(known.failed.1)));
        }
        let attempt = self.keep(scene, ask, self.work.steps[known.proof].play)?;
        match attempt {
            Ok(step) => {
                (self.work.table[node].proof, self.work.table[node].proved) =
                    (step, (ask.goal, ask.counterplay))
            }
            Err(failure) if self.is_path_free(failure) => {
                self.work.table[node].failed = (ask.goal, failure.retry)
            }
            Err(_) => {}
        }
        Ok(attempt)
    }

    fn keep(&mut self, scene: &Scene, ask: Ask, earlier: Move) -> Result<Attempt, Halt> {
        // If passing keeps the gain they have no threat; if not, what they do is the threat to meet.
        let mut threat = Move::NONE;
        if let Some(passed) = scene.pass() {
            let pass = Branch::reply(Move::NONE);
            let calm = Ask { budget: Cost::FREE, ..ask };
            match self.visit(&passed, |verifier| verifier.their_turn(&passed, &pass, calm, StepId::NONE))? {
                Ok(_) => return Ok(Ok(StepId::DONE)),
                Err(failure) => threat = failure.refutation,
            }
        }
        let start = self.work.table.branches.len();
        let list = |play| self.work.table.branches.push(Branch::reply(play));
        scene.board.each_move(Bitboard::FULL, Bitboard::FULL, list);
        self.rank(scene, ask, start..self.work.table.branches.len(), threat);
        let mut moves = self.work.table.branches.split_off(start);
        moves.sort_by_key(|branch| branch.play != earlier);
        let mut failure = Failure::FINAL;
        let in_check = scene.board.in_check();
        for (place, mut branch) in (1..).zip(moves) {
            let is_free = in_check || place <= FREE_DEFENCES && branch.cost < UNREMARKABLE;
            branch.cost = Cost(if is_free { 0 } else { magnitude(place) });
            if !in_check && branch.play.gain() == 0 && scene.board.gives_check(branch.play) {
                branch.cost = branch.cost + DELAY_COST;
            }
            if branch.cost > ask.budget {
                failure = failure.or_retry_at(branch.cost);
                continue;
            }
            let budget = (ask.budget - branch.cost - HOLDING_COST).max(Cost::FREE);
            match self.try_move(scene, &branch, Ask { budget, ..ask }, StepId::NONE)? {
                Ok(step) => return Ok(Ok(step)),
                Err(refuted) => failure = failure.and(refuted.costing(branch.cost + HOLDING_COST)),
            }
        }
        Ok(Err(failure))
    }
}

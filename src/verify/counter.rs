//! Once the gain is in hand, the same patterns run for the opponent, and we must keep it.

use shakmaty::Bitboard;

use super::table::Branch;
use super::{Ask, Failure, Guide, Halt, StepId, Verdict, Verifier};
use crate::board::Move;
use crate::matcher::Scene;
use crate::plan::{Planner, Stage};
use crate::tree::{Cost, Origin};
use crate::tune;

/// The least that one move of counterplay costs, so that a budget for it is also a horizon.
const LEAST_COST: Cost = Cost(8);
/// What is left of any counterplay: too little for a plan, but enough to see past our checks.
const VIGILANT: Cost = Cost(1);

/// For how many plies after a gain a budget of counterplay can reach, captures that take it back aside.
pub(super) fn horizon(counterplay: Cost) -> u16 {
    2 * (counterplay.0 / LEAST_COST.0) as u16 + 1
}

impl Verifier<'_> {
    /// Their turn after `branch`, with our gain in hand.
    pub(super) fn counter(
        &mut self,
        scene: &Scene,
        branch: &Branch,
        ask: Ask,
        replay: StepId,
    ) -> Result<Verdict, Halt> {
        let mut tries = self.counterplay(scene, ask);
        for index in 0..tries.len() {
            let reply = &tries[index];
            let counterplay = (ask.counterplay - reply.cost).max(ask.counterplay.min(VIGILANT));
            let hint = self.work.steps.answer_like(replay, reply.play);
            let guide = Guide { replay: [hint, StepId::NONE], follow_ups: branch.follow_ups.clone() };
            let refund = if index == 0 { Cost::FREE } else { Cost(branch.cost.0 * tune!(CREF, 5) / 10) };
            match self.our_turn(
                &scene.after(reply.play),
                Ask { counterplay, budget: ask.budget + refund, ..ask },
                &guide,
            )? {
                Ok(answer) => tries[index].answer = answer,
                Err(failure) => {
                    self.killers[self.ply()] = reply.play;
                    return Ok(Err(Failure {
                        refutation: reply.play,
                        retry: failure.retry - refund,
                        ..failure
                    }));
                }
            }
        }
        let (answers, balance) =
            (tries.iter().map(|reply| (reply.play, reply.answer)), scene.board.balance(self.side));
        Ok(Ok(self.work.steps.add(branch.play, branch.origin, answers, Some(balance), StepId::NONE)))
    }

    /// The replies that need an answer. Those that the rules of chess call for do not depend on any pattern.
    fn counterplay(&mut self, scene: &Scene, ask: Ask) -> Vec<Branch> {
        let board = &scene.board;
        let (balance, killer) = (board.balance(self.side), self.killers[self.ply()]);
        let free = |reply| Branch::new(reply, Cost::FREE, Origin::Defence);
        let sees_all = board.in_check() && ask.counterplay >= VIGILANT || board.clock() >= 99;
        let few_men = board.occupied().count() <= 5;
        let mut tries = Vec::new();
        let targets = if sees_all { Bitboard::FULL } else { board.capturing_squares() | Bitboard::BACKRANKS };
        board.each_move(Bitboard::FULL, targets, |reply| {
            let may_end_game = few_men && reply.victim().is_some();
            if sees_all || may_end_game || !ask.goal.is_met_by(balance - reply.gain()) {
                tries.push(free(reply));
            }
        });
        if tries.len() > 1 {
            tries.sort_by_cached_key(|reply| {
                (-board.profit(reply.play), reply.play != killer, -reply.play.gain(), reply.play.tie_break())
            });
        }
        // A capture that wins the exchange on its square nearly always refutes us, and costs no matching.
        let is_urgent =
            tries.first().is_some_and(|reply| !ask.goal.is_met_by(balance - board.profit(reply.play)));
        let _ = is_urgent;

        let question = self.question(ask.goal.for_opponent(), ask.counterplay, Move::NONE);
        let work = &mut *self.work;
        let mut add = |plans: &[crate::plan::Plan], least: Cost| {
            for plan in plans.iter().take_while(|plan| plan.cost <= ask.counterplay) {
                if tries.iter().all(|reply| reply.play != plan.play) {
                    tries.push(Branch { cost: plan.cost.max(least), ..free(plan.play) });
                }
            }
        };
        work.planner.glance(scene, question, &mut work.plans);
        add(&work.plans, Cost::FREE);
        if ask.counterplay >= LEAST_COST && !sees_all {
            work.planner.expand(scene, question, Stage::serving(ask.counterplay), &mut work.plans);
            add(&work.plans, LEAST_COST);
        }
        tries
    }

    /// Our turn after some counterplay, with the gain still in hand.
    pub(super) fn hold(&mut self, scene: &Scene, ask: Ask) -> Result<Verdict, Halt> {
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
        let verdict = self.keep(scene, ask, self.work.steps[known.proof].play)?;
        match verdict {
            Ok(step) => {
                (self.work.table[node].proof, self.work.table[node].proved) =
                    (step, (ask.goal, ask.counterplay))
            }
            Err(failure) if self.is_path_free(failure) => {
                self.work.table[node].failed = (ask.goal, failure.retry)
            }
            Err(_) => {}
        }
        Ok(verdict)
    }

    fn keep(&mut self, scene: &Scene, ask: Ask, earlier: Move) -> Result<Verdict, Halt> {
        // If passing keeps the gain they have no threat; if not, what they do is the threat to meet.
        let mut threat = Move::NONE;
        let quick = Ask { budget: ask.budget.min(Cost(tune!(HOLDB, 0))), ..ask };
        if let Some(passed) = scene.pass() {
            let pass = Branch::new(Move::NONE, Cost::FREE, Origin::Defence);
            let calm = Ask { counterplay: ask.counterplay.min(Cost(tune!(HPASS, 100))), ..quick };
            match self.visit(&passed, |verifier| verifier.counter(&passed, &pass, calm, StepId::NONE))? {
                Ok(_) => return Ok(Ok(StepId::DONE)),
                Err(failure) => threat = failure.refutation,
            }
        }
        let start = self.work.table.branches.len();
        let list = |play| self.work.table.branches.push(Branch::new(play, Cost::FREE, Origin::Defence));
        scene.board.each_move(Bitboard::FULL, Bitboard::FULL, list);
        self.rank(scene, ask, start..self.work.table.branches.len(), threat);
        let mut moves = self.work.table.branches.split_off(start);
        moves.sort_by_key(|branch| branch.play != earlier);
        if !scene.board.in_check() {
            moves.retain(|branch| branch.cost < Planner::unremarkable() || branch.play == earlier);
            moves.truncate(tune!(HOLDK, 8) as usize);
        }
        let mut failure = Failure::FINAL;
        for mut branch in moves {
            // A check of our own may only put the threat off, so it is paid for.
            let is_delay =
                scene.board.gives_check(branch.play) && branch.play.gain() == 0 && !scene.board.in_check();
            branch.cost = if is_delay { Cost(tune!(HCHK, 20)) } else { Cost::FREE };
            if branch.cost > ask.budget {
                failure = failure.or_retry_at(branch.cost);
                continue;
            }
            let toll = Cost(tune!(HTOLL, 20));
            let budget = (ask.budget - branch.cost - toll).max(Cost::FREE);
            match self.try_move(scene, &branch, Ask { budget, ..ask }, StepId::NONE)? {
                Ok(step) => return Ok(Ok(step)),
                Err(refuted) => failure = failure.and(refuted.costing(branch.cost + toll)),
            }
        }
        Ok(Err(failure))
    }
}

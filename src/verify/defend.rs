//! Their turn: try the likeliest refutation first, then replay our threat against the rest.

use std::ops::Range;

use shakmaty::Bitboard;

use super::table::{Branch, NodeId};
use super::{Ask, Failure, Guide, Halt, StepId, Verdict, Verifier};
use crate::board::Move;
use crate::matcher::Scene;
use crate::plan::{Planner, Stage};
use crate::tree::{Cost, Goal};
use crate::tune;

/// With fewer replies left than this, a pass would cost more than it saves.
const WORTH_A_PASS: usize = 5;

/// Ten for each doubling, like a cost.
pub(super) fn magnitude(count: u32) -> i16 {
    (10.0 * f64::from(count.max(1)).log2()) as i16
}

impl Verifier<'_> {
    /// Answers their replies to `branch`, which has just been played. `replay` is its proof elsewhere.
    pub(super) fn their_turn(
        &mut self,
        scene: &Scene,
        branch: &Branch,
        ask: Ask,
        replay: StepId,
    ) -> Result<Verdict, Halt> {
        let node = self.work.table.node(&scene.board, ask.goal);
        let known = &self.work.table[node];
        if !replay.plays() && known.failed.0 <= ask.goal && ask.budget < known.failed.1 {
            let refutation =
                self.work.table.branches[known.branches()].iter().find(|reply| reply.answer == StepId::NONE);
            let refutation = refutation.map_or(Move::NONE, |reply| reply.play);
            return Ok(Err(Failure { refutation, ..Failure::FINAL.or_retry_at(known.failed.1) }));
        }
        let in_hand = Some(scene.board.balance(self.side)).filter(|&balance| ask.goal.is_met_by(balance));
        let asked = Some((ask.goal, ask.counterplay));
        // For a draw, the answers may rest on another path.
        if known.asked != asked || ask.goal == Goal::Draw {
            match in_hand {
                Some(_) => self.list_take_backs(node, scene, ask),
                None => self.list_replies(node, scene, ask, replay),
            }
            self.work.table[node].asked = asked;
        }
        let mut failure = self.defend(node, scene, branch, ask, replay)?;
        if failure.is_none() && in_hand.is_some() && self.list_counterplay(node, scene, ask) {
            failure = self.defend(node, scene, branch, ask, replay)?;
        }
        if let Some(failure) = failure {
            if self.is_path_free(failure) {
                self.work.table[node].failed = (ask.goal, failure.retry);
            }
            return Ok(Err(failure));
        }
        let known = &self.work.table[node];
        let answers =
            self.work.table.branches[known.branches()].iter().map(|reply| (reply.play, reply.answer));
        Ok(Ok(self.work.steps.add(branch.play, branch.origin, answers, in_hand, known.threat)))
    }

    /// Gives the node every legal reply, unanswered. An order that it has learned is kept.
    fn list_replies(&mut self, node: NodeId, scene: &Scene, ask: Ask, replay: StepId) {
        let table = &mut self.work.table;
        if table[node].stage == Stage::Everything {
            let replies = table[node].branches();
            return table.branches[replies].iter_mut().for_each(|reply| *reply = Branch::reply(reply.play));
        }
        let start = table.branches.len();
        scene
            .board
            .each_move(Bitboard::FULL, Bitboard::FULL, |reply| table.branches.push(Branch::reply(reply)));
        table.attach(node, start);
        table[node].stage = Stage::Everything;
        let planned = if replay.plays() {
            self.work.steps[self.work.steps.answer_like(replay, Move::NONE)].play
        } else {
            self.expected
        };
        let replies = self.work.table[node].branches();
        self.rank(scene, ask, replies.clone(), planned);
        self.work.table.branches[replies].iter_mut().for_each(|reply| reply.cost = Cost::FREE);
    }

    /// Finds an answer for each of the node's replies that has none, or else the failure against one.
    fn defend(
        &mut self,
        node: NodeId,
        scene: &Scene,
        branch: &Branch,
        ask: Ask,
        replay: StepId,
    ) -> Result<Option<Failure>, Halt> {
        let replies = self.work.table[node].branches();
        let is_complete = self.work.table[node].stage == Stage::Everything;
        let (mut latest, mut weight) = (StepId::NONE, 0_u32);
        for index in replies.clone() {
            let answered = index - replies.start;
            let mut answer = self.work.table.branches[index].answer;
            if answer == StepId::NONE {
                // A move that has withstood its likeliest refutation is no longer as unlikely as it looked.
                let share = match (is_complete, scene.board.in_check()) {
                    (false, _) => tune!(CREF, 0),
                    (_, true) => tune!(REFUND, 0),
                    _ => tune!(QREF, 0),
                };
                let refund = if answered == 0 { 0 } else { branch.cost.0 * share / 10 };
                // But one that needs a long answer to reply after reply is making a poor proof.
                let shift =
                    Cost(refund - magnitude(1 + weight / tune!(WDIV, 4) as u32) * tune!(WMUL, 0) / 10);
                let ask = Ask { budget: (ask.budget + shift).max(Cost::FREE), ..ask };
                let wants_threat =
                    self.work.table[node].threat == StepId::NONE && !replay.plays() && ask.goal != Goal::Draw;
                if is_complete
                    && answered == tune!(PASSAT, 1) as usize
                    && wants_threat
                    && replies.end - index >= WORTH_A_PASS
                {
                    self.learn_threat(node, scene, ask, latest, index..replies.end)?;
                }
                let reply = self.work.table.branches[index].clone();
                let hints = match () {
                    () if replay.plays() => [self.work.steps.answer_like(replay, reply.play), latest],
                    () if reply.retry > Cost::FREE => [StepId::NONE; 2],
                    () => [self.work.table[node].threat, latest],
                };
                let guide = self.guide(hints, replay.plays(), branch, ask);
                match self.our_turn(&scene.after(reply.play), ask.after_counterplay(reply.cost), &guide)? {
                    Ok(step) => (self.work.table.branches[index].answer, answer) = (step, step),
                    Err(failure) => {
                        self.work.table.branches[index].retry = failure.retry;
                        self.killers[self.ply()] = reply.play;
                        return Ok(Some(Failure {
                            retry: failure.retry - shift,
                            refutation: reply.play,
                            ..failure
                        }));
                    }
                }
            }
            weight += self.work.steps[answer].size.saturating_sub(tune!(WFREE, 2) as u32).min(100_000);
            if answer.plays() && (is_complete || tune!(CLATE, 1) == 1) {
                latest = answer;
            }
        }
        Ok(None)
    }

    /// What to try first after a reply: the plan's follow-ups, and the proofs that are worth replaying.
    fn guide(&self, [first, second]: [StepId; 2], is_replay: bool, branch: &Branch, ask: Ask) -> Guide {
        let steps = &self.work.steps;
        // A proof that is grafted on for free could grow without end, so a large one needs some budget.
        let is_affordable = |hint: StepId| {
            magnitude(steps[hint].size) <= tune!(HINT0, 20) + ask.budget.0.min(200) * tune!(HINTM, 10) / 10
        };
        let first = if is_replay || is_affordable(first) { first } else { StepId::NONE };
        let second = if is_affordable(second) { second } else { StepId::NONE };
        let replay = match (steps[first].play == steps[second].play, steps[first].size <= steps[second].size)
        {
            (true, _) if is_replay => [first, StepId::NONE],
            (true, _) => [second, StepId::NONE],
            (false, true) => [first, second],
            (false, false) => [second, first],
        };
        Guide { replay, follow_ups: branch.follow_ups.clone() }
    }

    /// Lets them pass. What we then do is only ever a guess at what to do against a real reply.
    fn learn_threat(
        &mut self,
        node: NodeId,
        scene: &Scene,
        ask: Ask,
        latest: StepId,
        rest: Range<usize>,
    ) -> Result<(), Halt> {
        let Some(passed) = scene.pass() else { return Ok(()) };
        let guide = Guide { replay: [latest, StepId::NONE], ..Guide::default() };
        let ask = Ask { budget: ask.budget.min(Cost(tune!(PASSB, 1000))), ..ask };
        let threat = self.our_turn(&passed, ask, &guide)?.unwrap_or(StepId::DONE);
        self.work.table[node].threat = threat;
        if threat.plays() {
            self.rank(scene, ask, rest.clone(), self.work.steps[threat].play);
            self.work.table.branches[rest].iter_mut().for_each(|reply| reply.cost = Cost::FREE);
        }
        Ok(())
    }

    /// Sorts some of the table's branches by the defence rules, the likeliest refutation first.
    pub(super) fn rank(&mut self, scene: &Scene, ask: Ask, replies: Range<usize>, threat: Move) {
        if replies.len() < 2 {
            return;
        }
        let goal = if scene.board.turn() == self.side { ask.goal } else { ask.goal.for_opponent() };
        let (question, killer) = (self.question(goal, ask.budget, threat), self.killers[self.ply()]);
        let place = self.work.planner.rank_replies(scene, question);
        let replies = &mut self.work.table.branches[replies];
        for reply in replies.iter_mut() {
            let bonus = if reply.play == killer { Cost(tune!(KILL, 10)) } else { Cost::FREE };
            reply.cost = place(reply.play).unwrap_or(Planner::unremarkable()) - bonus;
        }
        replies.sort_unstable_by_key(|reply| (reply.cost, reply.play.tie_break()));
    }
}

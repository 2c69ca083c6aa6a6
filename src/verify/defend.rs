//! Their turn: try the likeliest refutation first, then learn our threat and replay it against the rest.

use std::ops::Range;

use shakmaty::Bitboard;

use super::table::{Branch, NodeId};
use super::{Ask, Failure, Guide, Halt, StepId, Verdict, Verifier};
use crate::board::Move;
use crate::matcher::Scene;
use crate::plan::Planner;
use crate::tree::{Cost, Goal, Origin};
use crate::tune;

/// With fewer replies left than this, a pass would cost more than it saves.
const WORTH_A_PASS: usize = 5;

impl Verifier<'_> {
    /// Answers their replies to `branch`, which has just been played. `replay` is its proof elsewhere.
    pub(super) fn their_turn(
        &mut self,
        scene: &Scene,
        branch: &Branch,
        ask: Ask,
        replay: StepId,
    ) -> Result<Verdict, Halt> {
        let balance = scene.board.balance(self.side);
        if ask.goal.is_met_by(balance) {
            return self.counter(scene, branch, ask, replay);
        }
        let node = self.work.table.node(&scene.board, ask.goal);
        let known = &self.work.table[node];
        if !replay.plays() && known.failed.0 <= ask.goal && ask.budget < known.failed.1 {
            return Ok(Err(Failure::FINAL.or_retry_at(known.failed.1)));
        }
        let asked = Some((ask.goal, ask.counterplay));
        if known.asked.is_none() {
            let start = self.work.table.branches.len();
            let list = |reply| self.work.table.branches.push(Branch::new(reply, Cost::FREE, Origin::Defence));
            scene.board.each_move(Bitboard::FULL, Bitboard::FULL, list);
            self.work.table.attach(node, start);
            let planned = self.work.steps[self.work.steps.answer_like(replay, Move::NONE)].play;
            self.rank(scene, ask, self.work.table[node].branches(), planned);
        } else if known.asked != asked || ask.goal == Goal::Draw {
            // The answers were to another question or, for a draw, may rest on another path.
            let replies = known.branches();
            self.work.table.branches[replies]
                .iter_mut()
                .for_each(|reply| (reply.answer, reply.retry) = (StepId::NONE, Cost::FREE));
        }
        self.work.table[node].asked = asked;

        if let Some(failure) = self.defend(node, scene, branch, ask, replay)? {
            if self.is_path_free(failure) {
                self.work.table[node].failed = (ask.goal, failure.retry);
            }
            return Ok(Err(failure));
        }
        let known = &self.work.table[node];
        let answers =
            self.work.table.branches[known.branches()].iter().map(|reply| (reply.play, reply.answer));
        Ok(Ok(self.work.steps.add(branch.play, branch.origin, answers, None, known.threat)))
    }

    /// Finds an answer for each reply that has none, or else the failure against one.
    fn defend(
        &mut self,
        node: NodeId,
        scene: &Scene,
        branch: &Branch,
        ask: Ask,
        replay: StepId,
    ) -> Result<Option<Failure>, Halt> {
        let replies = self.work.table[node].branches();
        let mut latest = StepId::NONE;
        for index in replies.clone() {
            let answered = index - replies.start;
            if self.work.table.branches[index].answer != StepId::NONE {
                latest = self.work.table.branches[index].answer;
                continue;
            }
            // A move that has withstood its likeliest refutation is no longer as unlikely as it looked.
            let refund = if answered == 0 { Cost::FREE } else { Cost(branch.cost.0 * tune!(REFUND, 5) / 10) };
            let refund = if scene.board.in_check() { refund } else { Cost(refund.0 * tune!(QREF, 10) / 10) };
            let ask = Ask { budget: ask.budget + refund, ..ask };
            let wants_threat =
                self.work.table[node].threat == StepId::NONE && !replay.plays() && ask.goal != Goal::Draw;
            if answered == tune!(PASSAT, 1) as usize && wants_threat && replies.end - index >= WORTH_A_PASS {
                self.learn_threat(node, scene, ask, latest, index..replies.end)?;
            }
            let reply = self.work.table.branches[index].clone();
            let threat = self.work.table[node].threat;
            let hints = if replay.plays() {
                [self.work.steps.answer_like(replay, reply.play), latest]
            } else if reply.retry > Cost::FREE {
                [StepId::NONE; 2]
            } else {
                [threat, latest]
            };
            let is_twin = self.work.steps[hints[0]].play == self.work.steps[hints[1]].play;
            let hints = if is_twin { [hints[1], StepId::NONE] } else { hints };
            let guide = Guide { replay: hints, follow_ups: branch.follow_ups.clone() };
            match self.our_turn(&scene.after(reply.play), ask, &guide)? {
                Ok(answer) => (self.work.table.branches[index].answer, latest) = (answer, answer),
                Err(failure) => {
                    self.work.table.branches[index].retry = failure.retry;
                    self.killers[self.ply()] = reply.play;
                    return Ok(Some(Failure {
                        retry: failure.retry - refund,
                        refutation: reply.play,
                        ..failure
                    }));
                }
            }
        }
        Ok(None)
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
        let threat = self.our_turn(&passed, ask, &guide)?.unwrap_or(StepId::DONE);
        self.work.table[node].threat = threat;
        if threat.plays() {
            self.rank(scene, ask, rest, self.work.steps[threat].play);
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

//! Their turn: try the likeliest refutation first, then replay our threat against the rest.

use std::ops::Range;

use shakmaty::Bitboard;

use super::table::{Branch, EntryId};
use super::{Ask, Attempt, Failure, Guide, Halt, StepId, Verifier};
use crate::board::Move;
use crate::matcher::Scene;
use crate::plan::{Stage, UNREMARKABLE, follow_ups_for};
use crate::tree::{Cost, Goal};

/// With fewer replies left than this, a pass would cost more than it saves.
const WORTH_A_PASS: usize = 5;
/// The [`magnitude`] of the largest proof that is replayed with no budget: four steps.
const FREE_REPLAY: Cost = Cost(20);
/// How far the latest refutation at this ply moves up among the replies.
const KILLER_BONUS: Cost = Cost(10);

/// Ten for each doubling, like a cost.
pub(super) fn magnitude(count: u32) -> i16 {
    let (count, doublings) = (u64::from(count.max(1)), count.max(1).ilog2());
    // Between powers of two, a straight line is near enough.
    (10 * u64::from(doublings) + ((10 * count) >> doublings) - 10) as i16
}

impl Verifier<'_> {
    /// Answers their replies to `branch`, which has just been played. `replay` is its proof elsewhere.
    pub(super) fn their_turn(
        &mut self,
        scene: &Scene,
        branch: &Branch,
        ask: Ask,
        replay: StepId,
    ) -> Result<Attempt, Halt> {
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
                None => self.list_replies(node, scene, branch, ask, replay),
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
        let (known, parent) = (&self.work.table[node], self.parent_key());
        let answers =
            self.work.table.branches[known.branches()].iter().map(|reply| (reply.play, reply.answer));
        Ok(Ok(self.work.steps.add((parent, branch.play, branch.origin), answers, in_hand, known.threat)))
    }

    /// Gives the node every legal reply, unanswered. An order that it has learned is kept.
    fn list_replies(&mut self, node: EntryId, scene: &Scene, branch: &Branch, ask: Ask, replay: StepId) {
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
            let follow_ups = self.work.table.follow_ups(&branch.follow_ups);
            follow_ups_for(follow_ups, Move::NONE, ask.goal).next().unwrap_or(Move::NONE)
        };
        let replies = self.work.table[node].branches();
        self.rank(scene, ask, replies.clone(), planned);
        self.work.table.branches[replies].iter_mut().for_each(|reply| reply.cost = Cost::FREE);
    }

    /// Finds an answer for each of the node's replies that has none, or else the failure against one.
    fn defend(
        &mut self,
        node: EntryId,
        scene: &Scene,
        branch: &Branch,
        ask: Ask,
        replay: StepId,
    ) -> Result<Option<Failure>, Halt> {
        let replies = self.work.table[node].branches();
        let may_pass =
            self.work.table[node].stage == Stage::Everything && !replay.plays() && ask.goal != Goal::Draw;
        let mut latest = StepId::NONE;
        for index in replies.clone() {
            if self.work.table.branches[index].answer == StepId::NONE {
                let is_second = index == replies.start + 1 && replies.end - index >= WORTH_A_PASS;
                if may_pass && is_second && self.work.table[node].threat == StepId::NONE {
                    self.learn_threat(node, scene, ask, latest, index..replies.end)?;
                }
                let reply = self.work.table.branches[index].clone();
                let hints = if replay.plays() {
                    [self.work.steps.answer_like(replay, reply.play), self.affordable(latest, ask)]
                } else if reply.retry == Cost::FREE {
                    [self.work.table[node].threat, latest].map(|hint| self.affordable(hint, ask))
                } else {
                    // They were tried when this reply was first met.
                    [StepId::NONE; 2]
                };
                let guide = Guide {
                    replay: self.in_order(hints, replay.plays()),
                    follow_ups: branch.follow_ups.clone(),
                };
                match self.our_turn(&scene.after(reply.play), ask.after_counterplay(reply.cost), &guide)? {
                    Ok(step) => self.work.table.branches[index].answer = step,
                    Err(failure) => {
                        self.work.table.branches[index].retry = failure.retry;
                        self.killers[self.ply()] = reply.play;
                        return Ok(Some(Failure { refutation: reply.play, ..failure }));
                    }
                }
            }
            latest = Some(self.work.table.branches[index].answer)
                .filter(|answer| answer.plays())
                .unwrap_or(latest);
        }
        Ok(None)
    }

    /// Proofs that are grafted onto each other for free could grow without end, so a large one needs some budget.
    fn affordable(&self, hint: StepId, ask: Ask) -> StepId {
        if Cost(magnitude(self.work.steps[hint].size)) <= FREE_REPLAY + ask.budget {
            hint
        } else {
            StepId::NONE
        }
    }

    /// The smaller proof first. Of two with the same move only one is kept: in a replay, the reply's own.
    fn in_order(&self, [first, second]: [StepId; 2], is_replay: bool) -> [StepId; 2] {
        let steps = &self.work.steps;
        match (steps[first].play == steps[second].play, steps[first].size <= steps[second].size) {
            (true, _) => [if is_replay { first } else { second }, StepId::NONE],
            (false, true) => [first, second],
            (false, false) => [second, first],
        }
    }

    /// Lets them pass. What we then do is only ever a guess at what to do against a real reply.
    fn learn_threat(
        &mut self,
        node: EntryId,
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
            let bonus = if reply.play == killer { KILLER_BONUS } else { Cost::FREE };
            reply.cost = place(reply.play).unwrap_or(UNREMARKABLE) - bonus;
        }
        replies.sort_unstable_by_key(|reply| (reply.cost, reply.play.tie_break()));
    }
}

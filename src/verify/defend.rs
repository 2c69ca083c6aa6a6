//! Their turn: try the likeliest refutation first, then learn our threat and answer the rest by class.

use shakmaty::Bitboard;

use super::attack::{Hints, NO_HINTS};
use super::steps::{Making, StepId};
use super::tree::{EntryId, Failure, Reply, Stretch, Try};
use super::tuning::{ADVISED_RANK, EVEN_PROMISE, FREE_REPLAY, KILLER_BONUS, WORTH_A_PASS};
use super::verifier::{Ask, Attempt, Halt, Verifier};
use super::zone::Zone;
use crate::board::Move;
use crate::plan::{Stage, applicable, combined, magnitude};
use crate::tree::{Cost, Goal};

/// Our move that has just been played.
#[derive(Clone, Copy)]
pub(super) struct Played {
    /// The node that it was played at, and its follow-ups.
    pub(super) in_hand: (EntryId, Stretch),
    /// Its proof elsewhere.
    pub(super) replay: StepId,
}

impl Verifier<'_> {
    /// Plays one of a node's tries, whose cost is already taken from the budget, and answers the replies.
    pub(super) fn play(
        &mut self,
        parent: EntryId,
        index: usize,
        ask: Ask,
        replay: StepId,
    ) -> Result<Attempt, Halt> {
        let Try { play, child, origin, follow_ups, .. } = self.work.tree.tries[index];
        let (node, ask) =
            (self.child(parent, play, child, ask.goal)?, Ask { goal: ask.goal.after_move(), ..ask });
        self.work.tree.tries[index].child = node;
        self.within(node, |verifier| {
            let entry = &verifier.work.tree[node];
            let is_mate = !entry.can_move && entry.scene.board.in_check();
            let ended = if entry.can_move {
                let is_too_slow = ask.goal.moves_left() == Some(0);
                verifier.ending(node, ask.goal).or(is_too_slow.then_some(Err(Failure::FINAL)))
            } else {
                Some(if is_mate || ask.goal == Goal::Draw { Ok(StepId::DONE) } else { Err(Failure::FINAL) })
            };
            let failure = match ended {
                Some(attempt) => attempt.err(),
                None => verifier.their_turn(node, ask, Played { in_hand: (parent, follow_ups), replay })?,
            };
            if let Some(failure) = failure {
                return Ok(Err(failure));
            }
            let (tree, steps) = (&verifier.work.tree, &mut verifier.work.steps);
            let (board, replies) =
                (&tree[node].scene.board, if ended.is_some() { &[] } else { tree.replies_of(node) });
            let balance = board.balance(verifier.side);
            let in_hand = (!is_mate && (ended.is_some() || ask.goal.is_met_by(balance))).then_some(balance);
            let answered = replies.iter().filter(|reply| reply.answer != StepId::NONE);
            let mut zone = Zone::EVERYWHERE;
            if verifier.passes > 0 {
                zone = Zone::of_move(play, board, in_hand.and_then(|balance| ask.goal.surplus(balance)));
                for reply in answered.clone().filter(|it| !ask.goal.is_met_by(balance - it.play.gain())) {
                    zone = zone.with(reply.play, steps[reply.answer].zone);
                }
            }
            let threat = if ended.is_some() { StepId::NONE } else { tree[node].proof };
            let making = Making { from: tree[parent].key, play, origin, in_hand, threat, zone };
            Ok(Ok(steps.add(making, answered.map(|reply| (reply.play, reply.answer)))))
        })
    }

    /// Answers their replies, or else gives the failure against one.
    pub(super) fn their_turn(
        &mut self,
        node: EntryId,
        ask: Ask,
        played: Played,
    ) -> Result<Option<Failure>, Halt> {
        if let Some(failure) = self.known_failure(node, ask)?.filter(|_| !played.replay.plays()) {
            return Ok(Some(failure));
        }
        let balance = self.board(node).balance(self.side);
        let (has_gained, earlier) = (ask.goal.is_met_by(balance), self.work.tree[node].asked);
        if earlier != Some((ask.goal, ask.counterplay)) {
            match earlier.map(|(goal, _)| goal) {
                Some(goal) if goal == ask.goal || !has_gained && !goal.is_met_by(balance) => {}
                _ if has_gained => self.list_take_backs(node, ask),
                _ => self.list_replies(node, ask, played),
            }
            let tree = &mut self.work.tree;
            (tree[node].asked, tree[node].proof) = (Some((ask.goal, ask.counterplay)), StepId::NONE);
            let replies = tree[node].moves.range();
            for reply in &mut tree.replies[replies] {
                (reply.answer, reply.offered) = (StepId::NONE, StepId::NONE);
            }
        }
        let mut failure = self.defend(node, ask, played, has_gained)?;
        if failure.is_none() && has_gained && self.list_counterplay(node, ask)? {
            failure = self.defend(node, ask, played, has_gained)?;
        }
        if has_gained && self.work.tree[node].is_unbeatable && self.plays_to_win(ask.goal) {
            failure = Some(Failure::FINAL);
        }
        if let Some(failure) = failure {
            self.note_failure(node, ask.goal, failure);
        }
        Ok(failure)
    }

    /// Starts a node's replies afresh, keeping the positions that have been made.
    pub(super) fn relist(&mut self, node: EntryId, start: usize) {
        let tree = &mut self.work.tree;
        for old in tree[node].moves.range() {
            let Reply { play, child, .. } = tree.replies[old];
            tree.replies[start..].iter_mut().filter(|new| new.play == play).for_each(|new| new.child = child);
        }
        tree[node].moves = Stretch::new(start, tree.replies.len());
    }

    /// Gives the node every legal reply, the likeliest refutation first.
    fn list_replies(&mut self, node: EntryId, ask: Ask, played: Played) {
        let board = self.board(node).clone();
        let (start, replies) = (self.work.tree.replies.len(), &mut self.work.tree.replies);
        board.each_move(Bitboard::FULL, Bitboard::FULL, |reply| replies.push(Reply::new(reply, Cost::FREE)));
        self.relist(node, start);
        self.work.tree[node].stage = Stage::Everything;
        let threat = if played.replay.plays() {
            self.work.steps[self.work.steps.answer_like(played.replay, Move::NONE)].play
        } else {
            let book = &self.work.planner.patterns.0.book;
            let planned =
                applicable(&self.work.tree.follow_ups[played.in_hand.1.range()], Move::NONE, ask.goal);
            let likeliest =
                planned.min_by_key(|(it, _)| book.prices[it.price.index()].amount + i32::from(it.doubt.0));
            likeliest.map_or(Move::NONE, |(next, _)| next.play)
        };
        self.rank(node, ask, threat);
    }

    /// Sorts a node's unanswered replies by the defence rules.
    fn rank(&mut self, node: EntryId, ask: Ask, threat: Move) {
        let replies = self.work.tree[node].moves.range();
        self.work.tree[node].threat = threat;
        if replies.len() < 2 {
            return;
        }
        let question = self.question(ask.goal.for_opponent(), ask.budget, threat);
        let (killer, advice) = (self.killers[self.ply()], self.advice(node).map(|(play, _)| play));
        let place = self.work.planner.rank_replies(&self.work.tree[node].scene, question);
        let replies = &mut self.work.tree.replies[replies];
        for reply in replies.iter_mut().filter(|reply| reply.answer == StepId::NONE) {
            let bonus = if reply.play == killer { KILLER_BONUS } else { Cost::FREE };
            reply.rank = if Some(reply.play) == advice { ADVISED_RANK } else { place(reply.play) - bonus };
        }
        replies
            .sort_unstable_by_key(|reply| (reply.answer == StepId::NONE, reply.rank, reply.play.tie_break()));
    }

    /// Finds an answer for each of the node's replies that needs one, or else the failure against one.
    fn defend(
        &mut self,
        node: EntryId,
        ask: Ask,
        played: Played,
        has_gained: bool,
    ) -> Result<Option<Failure>, Halt> {
        let replay = played.replay;
        let may_pass = !has_gained
            && ask.goal != Goal::Draw
            && !self.board(node).in_check()
            && (!replay.plays() || self.work.steps[replay].threat.plays());
        loop {
            let (mut next, mut latest, mut open) = (None, StepId::NONE, 0);
            for index in self.work.tree[node].moves.range() {
                let reply = &self.work.tree.replies[index];
                if reply.answer.plays() && open == 0 {
                    latest = reply.answer;
                } else if reply.answer == StepId::NONE && reply.price <= ask.counterplay {
                    (next, open) = (next.or(Some(index)), open + 1);
                }
            }
            let Some(index) = next else { return Ok(None) };
            let (threat, is_first) =
                (self.work.tree[node].proof, open == self.work.tree.replies_of(node).len());
            if may_pass && threat == StepId::NONE && !is_first && open >= WORTH_A_PASS {
                self.learn_threat(node, ask, played, latest)?;
                continue;
            }
            let reply = self.work.tree.replies[index];
            let first = if replay.plays() {
                self.work.steps.answer_like(replay, reply.play)
            } else {
                self.affordable(threat, ask)
            };
            let hints = self.in_order([first, self.affordable(latest, ask)], replay.plays());
            let is_stale = !replay.plays() && hints[0] == reply.offered;
            let before = self.nodes;
            let child = self.child(node, reply.play, reply.child, ask.goal)?;
            self.work.tree.replies[index].child = child;
            if self.work.tree[child].asked.is_none() || reply.child != EntryId::NONE {
                self.work.tree[child].in_hand = played.in_hand;
            }
            let attempt = self.our_turn(
                child,
                ask.after_counterplay(reply.price),
                if is_stale { NO_HINTS } else { hints },
            )?;
            let known = &mut self.work.tree.replies[index];
            known.offered = hints[0];
            known.effort = known.effort.saturating_add((self.nodes - before) as u32);
            match attempt {
                Ok(step) => known.answer = step,
                Err(failure) => {
                    self.killers[self.ply()] = reply.play;
                    let promise = if has_gained { 0 } else { self.promise(node) };
                    return Ok(Some(Failure { refutation: reply.play, promise, ..failure }));
                }
            }
        }
    }

    /// The percentage of the danger that lies in the replies that have been answered.
    fn promise(&self, node: EntryId) -> u8 {
        let replies = self.work.tree.replies_of(node);
        let odds = |answered: bool| {
            let ranks = replies.iter().filter(|it| (it.answer != StepId::NONE) == answered);
            ranks.map(|reply| reply.rank).reduce(combined)
        };
        let Some((answered, open)) = odds(true).and_then(|it| Some((it, odds(false)?))) else { return 0 };
        (EVEN_PROMISE + (open - answered).0).clamp(0, 100) as u8
    }

    /// Proofs that are grafted onto each other for free could grow without end, so a large one needs some budget.
    fn affordable(&self, hint: StepId, ask: Ask) -> StepId {
        let is_small = magnitude(self.work.steps[hint].size.into()) <= FREE_REPLAY + ask.budget;
        if is_small && hint.plays() { hint } else { StepId::NONE }
    }

    /// The smaller proof first. Of two with the same move only one is kept: in a replay, the reply's own.
    fn in_order(&self, [first, second]: Hints, is_replay: bool) -> Hints {
        let steps = &self.work.steps;
        match (steps[first].play == steps[second].play, steps[first].size <= steps[second].size) {
            _ if !first.plays() => [second, StepId::NONE],
            _ if !second.plays() => [first, StepId::NONE],
            (true, _) => [if is_replay { first } else { second }, StepId::NONE],
            (false, true) => [first, second],
            (false, false) => [second, first],
        }
    }

    /// Lets them pass. What we then do answers the replies that it ignores, and is a guess against the rest.
    fn learn_threat(&mut self, node: EntryId, ask: Ask, played: Played, latest: StepId) -> Result<(), Halt> {
        let passed = self.child(node, Move::NONE, self.work.tree[node].passed, ask.goal)?;
        self.work.tree[node].passed = passed;
        self.work.tree[passed].in_hand = played.in_hand;
        let hints = self.in_order([self.work.steps[played.replay].threat, latest], true);
        self.passes += 1;
        let attempt = self.our_turn(passed, ask, hints);
        self.passes -= 1;
        let threat = attempt?.unwrap_or(StepId::DONE);
        self.work.tree[node].proof = threat;
        if !threat.plays() {
            return Ok(());
        }
        let (board, step) = (self.board(node).clone(), &self.work.steps[threat]);
        // A quiet reply might repeat a position of the game, or bring the fifty-move rule into reach.
        let may_draw = self.root_index > 0 && usize::from(board.clock()) >= self.ply() || board.clock() >= 50;
        if self.trusts_classes && !may_draw {
            let replies = self.work.tree[node].moves.range();
            for reply in &mut self.work.tree.replies[replies] {
                if reply.answer == StepId::NONE && step.zone.ignores(&board, reply.play) {
                    (reply.answer, self.has_used_classes) = (threat, true);
                }
            }
        }
        self.rank(node, ask, self.work.steps[threat].play);
        Ok(())
    }
}

//! Their turn: try the likeliest refutation first, then learn our threat and answer the rest by class.

use shakmaty::Bitboard;

use super::attack::{Hints, NO_HINTS};
use super::params::PARAMS;
use super::steps::{Making, StepId};
use super::tree::{EntryId, Failure, IndexRange, Reply, Try};
use super::verifier::{Attempt, Halt, Query, Verifier};
use super::zone::Zone;
use crate::board::Move;
use crate::plan::{Stage, applicable, combined, magnitude};
use crate::tree::{Cost, Goal};

/// Our move that has just been played.
#[derive(Clone, Copy)]
pub(super) struct Played {
    /// The node that it was played at, and its follow-ups.
    pub(super) in_hand: (EntryId, IndexRange),
    /// Its proof elsewhere.
    pub(super) replay: StepId,
}

impl Verifier<'_> {
    /// Plays one of a node's tries, whose cost is already taken from the budget, and answers the replies.
    pub(super) fn play(
        &mut self,
        parent: EntryId,
        index: usize,
        query: Query,
        replay: StepId,
    ) -> Result<Attempt, Halt> {
        let Try { play, child, origin, follow_ups, .. } = self.work.tree.tries[index];
        let (node, query) =
            (self.child(parent, play, child, query.goal)?, Query { goal: query.goal.after_move(), ..query });
        self.work.tree.tries[index].child = node;
        self.within(node, |verifier| {
            let entry = &verifier.work.tree[node];
            let is_mate = !entry.can_move && entry.scene.board.in_check();
            let ended = if entry.can_move {
                let is_too_slow = query.goal.moves_left() == Some(0);
                verifier.ending(node, query.goal).or(is_too_slow.then_some(Err(Failure::FINAL)))
            } else {
                Some(if is_mate || query.goal == Goal::Draw { Ok(StepId::DONE) } else { Err(Failure::FINAL) })
            };
            let failure = match ended {
                Some(attempt) => attempt.err(),
                None => verifier.their_turn(node, query, Played { in_hand: (parent, follow_ups), replay })?,
            };
            if let Some(failure) =
                failure.or_else(|| ended.is_none().then(|| verifier.criticise(node, query))?)
            {
                return Ok(Err(failure));
            }
            let (tree, steps) = (&verifier.work.tree, &mut verifier.work.steps);
            let (board, replies) =
                (&tree[node].scene.board, if ended.is_some() { &[] } else { tree.replies_of(node) });
            let balance = board.balance(verifier.side);
            let in_hand = (!is_mate && (ended.is_some() || query.goal.is_met_by(balance))).then_some(balance);
            let answered = replies.iter().filter(|reply| reply.answer != StepId::NONE);
            let mut zone = Zone::EVERYWHERE;
            if verifier.passes > 0 {
                zone = Zone::of_move(play, board, in_hand.and_then(|balance| query.goal.surplus(balance)));
                for reply in answered.clone().filter(|it| !query.goal.is_met_by(balance - it.play.gain())) {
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
        query: Query,
        played: Played,
    ) -> Result<Option<Failure>, Halt> {
        if let Some(failure) = self.known_failure(node, query)?.filter(|_| !played.replay.plays()) {
            return Ok(Some(failure));
        }
        let balance = self.board(node).balance(self.side);
        let (has_gained, earlier) = (query.goal.is_met_by(balance), self.work.tree[node].asked);
        if earlier != Some((query.goal, query.counterplay)) {
            match earlier.map(|(goal, _)| goal) {
                Some(goal) if goal == query.goal || !has_gained && !goal.is_met_by(balance) => {}
                _ if has_gained => self.list_take_backs(node, query),
                _ => self.list_replies(node, query, played),
            }
            let tree = &mut self.work.tree;
            (tree[node].asked, tree[node].proof) = (Some((query.goal, query.counterplay)), StepId::NONE);
            let replies = tree[node].moves.range();
            for reply in &mut tree.replies[replies] {
                (reply.answer, reply.offered) = (StepId::NONE, StepId::NONE);
            }
        }
        let mut failure = self.defend(node, query, played, has_gained)?;
        if failure.is_none() && has_gained && self.list_counterplay(node, query)? {
            failure = self.defend(node, query, played, has_gained)?;
        }
        if has_gained && self.work.tree[node].is_unbeatable && self.plays_to_win(query.goal) {
            failure = Some(Failure::FINAL);
        }
        if let Some(failure) = failure {
            self.note_failure(node, query.goal, failure);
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
        tree[node].moves = IndexRange::new(start, tree.replies.len());
    }

    /// Gives the node every legal reply, the likeliest refutation first.
    fn list_replies(&mut self, node: EntryId, query: Query, played: Played) {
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
                applicable(&self.work.tree.follow_ups[played.in_hand.1.range()], Move::NONE, query.goal);
            let likeliest =
                planned.min_by_key(|(it, _)| book.prices[it.price.index()].amount + i32::from(it.doubt.0));
            likeliest.map_or(Move::NONE, |(next, _)| next.play)
        };
        self.rank(node, query, threat);
    }

    /// Sorts a node's unanswered replies by the defence rules.
    fn rank(&mut self, node: EntryId, query: Query, threat: Move) {
        let replies = self.work.tree[node].moves.range();
        self.work.tree[node].threat = threat;
        if replies.len() < 2 {
            return;
        }
        let question = self.question(query.goal.for_opponent(), query.budget, threat);
        let remembered = || self.critic.as_ref()?.remembered(self.board(node));
        let (killer, advice) =
            (self.killers[self.ply()], self.guidance(node).map(|(play, _)| play).or_else(remembered));
        let place = self.work.planner.rank_replies(&self.work.tree[node].scene, question);
        let replies = &mut self.work.tree.replies[replies];
        for reply in replies.iter_mut().filter(|reply| reply.answer == StepId::NONE) {
            let bonus = if reply.play == killer { PARAMS.killer_bonus } else { Cost::FREE };
            reply.rank = if Some(reply.play) == advice {
                Cost::FREE - PARAMS.killer_bonus - PARAMS.killer_bonus
            } else {
                place(reply.play) - bonus
            };
        }
        replies
            .sort_unstable_by_key(|reply| (reply.answer == StepId::NONE, reply.rank, reply.play.tie_break()));
    }

    /// Finds an answer for each of the node's replies that needs one, or else the failure against one.
    fn defend(
        &mut self,
        node: EntryId,
        query: Query,
        played: Played,
        has_gained: bool,
    ) -> Result<Option<Failure>, Halt> {
        let replay = played.replay;
        let may_pass = !has_gained
            && query.goal != Goal::Draw
            && !self.board(node).in_check()
            && (!replay.plays() || self.work.steps[replay].threat.plays());
        loop {
            let (mut next, mut latest, mut open) = (None, StepId::NONE, 0);
            for index in self.work.tree[node].moves.range() {
                let reply = &self.work.tree.replies[index];
                if reply.answer.plays() && open == 0 {
                    latest = reply.answer;
                } else if reply.answer == StepId::NONE && reply.price <= query.counterplay {
                    (next, open) = (next.or(Some(index)), open + 1);
                }
            }
            let Some(index) = next else { return Ok(None) };
            let (threat, is_first) =
                (self.work.tree[node].proof, open == self.work.tree.replies_of(node).len());
            if may_pass && threat == StepId::NONE && !is_first && open >= PARAMS.replies_for_pass {
                self.learn_threat(node, query, played, latest)?;
                continue;
            }
            let reply = self.work.tree.replies[index];
            let first = if replay.plays() {
                self.work.steps.answer_like(replay, reply.play)
            } else {
                self.affordable(threat, query)
            };
            let hints = self.in_order([first, self.affordable(latest, query)], replay.plays());
            let is_stale = !replay.plays() && hints[0] == reply.offered;
            let before = self.nodes;
            let child = self.child(node, reply.play, reply.child, query.goal)?;
            self.work.tree.replies[index].child = child;
            if self.work.tree[child].asked.is_none() || reply.child != EntryId::NONE {
                self.work.tree[child].in_hand = played.in_hand;
            }
            let attempt = self.our_turn(
                child,
                query.after_counterplay(reply.price),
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
        (PARAMS.even_promise_percent + (open - answered).0).clamp(0, 100) as u8
    }

    /// Proofs that are grafted onto each other for free could grow without end, so a large one needs some budget.
    fn affordable(&self, hint: StepId, query: Query) -> StepId {
        let is_small = magnitude(self.work.steps[hint].size.into()) <= PARAMS.free_replay + query.budget;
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
    fn learn_threat(
        &mut self,
        node: EntryId,
        query: Query,
        played: Played,
        latest: StepId,
    ) -> Result<(), Halt> {
        let passed = self.child(node, Move::NONE, self.work.tree[node].passed, query.goal)?;
        self.work.tree[node].passed = passed;
        self.work.tree[passed].in_hand = played.in_hand;
        let hints = self.in_order([self.work.steps[played.replay].threat, latest], true);
        self.passes += 1;
        let attempt = self.our_turn(passed, query, hints);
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
        self.rank(node, query, self.work.steps[threat].play);
        Ok(())
    }
}

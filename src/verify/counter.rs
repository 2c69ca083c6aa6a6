//! Once the gain is in hand, the same patterns run for the opponent, and we must keep it.

use shakmaty::{Bitboard, Role};

use super::defend::Played;
use super::steps::StepId;
use super::tree::{EntryId, Failure, Reply, Try};
use super::tuning::{
    DELAY_COST, FREE_DEFENCES, HOLDING_COST, KILLER_PROMISE, LEAST_COST, LONGEST_HORIZON, TABLE_MEN, VIGILANT,
};
use super::verifier::{Ask, Attempt, Halt, Verifier};
use crate::board::Move;
use crate::plan::{Origin, Outlook, Stage, UNREMARKABLE, magnitude};
use crate::tree::{Cost, Goal};

/// For how many plies after a gain a budget of counterplay can reach, captures that take it back aside.
pub(super) fn horizon(counterplay: Cost) -> u16 {
    (2 * (counterplay.0 / LEAST_COST.0) as u16 + 1).min(LONGEST_HORIZON)
}

impl Ask {
    /// The question after a reply of this price.
    pub(super) fn after_counterplay(self, price: Cost) -> Self {
        let spent = if price <= VIGILANT { Cost::FREE } else { price };
        Self { counterplay: (self.counterplay - spent).max(self.counterplay.min(VIGILANT)), ..self }
    }
}

impl Verifier<'_> {
    /// Whether a gain counts only if it can win the game. For a side that is behind, one that draws is worth having.
    pub(super) fn plays_to_win(&self, goal: Goal) -> bool {
        let balance = self.root.board.balance(self.side);
        balance >= 0 && goal > Goal::Material(balance)
    }

    /// Gives the node the replies that need an answer by the rules alone, whatever the patterns say.
    pub(super) fn list_take_backs(&mut self, node: EntryId, ask: Ask) {
        let board = self.board(node).clone();
        let (balance, killer) = (board.balance(self.side), self.killers[self.ply()]);
        let (may_draw, few_men) = (board.clock() >= 99, board.occupied().count() <= 5);
        let pawns = board.men(self.side) & board.all(Role::Pawn);
        let sees_all = board.in_check() || may_draw;
        let (start, replies) = (self.work.tree.replies.len(), &mut self.work.tree.replies);
        let targets = if sees_all { Bitboard::FULL } else { board.capturing_squares() | Bitboard::BACKRANKS };
        board.each_move(Bitboard::FULL, targets, |reply| {
            let may_leave_bare = reply.victim().is_some() && (few_men || pawns == reply.to().into());
            if may_draw || may_leave_bare || !ask.goal.is_met_by(balance - reply.gain()) {
                replies.push(Reply::new(reply, Cost::FREE));
            } else if sees_all {
                replies.push(Reply::new(reply, VIGILANT));
            }
        });
        for reply in &mut replies[start..] {
            let bonus = if reply.play == killer { KILLER_PROMISE } else { 0 };
            reply.rank = Cost(-4 * board.profit(reply.play) - reply.play.gain() - bonus);
        }
        replies[start..].sort_unstable_by_key(|reply| (reply.rank, reply.play.tie_break()));
        self.relist(node, start);
        let entry = &mut self.work.tree[node];
        (entry.stage, entry.has_glanced) = (Stage::Glance, false);
    }

    /// Adds their plans to the node, once nothing takes the gain straight back. Tells whether there are any.
    pub(super) fn list_counterplay(&mut self, node: EntryId, ask: Ask) -> Result<bool, Halt> {
        let question = self.question(ask.goal.for_opponent(), ask.counterplay, Move::NONE);
        let (planner, tree) = (&mut self.work.planner, &mut self.work.tree);
        let mut has_more = false;
        if !std::mem::replace(&mut tree[node].has_glanced, true) {
            planner.generate(Outlook::fresh(&tree[node].scene, question), Stage::Glance);
            planner.leads.iter().for_each(|lead| tree.add_reply(node, Reply::new(lead.play, Cost::FREE)));
            has_more = !planner.leads.is_empty();
            let board = &tree[node].scene.board;
            let tables = self.tables.filter(|_| board.occupied().count() <= TABLE_MEN);
            tree[node].is_unbeatable = planner.matcher.is_unbeatable()
                || tables.is_some_and(|holds| board.to_chess().is_some_and(|chess| holds(&chess)));
        }
        let stage = Stage::serving(ask.counterplay);
        if ask.counterplay >= LEAST_COST && stage > tree[node].stage && !tree[node].scene.board.in_check() {
            planner.generate(Outlook::fresh(&tree[node].scene, question), stage);
            tree[node].stage = stage;
            for lead in planner.leads.iter().take_while(|lead| lead.cost <= stage.budget()) {
                tree.add_reply(node, Reply::new(lead.play, lead.cost.max(LEAST_COST)));
                has_more = true;
            }
            self.expanded += 1;
            self.poll()?;
        }
        Ok(has_more)
    }

    /// Our turn after some counterplay, with the gain still in hand.
    pub(super) fn hold(&mut self, node: EntryId, ask: Ask) -> Result<Attempt, Halt> {
        if ask.counterplay == Cost::FREE {
            return Ok(Ok(StepId::DONE));
        }
        let known = &self.work.tree[node];
        if known.proof != StepId::NONE && known.proved.0 >= ask.goal && known.proved.1 >= ask.counterplay {
            return Ok(Ok(known.proof));
        }
        if let Some(failure) = self.known_failure(node, ask)? {
            return Ok(Err(failure));
        }
        let attempt = self.keep(node, ask)?;
        match attempt {
            Ok(step) => self.remember(node, ask, step),
            Err(failure) => self.note_failure(node, ask.goal, failure),
        }
        Ok(attempt)
    }

    fn keep(&mut self, node: EntryId, ask: Ask) -> Result<Attempt, Halt> {
        // If passing keeps the gain they have no threat; if not, what they do is the threat to meet.
        let (board, mut threat) = (self.board(node).clone(), Move::NONE);
        if !board.in_check() {
            let passed = self.child(node, Move::NONE, self.work.tree[node].passed, ask.goal)?;
            self.work.tree[node].passed = passed;
            let calm = Ask { budget: Cost::FREE, ..ask };
            let played = Played { in_hand: Default::default(), replay: StepId::NONE };
            let attempt = self.within(passed, |verifier| match verifier.ending(passed, ask.goal) {
                // They have gone round in a circle.
                Some(_) => Ok(Ok(StepId::DONE)),
                None => Ok(verifier.their_turn(passed, calm, played)?.map_or(Ok(StepId::DONE), Err)),
            })?;
            match attempt {
                Ok(done) => return Ok(Ok(done)),
                Err(failure) => threat = failure.refutation,
            }
        }
        let (question, earlier) = (self.question(ask.goal, ask.budget, threat), self.work.tree[node].proof);
        let mut moves = Vec::with_capacity(48);
        let place = self.work.planner.rank_replies(&self.work.tree[node].scene, question);
        board.each_move(Bitboard::FULL, Bitboard::FULL, |play| moves.push((place(play), play)));
        drop(place);
        let earlier = self.work.steps[earlier].play;
        moves.sort_unstable_by_key(|&(rank, play)| (play != earlier, rank, play.tie_break()));
        self.deepen(node, ask, |verifier, ask| verifier.keep_by(node, ask, &moves))
    }

    /// Tries our moves, which are given with their ranks, the likeliest first.
    fn keep_by(&mut self, node: EntryId, ask: Ask, moves: &[(Cost, Move)]) -> Result<Attempt, Halt> {
        let (board, mut failure) = (self.board(node).clone(), Failure::FINAL);
        for (place, &(rank, play)) in (1..).zip(moves) {
            let is_free = board.in_check() || place <= FREE_DEFENCES && rank < UNREMARKABLE;
            let mut cost = if is_free { Cost::FREE } else { magnitude(place) };
            if !board.in_check() && play.gain() == 0 && board.gives_check(play) {
                cost = cost + DELAY_COST;
            }
            if cost > ask.budget {
                failure.retry = failure.retry.min(cost);
                continue;
            }
            let budget = (ask.budget - cost - HOLDING_COST).max(Cost::FREE);
            let index = self.work.tree.try_for(node, Try::new(play, Cost::NEVER, Origin::Defence));
            match self.play(node, index, Ask { budget, ..ask }, StepId::NONE)? {
                Ok(step) => return Ok(Ok(step)),
                Err(refuted) => failure = failure.and(refuted.costing(cost + HOLDING_COST)),
            }
        }
        Ok(Err(failure))
    }
}

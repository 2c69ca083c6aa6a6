//! Once the gain is in hand, the same patterns run for the opponent, and we must keep it.

use shakmaty::{Bitboard, Role};

use super::defend::Played;
use super::params::PARAMS;
use super::steps::StepId;
use super::tree::{EntryId, Failure, Reply, Try};
use super::verifier::{Attempt, Halt, Query, Verifier};
use crate::board::geometry::forward;
use crate::board::{Board, Move};
use crate::plan::{Origin, Outlook, Stage, UNREMARKABLE, magnitude};
use crate::search::{Score, TABLE_PIECES, king_and_pawn};
use crate::tree::{Cost, Goal, Outcome};

/// For how many plies after a gain a budget of counterplay can reach, captures that take it back aside.
pub(super) fn horizon(counterplay: Cost) -> u16 {
    2 * (counterplay.0 / PARAMS.counterplay_move.0) as u16 + 1
}

/// Where the side that has just moved is near to stalemate: the flights of its king, and the square of its one other
/// move. A reply on that square blocks the move, or takes the piece.
fn few_moves(board: &Board) -> Option<(Bitboard, Bitboard)> {
    let (side, king) = (!board.turn(), board.king(!board.turn()));
    let pieces = board.men(side).without(king) & !board.all(Role::Pawn);
    let steps = forward(side, board.men(side) & board.all(Role::Pawn)) & !board.occupied();
    let passed = (!(pieces | steps).more_than_one()).then(|| board.pass())??;
    Some((passed.destinations(king, Bitboard::FULL), pieces | steps))
}

impl Query {
    /// The question after a reply of this price.
    pub(super) fn after_counterplay(self, price: Cost) -> Self {
        let spent = if price <= Cost::LEAST { Cost::FREE } else { price };
        Self { counterplay: (self.counterplay - spent).max(self.counterplay.min(Cost::LEAST)), ..self }
    }
}

impl Verifier<'_> {
    /// Whether a gain counts only if it can win the game. For a side that is behind, one that draws is worth having.
    pub(super) fn plays_to_win(&self, goal: Goal) -> bool {
        let balance = self.root.board.balance(self.side);
        balance >= 0 && goal > Goal::Material(balance)
    }

    /// Gives the node the replies that need an answer by the rules alone, whatever the patterns say.
    pub(super) fn list_take_backs(&mut self, node: EntryId, query: Query) {
        let board = self.board(node).clone();
        let (balance, killer) = (board.balance(self.side), self.killers[self.ply()]);
        let (may_draw, few_men) = (board.clock() >= 99, board.occupied().count() <= 5);
        let pawns = board.men(self.side) & board.all(Role::Pawn);
        let (sees_all, cramped) = (board.in_check() || may_draw, few_moves(&board));
        let (start, replies) = (self.work.tree.replies.len(), &mut self.work.tree.replies);
        let targets = if sees_all || cramped.is_some() {
            Bitboard::FULL
        } else {
            board.capturing_squares() | Bitboard::BACKRANKS
        };
        board.each_move(Bitboard::FULL, targets, |reply| {
            let may_leave_bare = reply.victim().is_some() && (few_men || pawns == reply.to().into());
            let may_stalemate = cramped.is_some_and(|(flights, others)| {
                flights.is_subset(board.hits(reply)) && others.is_subset(Bitboard::from(reply.to()))
            });
            if may_draw || may_leave_bare || may_stalemate || !query.goal.is_met_by(balance - reply.gain()) {
                replies.push(Reply::new(reply, Cost::FREE));
            } else if sees_all {
                replies.push(Reply::new(reply, Cost::LEAST));
            }
        });
        for reply in &mut replies[start..] {
            let bonus = if reply.play == killer { 2 * PARAMS.killer_bonus.0 } else { 0 };
            reply.rank = Cost(-4 * board.profit(reply.play) - reply.play.gain() - bonus);
        }
        replies[start..].sort_unstable_by_key(|reply| (reply.rank, reply.play.tie_break()));
        self.relist(node, start);
        let entry = &mut self.work.tree[node];
        (entry.stage, entry.has_glanced) = (Stage::Glance, false);
    }

    /// Adds their plans to the node, once nothing takes the gain straight back. Tells whether there are any.
    pub(super) fn list_counterplay(&mut self, node: EntryId, query: Query) -> Result<bool, Halt> {
        let question = self.question(query.goal.for_opponent(), query.counterplay, Move::NONE);
        let (planner, tree) = (&mut self.work.planner, &mut self.work.tree);
        let mut has_more = false;
        if !std::mem::replace(&mut tree[node].has_glanced, true) {
            planner.generate(Outlook::fresh(&tree[node].scene, question), Stage::Glance);
            planner.leads.iter().for_each(|lead| tree.add_reply(node, Reply::new(lead.play, Cost::FREE)));
            has_more = !planner.leads.is_empty();
            let board = &tree[node].scene.board;
            let tables = self.tables.filter(|_| board.occupied().count() <= TABLE_PIECES);
            let result = tables.and_then(|tables| tables(&board.to_chess()?)).or(king_and_pawn(board));
            tree[node].is_unbeatable =
                planner.matcher.is_unbeatable() || result.is_some_and(|it| it != Outcome::Loss);
        }
        let stage = Stage::serving(query.counterplay);
        if query.counterplay >= PARAMS.counterplay_move
            && stage > tree[node].stage
            && !tree[node].scene.board.in_check()
        {
            planner.generate(Outlook::fresh(&tree[node].scene, question), stage);
            tree[node].stage = stage;
            for lead in planner.leads.iter().take_while(|lead| lead.cost <= stage.budget()) {
                tree.add_reply(node, Reply::new(lead.play, lead.cost.max(PARAMS.counterplay_move)));
                has_more = true;
            }
            self.expanded += 1;
            self.poll()?;
        }
        Ok(has_more)
    }

    /// Has the critic look at the replies after which a proof stops. Gives the failure against one that refutes it.
    pub(super) fn criticise(&mut self, node: EntryId, query: Query) -> Option<Failure> {
        let (Goal::Material(target), Some(least)) = (query.goal, self.least_score) else { return None };
        let is_due = query.counterplay >= PARAMS.audit && !self.is_for_them();
        let (tree, past) = (&self.work.tree, &self.work.path[..self.work.path.len() - 1]);
        let board = &tree[node].scene.board;
        let critic = self.critic.as_mut().filter(|_| is_due && board.balance(self.side) >= target)?;
        let mut ends = board.legal_moves();
        let goes_on = |it: &&Reply| it.answer.plays() && board.balance(self.side) - it.play.gain() < target;
        ends.retain(|&end| tree.replies_of(node).iter().filter(goes_on).all(|it| it.play != end));
        let bar = -least.min(Score(100 * i32::from(target - 1)));
        let nodes = PARAMS.end_nodes.min(critic.spare_for_proofs());
        let found =
            (!ends.is_empty()).then(|| critic.beats((board, past), &ends, bar, PARAMS.end_plies, nodes))?;
        let failure = Failure { refutation: found?, ..Failure::FINAL };
        self.note_failure(node, query.goal, failure);
        Some(failure)
    }

    /// Our turn after some counterplay, with the gain still in hand.
    pub(super) fn hold(&mut self, node: EntryId, query: Query) -> Result<Attempt, Halt> {
        if query.counterplay == Cost::FREE {
            return Ok(Ok(StepId::DONE));
        }
        let known = &self.work.tree[node];
        if known.proof != StepId::NONE && known.proved.0 >= query.goal && known.proved.1 >= query.counterplay
        {
            return Ok(Ok(known.proof));
        }
        if let Some(failure) = self.known_failure(node, query)? {
            return Ok(Err(failure));
        }
        let attempt = self.keep(node, query)?;
        match attempt {
            Ok(step) => self.remember(node, query, step),
            Err(failure) => self.note_failure(node, query.goal, failure),
        }
        Ok(attempt)
    }

    fn keep(&mut self, node: EntryId, query: Query) -> Result<Attempt, Halt> {
        // If passing keeps the gain they have no threat; if not, what they do is the threat to meet.
        let (board, mut threat) = (self.board(node).clone(), Move::NONE);
        if !board.in_check() {
            let passed = self.child(node, Move::NONE, self.work.tree[node].passed, query.goal)?;
            self.work.tree[node].passed = passed;
            let calm = Query { budget: Cost::FREE, ..query };
            let played = Played { in_hand: Default::default(), replay: StepId::NONE };
            let attempt = self.within(passed, |verifier| match verifier.ending(passed, query.goal) {
                // They have gone round in a circle.
                Some(_) => Ok(Ok(StepId::DONE)),
                None => Ok(verifier.their_turn(passed, calm, played)?.map_or(Ok(StepId::DONE), Err)),
            })?;
            match attempt {
                Ok(done) => return Ok(Ok(done)),
                Err(failure) => threat = failure.refutation,
            }
        }
        let (question, earlier) =
            (self.question(query.goal, query.budget, threat), self.work.tree[node].proof);
        let mut moves = Vec::with_capacity(48);
        let place = self.work.planner.rank_replies(&self.work.tree[node].scene, question);
        board.each_move(Bitboard::FULL, Bitboard::FULL, |play| moves.push((place(play), play)));
        drop(place);
        let earlier = self.work.steps[earlier].play;
        moves.sort_unstable_by_key(|&(rank, play)| (play != earlier, rank, play.tie_break()));
        self.deepen(node, query, |verifier, query| verifier.keep_by(node, query, &moves))
    }

    /// Tries our moves, which are given with their ranks, the likeliest first.
    fn keep_by(&mut self, node: EntryId, query: Query, moves: &[(Cost, Move)]) -> Result<Attempt, Halt> {
        let (board, mut failure) = (self.board(node).clone(), Failure::FINAL);
        for (place, &(rank, play)) in (1..).zip(moves) {
            let is_free = board.in_check() || place <= PARAMS.free_defences && rank < UNREMARKABLE;
            let mut cost = if is_free { Cost::FREE } else { magnitude(place) };
            if !board.in_check() && play.gain() == 0 && board.gives_check(play) {
                cost = cost + PARAMS.holding;
            }
            if cost > query.budget {
                failure.retry = failure.retry.min(cost);
                continue;
            }
            let budget = (query.budget - cost - PARAMS.holding).max(Cost::FREE);
            let index = self.work.tree.try_for(node, Try::new(play, Cost::NEVER, Origin::Defence));
            match self.play(node, index, Query { budget, ..query }, StepId::NONE)? {
                Ok(step) => return Ok(Ok(step)),
                Err(refuted) => failure = failure.and(refuted.costing(cost + PARAMS.holding)),
            }
        }
        Ok(Err(failure))
    }
}

//! Gives a node of ours its plans, and keeps what is known of those that it had.

use std::sync::Arc;

use super::params::PARAMS;
use super::tree::{EntryId, IndexRange, Tree, Try};
use super::verifier::{Halt, Query, Verifier};
use crate::board::Move;
use crate::matcher::{Lessons, Refuted};
use crate::plan::{Lead, Origin, Outlook, Stage};
use crate::tree::{Cost, Goal};

/// Nodes as near the root as this keep their instances. No explanation reads deeper ones, and they are large.
const KEPT_PLIES: usize = 4;

impl Tree {
    /// Gathers what has failed at a node, and at the node of our previous move.
    pub(super) fn lessons(&self, node: EntryId, lessons: &mut Lessons) {
        let refuted = |node| {
            let tried = self.tries_of(node).iter().filter(|it| it.refutation.is_some());
            tried.map(|it| Refuted { play: it.play, reply: it.refutation })
        };
        lessons.clear();
        lessons.here.extend(refuted(node));
        lessons.earlier.extend(refuted(self[node].in_hand.0));
    }
}

impl Verifier<'_> {
    /// Starts a node off for a goal. What has failed for an easier one is not tried again.
    pub(super) fn begin(&mut self, node: EntryId, query: Query) -> Result<(), Halt> {
        let balance = self.board(node).balance(self.side);
        let earlier =
            self.work.tree[node].asked.map(|(goal, _)| goal).filter(|goal| !goal.is_met_by(balance));
        let is_harder = earlier.is_some_and(|goal| goal < query.goal);
        let is_alike = match (earlier, query.goal) {
            (Some(Goal::Material(old)), Goal::Material(_)) => {
                old - balance >= PARAMS.far_behind && self.ply() > 0
            }
            (Some(old), new) => {
                old.is_mate() && new.is_mate() && old.moves_left() != Some(1) && new.moves_left() != Some(1)
            }
            _ => false,
        };
        if earlier.is_some() && !(is_alike && is_harder) && self.ply() > 0 {
            self.count()?;
        }
        let tree = &mut self.work.tree;
        tree[node].asked = Some((query.goal, Cost::FREE));
        let tries = tree[node].moves.range();
        for known in &mut tree.tries[tries] {
            if !is_alike {
                known.cost = Cost::NEVER;
            }
            if !is_harder {
                known.retry = Cost::FREE;
            }
        }
        if is_alike { Ok(()) } else { self.generate(node, query, Stage::Glance) }
    }

    /// Adds the plans of a stage to a node, keeping what is known of its earlier ones.
    pub(super) fn generate(&mut self, node: EntryId, query: Query, stage: Stage) -> Result<(), Halt> {
        let (question, is_root) = (self.question(query.goal, query.budget, Move::NONE), self.ply() == 0);
        let is_kept = stage > Stage::Glance && (1..=KEPT_PLIES).contains(&self.ply()) && self.passes == 0;
        let is_last = query.goal.moves_left() == Some(1);
        let work = &mut *self.work;
        let entry = &work.tree[node];
        // With one move left only a mate will do, and the free plans have those.
        let in_hand = if is_last { &[] } else { &work.tree.follow_ups[entry.in_hand.1.range()] };
        let learns = stage > Stage::Glance || !in_hand.is_empty();
        if learns {
            work.tree.lessons(node, &mut work.lessons);
        }
        let outlook = Outlook {
            in_hand,
            lessons: learns.then_some(&work.lessons),
            ..Outlook::fresh(&entry.scene, question)
        };
        // The root is first seen whole and on record, since its plans are the explanation.
        let record = &mut self.surveys[usize::from(query.goal == Goal::Draw)];
        let mut seen = if entry.is_seen_whole && stage > Stage::Glance { Stage::Everything } else { stage };
        if is_root && record.is_none() {
            let glance = work.planner.survey(outlook, Stage::Glance);
            let is_mate = |lead: &Lead| entry.scene.board.play_unchecked(lead.play).is_checkmate();
            work.planner.matcher.probes += glance.leads.len().min(1) as u64;
            let mates = glance.leads.first().is_some_and(is_mate);
            seen = if mates { Stage::Glance } else { Stage::Everything };
            *record = Some(Arc::new(if mates { glance } else { work.planner.survey(outlook, seen) }));
        } else if is_kept {
            let survey = work.planner.survey(Outlook { has_glanced: true, ..outlook }, seen);
            work.tree.attach(node, survey);
        } else {
            work.planner.generate(outlook, seen);
        }
        (work.tree[node].stage, work.tree[node].is_seen_whole) = (stage, seen == Stage::Everything);
        for place in 0..self.work.planner.leads.len() {
            let lead = self.work.planner.leads[place];
            // A plan that this stage cannot afford is made again by the next.
            if self.may_play(lead.play) && (lead.cost <= seen.budget() || lead.is_foreseen) {
                let origin = if lead.is_foreseen { Origin::FollowUp } else { Origin::Plan(lead.rule) };
                let (planner, pool) = (&self.work.planner, &mut self.work.tree.follow_ups);
                let start = pool.len();
                planner.follow_ups(lead.play, pool);
                let follow_ups = IndexRange::new(start, pool.len());
                self.offer(node, Try { follow_ups, ..Try::new(lead.play, lead.cost, origin) });
            }
        }
        // Moves that the caller names are tried even where no plan puts them forward.
        let advised = self.advised;
        for &play in self.root_moves.iter().chain([&advised]).filter(|play| is_root && play.is_some()) {
            self.offer(node, Try::new(play, Cost::LEAST, Origin::Suggestion));
        }
        if seen > Stage::Glance {
            let named = self.guidance(node).or_else(|| self.advice(node));
            if let Some((play, cost)) = named.filter(|&(play, _)| self.may_play(play)) {
                self.offer(node, Try::new(play, cost, Origin::Suggestion));
            }
            self.expanded += 1;
            self.poll()?;
        }
        let tries = self.work.tree[node].moves.range();
        self.work.tree.tries[tries].sort_by_key(|it| it.cost);
        Ok(())
    }

    pub(super) fn guidance(&self, node: EntryId) -> Option<(Move, Cost)> {
        let ((guide, cost), board) = (self.guide?, self.board(node));
        Some((board.adopt(Move::from_chess(board.turn(), guide(&board.to_chess()?)?))?, cost))
    }

    /// The critic's move and its cost, while the critic advises. Where it sees the win gone, the plans cost more.
    fn advice(&mut self, node: EntryId) -> Option<(Move, Cost)> {
        let (is_wanted, path) = (self.advised.is_some() && self.ply() > 0, &self.work.path);
        let critic = self.critic.as_mut().filter(|critic| is_wanted && critic.spare_for_proofs() > 0)?;
        let look = critic.search(
            &self.work.tree[node].scene.board,
            &path[..path.len() - 1],
            &[],
            PARAMS.advice_nodes,
        )?;
        if self.least_score.is_some_and(|least| look.score < least - PARAMS.astray_margin) {
            let tries = self.work.tree[node].moves.range();
            self.work.tree.tries[tries].iter_mut().for_each(|it| it.cost = it.cost + PARAMS.astray);
        }
        Some((look.play(), PARAMS.advice))
    }

    fn offer(&mut self, node: EntryId, new: Try) {
        let index = self.work.tree.try_for(node, new);
        let known = &mut self.work.tree.tries[index];
        if known.cost == Cost::NEVER || known.origin == Origin::Suggestion {
            known.origin = new.origin;
        }
        if new.cost < known.cost {
            if known.cost < Cost::NEVER {
                known.retry = (known.retry - (known.cost - new.cost)).max(Cost::FREE);
            }
            known.cost = new.cost;
        }
        if !new.follow_ups.range().is_empty() {
            known.follow_ups = new.follow_ups;
        }
    }
}

//! What every kind of node shares: the path, the count of nodes, and how a line ends.

use std::sync::Arc;

use shakmaty::{Chess, Color};

use super::params::PARAMS;
use super::steps::{StepId, Steps};
use super::tree::{EntryId, Failure, Tree};
use crate::board::{Board, Key, Move, Position};
use crate::lang::rules::RuleId;
use crate::matcher::{Lessons, Patterns, Question, Scene};
use crate::plan::{Outlook, Planner, Reason, Stage, Survey};
use crate::search::{Critic, Score, Tables};
use crate::tree::{Cost, Goal};

/// A node limit that stands for none.
pub(crate) const UNLIMITED_NODES: u64 = 1 << 48;
/// The longest line that is searched.
pub(super) const MAX_PLY: usize = 120;
/// How many nodes pass between looks at the memory in use and at the caller's signal.
const POLL_INTERVAL: u64 = 16;
/// From this value of the fifty-move clock, a line may well run into the rule, so the clock tells nodes apart.
const CLOCK_MATTERS: u16 = 70;

/// Why a test ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The nodes for this piece of work are spent, but not the limit.
    Slice,
    /// The limit is spent.
    Nodes,
    Memory,
    Interrupted,
    Runaway(RuleId),
}

/// What a node is asked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Query {
    pub(super) goal: Goal,
    /// What our plans may cost from here on.
    pub(super) budget: Cost,
    /// What their plans may cost once the gain is in hand.
    pub(super) counterplay: Cost,
}

/// What came of asking a node: a proof, or a failure.
pub(super) type Attempt = Result<StepId, Failure>;

/// Names a legal move to try first in a position.
pub(crate) type Advice = dyn Fn(&Chess) -> Option<shakmaty::Move> + Send + Sync;

/// How much may be spent on one position.
pub(crate) struct Allowance<'a> {
    pub(crate) nodes: u64,
    pub(crate) bytes: usize,
    pub(crate) interrupt: &'a dyn Fn() -> bool,
}

/// The verifier's memory, which is reused from one position to the next.
pub(crate) struct Workspace {
    pub(crate) planner: Planner,
    pub(crate) steps: Steps,
    pub(super) tree: Tree,
    /// The keys of the game so far, then of the line being searched.
    pub(super) path: Vec<Key>,
    pub(super) lessons: Lessons,
}

impl Workspace {
    pub(crate) fn new(patterns: &Patterns) -> Self {
        let (steps, tree, path, lessons) = Default::default();
        Self { planner: Planner::new(patterns), steps, tree, path, lessons }
    }

    /// The plans for `play` in a position of the proof, with their instances. They are those that its node has kept.
    /// A node that was answered by a replay has none, and is surveyed now.
    pub(crate) fn reasons(&mut self, scene: &Scene, question: Question, play: Move) -> Vec<Reason> {
        let patterns = self.planner.patterns.clone();
        // A mate is often found where a gain was sought.
        let kept = [question.goal, Goal::Material(0)]
            .map(|goal| self.tree.survey_of(scene.board.key(), salt(&scene.board, goal)));
        let kept = kept
            .into_iter()
            .flatten()
            .map(|survey| survey.reasons(&patterns.0.book, play))
            .find(|reasons| !reasons.is_empty());
        kept.unwrap_or_else(|| {
            self.planner
                .survey(Outlook::fresh(scene, question), Stage::Likely)
                .reasons(&patterns.0.book, play)
        })
    }
}

/// What tells apart the nodes of one position: each kind of goal has its own, and so has a clock that matters.
fn salt(board: &Board, goal: Goal) -> u64 {
    let clock = if board.clock() < CLOCK_MATTERS { 0 } else { board.clock() };
    u64::from(goal.is_mate()) << 9 ^ u64::from(clock)
}

/// The work on one position.
pub(crate) struct Verifier<'a> {
    pub(crate) work: &'a mut Workspace,
    pub(super) allowance: Allowance<'a>,
    pub(crate) root: Scene,
    /// The side that is to prove something.
    pub(super) side: Color,
    /// The root's place in the path.
    pub(super) root_index: usize,
    /// The sum of the keys on the path, which tells one way to a node from another.
    pub(super) signature: u64,
    /// Where not empty, the only moves that we may play at the root.
    pub(super) root_moves: &'a [Move],
    /// The first moves that the critic has objected to.
    pub(super) barred: Vec<Move>,
    /// While the critic advises: the one first move to prove.
    pub(super) advised: Move,
    /// Names a move to try first, in each position that is expanded, and what that move costs at most.
    pub(crate) guide: Option<(&'a Advice, Cost)>,
    pub(crate) critic: Option<Critic<'a>>,
    /// The critic refutes a line of a proof that leaves us less than this, and less than the claim promises.
    pub(crate) least_score: Option<Score>,
    pub(crate) tables: Option<&'a Tables>,
    /// What the generator made of the root before any search: for a win, and for a draw.
    pub(crate) surveys: [Option<Arc<Survey>>; 2],
    pub(crate) nodes: u64,
    /// How many times the Surveyor has run.
    pub(crate) expanded: u64,
    /// Where the innermost slice ends.
    pub(super) slice_end: u64,
    /// For each ply, the reply that last refuted us there.
    pub(super) killers: [Move; MAX_PLY + 1],
    /// The percentage of a move's cost that comes back once it has answered all the danger.
    pub(super) refund: i32,
    /// How many of their passes are on the path.
    pub(super) passes: u8,
    /// Whether the replies that a threat ignores are answered as one class.
    pub(super) trusts_classes: bool,
    /// Whether any reply has been answered in that way.
    pub(super) has_used_classes: bool,
    /// Whether, in this test, the root's proof has fallen to counterplay and another is being sought.
    pub(super) is_broken: bool,
    /// The proofs that tests have given, which outlast the nodes that held them.
    pub(super) results: Vec<StepId>,
}

impl<'a> Verifier<'a> {
    pub(crate) fn new(
        work: &'a mut Workspace,
        position: &Position,
        root_moves: &'a [Move],
        allowance: Allowance<'a>,
    ) -> Self {
        let root = Scene::from(position);
        work.tree.clear();
        work.steps.clear();
        work.planner.matcher.runaway = None;
        work.path.clear();
        let history = position.history();
        let recent = &history[history.len().saturating_sub(root.board.clock().into())..];
        work.path.extend(recent.iter().map(|past| Board::from(past).key()));
        Self {
            side: root.board.turn(),
            root_index: work.path.len(),
            signature: 0,
            slice_end: u64::MAX,
            killers: [Move::NONE; MAX_PLY + 1],
            refund: PARAMS.refund_percent,
            passes: 0,
            trusts_classes: true,
            has_used_classes: false,
            is_broken: false,
            barred: Vec::new(),
            advised: Move::NONE,
            guide: None,
            critic: None,
            least_score: None,
            tables: None,
            surveys: [None, None],
            results: Vec::new(),
            nodes: 0,
            expanded: 0,
            root,
            root_moves,
            allowance,
            work,
        }
    }

    /// Asks something of the root. When the tree is full it is thinned, and the work goes on.
    pub(super) fn at_root(
        &mut self,
        goal: Goal,
        mut inside: impl FnMut(&mut Self, EntryId) -> Result<Attempt, Halt>,
    ) -> Result<Attempt, Halt> {
        self.is_broken = false;
        loop {
            let root = self.node(self.root.clone(), goal);
            match self.within(root, |verifier| inside(verifier, root)) {
                Err(Halt::Memory) => self.make_room()?,
                Ok(Ok(step)) => {
                    self.results.push(step);
                    return Ok(Ok(step));
                }
                other => return other,
            }
        }
    }

    /// From now on every reply is searched. What was proved before is forgotten, but may still be replayed.
    pub(super) fn distrust_classes(&mut self) {
        (self.trusts_classes, self.has_used_classes) = (false, false);
        self.work.tree.clear();
    }

    /// Whether the side to prove something is the one that waits at the root.
    pub(super) fn is_for_them(&self) -> bool {
        self.side != self.root.board.turn()
    }

    fn bytes(&self) -> usize {
        self.work.tree.bytes() + self.work.steps.bytes()
    }

    fn make_room(&mut self) -> Result<(), Halt> {
        let mut kept = self.work.tree.entries().count();
        while self.bytes() > self.allowance.bytes / 2 {
            if kept == 0 {
                // The proofs in hand fill it by themselves.
                return if self.bytes() < self.allowance.bytes { Ok(()) } else { Err(Halt::Memory) };
            }
            kept /= 3;
            let mut proofs = self.work.tree.thin(kept);
            proofs.extend(&self.results);
            self.work.steps.keep_only(proofs);
        }
        Ok(())
    }

    /// How far the node being searched is from the root.
    pub(super) fn ply(&self) -> usize {
        self.work.path.len() - 1 - self.root_index
    }

    pub(super) fn board(&self, node: EntryId) -> &Board {
        &self.work.tree[node].scene.board
    }

    pub(super) fn question(&self, goal: Goal, budget: Cost, threat: Move) -> Question {
        Question { goal, budget, ply: self.ply(), threat }
    }

    /// Counts a node. Every position made by a move or a pass comes through here, and so does a position
    /// that is kept but has to be worked on afresh.
    #[inline]
    pub(super) fn count(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.slice_end.min(self.allowance.nodes) {
            return Err(if self.nodes >= self.allowance.nodes { Halt::Nodes } else { Halt::Slice });
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            if self.bytes() > self.allowance.bytes {
                return Err(Halt::Memory);
            }
            self.poll()?;
        }
        Ok(())
    }

    pub(super) fn poll(&self) -> Result<(), Halt> {
        match self.work.planner.matcher.runaway {
            Some(rule) => Err(Halt::Runaway(rule)),
            None if (self.allowance.interrupt)() => Err(Halt::Interrupted),
            None => Ok(()),
        }
    }

    #[inline]
    fn node(&mut self, scene: Scene, goal: Goal) -> EntryId {
        // A draw by repetition depends on the way to it, so its lines share no node.
        let way = if goal == Goal::Draw { self.signature | 1 << 8 } else { 0 };
        let salt =
            salt(&scene.board, goal) ^ way ^ u64::from(self.is_for_them()) << 10 ^ self.advised.bits() << 11;
        self.work.tree.node(scene, self.side, salt)
    }

    /// The node after a legal move or, for no move, a legal pass. It is `known` where that is not none.
    #[inline]
    pub(super) fn child(
        &mut self,
        parent: EntryId,
        play: Move,
        known: EntryId,
        goal: Goal,
    ) -> Result<EntryId, Halt> {
        if known != EntryId::NONE {
            return Ok(known);
        }
        self.count()?;
        let scene = &self.work.tree[parent].scene;
        let next = if play.is_some() { scene.after(play) } else { scene.pass().expect("not in check") };
        Ok(self.node(next, goal))
    }

    /// Searches a node with `inside`, as the next on the path.
    #[inline]
    pub(super) fn within(
        &mut self,
        node: EntryId,
        inside: impl FnOnce(&mut Self) -> Result<Attempt, Halt>,
    ) -> Result<Attempt, Halt> {
        let (entry, before, outer) = (&self.work.tree[node], self.nodes, self.signature);
        self.signature = outer.rotate_left(1).wrapping_add(entry.key.0);
        self.work.path.push(entry.key);
        let expanded = self.expanded;
        let attempt = inside(self);
        self.work.path.pop();
        self.signature = outer;
        let entry = &mut self.work.tree[node];
        entry.effort = entry.effort.saturating_add((self.nodes - before) as u32);
        entry.expanded = entry.expanded.saturating_add((self.expanded - expanded) as u32);
        attempt
    }

    /// The result at a node where the game is drawn or the line may go no further. Mate is tested before.
    #[inline]
    pub(super) fn ending(&self, node: EntryId, goal: Goal) -> Option<Attempt> {
        let (entry, path) = (&self.work.tree[node], &self.work.path);
        let (board, here) = (&entry.scene.board, path.len() - 1);
        // Only a repetition within the proof proves a draw, but any is enough to avoid.
        let earliest = if goal == Goal::Draw { self.root_index + usize::from(self.is_for_them()) } else { 0 };
        // A node keeps the clock of the first way to it, which may not be this one.
        let oldest = if goal == Goal::Draw { here.saturating_sub(board.clock().into()) } else { 0 };
        let mut earlier = (earliest.max(oldest)..here.saturating_sub(3)).rev().step_by(2);
        let repeated = earlier.find(|&index| path[index] == entry.key).map(|index| index as u32);
        if repeated.is_some() || board.clock() >= 100 || board.is_bare() {
            let failure = Failure { rests_on: repeated.unwrap_or(u32::MAX), ..Failure::FINAL };
            return Some(if goal == Goal::Draw { Ok(StepId::DONE) } else { Err(failure) });
        }
        (self.ply() >= MAX_PLY).then_some(Err(Failure { rests_on: 0, ..Failure::FINAL }))
    }

    /// Whether a failure holds however the node being searched was reached.
    pub(super) fn is_path_free(&self, failure: Failure) -> bool {
        failure.rests_on as usize >= self.work.path.len() - 1
    }

    /// What is known to stop the node being searched. One that failed by another path is counted again.
    #[inline]
    pub(super) fn known_failure(&mut self, node: EntryId, query: Query) -> Result<Option<Failure>, Halt> {
        let entry = &self.work.tree[node];
        let (goal, failure) = entry.failed;
        if entry.failed_via.is_some_and(|via| via != self.signature) {
            return self.count().map(|()| None);
        }
        Ok((goal <= query.goal && query.budget < failure.retry).then_some(failure))
    }

    pub(super) fn note_failure(&mut self, node: EntryId, goal: Goal, failure: Failure) {
        let via = (!self.is_path_free(failure)).then_some(self.signature);
        let rests_on = if via.is_some() { failure.rests_on } else { u32::MAX };
        let entry = &mut self.work.tree[node];
        (entry.failed, entry.failed_via) = ((goal, Failure { rests_on, ..failure }), via);
    }
}

//! The verifier: a zero-window alpha-beta search with memory, over the moves that plans put forward.
//!
//! One test asks whether a [`Goal`] can be reached within a budget of cost. There are four kinds of node:
//!
//! | | Our turn | Their turn |
//! |---|---|---|
//! | Goal not met | `attack`: one affordable plan must hold | `defend`: every legal reply needs an answer |
//! | Gain in hand | `hold`: one move must keep it | `counter`: every move that takes it back, and their plans |
//!
//! Knowledge prunes our moves freely, but until the gain is in hand it only orders theirs.

mod attack;
mod check;
mod counter;
mod defend;
mod effort;
mod export;
mod ladder;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod uct;

use std::ops::Range;

use shakmaty::{Chess, Color};

pub use self::check::Flaw;
pub use self::ladder::Scheduler;
pub(crate) use self::ladder::{Finding, Ladder, TestReport};
pub(crate) use self::steps::{StepId, Steps};
use self::table::Table;
use crate::board::{Board, Key, Move, Position};
use crate::lang::rules::RuleId;
use crate::matcher::{Patterns, Question, Scene};
use crate::plan::{Plan, Planner};
use crate::tree::{Cost, Goal};

/// The longest line that is searched.
const MAX_PLY: usize = 56;
/// How many nodes pass between looks at the memory in use and at the caller's signal.
const POLL_INTERVAL: u64 = 64;

/// A node limit that stands for none.
pub(crate) const UNLIMITED_NODES: u64 = 1 << 48;

/// Why a test ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Nodes,
    Memory,
    Interrupted,
    Runaway(RuleId),
}

impl Halt {
    /// For work that may end when its share of the nodes does.
    fn unless_nodes(self) -> Result<(), Self> {
        if self == Self::Nodes { Ok(()) } else { Err(self) }
    }
}

/// What a node is asked.
#[derive(Clone, Copy, Debug)]
struct Ask {
    goal: Goal,
    /// What our plans may cost from here on.
    budget: Cost,
    /// What their plans may cost once the gain is in hand.
    counterplay: Cost,
}

/// What the node above suggests.
#[derive(Clone, Debug, Default)]
struct Guide {
    /// Proofs from similar positions.
    replay: [StepId; 2],
    /// The plan in hand, as a range of the table's follow-ups.
    follow_ups: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Failure {
    /// The least budget at which the result could change.
    retry: Cost,
    /// The earliest place in the path that the failure depends on, through a repetition.
    rests_on: usize,
    /// The reply that refuted us, if the node was theirs.
    refutation: Move,
}

impl Failure {
    const FINAL: Self = Self { retry: Cost::NEVER, rests_on: usize::MAX, refutation: Move::NONE };

    /// The failure of both this way to win and another.
    fn and(self, other: Self) -> Self {
        Self { retry: self.retry.min(other.retry), rests_on: self.rests_on.min(other.rests_on), ..self }
    }

    fn or_retry_at(self, retry: Cost) -> Self {
        Self { retry: self.retry.min(retry), ..self }
    }

    /// As seen from before a move of this cost.
    fn costing(self, cost: Cost) -> Self {
        Self { retry: self.retry + cost, ..self }
    }
}

/// What came of asking a node: a proof, or a failure.
type Attempt = Result<StepId, Failure>;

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
    table: Table,
    /// The keys of the game so far, then of the line being searched.
    path: Vec<Key>,
    plans: Vec<Plan>,
}

impl Workspace {
    pub(crate) fn new(patterns: &Patterns) -> Self {
        let (steps, table) = Default::default();
        Self { planner: Planner::new(patterns), steps, table, path: Vec::new(), plans: Vec::new() }
    }
}

/// The work on one position.
pub(crate) struct Verifier<'a> {
    pub(crate) work: &'a mut Workspace,
    allowance: Allowance<'a>,
    pub(crate) root: Scene,
    /// The side that is to prove something.
    side: Color,
    /// The root's place in the path.
    root_index: usize,
    /// Where not empty, the only moves that we may play at the root.
    root_moves: &'a [Move],
    /// Names a move to try first, in each position that is expanded.
    pub(crate) advisor: Option<&'a Advice>,
    pub(crate) nodes: u64,
    /// A test halts here, which may be before the allowance is spent.
    node_limit: u64,
    /// For each ply, the reply that last refuted us there.
    killers: [Move; MAX_PLY + 1],
    /// Whether, in this test, the root's proof has fallen to counterplay and another is being sought.
    is_broken: bool,
}

impl<'a> Verifier<'a> {
    pub(crate) fn new(
        work: &'a mut Workspace,
        position: &Position,
        root_moves: &'a [Move],
        allowance: Allowance<'a>,
    ) -> Self {
        let root = Scene::from(position);
        work.table.clear();
        work.steps.clear();
        work.planner.matcher.runaway = None;
        work.path.clear();
        work.path.extend(position.history().iter().map(|past| Board::from(past).key()));
        Self {
            side: root.board.turn(),
            root_index: work.path.len(),
            node_limit: allowance.nodes,
            killers: [Move::NONE; MAX_PLY + 1],
            is_broken: false,
            advisor: None,
            nodes: 0,
            root,
            root_moves,
            allowance,
            work,
        }
    }

    /// One zero-window test from the root.
    fn test(&mut self, ask: Ask, replay: StepId) -> Result<Attempt, Halt> {
        let root = self.go_to_root();
        self.attack(&root, ask, &Guide { replay: [replay, StepId::NONE], ..Guide::default() })
    }

    /// Starts the path afresh, since a halt leaves it where it was.
    fn go_to_root(&mut self) -> Scene {
        self.is_broken = false;
        self.work.path.truncate(self.root_index);
        self.work.path.push(self.root.board.key());
        self.root.clone()
    }

    /// How far the node being searched is from the root.
    fn ply(&self) -> usize {
        self.work.path.len() - 1 - self.root_index
    }

    /// The position before the move that led to the node being searched.
    fn parent_key(&self) -> Key {
        self.work.path[self.work.path.len() - 2]
    }

    fn question(&self, goal: Goal, budget: Cost, threat: Move) -> Question {
        Question { goal, budget, ply: self.ply(), threat }
    }

    /// Whether a failure holds however the node being searched was reached.
    fn is_path_free(&self, failure: Failure) -> bool {
        failure.rests_on >= self.work.path.len() - 1
    }

    /// Counts a node and searches it with `inside`. Every position made by a move or a pass comes through here.
    #[inline]
    fn visit(
        &mut self,
        scene: &Scene,
        inside: impl FnOnce(&mut Self) -> Result<Attempt, Halt>,
    ) -> Result<Attempt, Halt> {
        if self.nodes >= self.node_limit {
            return Err(Halt::Nodes);
        }
        if let Some(rule) = self.work.planner.matcher.runaway {
            return Err(Halt::Runaway(rule));
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            if self.work.table.bytes() + self.work.steps.bytes() > self.allowance.bytes {
                return Err(Halt::Memory);
            }
            if (self.allowance.interrupt)() {
                return Err(Halt::Interrupted);
            }
        }
        self.work.path.push(scene.board.key());
        let attempt = inside(self)?;
        self.work.path.pop();
        Ok(attempt)
    }

    /// The result at a node where the game is drawn or the line may go no further. Mate is tested before.
    fn ending(&self, board: &Board, goal: Goal) -> Option<Attempt> {
        let (path, here) = (&self.work.path, self.work.path.len() - 1);
        // Only a repetition within the proof proves a draw, but any is enough to avoid.
        let oldest = here.saturating_sub(board.clock().into()).max(if goal == Goal::Draw {
            self.root_index
        } else {
            0
        });
        let repeated =
            (oldest..here.saturating_sub(3)).rev().step_by(2).find(|&index| path[index] == path[here]);
        if repeated.is_some() || board.clock() >= 100 || board.is_bare() {
            let failure = Failure { rests_on: repeated.unwrap_or(usize::MAX), ..Failure::FINAL };
            return Some(if goal == Goal::Draw { Ok(StepId::DONE) } else { Err(failure) });
        }
        (self.ply() >= MAX_PLY).then_some(Err(Failure::FINAL))
    }

    /// The position after one of their moves, or after their pass.
    fn our_turn(&mut self, scene: &Scene, ask: Ask, guide: &Guide) -> Result<Attempt, Halt> {
        self.visit(scene, |verifier| {
            let board = &scene.board;
            if !board.can_move() {
                return Ok(if ask.goal == Goal::Draw && !board.in_check() {
                    Ok(StepId::DONE)
                } else {
                    Err(Failure::FINAL)
                });
            }
            match verifier.ending(board, ask.goal) {
                Some(attempt) => Ok(attempt),
                None if ask.goal.is_met_by(board.balance(verifier.side)) => verifier.hold(scene, ask),
                None => verifier.attack(scene, ask, guide),
            }
        })
    }

    /// Plays one of our moves, whose cost is already taken from the budget, and answers the replies.
    fn try_move(
        &mut self,
        scene: &Scene,
        branch: &table::Branch,
        ask: Ask,
        replay: StepId,
    ) -> Result<Attempt, Halt> {
        let (scene, ask) = (scene.after(branch.play), Ask { goal: ask.goal.after_move(), ..ask });
        self.visit(&scene, |verifier| {
            let board = &scene.board;
            let ended = if board.can_move() {
                verifier
                    .ending(board, ask.goal)
                    .or((ask.goal.moves_left() == Some(0)).then_some(Err(Failure::FINAL)))
            } else {
                Some(if board.in_check() || ask.goal == Goal::Draw {
                    Ok(StepId::DONE)
                } else {
                    Err(Failure::FINAL)
                })
            };
            let Some(attempt) = ended else { return verifier.their_turn(&scene, branch, ask, replay) };
            let in_hand = (!board.is_checkmate()).then(|| board.balance(verifier.side));
            let parent = verifier.parent_key();
            let (steps, no_replies) = (&mut verifier.work.steps, std::iter::empty());
            Ok(attempt
                .map(|_| steps.add((parent, branch.play, branch.origin), no_replies, in_hand, StepId::NONE)))
        })
    }
}

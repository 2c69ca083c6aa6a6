//! What the verifier remembers about each position, so that a deeper test goes straight to new ground.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::{Index, IndexMut, Range};

use super::steps::StepId;
use crate::board::{Board, Key, Move};
use crate::matcher::FollowUp;
use crate::plan::{Origin, Stage};
use crate::tree::{Cost, Goal};

/// From this value of the fifty-move clock, a line could run into the rule, so the clock is part of the key.
const CLOCK_MATTERS: u16 = 100 - super::MAX_PLY as u16;

#[derive(Clone, Copy, Debug)]
pub(super) struct EntryId(u32);

/// A move at a node, and how far it has been examined.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub(super) play: Move,
    pub(super) cost: Cost,
    /// The move is known to fail for us at any budget below this.
    pub(super) retry: Cost,
    /// Ours: why it is here.
    pub(super) origin: Origin,
    /// Ours: whether a free plan put it forward.
    pub(super) is_free: bool,
    /// Ours: a range of [`Table::follow_ups`].
    pub(super) follow_ups: Range<u32>,
    /// Theirs: the step that refutes it.
    pub(super) answer: StepId,
}

impl Branch {
    /// A move by the side that is resisting.
    pub(super) fn reply(play: Move) -> Self {
        Self::new(play, Cost::FREE, Origin::Defence)
    }

    pub(super) fn new(play: Move, cost: Cost, origin: Origin) -> Self {
        Self { play, cost, retry: Cost::FREE, origin, is_free: false, follow_ups: 0..0, answer: StepId::NONE }
    }
}

/// A position in the move tree.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// With us to move: the best proof so far, of which goal, against how much counterplay.
    pub(super) proof: StepId,
    pub(super) proved: (Goal, Cost),
    /// With them to move: the proof that would follow a pass.
    pub(super) threat: StepId,
    /// This goal, and any harder, fails at every budget below this one.
    pub(super) failed: (Goal, Cost),
    /// The goal and counterplay that `branches` were made and examined for.
    pub(super) asked: Option<(Goal, Cost)>,
    pub(super) stage: Stage,
    /// With us to move: how many nodes have been expanded here and below.
    pub(super) effort: u32,
    /// A range of [`Table::branches`].
    pub(super) branches: Range<u32>,
}

impl Entry {
    pub(super) fn branches(&self) -> Range<usize> {
        self.branches.start as usize..self.branches.end as usize
    }
}

/// Keys are random already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is one word");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

#[derive(Default)]
pub(super) struct Table {
    index: HashMap<Key, EntryId, BuildHasherDefault<Unhashed>>,
    nodes: Vec<Entry>,
    pub(super) branches: Vec<Branch>,
    pub(super) follow_ups: Vec<FollowUp>,
}

impl Table {
    pub(super) fn clear(&mut self) {
        // Clearing takes time in proportion to capacity, which one hard position must not leave to the rest.
        if self.index.capacity() > 8 * self.index.len().max(1024) {
            self.index = HashMap::with_capacity_and_hasher(1024, BuildHasherDefault::default());
        }
        self.index.clear();
        self.nodes.clear();
        self.branches.clear();
        self.follow_ups.clear();
    }

    /// The memory in use, with the index counted at its emptiest while it is being doubled.
    pub(super) fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Entry>() + 4 * size_of::<(Key, EntryId)>())
            + size_of_val(&self.branches[..])
            + size_of_val(&self.follow_ups[..])
    }

    /// The node for a position. Each kind of goal has its own, since their plans differ.
    pub(super) fn node(&mut self, board: &Board, goal: Goal) -> EntryId {
        let kind: u64 = match goal {
            Goal::Draw => 0,
            Goal::Material(_) => 1,
            Goal::Mate | Goal::MateWithin(_) => 2,
        };
        let clock = if board.clock() < CLOCK_MATTERS { 0 } else { u64::from(board.clock()) };
        let key = Key(board.key().0 ^ (clock << 2 | kind).wrapping_mul(0xd6e8_feb8_6659_fd93));
        *self.index.entry(key).or_insert_with(|| {
            self.nodes.push(Entry {
                proof: StepId::NONE,
                proved: (Goal::Draw, Cost::FREE),
                threat: StepId::NONE,
                failed: (Goal::Draw, Cost::FREE),
                asked: None,
                stage: Stage::Glance,
                effort: 0,
                branches: 0..0,
            });
            EntryId(self.nodes.len() as u32 - 1)
        })
    }

    pub(super) fn follow_ups(&self, range: &Range<u32>) -> &[FollowUp] {
        &self.follow_ups[range.start as usize..range.end as usize]
    }

    /// Gives a node the branches that were pushed since there were `start`.
    pub(super) fn attach(&mut self, node: EntryId, start: usize) {
        self[node].branches = start as u32..self.branches.len() as u32;
    }
}

impl Index<EntryId> for Table {
    type Output = Entry;

    fn index(&self, id: EntryId) -> &Entry {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<EntryId> for Table {
    fn index_mut(&mut self, id: EntryId) -> &mut Entry {
        &mut self.nodes[id.0 as usize]
    }
}

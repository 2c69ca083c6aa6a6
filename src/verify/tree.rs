//! The move tree. A position is made once, and keeps its plans and what has been proved of them.
//!
//! Lines that transpose share their nodes. Nothing is freed until [`Tree::thin`] makes room.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::{Index, IndexMut, Range};

use shakmaty::Color;

use super::steps::StepId;
use crate::board::{Key, Move};
use crate::matcher::{FollowUp, Scene};
use crate::plan::{Origin, Stage, Survey};
use crate::tree::{Cost, Goal};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct EntryId(u32);

impl EntryId {
    /// The position has not been made.
    pub(super) const NONE: Self = Self(0);
}

/// A part of one of the tree's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct IndexRange(u32, u32);

impl IndexRange {
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self(start as u32, end as u32)
    }

    pub(super) fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

/// One of our moves, and how far it has been examined.
#[derive(Clone, Copy, Debug)]
pub(super) struct Try {
    pub(super) play: Move,
    pub(super) child: EntryId,
    /// [`Cost::NEVER`] where no plan for the present goal puts it forward.
    pub(super) cost: Cost,
    /// It is known to fail at any budget below this.
    pub(super) retry: Cost,
    /// The reply that has not been answered.
    pub(super) refutation: Move,
    pub(super) origin: Origin,
    pub(super) follow_ups: IndexRange,
}

impl Try {
    pub(super) fn new(play: Move, cost: Cost, origin: Origin) -> Self {
        let (child, follow_ups) = Default::default();
        Self { play, child, cost, retry: Cost::FREE, refutation: Move::NONE, origin, follow_ups }
    }
}

/// One of their moves, and our answer to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reply {
    pub(super) play: Move,
    pub(super) child: EntryId,
    /// How unlikely it is to refute us.
    pub(super) rank: Cost,
    /// Once the gain is in hand, the counterplay from which it needs an answer.
    pub(super) price: Cost,
    pub(super) answer: StepId,
    /// The proof from a similar position that it has been offered.
    pub(super) offered: StepId,
    /// The nodes that it has resisted for.
    pub(super) effort: u32,
}

impl Reply {
    pub(super) fn new(play: Move, price: Cost) -> Self {
        let (child, answer, offered) = Default::default();
        Self { play, child, rank: Cost::FREE, price, answer, offered, effort: 0 }
    }
}

/// Why a node has no proof yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Failure {
    /// The least budget at which the result could change.
    pub(super) retry: Cost,
    /// The earliest place in the path that the failure depends on, through a repetition.
    pub(super) rests_on: u32,
    /// At their turn, the reply that refuted us.
    pub(super) refutation: Move,
    /// At their turn, the percentage of the danger that has been answered.
    pub(super) promise: u8,
}

impl Failure {
    pub(super) const FINAL: Self = Self::until(Cost::NEVER);

    pub(super) const fn until(retry: Cost) -> Self {
        Self { retry, rests_on: u32::MAX, refutation: Move::NONE, promise: 0 }
    }

    /// The failure of both this way to win and another.
    pub(super) fn and(self, other: Self) -> Self {
        Self { retry: self.retry.min(other.retry), rests_on: self.rests_on.min(other.rests_on), ..self }
    }

    /// As seen from before a move of this cost.
    pub(super) fn costing(self, cost: Cost) -> Self {
        Self { retry: self.retry + cost, ..self }
    }
}

/// A position in the move tree.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) scene: Scene,
    pub(super) key: Key,
    pub(super) can_move: bool,
    /// The side that is to prove something, and that "us" means below.
    pub(super) prover: Color,
    /// With us to move, the best proof so far. With them to move, the proof that would follow a pass.
    pub(super) proof: StepId,
    /// Of which goal, against how much counterplay.
    pub(super) proved: (Goal, Cost),
    /// This goal, and any harder, has failed.
    pub(super) failed: (Goal, Failure),
    /// Where the failure rests on a repetition above, the signature of the one path that it holds for.
    pub(super) failed_via: Option<u64>,
    /// The goal and counterplay that `moves` were listed for.
    pub(super) asked: Option<(Goal, Cost)>,
    pub(super) stage: Stage,
    /// With us to move: the instances and plans of its latest survey.
    pub(super) survey: Option<Box<Survey>>,
    /// With us to move: whether it has the plans of every stage, whatever `stage` its budget has reached.
    pub(super) is_seen_whole: bool,
    /// With them to move and the gain in hand: whether their free plans are among the replies.
    pub(super) has_glanced: bool,
    /// With them to move and the gain in hand: whether it is known to win nothing.
    pub(super) is_unbeatable: bool,
    /// With them to move: the threat that the replies were ranked against.
    pub(super) threat: Move,
    /// How many nodes have been made below it, and how many expanded there and here.
    pub(super) effort: u32,
    pub(super) expanded: u32,
    /// Of [`Tree::tries`] with us to move, and otherwise of [`Tree::replies`].
    pub(super) moves: IndexRange,
    /// The position after a pass.
    pub(super) passed: EntryId,
    /// With us to move: the node of our previous move, and that move's follow-ups.
    pub(super) in_hand: (EntryId, IndexRange),
}

impl Entry {
    fn new(scene: Scene, prover: Color) -> Self {
        Self {
            prover,
            is_unbeatable: false,
            key: scene.board.key(),
            can_move: scene.board.can_move(),
            scene,
            proof: StepId::NONE,
            proved: (Goal::Draw, Cost::FREE),
            failed: (Goal::Draw, Failure::until(Cost::FREE)),
            failed_via: None,
            asked: None,
            stage: Stage::Glance,
            survey: None,
            is_seen_whole: false,
            has_glanced: false,
            threat: Move::NONE,
            effort: 0,
            expanded: 0,
            moves: IndexRange::default(),
            passed: EntryId::NONE,
            in_hand: Default::default(),
        }
    }
}

/// Keys are random already.
#[derive(Default)]
pub(super) struct Unhashed(u64);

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

fn salted(key: Key, salt: u64) -> u64 {
    key.0 ^ salt.wrapping_mul(0xd6e8_feb8_6659_fd93)
}

pub(super) struct Tree {
    index: HashMap<u64, EntryId, BuildHasherDefault<Unhashed>>,
    /// The first stands for no node.
    entries: Vec<Entry>,
    pub(super) tries: Vec<Try>,
    pub(super) replies: Vec<Reply>,
    pub(super) follow_ups: Vec<FollowUp>,
    /// The memory that the nodes' surveys take.
    surveyed: usize,
}

impl Default for Tree {
    fn default() -> Self {
        let (index, tries, replies, follow_ups, surveyed) = Default::default();
        Self {
            index,
            entries: vec![Entry::new(Scene::default(), Color::White)],
            tries,
            replies,
            follow_ups,
            surveyed,
        }
    }
}

impl Tree {
    pub(super) fn clear(&mut self) {
        // Clearing takes time in proportion to capacity, which one hard position must not leave to the rest.
        if self.index.capacity() > 8 * self.index.len().max(1024) {
            self.index = HashMap::with_capacity_and_hasher(1024, BuildHasherDefault::default());
        }
        self.index.clear();
        self.entries.truncate(1);
        self.tries.clear();
        self.replies.clear();
        self.follow_ups.clear();
        self.surveyed = 0;
    }

    /// The memory in use, with the index counted at its emptiest while it is being doubled.
    pub(super) fn bytes(&self) -> usize {
        self.entries.len() * (size_of::<Entry>() + 4 * size_of::<(Key, EntryId)>())
            + size_of_val(&self.tries[..])
            + size_of_val(&self.replies[..])
            + size_of_val(&self.follow_ups[..])
            + self.surveyed
    }

    /// Leaves a survey on its node, in the place of an earlier one.
    pub(super) fn attach(&mut self, node: EntryId, survey: Survey) {
        self.surveyed += survey.bytes();
        self.surveyed -= self[node].survey.replace(Box::new(survey)).map_or(0, |old| old.bytes());
    }

    /// What was seen in a position while this kind of goal was sought, if its node was expanded and has kept that.
    pub(super) fn survey_of(&self, key: Key, salt: u64) -> Option<&Survey> {
        self[*self.index.get(&salted(key, salt))?].survey.as_deref()
    }

    /// The node for a position. Those of one position with different `salt` are kept apart.
    #[inline]
    pub(super) fn node(&mut self, scene: Scene, prover: Color, salt: u64) -> EntryId {
        *self.index.entry(salted(scene.board.key(), salt)).or_insert_with(|| {
            self.entries.push(Entry::new(scene, prover));
            EntryId(self.entries.len() as u32 - 1)
        })
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (EntryId, &Entry)> {
        (0..).map(EntryId).zip(&self.entries).skip(1)
    }

    pub(super) fn tries_of(&self, node: EntryId) -> &[Try] {
        &self.tries[self[node].moves.range()]
    }

    pub(super) fn replies_of(&self, node: EntryId) -> &[Reply] {
        &self.replies[self[node].moves.range()]
    }

    /// The index of a node's try for a move. If it has none, `new` is added.
    pub(super) fn try_for(&mut self, node: EntryId, new: Try) -> usize {
        let mut known = self[node].moves.range();
        if let Some(index) = known.clone().find(|&index| self.tries[index].play == new.play) {
            return index;
        }
        if known.end != self.tries.len() {
            let start = self.tries.len();
            self.tries.extend_from_within(known);
            known = start..self.tries.len();
        }
        self.tries.push(new);
        self[node].moves = IndexRange::new(known.start, known.end + 1);
        known.end
    }

    /// Adds a reply to a node, unless it has it.
    pub(super) fn add_reply(&mut self, node: EntryId, new: Reply) {
        let mut known = self[node].moves.range();
        if let Some(old) = self.replies[known.clone()].iter_mut().find(|old| old.play == new.play) {
            old.price = old.price.min(new.price);
            return;
        }
        if known.end != self.replies.len() {
            let start = self.replies.len();
            self.replies.extend_from_within(known);
            known = start..self.replies.len();
        }
        self.replies.push(new);
        self[node].moves = IndexRange::new(known.start, known.end + 1);
    }

    /// Keeps at most `kept` nodes, those that took most work, and gives the proofs that they hold.
    /// A move to a node that is dropped remembers its budget, and makes the position again if it is needed.
    pub(super) fn thin(&mut self, kept: usize) -> Vec<StepId> {
        let mut order: Vec<_> = (1..self.entries.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(self.entries[index].effort));
        order.truncate(kept);
        order.sort_unstable();
        let mut places = vec![EntryId::NONE; self.entries.len()];
        for (place, &index) in (1..).zip(&order) {
            places[index] = EntryId(place);
            self.entries.swap(place as usize, index);
        }
        self.entries.truncate(order.len() + 1);
        self.surveyed = self.entries.iter().flat_map(|entry| &entry.survey).map(|it| it.bytes()).sum();
        let moved = |id: EntryId| places[id.0 as usize];
        self.index.retain(|_, id| {
            *id = moved(*id);
            *id != EntryId::NONE
        });
        let (mut tries, mut replies, mut follow_ups, mut proofs) = (vec![], vec![], vec![], vec![]);
        let mut copy = |old: IndexRange| {
            follow_ups.extend_from_slice(&self.follow_ups[old.range()]);
            IndexRange::new(follow_ups.len() - old.range().len(), follow_ups.len())
        };
        for entry in &mut self.entries[1..] {
            let old = entry.moves.range();
            let end = if entry.scene.board.turn() == entry.prover {
                let kept = |it: &Try| Try { child: moved(it.child), follow_ups: copy(it.follow_ups), ..*it };
                tries.extend(self.tries[old.clone()].iter().map(kept));
                tries.len()
            } else {
                let old = &self.replies[old.clone()];
                proofs.extend(old.iter().map(|reply| reply.answer));
                replies.extend(old.iter().map(|it| Reply {
                    child: moved(it.child),
                    offered: StepId::NONE,
                    ..*it
                }));
                replies.len()
            };
            entry.moves = IndexRange::new(end - old.len(), end);
            entry.passed = moved(entry.passed);
            entry.in_hand = (moved(entry.in_hand.0), copy(entry.in_hand.1));
            proofs.push(entry.proof);
        }
        self.tries.splice(.., tries);
        self.replies.splice(.., replies);
        self.follow_ups.splice(.., follow_ups);
        proofs
    }
}

impl Index<EntryId> for Tree {
    type Output = Entry;

    fn index(&self, id: EntryId) -> &Entry {
        &self.entries[id.0 as usize]
    }
}

impl IndexMut<EntryId> for Tree {
    fn index_mut(&mut self, id: EntryId) -> &mut Entry {
        &mut self.entries[id.0 as usize]
    }
}

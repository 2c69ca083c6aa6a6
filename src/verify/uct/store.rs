//! UCT's memory: a fixed table of nodes, and one bump arena for their moves' statistics.

use std::ops::Range;

use crate::board::{Key, Move};
use crate::lang::rules::RuleId;
use crate::tree::Cost;

/// How many slots from its own a node may be in.
const PROBES: usize = 8;
/// The sizes of a chunk. Most nodes only ever try their first two plans; the last size fits any position.
pub(super) const CHUNKS: [usize; 3] = [2, 16, 256];

/// How many nodes and moves there is room for.
#[derive(Clone, Copy, Debug)]
pub(in crate::verify) struct Capacity {
    pub(in crate::verify) slots: usize,
    pub(in crate::verify) arms: usize,
}

impl Capacity {
    /// The usual room, or less to fit in `bytes`.
    pub(in crate::verify) fn within(bytes: usize) -> Self {
        const ARMS_A_SLOT: usize = 16;
        let slots = (bytes / (size_of::<Slot>() + ARMS_A_SLOT * size_of::<Arm>())).clamp(1, 1 << 14);
        Self { slots, arms: ARMS_A_SLOT * slots }
    }
}

/// What is known of one plan at one node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arm {
    pub(super) play: Move,
    pub(super) rule: RuleId,
    pub(super) cost: Cost,
    pub(super) visits: u32,
    /// The sum of its rewards; minus infinity once it is refuted for certain.
    pub(super) reward: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Slot {
    key: Option<Key>,
    pub(super) visits: u32,
    /// Its plans in the arena, the most urgent first.
    pub(super) arms: Range<usize>,
    /// The cost of the cheapest plan that its chunk has no room for.
    pub(super) next_cost: Option<Cost>,
}

pub(super) struct Store {
    pub(super) slots: Vec<Slot>,
    pub(super) arena: Vec<Arm>,
    capacity: Capacity,
}

impl Store {
    pub(super) fn new(capacity: Capacity) -> Self {
        Self { slots: vec![Slot::default(); capacity.slots], arena: Vec::new(), capacity }
    }

    fn window(&self, key: Key) -> impl Iterator<Item = usize> + use<> {
        let (slots, home) = (self.slots.len(), (key.0 % self.slots.len() as u64) as usize);
        (home..home + PROBES).map(move |index| index % slots)
    }

    pub(super) fn find(&self, key: Key) -> Option<usize> {
        self.window(key).find(|&index| self.slots[index].key == Some(key))
    }

    /// Makes room for a node that has been reached `visits` times, in place of the least visited one
    /// nearby, unless that one is worth more.
    pub(super) fn insert(&mut self, key: Key, visits: u32) -> Option<usize> {
        let index = self
            .window(key)
            .min_by_key(|&index| (self.slots[index].key.is_some(), self.slots[index].visits))?;
        (self.slots[index].visits <= visits).then(|| {
            self.slots[index] = Slot { key: Some(key), visits, arms: 0..0, next_cost: Some(Cost::FREE) };
            index
        })
    }

    /// Moves a node's plans to a chunk of the next size, and fills that from `plans`, which are cheapest
    /// first. False if the arena has no room.
    pub(super) fn grow(&mut self, index: usize, plans: impl Iterator<Item = Arm>) -> bool {
        let old = self.slots[index].arms.clone();
        let Some(size) = self.next_chunk(index) else { return false };
        let start = self.arena.len();
        self.arena.extend_from_within(old.clone());
        self.slots[index].next_cost = None;
        for plan in plans {
            if self.arena[old.clone()].iter().any(|arm| arm.play == plan.play) {
                continue;
            }
            if self.arena.len() == start + size {
                self.slots[index].next_cost = Some(plan.cost);
                break;
            }
            self.arena.push(plan);
        }
        self.slots[index].arms = start..self.arena.len();
        true
    }

    /// The size of a node's next chunk, if the arena has room for it.
    pub(super) fn next_chunk(&self, index: usize) -> Option<usize> {
        let size = CHUNKS.into_iter().find(|&size| size > self.slots[index].arms.len())?;
        (self.arena.len() + size <= self.capacity.arms).then_some(size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    fn plans() -> impl Iterator<Item = Arm> {
        let moves = Board::default().legal_moves().into_iter().zip(0..);
        moves.map(|(play, cost)| Arm { play, rule: RuleId(0), cost: Cost(cost), visits: 0, reward: 0.0 })
    }

    #[test]
    fn replaces_the_least_visited_unless_it_is_worth_more() {
        let mut store = Store::new(Capacity { slots: PROBES, arms: 0 });
        for key in 0..PROBES as u64 {
            assert!(store.insert(Key(key), 10 + key as u32).is_some());
        }
        assert_eq!(store.insert(Key(100), 9), None);
        assert_eq!(store.insert(Key(100), 10), Some(0));
        assert_eq!((store.find(Key(0)), store.find(Key(100)), store.find(Key(1))), (None, Some(0), Some(1)));
    }

    #[test]
    fn grows_by_chunks_and_keeps_statistics_until_the_arena_is_full() {
        let mut store = Store::new(Capacity { slots: 4, arms: 100 });
        let node = store.insert(Key(1), 0).unwrap();
        assert!(store.grow(node, plans()));
        assert_eq!((store.slots[node].arms.clone(), store.slots[node].next_cost), (0..2, Some(Cost(2))));
        store.arena[1].visits = 7;
        assert!(store.grow(node, plans()));
        assert_eq!((store.slots[node].arms.clone(), store.slots[node].next_cost), (2..18, Some(Cost(16))));
        assert_eq!(store.arena[3].visits, 7);
        assert!(!store.grow(node, plans()));
        assert_eq!(store.slots[node].arms, 2..18);
    }
}

//! The table of mementos, laid out as in the file.
//!
//! An entry is 12 bytes, little-endian: key (8), move (2), Level (1), Depth (1). Level zero marks a
//! free slot. A key lives in one of the 20 slots from `key % slots` on, wrapping at the end. Entries
//! are replaced but never removed, so a free slot ends a lookup.

use crate::recall::packed_move::PackedMove;

pub(super) const ENTRY_BYTES: usize = 12;
const PROBES: usize = 20;

/// The best move of one position, both in their canonical image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Memento {
    pub(super) key: u64,
    pub(super) best: PackedMove,
    /// Log2 of the expanded nodes that the move cost.
    pub(super) level: u8,
    /// Log2 of the position's ply in its game.
    pub(super) depth: u8,
}

impl Memento {
    /// Dear moves save the most work, and early positions are the likeliest to come again.
    pub(super) fn worth(self) -> i16 {
        i16::from(self.level) - i16::from(self.depth)
    }

    fn decode(bytes: [u8; ENTRY_BYTES]) -> Option<Self> {
        let [key @ .., low, high, level, depth] = bytes;
        let best = PackedMove(u16::from_le_bytes([low, high]));
        (level > 0).then_some(Self { key: u64::from_le_bytes(key), best, level, depth })
    }

    fn encode(self) -> [u8; ENTRY_BYTES] {
        let mut bytes = [0; ENTRY_BYTES];
        bytes[..8].copy_from_slice(&self.key.to_le_bytes());
        bytes[8..10].copy_from_slice(&self.best.0.to_le_bytes());
        bytes[10..].copy_from_slice(&[self.level, self.depth]);
        bytes
    }

    /// Joins two mementos of one position. The dearer move stays, so that a quick run does not undo
    /// a long one, and a move does not lose its Level by being found cheaply with its own help.
    fn updated_by(self, newer: Self) -> Self {
        let dearer = if newer.level >= self.level { newer } else { self };
        Self { depth: self.depth.min(newer.depth), ..dearer }
    }
}

/// A fixed number of slots.
#[derive(Debug)]
pub(super) struct Slots(pub(super) Vec<[u8; ENTRY_BYTES]>);

impl Slots {
    pub(super) fn free(count: usize) -> Self {
        Self(vec![[0; ENTRY_BYTES]; count])
    }

    pub(super) fn find(&self, key: u64) -> Option<Memento> {
        self.probes(key).map_while(|index| self.at(index)).find(|memento| memento.key == key)
    }

    /// Takes the position's own slot, or else a free one, or else the one of least worth.
    pub(super) fn insert(&mut self, new: Memento) {
        let own_or_free =
            self.probes(new.key).find(|&index| self.at(index).is_none_or(|old| old.key == new.key));
        let least = || self.probes(new.key).min_by_key(|&index| self.at(index).map(Memento::worth));
        if let Some(index) = own_or_free.or_else(least) {
            let same_position = self.at(index).filter(|old| old.key == new.key);
            self.0[index] = same_position.map_or(new, |old| old.updated_by(new)).encode();
        }
    }

    pub(super) fn mementos(&self) -> impl Iterator<Item = Memento> {
        self.0.iter().copied().filter_map(Memento::decode)
    }

    fn at(&self, index: usize) -> Option<Memento> {
        Memento::decode(self.0[index])
    }

    fn probes(&self, key: u64) -> impl Iterator<Item = usize> + use<> {
        let count = self.0.len();
        let home = key.checked_rem(count as u64).unwrap_or(0) as usize;
        (home..count).chain(0..home).take(PROBES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn memento(key: u64, level: u8, depth: u8) -> Memento {
        Memento { key, best: PackedMove(level.into()), level, depth }
    }

    #[test]
    fn the_lowest_level_less_depth_among_twenty_slots_is_replaced() {
        // All these keys start at slot 90, so their probes wrap round to slot 9.
        let key = |number: u64| 90 + 100 * number;
        let mut slots = Slots::free(100);
        slots.insert(memento(10, 4, 7));
        slots.insert(memento(key(0), 4, 0));
        (1..19).for_each(|number| slots.insert(memento(key(number), 12, 7)));
        slots.insert(memento(key(19), 9, 6));
        slots.insert(memento(key(20), 8, 0));
        let lost: Vec<u64> = (0..=20).filter(|&number| slots.find(key(number)).is_none()).collect();
        assert_eq!(lost, [19]);
        assert!(slots.find(10).is_some(), "the 21st slot is out of reach");
    }

    #[test]
    fn a_full_table_takes_newcomers_and_keeps_its_best() {
        let mut slots = Slots::free(32);
        slots.insert(memento(5, 20, 0));
        for key in 100..1000 {
            slots.insert(memento(key, 6, 3));
            assert!(slots.find(key).is_some());
        }
        assert_eq!(slots.mementos().count(), 32);
        assert_eq!(slots.find(5), Some(memento(5, 20, 0)));
    }

    #[test]
    fn a_position_keeps_one_slot_its_dearest_move_and_its_least_depth() {
        let mut slots = Slots::free(32);
        [memento(5, 8, 4), memento(5, 10, 5), memento(5, 6, 3)].into_iter().for_each(|new| slots.insert(new));
        assert_eq!(slots.mementos().collect::<Vec<_>>(), [memento(5, 10, 3)]);
    }
}

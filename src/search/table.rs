//! The transposition table: both bounds and the best move of positions already searched.
//!
//! Threads share it without locks. A slot is two words: the entry's fields, and its key XOR those. Where two
//! writes have mixed, the key matches no position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use shakmaty::zobrist::Zobrist64;

use super::PackedMove;
use super::score::{Bounds, Depth, Score};

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: Zobrist64,
    /// Mates are counted from this position.
    bounds: Bounds,
    best: PackedMove,
    depth: Depth,
    /// The search that wrote the entry, from 1. Zero marks a free entry.
    generation: u8,
}

/// From the low end, `fields` has 16 bits each of lower bound, upper bound and move, then 8 each of depth and
/// generation.
#[derive(Debug, Default)]
struct Slot {
    check: AtomicU64,
    fields: AtomicU64,
}

const _: () = assert!(size_of::<Slot>() == 16);

impl Slot {
    fn read(&self) -> Entry {
        let fields = self.fields.load(Relaxed);
        let bound = |shift: u32| Score::centipawns((fields >> shift) as i16);
        Entry {
            key: Zobrist64(self.check.load(Relaxed) ^ fields),
            bounds: Bounds { lower: bound(0), upper: bound(16) },
            best: PackedMove((fields >> 32) as u16),
            depth: Depth::new(((fields >> 48) as u8).into()),
            generation: (fields >> 56) as u8,
        }
    }

    fn write(&self, Entry { key, bounds, best, depth, generation }: Entry) {
        let bound = |score: Score| u64::from(score.value().cast_unsigned());
        let fields = bound(bounds.lower)
            | bound(bounds.upper) << 16
            | u64::from(best.0) << 32
            | u64::from(depth.plies()) << 48
            | u64::from(generation) << 56;
        self.fields.store(fields, Relaxed);
        self.check.store(key.0 ^ fields, Relaxed);
    }
}

/// The first entry keeps the deepest result, and the second the latest.
type Bucket = [Slot; 2];

/// What the table knows of a position.
pub(super) struct Stored {
    pub(super) best: PackedMove,
    pub(super) depth: Depth,
    pub(super) bounds: Bounds,
}

/// A table that may be kept from one search to the next.
///
/// Only moves carry over. The game has moved on, so the earlier scores may miss a repetition.
#[derive(Debug)]
pub struct Table {
    buckets: Vec<Bucket>,
    generation: u8,
}

impl Table {
    pub(crate) const DEFAULT_MEBIBYTES: u16 = 16;

    /// An empty table of this size.
    pub fn with_mebibytes(mebibytes: u16) -> Self {
        Self::with_buckets((usize::from(mebibytes) << 20) / size_of::<Bucket>())
    }

    pub(super) fn with_buckets(count: usize) -> Self {
        Self { buckets: std::iter::repeat_with(Bucket::default).take(count.max(1)).collect(), generation: 0 }
    }

    /// Forgets everything, as for a new game.
    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.generation = 0;
    }

    pub(super) fn start_search(&mut self) {
        if self.generation == u8::MAX {
            self.clear();
        }
        self.generation += 1;
    }

    pub(super) fn probe(&self, key: Zobrist64) -> Option<Stored> {
        let entry = self.buckets[self.index(key)].iter().map(Slot::read).find(|entry| entry.key == key)?;
        let bounds = if entry.generation == self.generation { entry.bounds } else { Bounds::UNKNOWN };
        Some(Stored { best: entry.best, depth: entry.depth, bounds })
    }

    /// Records a result. Where no move was best, the position keeps the move it had.
    pub(super) fn store(&self, key: Zobrist64, depth: Depth, bounds: Bounds, best: Option<PackedMove>) {
        let (index, generation) = (self.index(key), self.generation);
        let bucket = &self.buckets[index];
        let held = bucket.each_ref().map(Slot::read);
        let mut new = Entry { key, bounds, best: best.unwrap_or_default(), depth, generation };
        if let Some((slot, old)) = bucket.iter().zip(held).find(|(_, entry)| entry.key == key) {
            let both = old.bounds.intersect(bounds);
            if (old.generation, old.depth) == (generation, depth) && both.lower <= both.upper {
                new.bounds = both;
            }
            new.best = best.unwrap_or(old.best);
            slot.write(new);
        } else if held[0].generation != generation || held[0].depth <= depth {
            bucket[0].write(new);
            bucket[1].write(held[0]);
        } else {
            bucket[1].write(new);
        }
    }

    fn index(&self, key: Zobrist64) -> usize {
        ((u128::from(key.0) * self.buckets.len() as u128) >> u64::BITS) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::super::score::Window;
    use super::*;

    #[test]
    fn two_probes_leave_both_bounds_and_the_next_search_only_the_move() {
        let (key, depth, best) = (Zobrist64(7), Depth::new(3), PackedMove(796));
        let (lower, upper) = (Score::centipawns(10), Score::centipawns(40));
        let mut table = Table::with_buckets(1);
        table.start_search();
        table.store(key, depth, Bounds::shown_by(lower, Window::just_above(Score::DRAW)), Some(best));
        table.store(key, depth, Bounds::shown_by(upper, Window::just_above(upper)), None);
        let known = |table: &Table| table.probe(key).map(|hit| (hit.bounds, hit.best));
        assert_eq!(known(&table), Some((Bounds { lower, upper }, best)));
        table.start_search();
        assert_eq!(known(&table), Some((Bounds::UNKNOWN, best)));
    }
}

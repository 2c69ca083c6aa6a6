//! The transposition table: both bounds and the best move of positions already searched.

use shakmaty::zobrist::Zobrist64;

use super::PackedMove;
use super::score::{Bounds, Depth};

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    key: Zobrist64,
    /// Mates are counted from this position.
    bounds: Bounds,
    best: PackedMove,
    depth: Depth,
    /// The search that wrote the entry, from 1. Zero marks a free entry.
    generation: u8,
}

const _: () = assert!(size_of::<Entry>() == 16);

/// The first entry keeps the deepest result, and the second the latest.
type Bucket = [Entry; 2];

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
        Self { buckets: vec![Bucket::default(); count.max(1)], generation: 0 }
    }

    /// Forgets everything, as for a new game.
    pub fn clear(&mut self) {
        self.buckets.fill(Bucket::default());
        self.generation = 0;
    }

    pub(super) fn start_search(&mut self) {
        if self.generation == u8::MAX {
            self.clear();
        }
        self.generation += 1;
    }

    pub(super) fn probe(&self, key: Zobrist64) -> Option<Stored> {
        let entry = self.buckets[self.index(key)].iter().find(|entry| entry.key == key)?;
        let bounds = if entry.generation == self.generation { entry.bounds } else { Bounds::UNKNOWN };
        Some(Stored { best: entry.best, depth: entry.depth, bounds })
    }

    /// Records a result. Where no move was best, the position keeps the move it had.
    pub(super) fn store(&mut self, key: Zobrist64, depth: Depth, bounds: Bounds, best: Option<PackedMove>) {
        let (index, generation) = (self.index(key), self.generation);
        let bucket = &mut self.buckets[index];
        let mut new = Entry { key, bounds, best: best.unwrap_or_default(), depth, generation };
        if let Some(old) = bucket.iter_mut().find(|entry| entry.key == key) {
            let both = old.bounds.intersect(bounds);
            if (old.generation, old.depth) == (generation, depth) && both.lower <= both.upper {
                new.bounds = both;
            }
            new.best = best.unwrap_or(old.best);
            *old = new;
        } else if bucket[0].generation != generation || bucket[0].depth <= depth {
            *bucket = [new, bucket[0]];
        } else {
            bucket[1] = new;
        }
    }

    fn index(&self, key: Zobrist64) -> usize {
        ((u128::from(key.0) * self.buckets.len() as u128) >> u64::BITS) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::super::score::{Score, Window};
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

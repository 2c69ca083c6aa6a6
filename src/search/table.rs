//! The transposition table: both bounds, the best move and the evaluation of positions already searched.
//!
//! Threads share it without locks. A slot is two words: the entry's fields, and its key XOR those. Where two
//! writes have mixed, the key matches no position.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::history::History;
use super::pages;
use super::score::{Bounds, Depth, Score};
use crate::board::{Key, Move};

/// The low bits of a key, which a slot keeps. The high ones choose the bucket.
const KEY_BITS: u64 = (1 << 48) - 1;
const NO_EVAL: i16 = i16::MIN;

/// What the table knows of a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Mates are counted from this position.
    pub(super) bounds: Bounds,
    /// The [brief](Move::brief) form of the best move; zero for none.
    pub(super) best: u16,
    pub(super) depth: Depth,
    pub(super) static_eval: Option<Score>,
}

/// From the low end, `fields` has 16 bits each of lower bound, upper bound and move, then 8 each of depth and
/// generation. `check` has 48 bits of key and 16 of evaluation.
#[derive(Debug, Default)]
struct Slot {
    check: AtomicU64,
    fields: AtomicU64,
}

/// A slot as it was read.
#[derive(Clone, Copy)]
struct Words {
    key_and_eval: u64,
    fields: u64,
}

impl Slot {
    #[inline]
    fn read(&self) -> Words {
        let fields = self.fields.load(Relaxed);
        Words { key_and_eval: self.check.load(Relaxed) ^ fields, fields }
    }

    #[inline]
    fn write(&self, Words { key_and_eval, fields }: Words) {
        self.fields.store(fields, Relaxed);
        self.check.store(key_and_eval ^ fields, Relaxed);
    }
}

impl Words {
    #[inline]
    fn new(key: Key, Entry { bounds, best, depth, static_eval }: Entry, generation: u8) -> Self {
        let bits = |value: i16| u64::from(value.cast_unsigned());
        Self {
            key_and_eval: key.0 & KEY_BITS | bits(static_eval.map_or(NO_EVAL, Score::value)) << 48,
            fields: bits(bounds.lower.value())
                | bits(bounds.upper.value()) << 16
                | u64::from(best) << 32
                | u64::from(depth.plies()) << 48
                | u64::from(generation) << 56,
        }
    }

    #[inline]
    fn entry(self) -> Entry {
        let (score, eval) = (|bits: i16| Score(bits.into()), (self.key_and_eval >> 48) as i16);
        Entry {
            bounds: Bounds { lower: score(self.fields as i16), upper: score((self.fields >> 16) as i16) },
            best: (self.fields >> 32) as u16,
            depth: self.depth(),
            static_eval: (eval != NO_EVAL).then_some(score(eval)),
        }
    }

    fn depth(self) -> Depth {
        Depth(((self.fields >> 48) as u8).into())
    }

    /// The search that wrote the entry, from 1.
    fn generation(self) -> u8 {
        (self.fields >> 56) as u8
    }
}

/// The first slot keeps the deepest result, and the second the latest.
#[derive(Debug, Default)]
#[repr(align(32))]
struct Bucket([Slot; 2]);

/// What searches remember. It may be kept from one to the next.
///
/// Only moves carry over. The game has moved on, so the earlier scores may miss a repetition.
#[derive(Debug)]
pub struct Table {
    /// Those in use come after the `padding`.
    buckets: Vec<Bucket>,
    padding: usize,
    generation: u8,
    /// The entries of this generation and before count as free, so that clearing seldom has to write to them.
    forgotten: u8,
    pub(super) history: History,
}

impl Table {
    pub(crate) const DEFAULT_MEBIBYTES: u16 = 16;

    /// An empty table of this size.
    pub fn with_mebibytes(mebibytes: u16) -> Self {
        Self::with_bytes(usize::from(mebibytes) << 20)
    }

    /// The same, unless there is not so much memory.
    pub(crate) fn try_with_mebibytes(mebibytes: u16) -> Result<Self, TryReserveError> {
        let (mut buckets, bytes) = (Vec::new(), usize::from(mebibytes) << 20);
        buckets.try_reserve_exact(pages::room_for(bytes) / size_of::<Bucket>())?;
        Ok(Self::filling(buckets, bytes))
    }

    pub(super) fn with_bytes(bytes: usize) -> Self {
        Self::filling(Vec::with_capacity(pages::room_for(bytes) / size_of::<Bucket>()), bytes)
    }

    fn filling(mut buckets: Vec<Bucket>, bytes: usize) -> Self {
        let padding = pages::make_huge(buckets.spare_capacity_mut(), bytes);
        buckets.resize_with(padding + (bytes / size_of::<Bucket>()).max(1), Bucket::default);
        Self { buckets, padding, generation: 0, forgotten: 0, history: History::default() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.buckets[self.padding..])
    }

    /// Forgets everything, as for a new game.
    pub fn clear(&mut self) {
        if std::mem::replace(&mut self.forgotten, self.generation) != self.generation {
            self.history.clear();
        }
    }

    /// Starts a search, unless one has been since the table was cleared. The scores of that one then stay in use.
    pub(super) fn start_once(&mut self) {
        if self.generation == self.forgotten {
            self.start_search();
        }
    }

    pub(super) fn start_search(&mut self) {
        if self.generation == u8::MAX {
            self.buckets.fill_with(Bucket::default);
            (self.generation, self.forgotten) = (0, 0);
        }
        self.generation += 1;
    }

    /// Starts to bring a position's entries into the cache.
    #[inline]
    pub(super) fn prefetch(&self, key: Key) {
        super::network::prefetch(self.bucket(key));
    }

    #[inline]
    pub(super) fn probe(&self, key: Key) -> Option<Entry> {
        let held = self.bucket(key).0.iter().map(Slot::read).find(|&held| self.holds(held, key))?;
        let is_current = held.generation() == self.generation;
        Some(if is_current { held.entry() } else { Entry { bounds: Bounds::UNKNOWN, ..held.entry() } })
    }

    /// Records a result. Where no move was best, the position keeps the move it had.
    #[inline]
    pub(super) fn store(&self, key: Key, mut new: Entry) {
        let (slots, generation) = (&self.bucket(key).0, self.generation);
        let held = slots.each_ref().map(Slot::read);
        if let Some(place) = held.iter().position(|&held| self.holds(held, key)) {
            let old = held[place].entry();
            if held[place].generation() == generation {
                let both = old.bounds.intersect(new.bounds);
                if old.depth == new.depth && both.lower <= both.upper {
                    new.bounds = both;
                } else if old.depth - 3 > new.depth && new.bounds.lower != new.bounds.upper {
                    return;
                }
            }
            if new.best == Move::NONE.brief() {
                new.best = old.best;
            }
            slots[place].write(Words::new(key, new, generation));
        } else if held[0].generation() != generation || held[0].depth() <= new.depth {
            slots[0].write(Words::new(key, new, generation));
            slots[1].write(held[0]);
        } else {
            slots[1].write(Words::new(key, new, generation));
        }
    }

    #[inline]
    fn holds(&self, held: Words, key: Key) -> bool {
        (held.key_and_eval ^ key.0) & KEY_BITS == 0 && held.generation() > self.forgotten
    }

    #[inline]
    fn bucket(&self, key: Key) -> &Bucket {
        let count = self.buckets.len() - self.padding;
        &self.buckets[self.padding + ((u128::from(key.0) * count as u128) >> u64::BITS) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::super::score::Window;
    use super::*;

    #[test]
    fn two_probes_leave_both_bounds_the_next_search_only_the_move_and_clearing_nothing() {
        let (key, depth, best, lower, upper) = (Key(7), Depth::new(3), 796, Score(10), Score(40));
        let entry = |bounds, best| Entry { bounds, best, depth, static_eval: Some(Score(-5)) };
        let mut table = Table::with_bytes(0);
        table.start_search();
        table.store(key, entry(Bounds::shown_by(lower, Window::just_above(Score::DRAW)), best));
        table.store(key, entry(Bounds::shown_by(upper, Window::just_above(upper)), 0));
        let known = |table: &Table| table.probe(key).map(|hit| (hit.bounds, hit.best, hit.static_eval));
        assert_eq!(known(&table), Some((Bounds { lower, upper }, best, Some(Score(-5)))));
        table.start_search();
        assert_eq!(known(&table), Some((Bounds::UNKNOWN, best, Some(Score(-5)))));
        table.clear();
        table.start_search();
        assert_eq!(known(&table), None);
    }
}

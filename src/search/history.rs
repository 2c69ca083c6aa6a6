//! How often each move has cut off: by its squares, after the last two moves, and by what it takes.

use std::fmt;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::path::Path;
use crate::board::Move;

/// Every count stays within this of zero.
pub(super) const MOST_HISTORY: i32 = 1 << 13;
/// A role on a square. The colours seldom want the same one, so they share it.
const POSTS: usize = 6 * 64;

type Counts<const N: usize> = [AtomicI16; N];

/// Threads share it, and a lost update does no harm.
pub(super) struct History {
    by_squares: Box<[Counts<4096>]>,
    /// By the last move, and then by the one before.
    continuations: Box<[Counts<POSTS>]>,
    by_victim: Box<[Counts<POSTS>]>,
}

/// The counts that bear on the quiet moves of one position.
pub(super) struct QuietHistory<'h> {
    by_squares: &'h [Counts<4096>],
    continuations: [&'h Counts<POSTS>; 2],
}

impl Default for History {
    fn default() -> Self {
        fn zeros<const N: usize>(rows: usize) -> Box<[Counts<N>]> {
            (0..rows).map(|_| [const { AtomicI16::new(0) }; N]).collect()
        }
        Self { by_squares: zeros(2), continuations: zeros(2 * POSTS), by_victim: zeros(6) }
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("History")
    }
}

impl History {
    pub(super) fn clear(&mut self) {
        let (squares, posts) = (self.by_squares.as_flattened_mut(), self.continuations.as_flattened_mut());
        for counts in [squares, posts, self.by_victim.as_flattened_mut()] {
            counts.fill_with(AtomicI16::default);
        }
    }

    #[inline]
    pub(super) fn quiet(&self, path: &Path) -> QuietHistory<'_> {
        let after = |back: usize| &self.continuations[back * POSTS + post(path.frame(back).played)];
        QuietHistory { by_squares: &self.by_squares, continuations: [after(0), after(1)] }
    }

    /// Of a capture or a promotion.
    #[inline]
    pub(super) fn noisy(&self, play: Move) -> i32 {
        self.noisy_count(play).load(Relaxed).into()
    }

    pub(super) fn reward_noisy(&self, play: Move, bonus: i32) {
        add(self.noisy_count(play), bonus);
    }

    fn noisy_count(&self, play: Move) -> &AtomicI16 {
        &self.by_victim[play.victim().map_or(0, |role| role as usize % 6)][post(play)]
    }
}

impl QuietHistory<'_> {
    #[inline]
    pub(super) fn of(&self, play: Move) -> i32 {
        self.counts(play).map(|count| i32::from(count.load(Relaxed))).iter().sum()
    }

    pub(super) fn reward(&self, play: Move, bonus: i32) {
        self.counts(play).into_iter().for_each(|count| add(count, bonus));
    }

    #[inline]
    fn counts(&self, play: Move) -> [&AtomicI16; 3] {
        let by_squares = &self.by_squares[play.side() as usize][usize::from(play.brief()) % 4096];
        [by_squares, &self.continuations[0][post(play)], &self.continuations[1][post(play)]]
    }
}

#[inline]
fn post(play: Move) -> usize {
    (play.role() as usize - 1) * 64 + play.to() as usize
}

fn add(count: &AtomicI16, bonus: i32) {
    let old = i32::from(count.load(Relaxed));
    count.store((old + bonus - old * bonus.abs() / MOST_HISTORY) as i16, Relaxed);
}

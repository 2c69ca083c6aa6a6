//! The way to the position being searched, through the game and then the tree.

use super::score::{Depth, Ply, Score};
use crate::board::{Board, Key, Move};

/// The half-move clock at which the fifty-move rule draws.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// Odd, so that multiplying by it loses nothing, and with well mixed bits.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
/// The frames before the root's, so that looking back two plies needs no test.
const MARGIN: usize = 2;

/// What the search keeps for one ply.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The move that led here; no move for a null move.
    pub(super) played: Move,
    /// None in check.
    pub(super) static_eval: Option<Score>,
    /// The quiet move that last cut off at this ply.
    pub(super) killer: Move,
}

/// The positions so far. The last is the one being searched.
#[derive(Clone)]
pub(super) struct Path {
    keys: Vec<Key>,
    root: usize,
    frames: [Frame; MARGIN + Ply::MAX.0 as usize + 2],
}

impl Path {
    pub(super) fn new(past: &[Key], root: &Board) -> Self {
        let mut keys = Vec::with_capacity(past.len() + usize::from(Ply::MAX.0) + 1);
        keys.extend(past.iter().chain([&root.key()]));
        Self { keys, root: past.len(), frames: [Frame::default(); _] }
    }

    #[inline]
    pub(super) fn push(&mut self, played: Move, key: Key) {
        self.keys.push(key);
        self.frame_mut(0).played = played;
    }

    #[inline]
    pub(super) fn pop(&mut self) {
        self.keys.pop();
    }

    #[inline]
    pub(super) fn ply(&self) -> Ply {
        Ply((self.last() - self.root) as u8)
    }

    /// The frame so many plies back, up to two.
    #[inline]
    pub(super) fn frame(&self, back: usize) -> &Frame {
        &self.frames[usize::from(self.ply().0) + MARGIN - back]
    }

    /// The frame so many plies on, up to one.
    #[inline]
    pub(super) fn frame_mut(&mut self, on: usize) -> &mut Frame {
        &mut self.frames[usize::from(self.ply().0) + MARGIN + on]
    }

    /// Whether the rules draw `board`, the last position of the path.
    ///
    /// One repetition within the tree is enough, as whoever chose it can choose it again. A position
    /// from before the root has to stand for the third time.
    #[inline]
    pub(super) fn is_draw(&self, board: &Board) -> bool {
        let (key, oldest) = (self.keys[self.last()], self.recurrable(board).start);
        let (mut back, mut is_second) = (4, false);
        while oldest + back <= self.last() {
            let index = self.last() - back;
            if self.keys[index] == key && (index >= self.root || std::mem::replace(&mut is_second, true)) {
                return true;
            }
            back += 2;
        }
        board.is_bare() || u32::from(board.clock()) >= FIFTY_MOVES && !board.is_checkmate()
    }

    /// The table key of the last position, with its clock if that can run out within `depth`.
    #[inline]
    pub(super) fn key(&self, board: &Board, depth: Depth) -> Key {
        let clock = u32::from(board.clock());
        let clock = if clock + depth.plies() >= FIFTY_MOVES { clock } else { 0 };
        Key(self.keys[self.last()].0 ^ u64::from(clock).wrapping_mul(MIXER))
    }

    /// A table key that also covers every position that could recur, and so all that a score depends on.
    pub(super) fn exact_key(&self, board: &Board, depth: Depth) -> Key {
        let mix = |key: u64, index: usize| key.wrapping_mul(MIXER).rotate_left(32) ^ self.keys[index].0;
        Key(self.recurrable(board).fold(self.key(board, depth).0, mix))
    }

    fn recurrable(&self, board: &Board) -> std::ops::Range<usize> {
        self.last().saturating_sub(board.clock().into())..self.last()
    }

    fn last(&self) -> usize {
        self.keys.len() - 1
    }
}

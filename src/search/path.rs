//! The way to the position being searched, through the game and then the tree.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Position as _};

use super::score::{Depth, Ply};
use crate::Position;

/// The half-move clock at which the fifty-move rule draws.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// Odd, so that multiplying by it loses nothing, and with well mixed bits.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The keys of the positions so far. The last is the one being searched.
#[derive(Clone)]
pub(super) struct Path {
    keys: Vec<Zobrist64>,
    root: usize,
}

impl Path {
    pub(super) fn new(position: &Position) -> Self {
        let mut path = Self { keys: Vec::new(), root: position.history().len() };
        position.history().iter().chain([position.chess()]).for_each(|chess| path.push(chess));
        path
    }

    pub(super) fn push(&mut self, chess: &Chess) {
        self.keys.push(chess.zobrist_hash(EnPassantMode::Legal));
    }

    pub(super) fn pop(&mut self) {
        self.keys.pop();
    }

    pub(super) fn ply(&self) -> Ply {
        Ply((self.last() - self.root) as u8)
    }

    /// Whether the rules draw `chess`, the last position of the path.
    ///
    /// One repetition within the tree is enough, as whoever chose it can choose it again. A position
    /// from before the root has to stand for the third time.
    pub(super) fn is_draw(&self, chess: &Chess) -> bool {
        let key = self.keys[self.last()];
        let mut earlier = self.recurrable(chess).rev().filter(|&index| self.keys[index] == key);
        earlier.next().is_some_and(|index| index >= self.root || earlier.next().is_some())
            || chess.is_insufficient_material()
            || (chess.halfmoves() >= FIFTY_MOVES && !chess.is_checkmate())
    }

    /// The table key of the last position, with its clock if that can run out within `depth`.
    pub(super) fn key(&self, chess: &Chess, depth: Depth) -> Zobrist64 {
        let clock = chess.halfmoves();
        let clock = if clock.saturating_add(depth.plies()) >= FIFTY_MOVES { clock } else { 0 };
        Zobrist64(self.keys[self.last()].0 ^ u64::from(clock).wrapping_mul(MIXER))
    }

    /// A table key that also covers every position that could recur, and so all that a score depends on.
    pub(super) fn exact_key(&self, chess: &Chess, depth: Depth) -> Zobrist64 {
        let mix = |key: u64, index: usize| key.wrapping_mul(MIXER).rotate_left(32) ^ self.keys[index].0;
        Zobrist64(self.recurrable(chess).fold(self.key(chess, depth).0, mix))
    }

    fn recurrable(&self, chess: &Chess) -> std::ops::Range<usize> {
        self.last().saturating_sub(chess.halfmoves() as usize)..self.last()
    }

    fn last(&self) -> usize {
        self.keys.len() - 1
    }
}

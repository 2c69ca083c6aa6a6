//! The legal moves of a position, kept a man at a time, for those who ask for them again and again.

use shakmaty::{Bitboard, Role, Square};

use super::{Board, Move};

/// It is of one board, until it is told to forget.
pub(crate) struct Mobility {
    known: Bitboard,
    destinations: [Bitboard; 64],
}

impl Default for Mobility {
    fn default() -> Self {
        Self { known: Bitboard::EMPTY, destinations: [Bitboard::EMPTY; 64] }
    }
}

impl Mobility {
    pub(crate) fn forget(&mut self) {
        self.known = Bitboard::EMPTY;
    }

    /// As [`Board::destinations`].
    #[inline(always)]
    pub(crate) fn destinations(&mut self, board: &Board, from: Square, wanted: Bitboard) -> Bitboard {
        if !self.known.contains(from) {
            // Each of a king's squares takes a look of its own, so it is asked only for those that are wanted.
            if board.role_at(from) == Some(Role::King) && wanted != Bitboard::FULL {
                return board.destinations(from, wanted);
            }
            self.destinations[from as usize] = board.destinations(from, Bitboard::FULL);
            self.known.add(from);
        }
        self.destinations[from as usize] & wanted
    }

    /// As [`Board::adopt`].
    #[inline(always)]
    pub(crate) fn adopt(&mut self, board: &Board, foreign: Move) -> Option<Move> {
        board.adopt_if(foreign, |from, to| self.destinations(board, from, to.into()).any())
    }
}

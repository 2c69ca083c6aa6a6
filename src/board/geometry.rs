//! Directions and attacks for whole sets of squares.

use shakmaty::attacks::{between, ray};
use shakmaty::{Bitboard, Color, File, Piece, Role, Square};

use super::Board;
use super::attacks::attacks;

const A_FILE: u64 = Bitboard::from_file(File::A).0;
const H_FILE: u64 = Bitboard::from_file(File::H).0;

/// One step in the direction that `side`'s pawns move.
pub(crate) fn forward(side: Color, squares: Bitboard) -> Bitboard {
    Bitboard(side.fold_wb(squares.0 << 8, squares.0 >> 8))
}

/// Every square further along the same files, as `side`'s pawns move.
pub(crate) fn ahead(side: Color, squares: Bitboard) -> Bitboard {
    let shift = |set: u64, by: u32| side.fold_wb(set << by, set >> by);
    Bitboard([8, 16, 32].into_iter().fold(shift(squares.0, 8), |set, by| set | shift(set, by)))
}

/// One step to either side.
pub(crate) fn beside(squares: Bitboard) -> Bitboard {
    Bitboard((squares.0 & !H_FILE) << 1 | (squares.0 & !A_FILE) >> 1)
}

/// One king's step away.
pub(crate) fn around(squares: Bitboard) -> Bitboard {
    let row = beside(squares) | squares;
    beside(squares) | Bitboard(row.0 << 8 | row.0 >> 8)
}

/// The squares past `through` on the line from `from`; empty if they share no line.
pub(crate) fn beyond(from: Square, through: Square) -> Bitboard {
    let bit = Bitboard::from(through).0;
    let further = if through > from { !(bit | (bit - 1)) } else { bit - 1 };
    ray(from, through) & Bitboard(further)
}

/// The squares between `from` and any of `ends` that shares a line with it.
pub(crate) fn between_all(from: Square, ends: Bitboard) -> Bitboard {
    ends.into_iter().fold(Bitboard::EMPTY, |union, end| union | between(from, end))
}

/// What `piece` would attack from any of `origins`.
#[inline(always)]
pub(crate) fn reach(piece: Piece, origins: Bitboard, occupied: Bitboard) -> Bitboard {
    if piece.role == Role::Pawn && origins.more_than_one() {
        return beside(forward(piece.color, origins));
    }
    origins.into_iter().fold(Bitboard::EMPTY, |union, from| union | attacks(from, piece, occupied))
}

impl Board {
    /// What the men on `squares` attack when only `occupied` blocks a line.
    #[inline(always)]
    pub(crate) fn attacks(&self, squares: Bitboard, occupied: Bitboard) -> Bitboard {
        let pawns = squares & self.all(Role::Pawn);
        let mut union = beside(
            forward(Color::White, pawns & self.men(Color::White))
                | forward(Color::Black, pawns & self.men(Color::Black)),
        );
        for from in squares & !pawns {
            if let Some(role) = self.role_at(from) {
                union |= attacks(from, role.of(Color::White), occupied);
            }
        }
        union
    }
}

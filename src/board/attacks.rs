//! What a man attacks, without a branch and from a few kilobytes of tables.
//!
//! Patterns ask this of one role after another in no order that a processor can foresee, and between
//! times they push shakmaty's large tables out of the cache. So lines are found by subtraction instead.

use shakmaty::attacks as known;
use shakmaty::{Bitboard, Color, Piece, Role, Square};

/// The lines through one square, without the square itself.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lines {
    file: u64,
    diagonal: u64,
    antidiagonal: u64,
    leaps: u64,
}

static LINES: [Lines; 64] = {
    let mut table = [Lines { file: 0, diagonal: 0, antidiagonal: 0, leaps: 0 }; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (from, to) = (index / 64, index % 64);
        let (files, ranks) = (to as i32 % 8 - from as i32 % 8, to as i32 / 8 - from as i32 / 8);
        let (lines, bit) = (&mut table[from], if from == to { 0 } else { 1 << to });
        lines.file |= if files == 0 { bit } else { 0 };
        lines.diagonal |= if files == ranks { bit } else { 0 };
        lines.antidiagonal |= if files == -ranks { bit } else { 0 };
        lines.leaps |= if (files * ranks).abs() == 2 { bit } else { 0 };
        index += 1;
    }
    table
};

/// A rook's moves along the first rank, by the six inner squares' occupancy and its file.
static FIRST_RANK: [[u8; 8]; 64] = {
    let mut table = [[0; 8]; 64];
    let mut index = 0;
    while index < 64 * 8 {
        let (inner, file) = (index / 8, index % 8);
        table[inner][file] =
            known::rook_attacks(Square::new(file as u32), Bitboard((inner as u64) << 1)).0 as u8;
        index += 1;
    }
    table
};

/// What each role attacks on an empty board. Index 0 is for no man, and 7 for a black pawn.
static RANGES: [[u64; 8]; 64] = {
    let mut table = [[0; 8]; 64];
    let mut index = 0;
    while index < 64 * 6 {
        let (square, role) = (Square::new(index as u32 / 6), Role::ALL[index % 6]);
        table[index / 6][role as usize] = known::attacks(square, role.of(Color::White), Bitboard::EMPTY).0;
        table[index / 6][7] = known::pawn_attacks(Color::Black, square).0;
        index += 1;
    }
    table
};

/// Along a line that has one square on each rank. Subtracting the slider borrows up to the first blocker.
#[inline(always)]
fn along(line: u64, square: Square, occupied: Bitboard) -> u64 {
    let (blockers, slider) = (occupied.0 & line, 1 << square.to_u32());
    let down = blockers.swap_bytes().wrapping_sub(u64::swap_bytes(slider)).swap_bytes();
    (blockers.wrapping_sub(slider) ^ down) & line
}

#[inline(always)]
pub(super) fn diagonals(square: Square, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[square as usize];
    Bitboard(along(lines.diagonal, square, occupied) | along(lines.antidiagonal, square, occupied))
}

#[inline(always)]
pub(super) fn straights(square: Square, occupied: Bitboard) -> Bitboard {
    let shift = square.to_u32() & 56;
    let rank = FIRST_RANK[(occupied.0 >> (shift + 1) & 63) as usize][square as usize & 7];
    Bitboard(along(LINES[square as usize].file, square, occupied) | u64::from(rank) << shift)
}

/// What a man would attack from `square` on an empty board.
#[inline(always)]
pub(super) fn range(square: Square, piece: Piece) -> Bitboard {
    let is_black_pawn = (piece.role == Role::Pawn) & (piece.color == Color::Black);
    Bitboard(RANGES[square as usize][(piece.role as usize + 6 * usize::from(is_black_pawn)) & 7])
}

#[inline(always)]
pub(super) fn attacks(square: Square, piece: Piece, occupied: Bitboard) -> Bitboard {
    let leaps = Bitboard(LINES[square as usize].leaps);
    range(square, piece) & (diagonals(square, occupied) | straights(square, occupied) | leaps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_shakmaty() {
        let mut random = 1_u64;
        for square in Square::ALL.into_iter().cycle().take(64 * 50) {
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            let occupied = Bitboard(random & random.rotate_left(23));
            for piece in Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|color| role.of(color))) {
                assert_eq!(attacks(square, piece, occupied), known::attacks(square, piece, occupied));
            }
        }
    }
}

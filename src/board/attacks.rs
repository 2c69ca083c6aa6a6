//! What a man attacks, without a branch on its role.
//!
//! Patterns ask this of one role after another, in no order that a processor can foresee.

use shakmaty::attacks as known;
pub(super) use shakmaty::attacks::{bishop_attacks as diagonals, rook_attacks as straights};
use shakmaty::{Bitboard, Color, Piece, Role, Square};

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

/// What a man would attack from `square` on an empty board.
#[inline(always)]
pub(super) fn range(square: Square, piece: Piece) -> Bitboard {
    let is_black_pawn = (piece.role == Role::Pawn) & (piece.color == Color::Black);
    Bitboard(RANGES[square as usize][(piece.role as usize + 6 * usize::from(is_black_pawn)) & 7])
}

#[inline(always)]
pub(super) fn attacks(square: Square, piece: Piece, occupied: Bitboard) -> Bitboard {
    let leaps = range(square, Color::White.knight());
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

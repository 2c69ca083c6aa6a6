//! A position and its score, in few enough bytes that a hundred million fit in memory.

use shakmaty::{Bitboard, Chess, Color, Piece, Position as _, Role, Square};

/// The occupied squares in 8 bytes, four bits for the piece on each in 16, and the score in 2. The colours are
/// exchanged where Black is to move.
#[derive(Clone, Copy)]
pub struct Sample(pub [u8; 26]);

impl Sample {
    pub fn new(chess: &Chess, score: i16) -> Self {
        let mut board = chess.board().clone();
        if chess.turn() == Color::Black {
            board.mirror();
        }
        let code = |piece: Piece| piece.role as u128 | (piece.color as u128) << 3;
        let squares = board.occupied().into_iter().rev();
        let codes =
            squares.filter_map(|square| board.piece_at(square)).fold(0, |all, it| all << 4 | code(it));
        let mut bytes = [0; 26];
        bytes[..8].copy_from_slice(&board.occupied().0.to_le_bytes());
        bytes[8..24].copy_from_slice(&codes.to_le_bytes());
        bytes[24..].copy_from_slice(&score.to_le_bytes());
        Self(bytes)
    }

    pub fn score(self) -> i16 {
        i16::from_le_bytes([self.0[24], self.0[25]])
    }

    /// White is to move.
    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let occupied = Bitboard(u64::from_le_bytes(std::array::from_fn(|index| self.0[index])));
        occupied.into_iter().enumerate().map(|(index, square)| {
            let code = self.0[8 + index / 2] >> (4 * (index % 2));
            (square, Role::ALL[usize::from(code & 7) - 1].of(Color::from_white(code & 8 != 0)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_back_with_the_side_to_move_as_white() {
        let position: wherefore::Position = "4k3/4p3/8/8/8/8/8/R3K3 b - - 0 1".parse().unwrap();
        let sample = Sample::new(position.chess(), -321);
        let board: shakmaty::Board = sample.pieces().collect();
        assert_eq!((board.to_string().as_str(), sample.score()), ("r3k3/8/8/8/8/8/4P3/4K3", -321));
    }
}

//! One key for a position and its mirror images.

use shakmaty::zobrist::{Zobrist64, ZobristValue as _};
use shakmaty::{CastlingSide, Chess, Color, Piece, Position as _, Square};

/// A way to look at the board. Each is its own inverse.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry {
    exchange_colours: bool,
    mirror_files: bool,
}

impl Symmetry {
    /// The key of the position's canonical image, and the symmetry that leads there and back.
    ///
    /// That image has White to move. Without castling rights, it is whichever of the left and right
    /// versions has the lesser key. Memory files hold these keys, so they can never change.
    pub(super) fn canonical(chess: &Chess) -> (u64, Self) {
        let [plain, mirrored] = [false, true]
            .map(|mirror_files| Self { exchange_colours: chess.turn().is_black(), mirror_files });
        let (key, mirrored_key) = (plain.key(chess), mirrored.key(chess));
        if chess.castles().is_empty() && mirrored_key < key { (mirrored_key, mirrored) } else { (key, plain) }
    }

    pub(super) fn square(self, square: Square) -> Square {
        let square = if self.exchange_colours { square.flip_vertical() } else { square };
        if self.mirror_files { square.flip_horizontal() } else { square }
    }

    fn colour(self, colour: Color) -> Color {
        colour ^ self.exchange_colours
    }

    /// Polyglot's numbers, without the one for the turn.
    fn key(self, chess: &Chess) -> u64 {
        let mut key = Zobrist64(0);
        for (square, piece) in chess.board() {
            let image = Piece { color: self.colour(piece.color), ..piece };
            key ^= Zobrist64::zobrist_for_piece(self.square(square), image);
        }
        for colour in Color::ALL {
            for side in CastlingSide::ALL.into_iter().filter(|&side| chess.castles().has(colour, side)) {
                key ^= Zobrist64::zobrist_for_castling_right(self.colour(colour), side);
            }
        }
        if let Some(square) = chess.legal_ep_square() {
            key ^= Zobrist64::zobrist_for_en_passant_file(self.square(square).file());
        }
        key.0
    }
}

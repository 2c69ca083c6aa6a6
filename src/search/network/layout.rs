//! The shape of the network and of its file. The trainer in `xtask/` compiles this file too.
//!
//! Each side sees the board from its own end, mirrored so that its king is on the files a to d. An input is a
//! piece on a square, with the zone of that king. The inputs add up to [`HIDDEN`] units a side, which are clipped
//! and squared. One of [`OUTPUTS`] outputs, chosen by the number of pieces, weighs them, the side to move's first.
//!
//! | The file holds, little-endian | Type | Count | One is |
//! |---|---|---|---|
//! | Input weights | `i8` | [`INPUTS`] × [`HIDDEN`] | [`UNIT`] |
//! | Hidden biases | `i16` | [`HIDDEN`] | [`UNIT`] |
//! | Output weights | `i16` | [`OUTPUTS`] × 2 × [`HIDDEN`] | [`OUTPUT_UNIT`] |
//! | Output biases | `i32` | [`OUTPUTS`] | [`UNIT`]² × [`OUTPUT_UNIT`] |
//! | Centipawns for an output of one | `i32` | [`OUTPUTS`] | 1 |

use shakmaty::{Color, Piece, Square};

pub(crate) const HIDDEN: usize = 320;
pub(crate) const ZONES: usize = 4;
pub(crate) const ZONE_INPUTS: usize = 2 * 6 * 64;
pub(crate) const INPUTS: usize = ZONES * ZONE_INPUTS;
pub(crate) const OUTPUTS: usize = 8;
pub(crate) const UNIT: i16 = 127;
pub(crate) const OUTPUT_UNIT: i16 = 256;
pub(crate) const FILE_BYTES: usize = (INPUTS + 2 + 4 * OUTPUTS) * HIDDEN + 8 * OUTPUTS;

const _: () = assert!(FILE_BYTES <= 1 << 20);

/// How one side sees the board.
#[derive(Clone, Copy)]
pub(crate) struct View {
    side: Color,
    /// What turns and mirrors a square, by XOR.
    flip: usize,
    zone: usize,
}

impl View {
    pub(crate) const COUNT: usize = 2 * 2 * ZONES;

    pub(crate) fn new(side: Color, king: Square) -> Self {
        let flip = side.fold_wb(0, 56) | if king as usize & 4 == 0 { 0 } else { 7 };
        let zone = match king as usize ^ flip {
            0..2 => 0,
            2..8 => 1,
            8..16 => 2,
            _ => 3,
        };
        Self { side, flip, zone }
    }

    /// A number below [`Self::COUNT`]. Views that share it give the same inputs.
    pub(crate) fn index(self) -> usize {
        self.zone << 2 | (self.flip & 1) << 1 | self.side as usize
    }

    pub(crate) fn input(self, piece: Piece, square: Square) -> usize {
        let kind = 6 * usize::from(piece.color != self.side) + piece.role as usize - 1;
        self.zone * ZONE_INPUTS + kind * 64 + (square as usize ^ self.flip)
    }
}

/// The output for a board with so many pieces, the kings included.
pub(crate) fn output(pieces: usize) -> usize {
    ((pieces - 1) / 4).min(OUTPUTS - 1)
}

//! The evaluation: a small network, in integers, so that it gives the same numbers on every machine.
//!
//! `cargo xtask network` trains it. Its scores are centipawns on the scale of Lichess's analysis.

mod kernel;
mod layout;

use std::sync::LazyLock;

use shakmaty::{Bitboard, Color, Piece, Role, Square};

pub(super) use self::kernel::prefetch;
use self::kernel::{Change, Kernel, Row, Units};
use self::layout::{FILE_BYTES, HIDDEN, INPUTS, OUTPUT_UNIT, OUTPUTS, UNIT, View, output};
use super::score::Score;
use crate::board::Board;

/// No evaluation is taken for a mate, or for a result from the tablebases.
const MOST: i64 = 5_000;

#[repr(align(64))]
struct Aligned<T>(T);

static FILE: Aligned<[u8; FILE_BYTES]> = Aligned(*include_bytes!("../../../models/network.bin"));
static NO_INPUT: Aligned<Row> = Aligned([0; HIDDEN]);
static NETWORK: LazyLock<Network> = LazyLock::new(Network::read);

struct Network {
    inputs: &'static [Row; INPUTS],
    biases: Units,
    /// For the side to move's units, and for the other's.
    outputs: [[Units; 2]; OUTPUTS],
    output_biases: [i32; OUTPUTS],
    centipawns: [i32; OUTPUTS],
}

impl Network {
    fn read() -> Self {
        let (inputs, rest) = FILE.0.split_at(INPUTS * HIDDEN);
        let (short, long) = rest.split_at(rest.len() - 8 * OUTPUTS);
        let (short, long) = (short.as_chunks().0, long.as_chunks().0);
        let units =
            |row: usize| Units(std::array::from_fn(|unit| i16::from_le_bytes(short[row * HIDDEN + unit])));
        let numbers =
            |row: usize| std::array::from_fn(|index| i32::from_le_bytes(long[row * OUTPUTS + index]));
        Self {
            inputs: inputs
                .as_chunks()
                .0
                .try_into()
                .expect("the file's length is checked when it is built in"),
            biases: units(0),
            outputs: std::array::from_fn(|index| [units(1 + 2 * index), units(2 + 2 * index)]),
            output_biases: numbers(0),
            centipawns: numbers(1),
        }
    }
}

/// A board as four sets of squares: the three bits of each role's number, and White's pieces.
#[derive(Clone, Copy, Default)]
struct Pieces([u64; 4]);

impl Pieces {
    fn of(board: &Board) -> Self {
        let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|role| board.all(role).0);
        let white = board.men(Color::White).0;
        Self([pawns | bishops | queens, knights | bishops | kings, rooks | queens | kings, white])
    }

    fn occupied(self) -> Bitboard {
        Bitboard(self.0[0] | self.0[1] | self.0[2])
    }

    fn changed(self, other: Self) -> Bitboard {
        Bitboard((0..4).fold(0, |squares, index| squares | self.0[index] ^ other.0[index]))
    }

    /// The piece on an occupied square.
    fn at(self, square: Square) -> Piece {
        use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        let bit = |index: usize| (self.0[index] >> square as u32 & 1) as usize;
        let role = [Pawn, Pawn, Knight, Bishop, Rook, Queen, King, King][bit(0) | bit(1) << 1 | bit(2) << 2];
        role.of(Color::from_white(bit(3) == 1))
    }
}

/// Evaluates positions. For each view it keeps the units of the last board, and adds only what has changed.
pub(super) struct Evaluator {
    network: &'static Network,
    kernel: Kernel,
    views: Vec<(Units, Pieces)>,
}

impl Evaluator {
    pub(super) fn new() -> Self {
        let network = &*NETWORK;
        Self {
            network,
            kernel: Kernel::best(),
            views: vec![(network.biases, Pieces::default()); View::COUNT],
        }
    }

    /// The value for the side to move of a position that is not check.
    #[inline]
    pub(super) fn evaluate(&mut self, board: &Board) -> Score {
        let (network, now, bucket) = (self.network, Pieces::of(board), output(board.occupied().count()));
        let (mut sum, mut changes) = (network.output_biases[bucket], [Change::none(&NO_INPUT.0); 8]);
        for (side, weights) in [board.turn(), !board.turn()].into_iter().zip(&network.outputs[bucket]) {
            let view = View::new(side, board.king(side));
            let (units, known) = &mut self.views[view.index()];
            let (before, changed) = (*known, known.changed(now));
            let (mut added, mut removed) = (changed & now.occupied(), changed & before.occupied());
            let row = |pieces: Pieces, square: Option<Square>| {
                square.map_or(&NO_INPUT.0, |it| &network.inputs[view.input(pieces.at(it), it) % INPUTS])
            };
            *known = now;
            sum = sum.wrapping_add(loop {
                let mut count = 0;
                while (added | removed).any() && count < changes.len() {
                    changes[count] = Change {
                        added: row(now, added.pop_front()),
                        removed: row(before, removed.pop_front()),
                    };
                    count += 1;
                }
                let part = self.kernel.update(units, &changes[..count], weights);
                if (added | removed).is_empty() {
                    break part;
                }
            });
        }
        let one = i64::from(UNIT) * i64::from(UNIT) * i64::from(OUTPUT_UNIT);
        Score((i64::from(sum) * i64::from(network.centipawns[bucket]) / one).clamp(-MOST, MOST) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{chess, playout};

    fn evaluate(fen: &str) -> i32 {
        Evaluator::new().evaluate(&Board::from(&chess(fen))).0
    }

    #[test]
    fn updates_on_this_processor_agree_with_the_portable_path_from_scratch() {
        let mut running = Evaluator::new();
        for position in (0..20).flat_map(|seed| playout(shakmaty::Chess::default(), seed, 150)) {
            let (board, mut fresh) = (Board::from(&position), Evaluator::new());
            fresh.kernel = Kernel::PORTABLE;
            assert_eq!(running.evaluate(&board), fresh.evaluate(&board), "{position:?}");
        }
    }

    #[test]
    fn it_is_the_same_for_either_colour_and_either_wing() {
        let white = evaluate("6k1/5ppp/2n5/8/3P4/8/5PPP/R5K1 w - -");
        assert_eq!(evaluate("r5k1/5ppp/8/3p4/8/2N5/5PPP/6K1 b - -"), white);
        assert_eq!(evaluate("1k6/ppp5/5n2/8/4P3/8/PPP5/1K5R w - -"), white);
    }

    #[test]
    fn it_knows_what_material_is_worth() {
        assert!(evaluate("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -").abs() < 60);
        assert!(evaluate("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -") > 250);
        assert!(evaluate("8/8/3kb3/8/8/3K4/8/R7 w - -") < evaluate("8/8/3k4/8/8/3K4/8/R7 w - -") / 2);
    }
}

//! What the network learns from: Stockfish's static scores, corrected by the tablebases.

use std::io::Write as _;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use nnue_rs::{Accumulator, Network, PieceKind};
use shakmaty::{Chess, Color, Position as _};
use shakmaty_syzygy::{Tablebase, Wdl};

/// The sizes of Stockfish 15.1's first layer.
const UNITS: usize = 1024;
const INPUTS: usize = 22_528;
const BUCKETS: usize = 8;
/// The least score of a position that the tablebases call won.
const WON: i32 = 1_100;

pub struct Teacher {
    network: Network,
    tables: Tablebase<Chess>,
}

/// A position with Stockfish's first layer, from which the next position's is soon made.
#[derive(Clone)]
pub struct Lesson {
    pub chess: Chess,
    layer: Accumulator,
}

impl Teacher {
    pub fn new(stockfish: &Path, syzygy: &Path) -> Result<Self> {
        let file = tempfile::NamedTempFile::new()?;
        let mut engine =
            Command::new(stockfish).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().with_context(
                || format!("cannot start {}; give --stockfish its path", stockfish.display()),
            )?;
        writeln!(engine.stdin.take().context("no pipe")?, "export_net {}\nquit", file.path().display())?;
        engine.wait()?;
        let network = Network::from_bytes(&compressed(&std::fs::read(file.path())?)?)?;
        let mut tables = Tablebase::new();
        tables.add_directory(syzygy).with_context(|| format!("cannot read {}", syzygy.display()))?;
        Ok(Self { network, tables })
    }

    pub fn look_at(&self, chess: Chess) -> Lesson {
        Lesson { layer: self.network.accumulator(&Pieces(&chess)), chess }
    }

    /// The same for a position that differs little from a known one.
    pub fn look_on(&self, known: &Lesson, chess: Chess, lesson: &mut Lesson) {
        self.network.update(&Pieces(&known.chess), &Pieces(&chess), &known.layer, &mut lesson.layer);
        lesson.chess = chess;
    }

    /// For the side to move, in Stockfish's own units.
    pub fn score(&self, Lesson { chess, layer }: &Lesson) -> i16 {
        let score = self.network.evaluate_accumulator(layer, color(chess.turn()));
        let is_tabled = chess.board().occupied().count() <= self.tables.max_pieces();
        let known = is_tabled.then(|| self.tables.probe_wdl_after_zeroing(chess).ok()).flatten();
        let score = match known {
            None => score,
            Some(Wdl::Win) => score.max(WON),
            Some(Wdl::Loss) => score.min(-WON),
            Some(_) => 0,
        };
        score.clamp(-10_000, 10_000) as i16
    }
}

/// The file with its first layer in LEB128, as later versions of Stockfish write it and as nnue-rs reads it.
fn compressed(file: &[u8]) -> Result<Vec<u8>> {
    ensure!(file.len() / 1_000_000 == 47, "the network that was exported is not that of Stockfish 15.1");
    let description = u32::from_le_bytes(file[8..12].try_into()?) as usize;
    let (header, mut rest) = file.split_at(16 + description);
    let mut out = header.to_vec();
    for (count, width) in [(UNITS, 2), (UNITS * INPUTS, 2), (BUCKETS * INPUTS, 4)] {
        let (array, mut packed) = (rest.split_off(..count * width).context("a short file")?, Vec::new());
        for number in array.chunks(width) {
            let (&top, low) = number.split_last().context("an empty number")?;
            let value = low.iter().rfold(i64::from(top as i8), |value, &byte| value << 8 | i64::from(byte));
            leb128::write::signed(&mut packed, value)?;
        }
        out.extend([&b"COMPRESSED_LEB128"[..], &(packed.len() as u32).to_le_bytes(), &packed].concat());
    }
    out.extend(rest);
    Ok(out)
}

struct Pieces<'a>(&'a Chess);

fn color(side: Color) -> nnue_rs::Color {
    side.fold_wb(nnue_rs::Color::White, nnue_rs::Color::Black)
}

impl nnue_rs::Board for Pieces<'_> {
    fn side_to_move(&self) -> nnue_rs::Color {
        color(self.0.turn())
    }

    fn king_square(&self, side: nnue_rs::Color) -> u8 {
        let king = self.0.board().king_of(Color::from_white(side == nnue_rs::Color::White));
        king.expect("a legal position has both kings") as u8
    }

    fn for_each_piece(&self, visit: &mut dyn FnMut(u8, nnue_rs::Piece)) {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        for (square, piece) in self.0.board() {
            let kind = [Pawn, Knight, Bishop, Rook, Queen, King][piece.role as usize - 1];
            visit(square as u8, nnue_rs::Piece::new(color(piece.color), kind));
        }
    }
}

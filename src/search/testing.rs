//! Positions for the tests of search and recall.

use proptest::prelude::Rng as _;
use proptest::test_runner::{RngAlgorithm, TestRng};
use shakmaty::fen::Fen;
use shakmaty::san::{San, SanPlus};
use shakmaty::{CastlingMode, Chess, Move, Position as _};

use crate::Position;

pub(crate) fn chess(fen: &str) -> Chess {
    let setup = fen.parse::<Fen>().unwrap().into_setup();
    let mode = CastlingMode::detect(&setup);
    setup.position(mode).unwrap()
}

pub(crate) fn legal(chess: &Chess, san: &str) -> Move {
    san.parse::<SanPlus>().unwrap().san.to_move(chess).unwrap()
}

pub(crate) fn san(chess: &Chess, legal: Move) -> String {
    San::from_move(chess, legal).to_string()
}

/// The position after some moves in SAN, which become its history.
pub(crate) fn game(fen: &str, moves: &str) -> Position {
    let mut position = Position::new(chess(fen));
    for san in moves.split_whitespace() {
        position.play_unchecked(legal(position.chess(), san));
    }
    position
}

/// The same positions on every run, from random games of up to 200 plies that are not yet over.
pub(crate) fn random_positions() -> impl Iterator<Item = Position> {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    std::iter::repeat_with(move || {
        let mut position = Position::default();
        for _ in 0..4 + random.next_u32() % 197 {
            let moves = position.chess().legal_moves();
            if !moves.is_empty() {
                position.play_unchecked(moves[random.next_u32() as usize % moves.len()]);
            }
        }
        position
    })
    .filter(|position| !position.chess().is_game_over())
}

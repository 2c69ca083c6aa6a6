//! Positions for tests.

use shakmaty::{Chess, Position as _};

use super::Position;

pub(crate) fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

pub(crate) fn chess(fen: &str) -> Chess {
    position(fen).chess().clone()
}

/// The positions of a game of random moves, the same for the same seed.
pub(crate) fn playout(start: Chess, seed: u64, plies: usize) -> Vec<Chess> {
    let mut state = seed;
    let next = |position: &Chess| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let moves = position.legal_moves();
        let chosen = moves[((state >> 33) as usize).checked_rem(moves.len())?];
        position.clone().play(chosen).ok()
    };
    std::iter::successors(Some(start), next).take(plies).collect()
}

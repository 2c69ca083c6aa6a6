//! Chess by brute force, to hold the reasoner to. It shares only shakmaty with the product.

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Move, Position as _, Role};
use wherefore::{Analysis, Options, Reasoner};

pub fn chess(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
}

pub fn fen(chess: &Chess) -> String {
    Fen::from_position(chess, EnPassantMode::Legal).to_string()
}

pub fn after(chess: &Chess, play: Move) -> Chess {
    chess.clone().play(play).unwrap()
}

pub fn legal(chess: &Chess, uci: &str) -> Move {
    uci.parse::<UciMove>().unwrap().to_move(chess).unwrap()
}

pub fn uci(play: Move) -> String {
    play.to_uci(CastlingMode::Standard).to_string()
}

/// The same position with the colours exchanged.
pub fn exchanged(chess: &Chess) -> Chess {
    chess.to_setup(EnPassantMode::Legal).into_mirrored().position(CastlingMode::Standard).unwrap()
}

pub fn analyse(reasoner: &mut Reasoner, chess: &Chess, options: &Options) -> Analysis {
    reasoner.solve(&fen(chess).parse().unwrap(), options).unwrap()
}

pub fn balance(chess: &Chess, side: Color) -> i32 {
    let count = |role: Role, side| chess.board().by_piece(role.of(side)).count() as i32;
    Role::ALL
        .into_iter()
        .zip([1, 3, 3, 5, 9])
        .map(|(role, n)| n * (count(role, side) - count(role, !side)))
        .sum()
}

/// Whether `play` leads within `moves` moves to mate or, after their reply, to a balance of `target`.
pub fn forces(chess: &Chess, play: Move, moves: u16, target: Option<i32>) -> bool {
    let next = after(chess, play);
    if moves == 1 && target.is_none() || next.is_game_over() {
        return next.is_checkmate();
    }
    next.legal_moves().into_iter().all(|reply| {
        let ours = after(&next, reply);
        let has_gained = target.is_some_and(|target| balance(&ours, ours.turn()) >= target);
        let goes_on = || ours.legal_moves().into_iter().any(|play| forces(&ours, play, moves - 1, target));
        !ours.is_game_over() && (has_gained || moves > 1 && goes_on())
    })
}

/// Every `step`th position of some games of random moves. They are the same on every run, and full of tactics.
pub fn random_positions(games: u64, step: usize) -> Vec<Chess> {
    let game = |mut state: u64| {
        let next = move |chess: &Chess| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            let moves = chess.legal_moves();
            Some(after(chess, moves[(state >> 33) as usize % moves.len()]))
                .filter(|next| !next.is_game_over())
        };
        std::iter::successors(Some(Chess::default()), next).take(120).skip(20).step_by(step)
    };
    (0..games).flat_map(game).collect()
}

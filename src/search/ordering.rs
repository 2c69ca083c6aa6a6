//! The order in which moves are tried. It changes the cost of a search, never its exact score.

use std::cmp::Reverse;

use shakmaty::{Color, Move, Role};

use super::PackedMove;
use super::evaluation::worth;
use super::score::{Depth, Ply, Score};

/// Later variants are tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Quiet { cutoffs: u32 },
    Killer,
    Gain { gain: Score, mover: Reverse<Role> },
    TableMove,
}

/// What a search has learnt about quiet moves.
#[derive(Clone)]
pub(super) struct Ordering {
    /// The last two quiet moves to cut off at each ply.
    killers: Vec<[Option<Move>; 2]>,
    /// Cutoffs weighted by depth, by side, role and target.
    history: [[[u32; 64]; 6]; 2],
}

impl Ordering {
    pub(super) fn new() -> Self {
        Self { killers: vec![[None; 2]; usize::from(Ply::MAX.0) + 1], history: [[[0; 64]; 6]; 2] }
    }

    pub(super) fn sort(&self, moves: &mut [Move], side: Color, ply: Ply, table_move: Option<PackedMove>) {
        moves.sort_by_cached_key(|&candidate| {
            Reverse(if table_move == Some(PackedMove::new(candidate)) {
                Priority::TableMove
            } else if gain(candidate) > Score::DRAW {
                Priority::Gain { gain: gain(candidate), mover: Reverse(candidate.role()) }
            } else if self.killers[usize::from(ply.0)].contains(&Some(candidate)) {
                Priority::Killer
            } else {
                let (role, target) = history_index(candidate);
                Priority::Quiet { cutoffs: self.history[side as usize][role][target] }
            })
        });
    }

    pub(super) fn reward_cutoff(&mut self, cutter: Move, side: Color, ply: Ply, depth: Depth) {
        if gain(cutter) > Score::DRAW {
            return;
        }
        let killers = &mut self.killers[usize::from(ply.0)];
        if killers[0] != Some(cutter) {
            *killers = [Some(cutter), killers[0]];
        }
        let (role, target) = history_index(cutter);
        let cutoffs = &mut self.history[side as usize][role][target];
        *cutoffs = cutoffs.saturating_add(depth.plies().pow(2));
    }
}

fn history_index(quiet: Move) -> (usize, usize) {
    (quiet.role() as usize - 1, quiet.to() as usize)
}

/// The material that a move wins before any reply.
pub(super) fn gain(candidate: Move) -> Score {
    let promotion = candidate.promotion().map_or(Score::DRAW, |role| worth(role) - worth(Role::Pawn));
    candidate.capture().map_or(promotion, |role| worth(role) + promotion)
}

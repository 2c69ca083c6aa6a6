//! Conventional search, for play where no plan holds. Nothing it finds is called proved.

mod alphabeta;
mod driver;
mod evaluation;
mod ordering;
mod packed_move;
mod path;
mod score;
mod table;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use shakmaty::{Chess, Move, MoveList, Position as _};

use self::alphabeta::{Tree, final_score};
pub(crate) use self::driver::Driver;
pub(crate) use self::packed_move::PackedMove;
pub(crate) use self::path::FIFTY_MOVES;
use self::score::Ply;
pub(crate) use self::score::{Depth, Score};
pub(crate) use self::table::Table;
use crate::Position;

/// How to search, and how far. The default goes on until it is stopped or finds a mate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    pub(crate) driver: Driver,
    /// Start each depth with a narrow window, if the driver [can](Driver::can_aspire).
    pub(crate) aspiration: bool,
    /// Give the tree's minimax score whatever the driver: table hits only at equal depth and with the
    /// same reversible past, and no pruning that depends on the window.
    pub(crate) exact: bool,
    pub(crate) depth: Option<Depth>,
    pub(crate) nodes: Option<u64>,
    /// The root moves to choose from, as UCI's `searchmoves`. All of them, if none of these is legal.
    pub(crate) moves: Vec<Move>,
}

/// The work done, over all depths so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    /// Visits to positions, with quiescence and those that the table answers.
    pub(crate) nodes: u64,
    /// Visits at the horizon that had to be evaluated.
    pub(crate) leaves: u64,
}

/// The result of the deepest finished iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Iteration {
    /// Zero if none finished; the score is then the static evaluation.
    pub(crate) depth: Depth,
    pub(crate) score: Score,
    /// A legal line that starts with the best move. It is empty only in checkmate and stalemate.
    pub(crate) pv: Vec<Move>,
    pub(crate) counts: Counts,
}

impl Search {
    /// Deepens a ply at a time until a limit is reached, a mate is certain, or `stop` returns true.
    ///
    /// `stop` is asked about every thousand nodes, and `on_iteration` hears of each finished depth.
    pub(crate) fn run(
        &self,
        position: &Position,
        table: &mut Table,
        mut stop: impl FnMut() -> bool,
        mut on_iteration: impl FnMut(&Iteration),
    ) -> Iteration {
        let chess = position.chess();
        let mut tree = Tree::new(self, position, self.root_moves(chess), table, &mut stop);
        let pv = tree.principal_variation(Depth::HORIZON);
        let mut last =
            Iteration { depth: Depth::HORIZON, score: evaluation::evaluate(chess), pv, counts: tree.counts };
        if last.pv.is_empty() {
            return Iteration { score: final_score(chess, Ply(0)), ..last };
        }
        for depth in (1..=self.depth.unwrap_or(Depth::MAX).plies()).map(Depth::new) {
            let Ok(score) = driver::score_at(&mut tree, depth, last.score) else { break };
            last = Iteration { depth, score, pv: tree.principal_variation(depth), counts: tree.counts };
            on_iteration(&last);
            if score.is_mate_within(depth) {
                break;
            }
        }
        Iteration { counts: tree.counts, ..last }
    }

    fn root_moves(&self, chess: &Chess) -> MoveList {
        let mut moves = chess.legal_moves();
        if moves.iter().any(|legal| self.moves.contains(legal)) {
            moves.retain(|legal| self.moves.contains(legal));
        }
        moves
    }
}

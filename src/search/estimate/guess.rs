//! The same search within a hard limit, for those who must count every node.

use super::{Centipawns, Estimator, MATE, MAX_DEPTH, WON};
use crate::board::{Board, Move, Position};

/// A move, and how it leaves the side that plays it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    pub(crate) play: Move,
    pub(crate) score: Centipawns,
}

impl Guess {
    /// The score of a mate in so many moves.
    pub(crate) fn mating_in(moves: i32) -> Centipawns {
        MATE - (2 * moves - 1)
    }

    pub(crate) fn is_mate(score: Centipawns) -> bool {
        score >= WON
    }
}

impl Estimator {
    /// The best of `moves` by a search of about `nodes`, which are taken from `spare`. None if that runs out
    /// within the first ply.
    pub(crate) fn guess(
        &mut self,
        position: &Position,
        moves: &[Move],
        nodes: u64,
        spare: &mut u64,
    ) -> Option<Guess> {
        let (board, mut moves) = (Board::from(position.chess()), moves.to_vec());
        let stored = self.probe(board.key()).map_or(Move::NONE, |entry| entry.best);
        moves.sort_by_cached_key(|&play| (-self.rank(&board, play, stored, 0), play.tie_break()));
        self.start(position, &board);
        let (mut score, mut guess) = (0, None);
        for depth in (1..=MAX_DEPTH).take_while(|_| !board.is_bare()) {
            self.limit = (*spare).min(2 * nodes);
            if moves.is_empty() || self.deepen(&board, &mut moves, depth, &mut score).is_err() {
                break;
            }
            guess = Some(Guess { play: moves[0], score });
            if self.nodes > nodes * 2 / 3 || MATE - score.abs() <= depth {
                break;
            }
        }
        *spare -= self.nodes.min(*spare);
        guess
    }
}

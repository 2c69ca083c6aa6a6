//! The same search within a hard limit, for those who must count every node.

use super::{Centipawns, Estimator, MATE, MAX_DEPTH, WON};
use crate::board::{Board, Move, Points, Position};

/// A move spoils a position if it is this much worse than the best, and leaves less than a clear win.
const SPOILS: Centipawns = 200;
pub(crate) const CLEAR_WIN: Centipawns = 300;
/// So does one that passes over a mate in so many moves.
const PLAIN_MATE: i32 = 4;

/// The first ply may take so many times the nodes that a search is given, since without it nothing is known.
const FIRST_PLY: u64 = 8;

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

    /// Whether a move that is `worth` so much is too bad to show, beside this one.
    pub(crate) fn shames(self, worth: Centipawns) -> bool {
        worth < (self.score - SPOILS).min(CLEAR_WIN)
            || self.score >= Self::mating_in(PLAIN_MATE) && !Self::is_mate(worth)
    }
}

impl Estimator {
    /// Whether a move that is proved to keep the balance `assured` is fit to show, by a search of about `nodes`.
    pub(crate) fn approves(&mut self, position: &Position, play: Move, assured: Points, nodes: u64) -> bool {
        let (legal, mut spare) = (Board::from(position.chess()).legal_moves(), u64::MAX);
        let best = self.guess(position, &legal, nodes, &mut spare).filter(|best| best.play != play);
        best.is_none_or(|best| {
            let own =
                self.guess(position, &[play], nodes / 2, &mut spare).map_or(best.score, |own| own.score);
            !best.shames(own.max(100 * Centipawns::from(assured)))
        })
    }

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
            self.limit = (*spare).min(if depth == 1 { FIRST_PLY * nodes } else { 2 * nodes });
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

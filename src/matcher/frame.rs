//! A position that rules look at, and what has been worked out about it.

use super::proposal::Proposal;
use crate::board::{Board, Mobility, Move};
use crate::lang::rules::Rulebook;

/// A position with the two moves that led to it, where they are known.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) board: Board,
    pub(crate) last: Move,
    pub(crate) previous: Move,
}

impl Scene {
    pub(crate) fn new(board: Board) -> Self {
        Self { board, last: Move::NONE, previous: Move::NONE }
    }

    /// The scene after a move that the caller knows to be legal.
    pub(crate) fn after(&self, legal: Move) -> Self {
        Self { board: self.board.play_unchecked(legal), last: legal, previous: self.last }
    }

    pub(crate) fn pass(&self) -> Option<Self> {
        Some(Self { board: self.board.pass()?, last: Move::NONE, previous: self.last })
    }
}

impl From<&crate::Position> for Scene {
    fn from(position: &crate::Position) -> Self {
        let board = Board::from(position.chess());
        let last = position.last_move().map_or(Move::NONE, |last| Move::from_chess(!board.turn(), last));
        Self { board, last, previous: Move::NONE }
    }
}

/// Results carry the `stamp` of the position they are for, so moving on forgets them all at once.
pub(super) struct Frame {
    pub(super) scene: Scene,
    pub(super) stamp: u64,
    pub(super) mobility: Mobility,
    /// For each pattern, the arguments of its instances, one instance after another.
    pub(super) rows: Vec<Vec<u64>>,
    /// For each subgoal, the plan that waits for each of its instances.
    pub(super) waiting: Vec<Vec<Proposal>>,
    pub(super) matched: Vec<u64>,
}

impl Frame {
    pub(super) fn new(book: &Rulebook) -> Self {
        Self {
            scene: Scene::default(),
            stamp: 1,
            mobility: Mobility::default(),
            rows: vec![Vec::new(); book.patterns.len()],
            waiting: vec![Vec::new(); book.patterns.len()],
            matched: vec![0; book.patterns.len()],
        }
    }

    pub(super) fn reset(&mut self, scene: Scene, stamps: &mut u64) {
        *stamps += 1;
        (self.scene, self.stamp) = (scene, *stamps);
        self.mobility.forget();
    }

    /// A move as it would be played here, if it is legal here.
    #[inline(always)]
    pub(super) fn adopt(&mut self, foreign: Move) -> Option<Move> {
        self.mobility.adopt(&self.scene.board, foreign)
    }
}

//! Some moves from the position that was asked about. Variations share what they have in common.

use std::ops::Range;
use std::sync::Arc;

use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, Position as _};

use super::words::{Words, move_number, words};
use crate::board::{Board, Key, Move, Position};
use crate::matcher::Scene;

#[derive(Debug)]
struct Stop {
    chess: Chess,
    scene: Scene,
}

/// Its positions, from the first. A pass is no move.
#[derive(Clone, Debug)]
pub(crate) struct Line(im::Vector<Arc<Stop>>);

impl Line {
    pub(crate) fn new(position: &Position) -> Self {
        Self(im::Vector::unit(Arc::new(Stop { chess: position.chess().clone(), scene: position.into() })))
    }

    /// In plies.
    pub(crate) fn len(&self) -> usize {
        self.0.len() - 1
    }

    pub(crate) fn get(&self, ply: usize) -> Option<Move> {
        Some(self.0.get(ply + 1)?.scene.last)
    }

    pub(crate) fn at(&self, ply: usize) -> Move {
        self.0[ply + 1].scene.last
    }

    /// The move that led to its end, where that is known.
    pub(crate) fn last(&self) -> Move {
        self.scene_at(self.len()).last
    }

    pub(crate) fn moves_from(&self, ply: usize) -> Vec<Move> {
        (ply..self.len()).map(|ply| self.at(ply)).collect()
    }

    /// The position before the move of this ply.
    pub(crate) fn scene_at(&self, ply: usize) -> &Scene {
        &self.0[ply].scene
    }

    pub(crate) fn board_at(&self, ply: usize) -> &Board {
        &self.scene_at(ply).board
    }

    pub(crate) fn chess_at(&self, ply: usize) -> &Chess {
        &self.0[ply].chess
    }

    /// The position at its end.
    pub(crate) fn board(&self) -> &Board {
        self.board_at(self.len())
    }

    pub(crate) fn turn(&self) -> Color {
        self.board().turn()
    }

    /// The keys of the positions before its end.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        (0..self.len()).map(|ply| self.board_at(ply).key())
    }

    /// Its first plies, or all that it has.
    pub(crate) fn first(&self, plies: usize) -> Self {
        Self(self.0.iter().take(plies + 1).cloned().collect())
    }

    /// The line with one more legal move.
    pub(crate) fn then(&self, play: Move) -> Self {
        let mut chess = self.chess_at(self.len()).clone();
        chess.play_unchecked(play.to_chess());
        self.reaching(Stop { chess, scene: self.scene_at(self.len()).after(play) })
    }

    pub(crate) fn along(&self, moves: &[Move]) -> Self {
        moves.iter().fold(self.clone(), |line, &play| line.then(play))
    }

    /// None in check.
    pub(crate) fn pass(&self) -> Option<Self> {
        let scene = self.scene_at(self.len()).pass()?;
        let chess = Position::new(self.chess_at(self.len()).clone()).pass()?.chess().clone();
        Some(self.reaching(Stop { chess, scene }))
    }

    /// The line with a pass and then a mate in one, if there is one.
    pub(super) fn threatened_mate(&self) -> Option<Self> {
        let passed = self.pass()?;
        let board = passed.board();
        let mates = |play: &Move| board.gives_check(*play) && board.play_unchecked(*play).is_checkmate();
        board.legal_moves().into_iter().find(mates).map(|mate| passed.then(mate))
    }

    fn reaching(&self, stop: Stop) -> Self {
        let mut stops = self.0.clone();
        stops.push_back(Arc::new(stop));
        Self(stops)
    }

    /// Its first plies in UCI notation.
    pub(crate) fn uci(&self, plies: usize) -> Vec<UciMove> {
        let mode = self.chess_at(0).castles().mode();
        let uci = |play: Move| if play.is_some() { play.to_chess().to_uci(mode) } else { UciMove::Null };
        (0..plies).map(|ply| uci(self.at(ply))).collect()
    }

    fn label(&self, ply: usize, number: &str, mark: &str) -> Words {
        let san = SanPlus::from_move(self.chess_at(ply).clone(), self.at(ply).to_chess());
        Words::of_move(format!("{number}{san}{mark}"), self.uci(ply + 1))
    }

    /// One move with no number, as a threat is written.
    pub(crate) fn san(&self, ply: usize) -> Words {
        self.label(ply, "", "")
    }

    /// One move with its number, and a mark such as `!`.
    pub(crate) fn marked(&self, ply: usize, mark: &str) -> Words {
        self.label(ply, &move_number(self.chess_at(ply), true), mark)
    }

    pub(crate) fn numbered(&self, ply: usize) -> Words {
        self.marked(ply, "")
    }

    /// Some of its moves, as in `29...Qb2 30.Qxb2 Rd1#`.
    pub(crate) fn quote(&self, plies: Range<usize>) -> Words {
        plies.clone().fold(Words::default(), |words, ply| match ply == plies.start {
            true => self.numbered(ply),
            false => words![words, " ", self.label(ply, &move_number(self.chess_at(ply), false), "")],
        })
    }

    /// All its moves from this ply on.
    pub(crate) fn rest(&self, ply: usize) -> Words {
        self.quote(ply..self.len())
    }
}

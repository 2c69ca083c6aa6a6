//! The main line of a game, position by position, and how the material stood along it.

use shakmaty::{Chess, Color, Move, Position as _};

use crate::board::text::MoveError;
use crate::board::{self, Board, Points, Position};
use crate::input::game::pass;
use crate::input::{Game, Record};
use crate::matcher::Scene;

/// No repetition reaches further back, since the fifty-move rule ends the game first.
const REMEMBERED_PLIES: usize = 100;

/// A line of play. Ply 0 is its start, and each move leads to the next ply.
pub(super) struct Course {
    positions: Vec<Chess>,
    scenes: Vec<Scene>,
    /// `None` is a null move.
    moves: Vec<Option<Move>>,
}

/// Refuses a line that cannot be played. The reader gives none, but a caller may have edited what it gave.
fn check_line(start: &Chess, moves: impl IntoIterator<Item = Option<Move>>) -> Result<(), MoveError> {
    let mut chess = start.clone();
    for played in moves {
        match played {
            Some(play) if chess.is_legal(play) => chess.play_unchecked(play),
            Some(play) => return Err(MoveError::illegal(&play.to_uci(chess.castles().mode()).to_string())),
            None => chess = pass(&chess).ok_or_else(|| MoveError::illegal("--"))?,
        }
    }
    Ok(())
}

/// The same for the moves of a record's key.
pub(crate) fn check_key(Record { position, key, .. }: &Record) -> Result<(), MoveError> {
    key.best.iter().try_for_each(|&play| check_line(position.chess(), [Some(play)]))?;
    check_line(position.chess(), key.line.iter().copied().map(Some))
}

impl Course {
    /// The course of a game's main line.
    pub(super) fn of(game: &Game) -> Result<Self, MoveError> {
        let moves = || game.main_line.plies.iter().map(|ply| ply.played);
        check_line(&game.start, moves()).map(|()| Self::new(&game.start, moves()))
    }

    /// The course of legal moves from `start`.
    pub(super) fn new(start: &Chess, moves: impl IntoIterator<Item = Option<Move>>) -> Self {
        let moves: Vec<_> = moves.into_iter().collect();
        let (mut chess, mut scene) = (start.clone(), Scene::new(Board::from(start)));
        let (mut positions, mut scenes) = (vec![chess.clone()], vec![scene.clone()]);
        for &played in &moves {
            if let Some(played) = played {
                scene = scene.after(board::Move::from_chess(chess.turn(), played));
                chess.play_unchecked(played);
            } else {
                (chess, scene) = pass(&chess).zip(scene.pass()).expect("no null move is read in check");
            }
            positions.push(chess.clone());
            scenes.push(scene.clone());
        }
        Self { positions, scenes, moves }
    }

    /// Every ply, that of the final position included.
    pub(super) fn plies(&self) -> std::ops::Range<usize> {
        0..self.positions.len()
    }

    pub(super) fn chess(&self, ply: usize) -> &Chess {
        &self.positions[ply]
    }

    pub(super) fn scene(&self, ply: usize) -> &Scene {
        &self.scenes[ply]
    }

    /// The move played at `ply`; none at the end, or for a null move.
    pub(super) fn played(&self, ply: usize) -> Option<Move> {
        *self.moves.get(ply)?
    }

    /// The position at `ply`, with its last move and the positions that could recur.
    pub(super) fn position(&self, ply: usize) -> Position {
        let reach = (self.positions[ply].halfmoves() as usize).min(REMEMBERED_PLIES) + 1;
        let known = self.moves[..ply].iter().rev().take(reach).take_while(|played| played.is_some()).count();
        let mut position = Position::new(self.positions[ply - known].clone());
        self.moves[ply - known..ply].iter().flatten().for_each(|&played| position.play_unchecked(played));
        position
    }

    /// The same as its players saw it. Where they have played on past fifty moves, only the limit of 75 binds them.
    pub(super) fn position_in_play(&self, ply: usize) -> Position {
        let clock = self.positions[ply].halfmoves();
        let due = ply + 100_usize.saturating_sub(clock as usize);
        let is_unclaimed = self.played(due).is_some() && self.positions[due].halfmoves() >= 100;
        let position = self.position(ply);
        if is_unclaimed { position.with_clock(clock.saturating_sub(50).min(98)) } else { position }
    }

    pub(super) fn balance(&self, ply: usize, side: Color) -> Points {
        self.scenes[ply].board.balance(side)
    }

    /// The balance that the side to move may take for granted, so that only more is a gain: what it has,
    /// or had before the present run of captures and checks, or before the capture that `first` avenges.
    pub(super) fn due(&self, ply: usize, first: Move) -> Points {
        let is_calm = |&ply: &usize| {
            let Scene { board, last, previous } = &self.scenes[ply];
            let was_in_check = ply > 0 && self.scenes[ply - 1].board.in_check();
            last.gain() == 0 && !board.in_check() && !(was_in_check && previous.is_some())
        };
        let calm = (0..=ply).rev().find(is_calm).unwrap_or(0);
        let avenged = if self.is_recapture(ply, first) { ply - 1 } else { ply };
        let side = self.positions[ply].turn();
        let owed = if ply > 0 && self.is_mid_exchange(ply - 1) { ply - 3 } else { ply };
        [ply, calm, avenged, owed]
            .into_iter()
            .map(|ply| self.balance(ply, side))
            .fold(Points::MIN, Points::max)
    }

    /// Whether the side to move has taken with its last move, and now leaves that piece to be taken back.
    pub(super) fn is_mid_exchange(&self, ply: usize) -> bool {
        let (Scene { board, last, previous }, next) = (&self.scenes[ply], self.scenes.get(ply + 1));
        ply >= 2
            && previous.gain() >= 3
            && last.gain() == 0
            && board.danger(previous.to()) > 0
            && next.is_some_and(|next| {
                next.last.from() != previous.to()
                    && next.board.in_hand() >= board.balance(board.turn()) - previous.gain()
            })
    }

    /// Whether `play` takes a man that has just captured or promoted.
    pub(super) fn is_recapture(&self, ply: usize, play: Move) -> bool {
        let last = self.scenes[ply].last;
        last.gain() > 0 && play.is_capture() && play.to() == last.to()
    }

    /// What the side that has just moved has in hand.
    pub(super) fn in_hand(&self, ply: usize) -> Points {
        self.scenes[ply].board.in_hand()
    }
}

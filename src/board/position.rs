//! A legal position, with as much of its past as is known.

use std::fmt;

use shakmaty::fen::Fen;
use shakmaty::{Chess, Color, EnPassantMode, File, Move, Position as _, PositionError, Square};

use super::exchange::{Points, points};
use super::state::{Board, Key};

/// A legal chess position, with the moves that led to it where they are known.
///
/// It displays as a FEN.
#[derive(Clone, Debug, Default)]
pub struct Position {
    chess: Chess,
    last_move: Option<Move>,
    /// The position that `last_move` was played in.
    before: Option<Chess>,
    /// The positions since the last capture or pawn move, oldest first: those that can recur.
    history: Vec<Chess>,
    /// What the side to move has lost in the captures and checks that have just been played.
    owed: Points,
}

impl Position {
    /// A position with no known past.
    pub(crate) fn new(chess: Chess) -> Self {
        Self { chess, last_move: None, before: None, history: Vec::new(), owed: 0 }
    }

    /// The position itself, without its past.
    pub fn chess(&self) -> &Chess {
        &self.chess
    }

    pub(crate) fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    pub(crate) fn before(&self) -> Option<&Chess> {
        self.before.as_ref()
    }

    pub(crate) fn history(&self) -> &[Chess] {
        &self.history
    }

    /// The keys of the [`history`](Self::history).
    pub(crate) fn past(&self) -> Vec<Key> {
        self.history.iter().map(|past| Board::from(past).key()).collect()
    }

    /// The material that the side to move has just lost. To win that much is only to take it back.
    pub(crate) fn owed(&self) -> Points {
        self.owed.max(0)
    }

    /// What `play` can win and still only take back. Their last capture may itself have been a recapture, so
    /// away from its square that is only what we are behind by.
    pub(crate) fn owed_to(&self, play: super::Move) -> Points {
        let is_recapture = self.last_move.is_some_and(|last| last.to() == play.to());
        if is_recapture {
            self.owed()
        } else {
            self.owed().min(-Board::from(&self.chess).balance(play.side()))
        }
    }

    /// The same with another count of plies for the fifty-move rule.
    pub(crate) fn with_clock(self, halfmoves: u32) -> Self {
        let setup = shakmaty::Setup { halfmoves, ..self.chess.to_setup(EnPassantMode::Legal) };
        let chess =
            setup.position(self.chess.castles().mode()).or_else(PositionError::ignore_too_much_material);
        Self { chess: chess.or_else(PositionError::ignore_impossible_check).unwrap_or(self.chess), ..self }
    }

    /// Whether it stands for the third time.
    pub(crate) fn is_threefold(&self) -> bool {
        self.history.iter().filter(|&past| *past == self.chess).count() >= 2
    }

    /// The position after a move that the caller knows to be legal.
    pub(crate) fn after(&self, legal: super::Move) -> Self {
        let mut after = self.clone();
        after.play_unchecked(legal.to_chess());
        after
    }

    /// Whether the game has ended. The fifty-move rule counts as ending it.
    pub(crate) fn is_over(&self) -> bool {
        self.chess.is_game_over() || self.chess.halfmoves() >= 100
    }

    /// The same position with the other side to move and no past; none in check.
    pub(crate) fn pass(&self) -> Option<Self> {
        let mut setup = self.chess.to_setup(EnPassantMode::Legal);
        setup.fullmoves = setup.fullmoves.saturating_add(u32::from(setup.turn == Color::Black));
        (setup.turn, setup.ep_square) = (!setup.turn, None);
        let chess = setup.position(self.chess.castles().mode());
        let chess = chess.or_else(PositionError::ignore_too_much_material);
        chess.ok().map(Self::new)
    }

    /// Plays a move that the caller knows to be legal.
    pub(crate) fn play_unchecked(&mut self, legal: Move) {
        if legal.is_zeroing() {
            self.history.clear();
        } else {
            self.history.push(self.chess.clone());
        }
        self.before = Some(self.chess.clone());
        let was_check = self.chess.is_check();
        self.chess.play_unchecked(legal);
        let gain = legal.capture().map_or(0, points) + legal.promotion().map_or(0, |role| points(role) - 1);
        let goes_on = gain > 0 || was_check || self.chess.is_check();
        self.owed = if goes_on { gain - self.owed } else { 0 };
        self.last_move = Some(legal);
    }
}

/// A position with no known past.
impl From<Chess> for Position {
    fn from(chess: Chess) -> Self {
        Self::new(chess)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = Fen::from_position(&self.chess, EnPassantMode::Legal);
        let castles = self.chess.castles();
        if castles.mode().is_standard() || castles.is_empty() {
            return fen.fmt(f);
        }
        // Naming the rooks' files is what marks a FEN as Chess960 when it is read back.
        let rooks = castles.castling_rights();
        let files = |side: Color| (rooks & side.backrank()).into_iter().rev().map(Square::file);
        let white = files(Color::White).map(File::upper_char);
        let rights: String = white.chain(files(Color::Black).map(File::char)).collect();
        let fen = fen.to_string();
        let mut fields: Vec<&str> = fen.split(' ').collect();
        fields[2] = &rights;
        f.write_str(&fields.join(" "))
    }
}

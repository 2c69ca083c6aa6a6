//! A legal position, with as much of its past as is known.

use std::fmt;

use shakmaty::fen::Fen;
use shakmaty::{Chess, Color, EnPassantMode, File, Move, Position as _, Square};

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
}

impl Position {
    /// A position with no known past.
    pub(crate) fn new(chess: Chess) -> Self {
        Self { chess, last_move: None, before: None, history: Vec::new() }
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

    /// Plays a move that the caller knows to be legal.
    pub(crate) fn play_unchecked(&mut self, legal: Move) {
        if legal.is_zeroing() {
            self.history.clear();
        } else {
            self.history.push(self.chess.clone());
        }
        self.before = Some(self.chess.clone());
        self.chess.play_unchecked(legal);
        self.last_move = Some(legal);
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

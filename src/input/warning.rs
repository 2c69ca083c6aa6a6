//! What was odd about a record that could still be read.

use shakmaty::Color;

use super::pgn::error::GameError;
use crate::board::text::{Excerpt, FenWarning, MoveError};

/// Something that was dropped or assumed in reading a record. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Warning(#[from] Oddity);

impl Warning {
    /// Whether a move of the answer key is missing, unreadable or illegal.
    #[must_use]
    pub fn spoils_key(&self) -> bool {
        matches!(self.0, Oddity::KeyMove { .. } | Oddity::KeyCutShort(_) | Oddity::EmptyKey(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Oddity {
    #[error(transparent)]
    Fen(FenWarning),
    #[error("in {field}, {error}")]
    KeyMove { field: &'static str, error: MoveError },
    #[error("{field} needs a number, not {found}")]
    NotANumber { field: &'static str, found: Excerpt },
    #[error(
        "Rating is {0}, and the row has more fields than the header; put a number with a comma in quotes"
    )]
    SplitRating(Excerpt),
    #[error("{0} names no move")]
    EmptyKey(&'static str),
    #[error("the solution is cut short: {0}")]
    KeyCutShort(Box<GameError>),
    #[error("{0}; it is the last move of a finished game, and is left out")]
    LastMove(Box<GameError>),
    #[error("Moves should hold the opponent's move and then a solution that ends with ours")]
    OddLine,
    #[error(
        "the line wins for {}, so its first move is taken as the opponent's, and played before solving",
        .0.fold_wb("White", "Black")
    )]
    OpponentMovesFirst(Color),
    #[error(
        "the line wins material for {}, who moves second; if its first move is the opponent's, \
         give the position after that move, or in PGN the result `{}`",
        .0.fold_wb("White", "Black"), .0.fold_wb("1-0", "0-1")
    )]
    SecondSideGains(Color),
    #[error("the text above this record, from {0} on, is skipped as a title")]
    Title(Excerpt),
    #[error("the file is not UTF-8, and is read as {0}; if its letters come out wrong, save it as UTF-8")]
    Encoding(String),
}

/// Runs a reader of FENs, and adds what it warns of to a record's warnings.
pub(crate) fn about_fen<T>(warnings: &mut Vec<Warning>, read: impl FnOnce(&mut Vec<FenWarning>) -> T) -> T {
    let mut found = Vec::new();
    let read = read(&mut found);
    warnings.extend(found.into_iter().map(|warning| Warning(Oddity::Fen(warning))));
    read
}

//! What was odd about a record that could still be read.

use super::text::Excerpt;

/// Something that was dropped or assumed in reading a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Warning {
    #[error(
        "castling right `{0}` is dropped: its king or rook is not at home (for Chess960, name the rook's file)"
    )]
    CastlingImpossible(char),
    #[error("castling right `{0}` is given twice")]
    CastlingRepeated(char),
    #[error("the FEN has no castling field; it is read as `-`")]
    NoCastlingField,
    #[error("the FEN has no en passant field; it is read as `-`")]
    NoEnPassantField,
    #[error("en passant square {0} is dropped: no pawn can just have passed it")]
    EnPassantImpossible(shakmaty::Square),
    #[error("{0} after the FEN is ignored")]
    Ignored(Excerpt),
    #[cfg(feature = "cli")]
    #[error("in {field}, {error}")]
    KeyMove { field: &'static str, error: super::MoveError },
    #[cfg(feature = "cli")]
    #[error("{field} needs a number, not {found}")]
    NotANumber { field: &'static str, found: Excerpt },
    #[cfg(feature = "cli")]
    #[error("{0} names no move")]
    EmptyKey(&'static str),
    #[cfg(feature = "cli")]
    #[error("the solution is cut short: {0}")]
    KeyCutShort(Box<super::pgn::GameError>),
    #[cfg(feature = "cli")]
    #[error("Moves should hold the opponent's move and then a solution that ends with ours")]
    OddLine,
    #[cfg(feature = "cli")]
    #[error("the text above this record, from {0} on, is skipped as a title")]
    Title(Excerpt),
}

//! What was odd about a FEN that could still be read.

use super::excerpt::Excerpt;

/// Something that was dropped or assumed in reading a FEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FenWarning {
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
}

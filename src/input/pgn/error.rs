//! What can be wrong with a game.

use crate::board::text::{Excerpt, MoveError, PositionError};
use crate::input::limits;

/// What is wrong with the PGN of a game. It displays as a sentence that says what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct GameError(#[from] Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("in the FEN header, {0}")]
    Start(#[from] PositionError),
    #[error("the variant {0} is not supported; only standard chess and Chess960 are")]
    Variant(Excerpt),
    #[error("at move {number}{}, {error}", side.fold_wb("", "..."))]
    Move { number: u32, side: shakmaty::Color, error: MoveError },
    #[error("a null move is played in check; remove it")]
    NullInCheck,
    #[error("a comment is never closed; add its `}}`")]
    UnclosedComment,
    #[error("a variation is never closed; add its `)`")]
    UnclosedVariation,
    #[error("a `)` closes no variation; remove it")]
    StrayClose,
    #[error("a variation comes before any move; put it after the move that it replaces")]
    EarlyVariation,
    #[error("a header or move follows the end of the game; start each game on a new line")]
    AfterEnd,
    #[error("variations are nested more than {} deep; flatten them", limits::VARIATION_DEPTH)]
    TooDeep,
    #[error("a line of play has more than {} half-moves; split the game", limits::PLIES)]
    TooManyMoves,
}

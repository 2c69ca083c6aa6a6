//! Why one record of a file cannot be used.

use super::limits;
use super::origin::Origin;
use super::pgn::error::GameError;
use super::row::Row;
use crate::board::text::{MoveError, PositionError};

/// A record that cannot be used. The rest of its file still can.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{origin}: {cause}")]
#[non_exhaustive]
pub struct Refusal {
    /// Where it starts or, in a game, the line of the fault.
    pub origin: Origin,
    /// Its name, if that much could be read.
    pub id: Option<String>,
    /// What is wrong with it.
    pub cause: Box<Cause>,
    /// A puzzle row as it was written, so that writing the file back loses nothing.
    pub row: Option<Box<Row>>,
}

impl Refusal {
    pub(super) fn new(origin: Origin, id: Option<String>, cause: impl Into<Cause>) -> Self {
        Self { origin, id, cause: Box::new(cause.into()), row: None }
    }
}

/// What is wrong with a record. It displays as a sentence that says what to do.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The FEN is unreadable or impossible.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// The PGN is malformed, or has an illegal move.
    #[error(transparent)]
    Game(#[from] GameError),
    /// The first move of a puzzle row, or one of EPD's `moves`, cannot be played.
    #[error("a move that leads to the position cannot be played: {0}")]
    LeadingMove(MoveError),
    /// A column that a puzzle needs is empty.
    #[error("the row has no {0}; fill it in, and check the separators and quotes")]
    EmptyField(&'static str),
    /// A row does not show which side its first move belongs to.
    #[error(
        "Moves has an odd number of moves, so the first may be the solver's or, as on Lichess, the opponent's; \
         start with the opponent's move and end with the solver's, or use EPD"
    )]
    WhoseMove,
    /// A position was wanted, and this is a game with no `FEN` header.
    #[error("this is a whole game, not a set-up position; give it a FEN header, or use `annotate` or `mine`")]
    WholeGame,
    /// A game was wanted, and this is not PGN.
    #[error("this is a position, not a game; give PGN, or use `solve`")]
    NotAGame,
    /// A line is past the limit on its length.
    #[error("the line is over {} MiB long; put each record on its own line", limits::LINE_BYTES >> 20)]
    LineTooLong,
    /// A game is past the limit on its length.
    #[error(
        "the game is over {} MiB long, or has a line over {} MiB; split it",
        limits::GAME_BYTES >> 20, limits::LINE_BYTES >> 20
    )]
    GameTooLong,
}

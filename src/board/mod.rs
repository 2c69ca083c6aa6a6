//! The rules of chess, board geometry and exchange arithmetic, on shakmaty's types.
//!
//! Patterns ask for things that shakmaty's `Chess` does not offer cheaply: a man's legal moves as one
//! bitboard, a pass, a position with a man lifted off. [`Board`] gives those, and is tested against
//! `Chess`. The proof checker uses `Chess` alone, so a fault here cannot become a false claim.

mod attacks;
mod exchange;
pub(crate) mod geometry;
mod legal;
mod mobility;
mod moves;
mod position;
mod state;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod text;

pub(crate) use self::mobility::Mobility;
pub(crate) use exchange::{Points, points};
pub(crate) use legal::PROMOTIONS;
pub(crate) use moves::Move;
pub use position::Position;
pub(crate) use state::{Board, Key};

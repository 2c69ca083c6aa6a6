//! Finds chess tactics by pattern, plan and proof, and says why they work.

mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod input;
#[cfg(feature = "cli")]
mod recall;
#[cfg(feature = "cli")]
mod search;

pub use board::Position;
pub use input::{MoveError, PositionError};

//! The nouns that the other parts share: goal, claim and proof.

mod claim;
mod goal;
mod proof;
pub(crate) mod written;

pub(crate) use claim::SAVE_MARGIN;
pub use claim::{Claim, Outcome};
pub(crate) use goal::{Cost, Goal};
pub(crate) use proof::{MAX_PLIES, Uci};
pub use proof::{Proof, Refutation};

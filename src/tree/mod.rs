//! The nouns that the other parts share: goal, claim and proof.

mod claim;
mod goal;
mod proof;

pub use claim::{Claim, Outcome};
pub(crate) use goal::{Cost, Goal};
pub use proof::Proof;
pub(crate) use proof::Uci;

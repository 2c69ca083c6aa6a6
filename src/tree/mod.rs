//! The nouns that the other parts share: goal, claim, instance, proof and move-tree node.

mod claim;
mod goal;
mod instance;
mod node;
mod proof;

pub use claim::{Claim, Outcome};
pub(crate) use goal::{Cost, Goal};
pub(crate) use instance::{Instance, Value, san};
pub(crate) use node::{FollowUp, Idea, Node, Origin, Reason, Weight};
pub use proof::Proof;
pub(crate) use proof::Uci;

//! The verifier: a zero-window alpha-beta search over the moves that plans put forward, in a tree that it keeps.
//!
//! One test asks whether a [`Goal`] can be reached within a budget of cost. There are four kinds of node:
//!
//! | | Our turn | Their turn |
//! |---|---|---|
//! | Goal not met | `attack`: one affordable plan must hold | `defend`: every legal reply needs an answer |
//! | Gain in hand | `hold`: one move must keep it | `counter`: every move that takes it back, and their plans |
//!
//! Knowledge prunes our moves freely, but until the gain is in hand it only orders theirs.

mod attack;
mod check;
mod counter;
mod defend;
mod expand;
mod experience;
mod export;
mod mates;
mod only_move;
mod params;
mod root;
mod steps;
#[cfg(test)]
mod tests;
mod tree;
mod tried;
mod verifier;
mod zone;

pub use self::check::Flaw;
pub(crate) use self::experience::{Choice, Resistance};
pub use self::root::Scheduler;
pub(crate) use self::root::{Committed, Finding, RootSearch, Save, TestReport};
pub(crate) use self::steps::{StepId, Steps};
pub(crate) use self::tried::Tried;
pub(crate) use self::verifier::{Advice, Allowance, Halt, UNLIMITED_NODES, Verifier, Workspace};

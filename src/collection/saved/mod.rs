//! Saved results: reading them, replaying their proofs, and comparing two runs.

mod claimed;
mod compare;
mod record;

pub use self::claimed::Shown;
pub use self::compare::{Change, Comparison, Difference, Standing, Summary};
pub use self::record::{Saved, SavedError};

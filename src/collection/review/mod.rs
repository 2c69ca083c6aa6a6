//! Reviews of games: a grade for every move, the errors and their causes, and the tactics.

mod accuracy;
mod annotate;
mod errors;
mod misplay;
#[cfg(feature = "html")]
pub(crate) mod moment;
mod praise;
mod result;
mod stored;
mod story;
mod tactic;
mod tactics;
mod tally;
mod weakness;

pub use self::accuracy::Accuracy;
pub use self::annotate::Annotator;
pub use self::misplay::{ErrorCause, ErrorGrade, Misplay, Phase};
pub use self::result::Praise;
pub use self::result::{GradedMove, Review};
pub use self::tactic::{Fate, Tactic};
pub use self::tally::{PlayerTally, Tally};
pub use self::weakness::{Example, Weakness};

//! Work on whole games, puzzle files and saved runs. Nothing here reads or writes a file.
//!
//! | To | Use | Which gives |
//! |---|---|---|
//! | Explain the errors and tactics of a game | [`Annotator`] | [`Review`], with each [`Misplay`] and [`Tactic`] |
//! | Make puzzles from a game | [`Miner`] | [`Puzzle`] |
//! | Find a pattern or a theme | [`Query`] | [`Matches`] |
//! | Name a puzzle's themes, and rate it | [`tag`] | [`Tagging`] |
//! | Check an answer key | [`audit`] | [`Audit`] |
//! | Replay or compare saved results | [`Saved`], [`Comparison`] | [`Shown`], [`Difference`] |
//!
//! The limits of the [`Options`](crate::Options) hold for each question about a position. The reasoner's
//! book is not asked, and its tablebases serve only the critic.
//!
//! ```
//! use wherefore::collection::{Annotator, Fate};
//! use wherefore::input::Reader;
//! use wherefore::{Options, Patterns, Reasoner};
//!
//! let pgn = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
//! let game = Reader::new("game.pgn", pgn.as_bytes()).games().next().expect("one game")?;
//! let mut reasoner = Reasoner::new(&Patterns::built_in());
//! let review = Annotator::default().annotate(&mut reasoner, &game, &Options::default().nodes(10_000))?;
//!
//! let mate = review.tactics().last().expect("a mate in one");
//! assert_eq!((mate.ply(), mate.fate()), (6, Fate::Played));
//! assert!(review.pgn().contains("3...Nf6??"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod course;
mod provenance;
mod puzzles;
mod query;
mod review;
mod saved;
mod solver;

use self::course::Course;
pub(crate) use self::course::check_key;
pub use self::provenance::side_of;
pub(crate) use self::provenance::{known, title};
pub(crate) use self::puzzles::tag::stated;
#[doc(hidden)]
pub use self::puzzles::training;
pub(crate) use self::puzzles::{AUDIT_NODES, Grade, attempt};
pub use self::puzzles::{
    Audit, Basis, CsvRow, Fault, FaultKind, Miner, Puzzle, Tagging, audit, audit_with, explain, tag,
};
pub use self::query::{Hit, Matches, Query};
#[cfg(feature = "html")]
pub(crate) use self::review::moment;
pub use self::review::{
    Accuracy, Annotator, ErrorCause, ErrorGrade, Example, Fate, GradedMove, Misplay, Phase, PlayerTally,
    Praise, Review, Tactic, Tally, Weakness,
};
pub use self::saved::{Change, Comparison, Difference, Saved, SavedError, Shown, Standing, Summary};
use self::solver::Solver;

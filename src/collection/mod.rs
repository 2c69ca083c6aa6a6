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
//! The limits of the [`Options`](crate::Options) hold for each question about a position. Only proved moves
//! count here, so the reasoner's book and tablebases are not asked.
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
//! assert!(review.pgn().contains("Nf6 $4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod audit;
mod chances;
mod claimed;
mod compare;
mod counsel;
mod course;
mod examine;
mod explain;
mod faults;
mod find;
mod forced;
mod matches;
mod mine;
mod misplay;
#[cfg(feature = "html")]
pub(crate) mod moment;
mod provenance;
mod puzzle;
pub(crate) mod rating;
mod review;
mod saved;
mod solver;
mod tactic;
mod tag;
mod tally;

pub use self::annotate::Annotator;
pub(crate) use self::audit::AUDIT_NODES;
pub use self::audit::{audit, audit_with};
pub use self::claimed::Shown;
pub use self::compare::{Change, Comparison, Difference, Standing, Summary};
use self::course::Course;
pub(crate) use self::course::check_key;
pub use self::explain::explain;
pub(crate) use self::faults::Grade;
pub use self::faults::{Audit, Fault, FaultKind};
pub use self::find::Query;
pub use self::matches::{Hit, Matches};
pub use self::mine::Miner;
pub use self::misplay::{ErrorCause, ErrorGrade, Misplay, Phase};
pub use self::provenance::side_of;
pub(crate) use self::provenance::title;
pub use self::puzzle::Puzzle;
pub use self::review::Review;
pub use self::saved::{Saved, SavedError};
use self::solver::Solver;
pub(crate) use self::solver::reach;
pub use self::tactic::{Fate, Tactic};
pub(crate) use self::tag::stated;
pub use self::tag::{Basis, CsvRow, Tagging, tag};
pub use self::tally::{PlayerTally, Tally};

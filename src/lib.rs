//! Finds chess tactics by pattern, plan and proof, and says why they work.
//!
//! Parse a [`Position`], and give it to a [`Reasoner`] that knows some [`Patterns`]. The [`Analysis`] holds
//! a [`Solution`] if a plan withstood every defence: the move, its [`Claim`], the explanation and the [`Proof`].
//!
//! ```
//! use wherefore::{Claim, Options, Patterns, Position, Reasoner};
//!
//! let position: Position = "3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - - 0 29".parse()?;
//! let mut reasoner = Reasoner::new(&Patterns::built_in());
//! let analysis = reasoner.solve(&position, &Options::default())?;
//!
//! let solution = analysis.solution().expect("Black has a tactic");
//! assert_eq!(solution.san(), "Qb2");
//! println!("{}", solution.explanation());
//!
//! // Anyone can replay the proof.
//! if let (Some(claim @ Claim::Material { .. }), Some(proof)) = (solution.claim(), solution.proof()) {
//!     proof.check(&position, claim)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`input`] reads files, [`collection`] works on games and puzzles, and [`report`] writes results. [`recall`] has
//! the book and tablebases, [`search`] the conventional search that is the critic, and [`authoring`] the tools for pattern files.
//! None of it starts a thread or reads a clock: [`Options`] carries the limits, and a way to interrupt.
//!
//! | Feature | Adds |
//! |---|---|
//! | `api` | The module `api`: every call of the app, typed or as JSON; and `html` |
//! | `engine` | A client for UCI engines, which does start a thread |
//! | `html` | HTML pages and worksheets |
//! | `syzygy` | Endgame tablebases |
//! | `zstd` | Compressed input |
//! | `cli` (default) | The `wherefore` program, and the five above |
//! | `serve` (default) | The program's app and HTTP server |
//! | `mcp` (default) | The program's tools for language models |

// The command line measures and tunes through parts that are not public. Its build tells what is really unused.
#![cfg_attr(not(feature = "serve"), allow(dead_code, unused_imports))]

#[cfg(feature = "api")]
pub mod api;
pub mod authoring;
mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod collection;
#[cfg(feature = "engine")]
pub mod engine;
mod explain;
pub mod input;
mod lang;
mod matcher;
mod plan;
mod reasoner;
pub mod recall;
pub mod report;
pub mod search;
mod tree;
mod verify;

pub use board::Position;
pub use board::text::{MoveError, PositionError};
pub use explain::{Fact, HintLevel, Relation, Statement, StatementKind};
pub use lang::PatternError;
pub use matcher::{Patterns, PatternsBuilder};
pub use plan::{Branch, Plan};
pub use reasoner::{
    Analysis, Error, Grade, Hint, Judgement, Options, Reasoner, RunawayRule, Solution, Source, Stop, Threat,
    Verdict,
};
pub use shakmaty;
pub use tree::{Claim, Outcome, Proof, Refutation};
pub use verify::{Flaw, Scheduler};

//! Puzzles: mining, tagging, rating and explaining them, auditing their keys, and judging an attempt.

pub(crate) mod attempt;
mod audit;
mod explain;
mod faults;
mod forced;
mod mine;
mod puzzle;
pub(crate) mod rating;
pub(super) mod tag;
pub mod training;

pub(crate) use self::audit::AUDIT_NODES;
pub use self::audit::{audit, audit_with};
pub use self::explain::explain;
pub(crate) use self::faults::Grade;
pub use self::faults::{Audit, Fault, FaultKind};
pub use self::mine::Miner;
pub use self::puzzle::Puzzle;
pub use self::tag::{Basis, CsvRow, Tagging, tag};

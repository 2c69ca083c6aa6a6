//! Tools for those who write patterns and plans: errors and warnings, examples, listings, snapshots,
//! why a puzzle was missed, and what a rule is worth.
//!
//! ```
//! use wherefore::{Patterns, authoring};
//!
//! let text = "group Material\nplan PawnBreak cost 40 { push in moves from pwans, play push }";
//! let checked = authoring::check(&Patterns::builder().file("mine.pat", text), &["mine.pat"]);
//!
//! let notice = &checked.notices()[0];
//! let place = notice.place().expect("a place in the file");
//! assert_eq!((place.line, &text[place.bytes.clone()]), (2, "pwans"));
//! assert_eq!(notice.help(), Some("did you mean `pawns`?"));
//! ```

mod checks;
pub(crate) mod completion;
mod diagnose;
mod examples;
pub(crate) mod excerpt;
pub(crate) mod fit;
mod inspect;
mod key_line;
pub(crate) mod lint;
mod listing;
mod notice;
pub(crate) mod reference;
mod situation;
mod snapshot;
mod template;
mod trial;
mod weigh;

pub use self::checks::{Checked, Tested, check, format, test};
pub use self::diagnose::{Diagnoser, Diagnosis, Miss, MissTally};
pub(crate) use self::inspect::inspect_until;
pub use self::inspect::{InspectError, Inspection, inspect};
pub use self::listing::{catalogue, graph, list};
pub use self::notice::{Notice, Place};
pub use self::situation::{Seeking, Settings};
pub use self::snapshot::{Recipe, Snapshot, SnapshotError};
pub use self::template::{Template, TemplateError};
pub use self::weigh::{Effect, Scales, Weighing, Worth};

//! Says why a move works, as statements that have each been checked.
//!
//! The critic chooses the lines. The rules in patterns/ suggest what to say of their moves, and supply the words.
//! Facts and experiments decide which suggestions are told. The code here knows no motif.

mod comparison;
mod course;
mod cover;
mod critical;
mod defences;
mod experiments;
mod explainer;
mod fact;
mod headline;
mod hint;
mod idea;
pub(crate) mod instance;
mod line;
pub(crate) mod opinion;
mod outcome;
mod outlook;
mod save;
mod statement;
mod story;
mod template;
pub(crate) mod themes;
mod threat;
mod turn;
mod variation;
mod why_not;
mod words;

pub(crate) use self::explainer::Explainer;
pub(crate) use self::fact::replayed;
pub use self::fact::{Fact, Relation};
pub use self::hint::HintLevel;
pub(crate) use self::line::Line;
pub(crate) use self::outcome::{draw, given_up, lead, outcome};
pub(crate) use self::save::threatens;
pub(crate) use self::statement::Explanation;
pub use self::statement::{Statement, StatementKind};
pub(crate) use self::story::{Brief, Detail, Story};
pub(crate) use self::turn::Turn;
pub(crate) use self::variation::{Aim, lasting};
pub(crate) use self::words::{
    WINNING, Words, numbered, numbered_moves, role_name, side_name, standing, words,
};

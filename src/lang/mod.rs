//! The pattern language, one file a stage.
//!
//! Text is parsed into [`syntax`], checked into the typed rules of [`rules`], and lowered to the
//! [`code`] that the matcher runs.

pub(crate) mod check;
mod checker;
pub(crate) mod code;
mod conditions;
mod declare;
pub(crate) mod diagnostic;
pub(crate) mod evidence;
pub(crate) mod format;
mod grammar;
mod ids;
mod lexeme;
pub(crate) mod limits;
pub(crate) mod lower;
pub(crate) mod order;
pub(crate) mod outline;
mod parse;
mod planning;
pub(crate) mod primitives;
mod recovery;
pub(crate) mod rules;
pub(crate) mod saying;
mod scope;
mod showing;
pub(crate) mod syntax;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod typing;
pub(crate) mod weights;

pub(crate) use checker::Mention;
pub use diagnostic::PatternError;
pub(crate) use diagnostic::{Source, Span};

//! The pattern language, one file a stage.
//!
//! Text is parsed into [`syntax`], checked into the typed rules of [`rules`], and lowered to the
//! [`code`] that the matcher runs. [`Patterns`] holds the result.

mod check;
pub(crate) mod code;
mod conditions;
mod declare;
pub(crate) mod diagnostic;
#[cfg(feature = "cli")]
pub(crate) mod format;
mod lexeme;
pub(crate) mod limits;
mod lower;
pub(crate) mod order;
mod parse;
mod patterns;
pub(crate) mod primitives;
mod recovery;
pub(crate) mod rules;
pub(crate) mod saying;
mod scope;
pub(crate) mod syntax;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod typing;

pub use diagnostic::PatternError;
pub(crate) use diagnostic::{Source, Span};
pub(crate) use patterns::Compiled;
pub use patterns::{Patterns, PatternsBuilder};

//! How large pattern files may be. Each limit is far above real use, and docs/language.md states it.
//!
//! The parser guards its own stack. After it, the size of a statement bounds every recursion over its
//! syntax, and [`MAX_DEPTH`] every recursion over its terms.

pub(crate) const MAX_FILE_BYTES: usize = 1 << 20;
/// In all files together.
pub(super) const MAX_DECLARATIONS: usize = 4000;
/// So that a set of groups fits in a word.
pub(super) const MAX_GROUPS: usize = 64;
pub(super) const MAX_PARAMETERS: usize = 8;
/// Conditions, `cost` lines and follow-ups in one rule.
pub(super) const MAX_RULE_LINES: usize = 100;
/// Words and signs in one statement, with its blocks.
pub(super) const MAX_STATEMENT_TOKENS: usize = 400;
/// Expressions inside each other, through every definition that they use.
pub(super) const MAX_DEPTH: usize = 128;
/// Patterns and definitions, each resting on the next.
pub(super) const MAX_CHAIN: usize = 24;
/// What-if blocks inside each other, through every pattern that they use.
pub(super) const MAX_LOOKAHEAD: usize = 6;
/// Diagnostics that one run shows in full.
pub(crate) const MAX_REPORTS: usize = 100;
/// Our moves in one line of a plan, written out or composed.
pub(crate) const MAX_PLAN_MOVES: usize = 32;

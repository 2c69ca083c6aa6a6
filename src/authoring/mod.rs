//! Tools for those who write patterns and plans: examples, warnings, listings and snapshots.

pub(crate) mod examples;
pub(crate) mod inspect;
pub(crate) mod lint;
pub(crate) mod listing;
pub(crate) mod situation;
pub(crate) mod snapshot;
mod trial;

/// A number and its noun, as in `1 rule` and `2 rules`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

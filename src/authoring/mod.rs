//! Tools for those who write patterns and plans: examples, warnings, listings and snapshots.

pub(crate) mod examples;
pub(crate) mod fit;
pub(crate) mod inspect;
pub(crate) mod lint;
pub(crate) mod listing;
pub(crate) mod situation;
pub(crate) mod snapshot;
mod trial;

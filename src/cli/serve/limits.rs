//! What one request may cost, and how many there may be. docs/api.md states each.

use std::time::Duration;

use crate::api;
use crate::cli::knowledge::parse_time;

/// A connection stops buffering at about this size, which also bounds the head of a request.
pub(super) const BUFFER_BYTES: usize = 32 << 10;
/// Further ones wait to be accepted.
pub(super) const CONNECTIONS: usize = 512;
/// For a request's head to arrive, and again for its body.
pub(super) const ARRIVAL: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Limits {
    /// The most nodes that a request may ask for
    #[arg(long = "max-nodes", value_name = "N", default_value_t = api::Limits::default().nodes)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) nodes: u64,
    /// The most time that a request is worked on
    #[arg(long = "max-time", value_name = "TIME", default_value = "30s", value_parser = parse_time)]
    pub(super) time: Duration,
    /// The most requests that wait or are worked on; more are refused
    #[arg(long = "max-requests", value_name = "N", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    pub(super) requests: u8,
}

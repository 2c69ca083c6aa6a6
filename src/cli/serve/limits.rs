//! What one request may cost, and how many there may be. docs/api.md states each.

use std::time::Duration;

use crate::cli::knowledge::parse_time;

pub(super) const BODY_BYTES: usize = 2 << 20;
/// A connection stops buffering at about this size, which also bounds the head of a request.
pub(super) const BUFFER_BYTES: usize = 32 << 10;
pub(super) const RULES_BYTES: usize = 64 << 10;
/// Half-moves in a game or a line.
pub(super) const PLIES: usize = 1_000;
/// Games and puzzles that are read from one file.
pub(super) const RECORDS: usize = 5_000;
/// Further ones wait to be accepted.
pub(super) const CONNECTIONS: usize = 512;
/// For a request's head to arrive, and again for its body.
pub(super) const ARRIVAL: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Limits {
    /// The most nodes that a request may ask for
    #[arg(long = "max-nodes", value_name = "N", default_value_t = 5_000_000)]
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

//! The time that the reasoner and another engine each need to solve a share of a suite.

use std::path::Path;

use serde::Serialize;

use super::{Bench, Pass};
use crate::board::text::printable;
use crate::cli::failure::{Failure, Severity};
use crate::cli::output::Output;
use crate::engine::{Reply, UciEngine};
use crate::input::Record;
use crate::report::{Mark, json};
use crate::search::Evaluation;
use crate::{Claim, Options};

/// The node limit of the last pass, unless `--nodes` sets another.
const MOST_NODES: u64 = 300_000;
/// The longest wait for one answer of the engine.
const WAIT: std::time::Duration = std::time::Duration::from_secs(60);
/// The shares that are compared, besides the one at which the race ends.
const SHARES: [u8; 5] = [50, 60, 70, 80, 90];

#[derive(Debug, thiserror::Error)]
#[error("no position has an answer key; a race needs `bm`, `am`, `dm` or a puzzle's moves")]
struct NoKeys;

/// What one side achieved at one node limit.
#[derive(Clone, Copy, Debug, Serialize)]
struct Point {
    limit: u64,
    /// In percent.
    solved: f64,
    /// For each position.
    millis: f64,
}

#[derive(Serialize)]
struct Line<'a, T> {
    format: u32,
    engine: &'a str,
    #[serde(flatten)]
    figures: T,
}

#[derive(Serialize)]
struct Comparison {
    share: u8,
    /// None where a side never solved so many.
    speedup: Option<f64>,
}

/// Each side's node limit grows until it solves enough.
pub(super) fn run(bench: &mut Bench<'_>, engine: &Path, output: &mut Output) -> Result<(), Failure> {
    keep_keyed(&mut bench.records)?;
    let mut peer = UciEngine::start(engine, &[], WAIT).map_err(Failure::unusable)?;
    let (args, name) = (bench.args, printable(&peer.name).into_owned());
    let options = args.limits.options(Options::default().nodes(MOST_NODES));
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let goes_on = |curve: &[Point]| curve.last().is_none_or(|point| point.solved < args.until.into());
    let positions = bench.records.len() as f64;
    let mut plot = |engine: &str, limit, pass: Pass| {
        let (solved, millis) =
            (100.0 * pass.right as f64 / positions, 1e3 * pass.time.as_secs_f64() / positions);
        let figures = Point { limit, solved, millis };
        let text =
            || format!("{engine:16} {limit:8} nodes  {solved:5.1}% solved  {millis:9.3} ms a position\n");
        output.write_as(args.format, &Line { format: json::FORMAT, engine, figures }, text)?;
        output.flush().map(|()| figures)
    };
    for limit in node_limits(options.nodes) {
        if goes_on(&ours) {
            ours.push(plot("wherefore", limit, bench.pass(&options.clone().nodes(limit), |_| {})?)?);
        }
        if goes_on(&theirs) {
            theirs.push(plot(&name, limit, peer_pass(&mut peer, &bench.records, limit, options.mate_only)?)?);
        }
    }
    for share in SHARES.into_iter().filter(|&share| share < args.until).chain([args.until]) {
        let speedup =
            time_for(share, &theirs).zip(time_for(share, &ours)).map(|(theirs, ours)| theirs / ours);
        let shown = speedup.map_or("not reached by both".to_owned(), |speedup| format!("{speedup:.2}"));
        let line = Line { format: json::FORMAT, engine: &name, figures: Comparison { share, speedup } };
        output.write_as(args.format, &line, || format!("Speed-up at {share}%: {shown}\n"))?;
    }
    Ok(())
}

fn keep_keyed(records: &mut Vec<Record>) -> Result<(), Failure> {
    let all = records.len();
    records.retain(|Record { key, .. }| !key.best.is_empty() || !key.avoid.is_empty() || key.mate.is_some());
    if records.is_empty() {
        return Err(Failure::unusable(NoKeys));
    }
    if records.len() < all {
        Severity::Note
            .print(format_args!("only the {} of {all} positions with a key are used", records.len()));
    }
    Ok(())
}

/// 100, 300, 1,000, 3,000 and so on, ending with `most`.
fn node_limits(most: u64) -> impl Iterator<Item = u64> {
    let steps = std::iter::successors(Some(100_u64), |limit| limit.checked_mul(10));
    steps
        .flat_map(|limit| [limit, limit.saturating_mul(3)])
        .take_while(move |&limit| limit < most)
        .chain([most])
}

fn peer_pass(peer: &mut UciEngine, records: &[Record], limit: u64, mate_only: bool) -> Result<Pass, Failure> {
    // With `mate`, an engine stops at the first mate that it finds, as the reasoner does.
    let (limits, mut pass) =
        (format!("{}nodes {limit}", if mate_only { "mate 50 " } else { "" }), Pass::default());
    for record in records {
        let reply = peer.search(&record.position, &limits).map_err(Failure::unusable)?;
        pass.right += usize::from(is_right(record, &reply, mate_only));
        pass.nodes += reply.nodes;
        pass.time += reply.time;
    }
    Ok(pass)
}

/// By the same rule as the reasoner's moves, though the engine's mates are taken on trust.
fn is_right(record: &Record, reply: &Reply, mate_only: bool) -> bool {
    let mate = match reply.opinion.as_ref().map(|opinion| opinion.evaluation) {
        Some(Evaluation::Mate(moves @ 1..)) => u16::try_from(moves).ok().map(|moves| Claim::Mate { moves }),
        _ => None,
    };
    let is_marked_right =
        |best| Mark::of_move(&record.key, record.position.chess(), best, mate) == Mark::Right;
    reply.best.is_some_and(is_marked_right) && (mate.is_some() || !mate_only)
}

/// The time at which a curve reaches a share. Between two passes, time is taken to grow geometrically.
fn time_for(share: u8, curve: &[Point]) -> Option<f64> {
    let index = curve.iter().position(|point| point.solved >= share.into())?;
    let (Some(low), high) = (curve[..index].last(), curve[index]) else { return Some(curve[0].millis) };
    let part = (f64::from(share) - low.solved) / (high.solved - low.solved);
    Some(low.millis * (high.millis / low.millis).powf(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_interpolated_but_never_extrapolated() {
        let curve = [(60.0, 1.0), (80.0, 4.0)].map(|(solved, millis)| Point { limit: 0, solved, millis });
        assert_eq!(
            [50, 70, 80, 90].map(|share| time_for(share, &curve)),
            [Some(1.0), Some(2.0), Some(4.0), None]
        );
    }

    #[test]
    fn the_limits_end_with_the_greatest() {
        assert_eq!(node_limits(2000).collect::<Vec<_>>(), [100, 300, 1000, 2000]);
        assert_eq!(node_limits(50).collect::<Vec<_>>(), [50]);
    }
}

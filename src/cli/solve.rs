//! `wherefore solve`.

use std::io::Write as _;
use std::time::Instant;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use crate::input::Refusal;
use crate::input::record::Record;
use crate::report::{Mark, Report, Summary, json, text};
use crate::{Options, Reasoner, RunawayRule};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A page for one position, a line each for several
    #[default]
    Text,
    /// One object a line
    Json,
}

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    /// Include the proof tree
    #[arg(long)]
    proof: bool,
    /// Show each step of the reasoning
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    patterns: PatternArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let mut batch = Batch::open(&args.batch)?;
    let options = args.limits.options(Options::default()).trace(args.trace);
    let is_single = batch.is_single();
    let (mut summary, mut runaway) = (Summary::default(), None);
    batch.run(
        || Reasoner::new(&patterns),
        |reasoner, record, out| solve(args, &options, is_single, reasoner, record, out),
        |outcome, _| match outcome {
            Ok((mark, nodes)) => summary.add(mark, nodes),
            Err(error) => {
                summary.add(Mark::Refused, 0);
                runaway.get_or_insert(error);
            }
        },
    )?;
    if !is_single {
        let _ = writeln!(std::io::stderr(), "{summary}");
    }
    let status = batch.finish()?;
    runaway.map_or(Ok(status), |error| Err(Failure::unusable(error)))
}

/// Solves and renders one record, and gives its mark and node count.
fn solve(
    args: &Args,
    options: &Options,
    is_single: bool,
    reasoner: &mut Reasoner,
    record: Result<Record, Refusal>,
    out: &mut Vec<u8>,
) -> Result<(Mark, u64), RunawayRule> {
    let record = match record {
        Ok(record) => record,
        Err(refusal) => {
            if args.format == Format::Json {
                json::refusal(out, &refusal);
            }
            return Ok((Mark::Refused, 0));
        }
    };
    let start = Instant::now();
    let analysis = args.limits.solve(reasoner, &record.position, options).inspect_err(|error| {
        if args.format == Format::Json {
            json::error(out, record.id.as_deref(), &record.origin, error);
        }
    })?;
    let report = Report { record: &record, analysis: &analysis, elapsed: start.elapsed() };
    match args.format {
        Format::Json => json::result(out, &report, args.proof),
        Format::Text if is_single => out.extend(text::page(&report, args.proof).bytes()),
        Format::Text if args.proof || args.trace => {
            out.extend((text::page(&report, args.proof) + "\n").bytes())
        }
        Format::Text => out.extend(text::row(&report).bytes()),
    }
    Ok((report.mark(), analysis.nodes()))
}

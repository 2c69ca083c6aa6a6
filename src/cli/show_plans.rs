//! `wherefore plans show`.

use serde::Serialize;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::knowledge::PatternArgs;
use super::output::TextOrJson;
use crate::input::{Record, Refusal};
use crate::report::{Answer, Refused, json};
use crate::{Options, Plan, Reasoner};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the plans
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Show only the cheapest N plans of each position [default: 10 as text, and all as JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Plans name at most this many of our moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    plan_depth: Option<u8>,
    #[command(flatten)]
    patterns: PatternArgs,
}

const USUAL_TOP: usize = 10;

#[derive(Serialize)]
struct Listed<'a> {
    plans: &'a [Plan],
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let options = Options::default().plan_depth(args.plan_depth.unwrap_or(u8::MAX));
    let is_json = args.format == TextOrJson::Json;
    let top = args.top.unwrap_or(if is_json { usize::MAX } else { USUAL_TOP });
    let (mut batch, mut runaway) = (Batch::open(&args.batch, args.patterns.files()?)?, None);
    batch.run(
        || Reasoner::new(&patterns),
        |reasoner, record: Result<Record, Refusal>, out| {
            let outcome = record.as_ref().map(|record| (record, reasoner.plans(&record.position, &options)));
            match &outcome {
                Ok((record, Ok(plans))) => {
                    let plans = &plans[..top.min(plans.len())];
                    if is_json {
                        json::line(out, &Answer::new(record, &Listed { plans }));
                    } else {
                        out.extend(Answer::new(record, &plans).text().bytes());
                    }
                }
                Ok((record, Err(error))) if is_json => json::line(out, &Refused::new(record, error)),
                Err(refusal) if is_json => json::line(out, &Refused::from(*refusal)),
                _ => {}
            }
            outcome.ok().and_then(|(_, plans)| plans.err())
        },
        |error, _| runaway = runaway.take().or(error),
    )?;
    let status = batch.finish()?;
    runaway.map_or(Ok(status), |error| Err(Failure::unusable(error)))
}

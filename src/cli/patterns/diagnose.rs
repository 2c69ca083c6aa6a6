//! `wherefore patterns diagnose`.

use crate::Options;
use crate::authoring::{Diagnoser, MissTally};
use crate::cli::batch::{Batch, BatchArgs};
use crate::cli::failure::{Failure, Status};
use crate::cli::knowledge::{LimitArgs, PatternArgs};
use crate::cli::output::TextOrJson;
use crate::input::{Record, Refusal};
use crate::report::{Refused, json};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  wherefore patterns diagnose puzzles.csv --nodes 10000
  wherefore patterns diagnose puzzles.csv --summary        only the kinds of miss, by theme
  wherefore patterns diagnose 'FEN bm Qf6; pv Qf6 gxf6 Rg4+;' --patterns mine.pat")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the diagnoses
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Write only the count of each kind of miss, by theme
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (patterns, options) = (args.patterns.load()?, args.limits.options(Options::default()));
    let mut batch = Batch::open(&args.batch, args.patterns.files()?)?;
    let (is_json, is_single) = (args.format == TextOrJson::Json, batch.is_single());
    let (mut tally, mut runaway) = (MissTally::default(), None);
    batch.run(
        || Diagnoser::new(&patterns),
        |diagnoser, record: Result<Record, Refusal>, out| {
            let outcome = record.as_ref().map(|record| (record, diagnoser.diagnose(record, &options)));
            match &outcome {
                _ if args.summary => {}
                Ok((_, Ok(diagnosis))) if is_json => json::line(out, diagnosis),
                Ok((_, Ok(diagnosis))) if is_single || diagnosis.miss().is_some() => {
                    out.extend(diagnosis.text().bytes())
                }
                Ok((record, Err(error))) if is_json => json::line(out, &Refused::new(record, error)),
                Err(refusal) if is_json => json::line(out, &Refused::from(*refusal)),
                _ => {}
            }
            outcome.ok().map(|(_, diagnosis)| diagnosis)
        },
        |outcome, _| match outcome {
            Some(Ok(diagnosis)) => tally.add(&diagnosis),
            Some(Err(error)) => drop(runaway.get_or_insert(error)),
            None => {}
        },
    )?;
    if is_json {
        let mut line = Vec::new();
        json::line(&mut line, &tally);
        batch.write(&line)?;
    } else if args.summary || !is_single {
        batch.write(tally.text().as_bytes())?;
    }
    let status = batch.finish()?;
    runaway.map_or(Ok(status), |error| Err(Failure::unusable(error)))
}

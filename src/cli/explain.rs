//! `wherefore explain`.

use std::io::Write as _;
use std::time::Instant;

use super::batch::{Batch, BatchArgs};
use super::engine::{CriticArgs, Engines};
use super::failure::{Failure, Status};
use super::formats::{FormatArgs, Renderer};
use super::knowledge::{LimitArgs, PatternArgs};
use super::sieve::SieveArgs;
use crate::collection::{self, CsvRow};
use crate::input::{Original, Record, Refusal};
use crate::report::html::{Exercise, Worksheet};
use crate::report::{Refused, Report};
use crate::{Error, Options, Reasoner};

const EXAMPLES: &str = "\
Examples:
  wherefore explain puzzles.csv --format csv -o explained.csv    the same rows, with an Explanation column
  wherefore explain suite.epd --format html -o suite.html";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    sieve: SieveArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    engine: CriticArgs,
}

/// What is left to do with a record once its result is rendered.
#[derive(Default)]
struct Done {
    is_proved: bool,
    /// The header that its row of CSV belongs under.
    header: Option<String>,
    exercise: Option<Exercise>,
    error: Option<Error>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (patterns, engines) = (args.patterns.load()?, args.engine.start()?);
    let options =
        args.limits.options(Options::default()).trace(args.format.trace).verbose(args.format.verbose);
    let mut batch = Batch::open_sifted(
        &args.batch,
        [args.patterns.files()?, args.engine.files()].concat(),
        args.sieve.sieve(&patterns, &options),
    )?;
    let is_single = batch.is_single();
    let renderer = args.format.renderer(is_single)?;
    let (mut worksheet, mut current_header, mut unanswered) = (Worksheet::default(), None, None);
    let (mut records, mut proved) = (0_u64, 0_u64);
    if !renderer.is_csv() {
        batch.write(&renderer.opening())?;
    }
    batch.run(
        || engines.reasoner(&patterns),
        |reasoner, record, out| explain(&options, &renderer, &engines, reasoner, record, out),
        |done, out| {
            (records, proved) = (records + 1, proved + u64::from(done.is_proved));
            if let Some(header) = done.header.filter(|header| current_header.as_ref() != Some(header)) {
                out.splice(..0, header.bytes());
                current_header = Some(header);
            }
            out.extend(done.exercise.map(|exercise| worksheet.add(exercise)).unwrap_or_default().bytes());
            unanswered = unanswered.take().or(done.error);
        },
    )?;
    batch.write(renderer.closing(worksheet).as_bytes())?;
    if !is_single {
        let _ = writeln!(std::io::stderr(), "{proved} of {records} proved");
    }
    let status = engines.finish(batch.finish()?)?;
    unanswered.map_or(Ok(status), |error| Err(Failure::unusable(error)))
}

/// Explains and renders one record.
fn explain(
    options: &Options,
    renderer: &Renderer<'_>,
    engines: &Engines,
    reasoner: &mut Reasoner,
    record: Result<Record, Refusal>,
    out: &mut Vec<u8>,
) -> Done {
    let written_back = |row: CsvRow, out: &mut Vec<u8>| {
        out.extend(row.row.bytes());
        Some(row.header)
    };
    let record = match record {
        Ok(record) => record.for_winner().into_owned(),
        Err(refusal) => {
            let Some(row) = refusal.row.as_ref().filter(|_| renderer.is_csv()) else {
                renderer.refused(out, &Refused::from(&refusal));
                return Done { header: renderer.is_csv().then(Report::csv_header), ..Done::default() };
            };
            return Done { header: written_back(CsvRow::explained(row, None), out), ..Done::default() };
        }
    };
    let start = Instant::now();
    let outcome = engines
        .consult(&record.origin, options, |engine| collection::explain(reasoner, engine, &record, options));
    let solution = outcome.as_ref().ok().and_then(|analysis| analysis.solution());
    let mut done = Done { is_proved: solution.is_some_and(|it| it.claim().is_some()), ..Done::default() };
    done.header = renderer.is_csv().then(Report::csv_header);
    match (&record.original, &outcome) {
        (Original::Row(row), _) if renderer.is_csv() => {
            done.header = written_back(CsvRow::explained(row, solution), out)
        }
        (_, Ok(analysis)) => {
            done.exercise =
                renderer.result(out, &record, Report::new(&record, analysis).elapsed(start.elapsed()));
        }
        (_, Err(error)) => renderer.refused(out, &Refused::new(&record, error)),
    }
    Done { error: outcome.err(), ..done }
}

//! `wherefore solve`.

use std::collections::HashSet;
use std::io::Write as _;
use std::time::Instant;

use super::batch::{Batch, BatchArgs};
use super::engine::{EngineArgs, Engines};
use super::failure::{Failure, Severity, Status};
use super::formats::{FormatArgs, Renderer};
use super::knowledge::{LimitArgs, PatternArgs};
use super::recall::RecallArgs;
use super::sieve::SieveArgs;
use crate::input::{Record, Refusal};
use crate::recall::{Recall, TablebaseError};
use crate::report::html::{Exercise, Worksheet};
use crate::report::{Mark, Refused, Report, Scoreboard};
use crate::{Options, Patterns, Reasoner};

const EXAMPLES: &str = "\
Examples:
  wherefore solve '3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - - 0 29'
  wherefore solve suite.epd --format html -o suite.html    boards, arrows and defences to step through
  wherefore solve puzzles.csv --theme fork --rating 1200-1600 --first 12 --worksheet -o sheet.html
  wherefore solve suite.epd --format pgn -o study.pgn      for a Lichess study or a database";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    recall: RecallArgs,
    #[command(flatten)]
    sieve: SieveArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// Give only the move, the claim and the proof, which is quicker
    #[arg(long, conflicts_with_all = ["trace", "verbose"])]
    no_explanation: bool,
}

/// What is left to do with a record once its result is rendered.
struct Done {
    mark: Mark,
    opinion: Option<Mark>,
    nodes: u64,
    exercise: Option<Exercise>,
    /// Of a table that was missing.
    warning: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let recall = args.recall.open()?;
    let outcome = solve_all(args, &patterns, &recall);
    // What was learnt is good however the run ended.
    let saved = recall.save().map_err(Failure::unusable);
    match outcome {
        Ok(_) | Err(Failure::ClosedPipe) => saved.and(outcome),
        Err(failure) => {
            saved.unwrap_or_else(|error| Severity::Error.print(error));
            Err(failure)
        }
    }
}

fn solve_all(args: &Args, patterns: &Patterns, recall: &Recall) -> Result<Status, Failure> {
    let options =
        args.limits.options(Options::default()).trace(args.format.trace).verbose(args.format.verbose);
    let (options, engines) = (options.explanation(!args.no_explanation), args.engine.start()?);
    let (also_read, sieve) = (
        [args.patterns.files()?, args.recall.files(), args.engine.files()].concat(),
        args.sieve.sieve(patterns, &options),
    );
    let mut batch = Batch::open_sifted(&args.batch, also_read, sieve)?;
    let is_single = batch.is_single();
    let renderer = args.format.renderer(is_single)?;
    let (mut summary, mut worksheet, mut unanswered) = (Scoreboard::default(), Worksheet::default(), None);
    let mut warned = HashSet::new();
    batch.write(&renderer.opening())?;
    batch.run(
        || Reasoner::new(patterns).with_recall(recall),
        |reasoner, record, out| solve(&options, &renderer, &engines, reasoner, record, out),
        |outcome, out| match outcome {
            Ok(Done { mark, opinion, nodes, exercise, warning }) => {
                if let Some(warning) = warning.filter(|warning| warned.insert(warning.clone())) {
                    Severity::Warning.print(warning);
                }
                summary.add(mark, nodes);
                opinion.into_iter().for_each(|mark| summary.add_opinion(mark));
                if let Some(exercise) = exercise {
                    out.extend(worksheet.add(exercise).bytes());
                }
            }
            Err(error) => {
                summary.add(Mark::Refused, 0);
                unanswered.get_or_insert(error);
            }
        },
    )?;
    batch.write(renderer.closing(worksheet).as_bytes())?;
    if !is_single {
        let _ = writeln!(std::io::stderr(), "{summary}");
    }
    let status = engines.finish(batch.finish()?)?;
    unanswered.map_or(Ok(status), Err)
}

/// Solves and renders one record.
fn solve(
    options: &Options,
    renderer: &Renderer<'_>,
    engines: &Engines,
    reasoner: &mut Reasoner,
    record: Result<Record, Refusal>,
    out: &mut Vec<u8>,
) -> Result<Done, Failure> {
    let record = match record {
        Ok(record) => record,
        Err(refusal) => {
            renderer.refused(out, &Refused::from(&refusal));
            return Ok(Done { mark: Mark::Refused, opinion: None, nodes: 0, exercise: None, warning: None });
        }
    };
    let start = Instant::now();
    let analysis = engines
        .consult(&record.origin, options, |engine| reasoner.solve_with(engine, &record.position, options))
        .map_err(Failure::unusable)
        .and_then(|analysis| {
            // Few keep every table, but nobody means to keep a damaged one.
            let damage = analysis.tablebase_error.clone();
            let damage = damage.filter(|error| !matches!(**error, TablebaseError::Missing(_)));
            damage.map_or(Ok(analysis), |error| Err(Failure::unusable(error)))
        });
    let analysis = analysis.inspect_err(|error| renderer.refused(out, &Refused::new(&record, error)))?;
    let report = Report::new(&record, &analysis).elapsed(start.elapsed());
    Ok(Done {
        mark: report.mark(),
        opinion: report.opinion_mark(),
        nodes: analysis.nodes(),
        exercise: renderer.result(out, &record, report),
        warning: analysis.tablebase_error().map(ToString::to_string),
    })
}

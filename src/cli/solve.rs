//! `wherefore solve`.

use std::io::Write as _;
use std::time::Instant;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::formats::{FormatArgs, Renderer};
use super::knowledge::{LimitArgs, PatternArgs};
use super::recall::RecallArgs;
use crate::input::{Record, Refusal};
use crate::report::html::{Exercise, Worksheet};
use crate::report::{Mark, Refused, Report, Scoreboard};
use crate::{Options, Reasoner};

const EXAMPLES: &str = "\
Examples:
  wherefore solve '3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - - 0 29'
  wherefore solve suite.epd --format html -o suite.html    boards, arrows and defences to step through
  wherefore solve puzzles.csv --first 12 --worksheet -o sheet.html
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
}

/// What is left to do with a record once its result is rendered.
struct Done {
    mark: Mark,
    nodes: u64,
    exercise: Option<Exercise>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let recall = args.recall.open()?;
    let mut batch = Batch::open(&args.batch)?;
    let options =
        args.limits.options(Options::default()).trace(args.format.trace).verbose(args.format.verbose);
    let is_single = batch.is_single();
    let renderer = args.format.renderer(is_single)?;
    let (mut summary, mut worksheet, mut unanswered) = (Scoreboard::default(), Worksheet::default(), None);
    batch.write(&renderer.opening())?;
    batch.run(
        || Reasoner::new(&patterns).with_recall(&recall),
        |reasoner, record, out| solve(&options, &renderer, reasoner, record, out),
        |outcome, out| match outcome {
            Ok(Done { mark, nodes, exercise }) => {
                summary.add(mark, nodes);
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
    let saved = recall.save();
    let status = batch.finish()?;
    saved.map_err(Failure::unusable)?;
    unanswered.map_or(Ok(status), Err)
}

/// Solves and renders one record.
fn solve(
    options: &Options,
    renderer: &Renderer<'_>,
    reasoner: &mut Reasoner,
    record: Result<Record, Refusal>,
    out: &mut Vec<u8>,
) -> Result<Done, Failure> {
    let record = match record {
        Ok(record) => record,
        Err(refusal) => {
            renderer.refused(out, &Refused::from(&refusal));
            return Ok(Done { mark: Mark::Refused, nodes: 0, exercise: None });
        }
    };
    let start = Instant::now();
    let analysis =
        reasoner.solve(&record.position, options).map_err(Failure::unusable).and_then(|mut analysis| {
            analysis.tablebase_error.take().map_or(Ok(analysis), |error| Err(Failure::unusable(error)))
        });
    let analysis = analysis.inspect_err(|error| renderer.refused(out, &Refused::new(&record, error)))?;
    let report = Report::new(&record, &analysis).elapsed(start.elapsed());
    Ok(Done { mark: report.mark(), nodes: analysis.nodes(), exercise: renderer.result(out, &record, report) })
}

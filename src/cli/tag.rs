//! `wherefore tag`.

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use super::sieve::SieveArgs;
use crate::collection::{CsvRow, tag};
use crate::input::{Original, Record, Refusal};
use crate::report::{Refused, json};
use crate::{Error, Options, Reasoner};

const EXAMPLES: &str = "\
Examples:
  wherefore tag puzzles.csv.zst                        the themes of each puzzle, the main one first
  wherefore tag puzzles.csv --format csv -o new.csv    the same file, with Themes filled in
  wherefore tag puzzles.csv --rate                     with an estimate of each one's difficulty
  wherefore tag suite.epd --format json                positions with no line are solved first";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The id and the themes, a line each
    #[default]
    Text,
    /// One object a line
    Json,
    /// The puzzle file as it was, with Themes filled in
    Csv,
}

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Add an estimate of the difficulty on Lichess's scale, from the position and line alone
    #[arg(long)]
    rate: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    sieve: SieveArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (patterns, options) = (args.patterns.load()?, args.limits.options(Options::default()));
    let mut batch =
        Batch::open_sifted(&args.batch, args.patterns.files()?, args.sieve.sieve(&patterns, &options))?;
    let (mut current_header, mut runaway) = (None, None);
    batch.run(
        || Reasoner::new(&patterns),
        |reasoner, record, out| args.tag(reasoner, &options, record, out),
        |(header, error), out| {
            if let Some(header) = header.filter(|header| current_header.as_ref() != Some(header)) {
                out.splice(..0, header.bytes());
                current_header = Some(header);
            }
            runaway = runaway.take().or(error);
        },
    )?;
    let status = batch.finish()?;
    runaway.map_or(Ok(status), |error| Err(Failure::unusable(error)))
}

impl Args {
    /// Writes one record's result. Gives the header that a row of CSV belongs under, and any error.
    fn tag(
        &self,
        reasoner: &mut Reasoner,
        options: &Options,
        record: Result<Record, Refusal>,
        out: &mut Vec<u8>,
    ) -> (Option<String>, Option<Error>) {
        let mut tagged = |record| {
            tag(reasoner, record, options).and_then(|it| if self.rate { it.rated(reasoner) } else { Ok(it) })
        };
        let outcome = record.as_ref().map(|record| (record, tagged(record)));
        let mut csv = None;
        match (self.format, &outcome) {
            (Format::Text, Ok((_, Ok(tagging)))) => out.extend(tagging.row().bytes()),
            (Format::Text, _) => {}
            (Format::Json, Ok((_, Ok(tagging)))) => json::line(out, tagging),
            (Format::Json, Ok((record, Err(error)))) => json::line(out, &Refused::new(record, error)),
            (Format::Json, Err(refusal)) => json::line(out, &Refused::from(*refusal)),
            (Format::Csv, Ok((_, Ok(tagging)))) => csv = Some(tagging.csv()),
            (Format::Csv, Ok((record, Err(_)))) => {
                if let Original::Row(row) = &record.original {
                    csv = Some(CsvRow::untagged(row, self.rate));
                }
            }
            (Format::Csv, Err(refusal)) => {
                csv = refusal.row.as_ref().map(|row| CsvRow::untagged(row, self.rate))
            }
        }
        out.extend(csv.iter().flat_map(|csv| csv.row.bytes()));
        (csv.map(|csv| csv.header), outcome.ok().and_then(|(_, tagging)| tagging.err()))
    }
}

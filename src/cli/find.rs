//! `wherefore find`.

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::games;
use super::knowledge::{LimitArgs, PatternArgs};
use crate::Options;
use crate::collection::{Matches, Query};
use crate::input::{Entry, Refusal};
use crate::report::{counted, json};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A line for each position
    #[default]
    Text,
    /// Each position, with what matched as its comment
    Epd,
    /// Each game that has a match, with a comment at every one
    Pgn,
    /// One object for each position
    Json,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Only a theme in a position without a line needs solving, and only then do the limits apply.

Examples:
  wherefore find WeakBackRank games.pgn --format epd
  wherefore find smotheredMate games.pgn.zst --format pgn -o mates.pgn
  wherefore find Outpost games.pgn --patterns outpost.pat")]
pub(super) struct Args {
    /// The name of a pattern or a theme, built in or from --patterns
    pattern: String,
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the matches
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (patterns, options) = (args.patterns.load()?, args.limits.options(Options::default()));
    let query = Query::named(&patterns, &args.pattern).map_err(Failure::unusable)?;
    let mut batch = Batch::open(&args.batch, args.patterns.files()?)?;
    let (mut records, mut matching, mut positions) = (0, 0, 0);
    let runaway = games::run(
        &mut batch,
        &patterns,
        |reasoner, entry: Result<Entry, Refusal>, out| {
            entry.map_or(Ok(0), |entry| Ok(args.format.write(&query.find(reasoner, entry, &options)?, out)))
        },
        |hits, _| {
            records += 1;
            matching += u64::from(hits > 0);
            positions += hits;
        },
    )?;
    let summary =
        format!("{} in {matching} of {}", counted(positions, "position"), counted(records, "record"));
    games::finish(batch, &summary, runaway)
}

impl Format {
    /// Writes the matches in one game or position, and counts them.
    fn write(self, matches: &Matches, out: &mut Vec<u8>) -> u64 {
        let hits = matches.hits();
        match self {
            Self::Text => hits.iter().for_each(|hit| out.extend(hit.row().bytes())),
            Self::Epd => hits.iter().for_each(|hit| out.extend(hit.epd().bytes())),
            Self::Json => hits.iter().for_each(|hit| json::line(out, hit)),
            Self::Pgn => out.extend(matches.pgn().bytes()),
        }
        hits.len() as u64
    }
}

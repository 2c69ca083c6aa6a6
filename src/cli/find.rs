//! `wherefore find`.

use std::ops::RangeInclusive;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Severity, Status};
use super::games;
use super::headers::{HeaderArgs, parse_range};
use super::knowledge::{LimitArgs, PatternArgs};
use crate::collection::{Matches, Query};
use crate::input::{Entry, Refusal};
use crate::report::{counted, json};
use crate::{Options, Patterns};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Ending {
    /// In mate, or with two pawns' worth gained
    Win,
    /// In any way
    Any,
}

#[derive(Debug, thiserror::Error)]
enum BadStretch {
    #[error(
        "write a length up to 255, or LOW-HIGH with an odd length in it: a stretch starts and ends with one side's move"
    )]
    Plies,
    #[error("`{0}` is a pattern, which is matched in single positions; --plies and --ending are for themes")]
    Pattern(String),
}

fn parse_plies(text: &str) -> Result<RangeInclusive<u8>, BadStretch> {
    let plies = text.parse().ok().map(|most| 1..=most).or_else(|| parse_range(text, 1..=u8::MAX));
    plies.filter(|plies| plies.clone().any(|length| length % 2 == 1)).ok_or(BadStretch::Plies)
}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Only a theme in a position without a line needs solving, and only then do the limits apply.

Examples:
  wherefore find WeakBackRank games.pgn --format epd
  wherefore find smotheredMate games.pgn.zst --format pgn -o mates.pgn
  wherefore find Outpost games.pgn --patterns outpost.pat
  wherefore find sacrifice games.pgn --plies 15 --player Tal --result win --once")]
pub(super) struct Args {
    /// The name of a pattern or a theme, built in or from --patterns
    pattern: String,
    #[command(flatten)]
    batch: BatchArgs,
    /// How to write the matches
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The longest stretch of a game that a theme is sought in, or LOW-HIGH [default: 21; 9 for a built-in theme]
    #[arg(long, value_name = "N", value_parser = parse_plies)]
    plies: Option<RangeInclusive<u8>>,
    /// How such a stretch must end [default: any; win for a built-in theme]
    #[arg(long, value_enum)]
    ending: Option<Ending>,
    /// Give only the first match of each game
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    headers: HeaderArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (patterns, options) = (args.patterns.load()?, args.limits.options(Options::default()));
    let query = args.query(&patterns)?;
    let mut batch = Batch::open(&args.batch, args.patterns.files()?)?;
    let (mut records, mut searched, mut matching, mut positions, mut has_games) = (0, 0, 0, 0, false);
    let runaway = games::run(
        &mut batch,
        || crate::Reasoner::new(&patterns),
        |reasoner, entry: Result<Entry, Refusal>, out| {
            let Some(entry) = entry.ok().filter(|entry| args.chooses(entry)) else { return Ok(None) };
            let is_game = matches!(entry, Entry::Game(_));
            Ok(Some((is_game, args.format.write(&query.find(reasoner, entry, &options)?, out))))
        },
        |found, _| {
            records += 1;
            if let Some((is_game, hits)) = found {
                has_games |= is_game;
                searched += 1;
                matching += u64::from(hits > 0);
                positions += hits;
            }
        },
    )?;
    let mut summary =
        format!("{} in {matching} of {}", counted(positions, "position"), counted(records, "record"));
    if args.headers.is_choosy() {
        summary += &format!(", of which the headers chose {searched}");
    }
    if query.is_theme && has_games {
        Severity::Note.print(format_args!(
            "sought in stretches of {} to {} plies{}; --plies and --ending change that",
            query.plies.start(),
            query.plies.end(),
            if query.wins_only { " that end in mate or a gain" } else { ", however they end" }
        ));
    }
    games::finish(batch, &summary, runaway)
}

impl Args {
    fn query(&self, patterns: &Patterns) -> Result<Query, Failure> {
        let query = Query::named(patterns, &self.pattern).map_err(Failure::unusable)?.once(self.once);
        if !query.is_theme && (self.plies.is_some() || self.ending.is_some()) {
            return Err(Failure::unusable(BadStretch::Pattern(self.pattern.clone())));
        }
        let query = self.plies.clone().into_iter().fold(query, Query::plies);
        Ok(self.ending.into_iter().fold(query, |query, ending| query.wins_only(ending == Ending::Win)))
    }

    /// Only a game has headers.
    fn chooses(&self, entry: &Entry) -> bool {
        match entry {
            Entry::Game(game) => self.headers.chooses(game),
            Entry::Record(_) => !self.headers.is_choosy(),
        }
    }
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

//! `wherefore find`.

use serde::Serialize;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::games::{self, Source, uci};
use super::knowledge::{LimitArgs, PatternArgs};
use crate::collection::find::{Hit, Query};
use crate::collection::{Course, Solver};
use crate::explain::numbered;
use crate::input::game::Variation;
use crate::input::record::Entry;
use crate::input::{Item as _, Refusal, printable};
use crate::report::{counted, epd, game, json};
use crate::{Options, RunawayRule};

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

#[derive(Serialize)]
#[serde(untagged)]
enum Place<'a> {
    Game {
        #[serde(flatten)]
        source: Source<'a>,
        ply: usize,
    },
    Record {
        id: Option<&'a str>,
        file: &'a str,
        line: u64,
    },
}

#[derive(Serialize)]
struct Object<'a> {
    format: u32,
    #[serde(flatten)]
    place: Place<'a>,
    fen: String,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    instances: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<String>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let query = Query::named(&patterns, &args.pattern).map_err(Failure::unusable)?;
    let mut batch = Batch::open(&args.batch)?;
    let (mut records, mut matching, mut positions) = (0, 0, 0);
    let runaway = games::run(
        &mut batch,
        || args.limits.solver(&patterns, Options::default()),
        |solver, entry: Result<Entry, Refusal>, out| {
            entry.map_or(Ok(0), |entry| args.find(&query, solver, entry, out))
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

impl Args {
    /// Writes the matches in one game or position, and counts them.
    fn find(
        &self,
        query: &Query,
        solver: &mut Solver,
        entry: Entry,
        out: &mut Vec<u8>,
    ) -> Result<u64, RunawayRule> {
        let hits = match &entry {
            Entry::Game(game) => query.in_game(solver, &Course::from(&**game))?,
            Entry::Record(record) => query.in_record(solver, record)?.into_iter().collect(),
        };
        match self.format {
            Format::Text => hits.iter().for_each(|hit| out.extend(self.row(&entry, hit).bytes())),
            Format::Epd => hits.iter().for_each(|hit| self.epd(out, &entry, hit)),
            Format::Json => hits.iter().for_each(|hit| json::line(out, &object(&entry, hit))),
            Format::Pgn if hits.is_empty() => {}
            Format::Pgn => out.extend(self.pgn(entry, &hits).bytes()),
        }
        Ok(hits.len() as u64)
    }

    fn describe(&self, hit: &Hit) -> String {
        match &hit.line[..] {
            [] => hit.instances.join(" "),
            line => format!("{}: {}", self.pattern, numbered(hit.position.chess(), line.iter().copied())),
        }
    }

    fn row(&self, entry: &Entry, hit: &Hit) -> String {
        let id = id(entry).map(|id| format!(" ({id})")).unwrap_or_default();
        printable(&format!("{}{id}: {}  {}", entry.origin(), hit.position, self.describe(hit))).into_owned()
            + "\n"
    }

    /// A position from a suite keeps its key, so that the matches make a suite too.
    fn epd(&self, out: &mut Vec<u8>, entry: &Entry, hit: &Hit) {
        let mut line = epd::Line::new(&hit.position);
        match entry {
            Entry::Game(game) => {
                line.variation("pv", &hit.line);
                line.text("id", &format!("{}, ply {}", game.origin, hit.ply));
            }
            Entry::Record(record) => {
                line.moves("bm", &record.key.best);
                line.moves("am", &record.key.avoid);
                record.key.mate.inspect(|&moves| line.number("dm", moves));
                line.variation("pv", &record.key.line);
                record.id.as_ref().inspect(|id| line.text("id", id));
            }
        }
        line.text("c0", &self.describe(hit));
        line.write(out);
    }

    fn pgn(&self, entry: Entry, hits: &[Hit]) -> String {
        let comment =
            |line: &mut Variation| hits.iter().for_each(|hit| line.comment(hit.ply, &self.describe(hit)));
        match entry {
            Entry::Game(mut game) => {
                comment(&mut game.main_line);
                game::write(&game)
            }
            Entry::Record(record) => {
                let key = &record.key;
                let mut line = Variation::plain(if key.line.is_empty() {
                    &key.best[..key.best.len().min(1)]
                } else {
                    &key.line
                });
                comment(&mut line);
                let id: Vec<_> = record.id.map(|id| ("PuzzleId", id)).into_iter().collect();
                game::write_set_up(&record.position, &[], &id, &line)
            }
        }
    }
}

fn id(entry: &Entry) -> Option<&str> {
    match entry {
        Entry::Game(_) => None,
        Entry::Record(record) => record.id.as_deref(),
    }
}

fn object<'a>(entry: &'a Entry, hit: &'a Hit) -> Object<'a> {
    let place = match entry {
        Entry::Game(game) => Place::Game { source: Source::from(&**game), ply: hit.ply },
        Entry::Record(record) => {
            Place::Record { id: id(entry), file: &record.origin.source, line: record.origin.line }
        }
    };
    let moves = hit.line.iter().map(|&play| uci(hit.position.chess(), play)).collect();
    Object { format: json::FORMAT, place, fen: hit.position.to_string(), instances: &hit.instances, moves }
}

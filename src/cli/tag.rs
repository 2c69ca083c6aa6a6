//! `wherefore tag`.

use serde::Serialize;
use shakmaty::Move;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use crate::explain::numbered;
use crate::input::record::{Original, Record};
use crate::input::{Refusal, Row};
use crate::report::{csv, json, text};
use crate::{Options, Patterns, Reasoner, RunawayRule};

const EXAMPLES: &str = "\
Examples:
  wherefore tag puzzles.csv.zst                        the themes of each puzzle, the main one first
  wherefore tag puzzles.csv --format csv -o new.csv    the same file, with Themes filled in
  wherefore tag suite.epd --format json                positions with no line are solved first";

const THEMES_COLUMN: &str = "Themes";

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
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

/// Where the line that was tagged came from.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Basis {
    Given,
    Solved,
    /// None was given, and none could be proved.
    Unknown,
}

struct Tagged {
    basis: Basis,
    line: Vec<Move>,
    themes: Vec<String>,
}

#[derive(Serialize)]
struct JsonResult<'a> {
    format: u32,
    id: Option<&'a str>,
    line: u64,
    status: Basis,
    themes: &'a [String],
}

struct Tagger<'a> {
    args: &'a Args,
    patterns: &'a Patterns,
    options: Options,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let tagger = Tagger { args, patterns: &patterns, options: args.limits.options(Options::default()) };
    let mut batch = Batch::open(&args.batch)?;
    let (mut current_header, mut runaway) = (Vec::new(), None);
    batch.run(
        || Reasoner::new(&patterns),
        |reasoner, record: Result<Record, Refusal>, out| {
            let mut header = Vec::new();
            let outcome = match record {
                Ok(record) => tagger.record(reasoner, &record.for_winner(), &mut header, out).err(),
                Err(refusal) => {
                    tagger.refusal(&refusal, &mut header, out);
                    None
                }
            };
            (header, outcome)
        },
        |(header, error), out| {
            // Each input may bring its own columns.
            if !header.is_empty() && header != current_header {
                out.splice(..0, header.iter().copied());
                current_header = header;
            }
            runaway = runaway.take().or(error);
        },
    )?;
    let status = batch.finish()?;
    runaway.map_or(Ok(status), |error| Err(Failure::unusable(error)))
}

impl Tagger<'_> {
    fn tag(&self, reasoner: &mut Reasoner, record: &Record) -> Result<Tagged, RunawayRule> {
        let line = &record.key.line;
        if !line.is_empty() {
            let themes = reasoner.themes_of(&record.position, line, None)?;
            return Ok(Tagged { basis: Basis::Given, line: line.clone(), themes });
        }
        Ok(match reasoner.solve(&record.position, &self.options)?.solution {
            Some(solution) => Tagged { basis: Basis::Solved, line: solution.pv, themes: solution.themes },
            None => Tagged { basis: Basis::Unknown, line: Vec::new(), themes: Vec::new() },
        })
    }

    fn record(
        &self,
        reasoner: &mut Reasoner,
        record: &Record,
        header: &mut Vec<u8>,
        out: &mut Vec<u8>,
    ) -> Result<(), RunawayRule> {
        let (id, outcome) = (record.id.as_deref(), self.tag(reasoner, record));
        match (self.args.format, &record.original, &outcome) {
            (Format::Text, _, Ok(Tagged { basis: Basis::Unknown, .. })) => {
                out.extend(
                    format!("{:<12} (no line is given, and none was proved)\n", text::name(record)).bytes(),
                );
            }
            (Format::Text, _, Ok(Tagged { themes, .. })) => {
                out.extend(format!("{:<12} {}\n", text::name(record), themes.join(" ")).bytes());
            }
            (Format::Json, _, Ok(Tagged { basis, themes, .. })) => {
                let line = record.origin.line;
                json::line(out, &JsonResult { format: json::FORMAT, id, line, status: *basis, themes });
            }
            (Format::Json, _, Err(error)) => json::error(out, id, &record.origin, error),
            (Format::Csv, Original::Row(row), outcome) => {
                let tagged = outcome.as_ref().ok().filter(|tagged| tagged.basis != Basis::Unknown);
                self.write_back(row, tagged, header, out);
            }
            (Format::Csv, _, Ok(Tagged { line, themes, .. })) => {
                let line = numbered(record.position.chess(), line.iter().copied());
                let id = csv::inert(id.unwrap_or_default());
                csv::row(header, b',', ["id", "FEN", "Line", THEMES_COLUMN]);
                csv::row(out, b',', [id, record.position.to_string(), line, themes.join(" ")]);
            }
            (Format::Text | Format::Csv, _, Err(_)) => {}
        }
        outcome.map(drop)
    }

    fn refusal(&self, refusal: &Refusal, header: &mut Vec<u8>, out: &mut Vec<u8>) {
        match (self.args.format, &refusal.row) {
            (Format::Json, _) => json::refusal(out, refusal),
            (Format::Csv, Some(row)) => self.write_back(row, None, header, out),
            _ => {}
        }
    }

    /// Writes a row as it came but for its themes. Those that no rule can tell, such as `master`, are kept.
    fn write_back(&self, row: &Row, tagged: Option<&Tagged>, header: &mut Vec<u8>, out: &mut Vec<u8>) {
        let known = row.column(THEMES_COLUMN);
        let added = known.is_none().then_some(THEMES_COLUMN);
        csv::row(header, row.separator(), row.header().iter().chain(added));

        let mut fields: Vec<&str> = row.fields.iter().collect();
        fields.resize(fields.len().max(row.header().len()), "");
        let column = known.unwrap_or_else(|| {
            fields.insert(row.header().len(), "");
            row.header().len()
        });
        let themes = tagged.map(|tagged| {
            let kept = fields[column].split_whitespace().filter(|old| !self.has_rule(old));
            tagged.themes.iter().map(String::as_str).chain(kept).collect::<Vec<_>>().join(" ")
        });
        fields[column] = themes.as_deref().unwrap_or(fields[column]);
        csv::row(out, row.separator(), fields);
    }

    fn has_rule(&self, theme: &str) -> bool {
        let compiled = &self.patterns.0;
        compiled.themes.iter().any(|&rule| compiled.book.rule(rule).name == theme)
    }
}

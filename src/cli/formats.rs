//! The ways in which `solve` writes its results.

use super::failure::Failure;
use crate::input::record::Origin;
use crate::report::html::{Card, Exercise, Worksheet};
use crate::report::{Report, csv, dot, epd, html, json, pgn, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A page for one position, a line each for several
    Text,
    /// One object a line
    Json,
    /// A line each, with bm, pv, dm, ce and comments
    Epd,
    /// A game each, with variations, comments and arrows
    Pgn,
    /// One self-contained page, with boards to step through
    Html,
    /// A row each, for a spreadsheet
    Csv,
    /// Each proof as a Graphviz graph
    Dot,
}

#[derive(Debug, clap::Args)]
pub(super) struct FormatArgs {
    /// How to write the results [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write an HTML worksheet to print: six diagrams a page, and the answers on pages of their own
    #[arg(long)]
    worksheet: bool,
    /// Include the proof tree, in text or JSON
    #[arg(long)]
    proof: bool,
    /// Explain every defence, and not only the chief ones
    #[arg(long, short)]
    pub(super) verbose: bool,
    /// Show each step of the reasoning, in text or JSON
    #[arg(long)]
    pub(super) trace: bool,
}

#[derive(Debug, thiserror::Error)]
enum Mismatch {
    #[error("a worksheet is HTML; leave out --format")]
    Worksheet,
    #[error("only text and JSON can show --proof or --trace; leave the flag out, or change --format")]
    Detail,
}

/// Renders results, on any thread.
pub(super) struct Renderer<'a> {
    args: &'a FormatArgs,
    format: Format,
    is_single: bool,
}

impl FormatArgs {
    /// `is_single` says that the run has just one record.
    pub(super) fn renderer(&self, is_single: bool) -> Result<Renderer<'_>, Failure> {
        let format = self.format.unwrap_or(if self.worksheet { Format::Html } else { Format::Text });
        if self.worksheet && format != Format::Html {
            Err(Failure::unusable(Mismatch::Worksheet))
        } else if (self.proof || self.trace || self.verbose) && !matches!(format, Format::Text | Format::Json)
        {
            Err(Failure::unusable(Mismatch::Detail))
        } else {
            Ok(Renderer { args: self, format, is_single })
        }
    }
}

impl Renderer<'_> {
    /// What comes before the first result.
    pub(super) fn opening(&self) -> Vec<u8> {
        let mut out = Vec::new();
        match self.format {
            Format::Html if self.args.worksheet => out.extend(html::opening("Tactics worksheet").bytes()),
            Format::Html => out.extend(html::opening("Tactics explained").bytes()),
            Format::Csv => csv::row(&mut out, b',', csv::COLUMNS),
            _ => {}
        }
        out
    }

    /// What comes after the last.
    pub(super) fn closing(&self, worksheet: Worksheet) -> String {
        match self.format {
            Format::Html if self.args.worksheet => worksheet.finish() + &html::closing(),
            Format::Html => html::closing(),
            _ => String::new(),
        }
    }

    /// Writes a result. An exercise is given back instead, since its number depends on those before it.
    pub(super) fn result(&self, out: &mut Vec<u8>, report: &Report<'_>) -> Option<Exercise> {
        let (record, solution, proof) = (report.record, report.analysis.solution(), self.args.proof);
        let caption =
            || if self.is_single && record.id.is_none() { String::new() } else { text::name(record) };
        match self.format {
            Format::Text if self.is_single => out.extend(text::page(report, proof).bytes()),
            Format::Text if proof || self.args.trace || self.args.verbose => {
                out.extend((text::page(report, proof) + "\n").bytes())
            }
            Format::Text => out.extend(text::row(report).bytes()),
            Format::Json => json::result(out, report, proof),
            Format::Epd => epd::result(out, report),
            Format::Pgn => out.extend(pgn::result(report).bytes()),
            Format::Csv => csv::result(out, report),
            Format::Dot => out.extend(dot::result(report).bytes()),
            Format::Html if self.args.worksheet => {
                return solution.map(|solution| Exercise::new(&caption(), &record.position, solution));
            }
            Format::Html => {
                let reason = text::unsolved(report);
                let outcome = solution.ok_or(reason.as_str());
                out.extend(
                    Card { caption: &caption(), position: &record.position, outcome }.render().bytes(),
                );
            }
        }
        None
    }

    /// Writes why a record has no result, in the formats that have a place for it.
    pub(super) fn error(&self, out: &mut Vec<u8>, id: Option<&str>, origin: &Origin, cause: &impl ToString) {
        let placed = || format!("{origin}: {}", cause.to_string());
        match self.format {
            Format::Json => json::error(out, id, origin, cause),
            Format::Csv => csv::error(out, id, &placed()),
            Format::Html if !self.args.worksheet => out.extend(html::refusal(&placed()).bytes()),
            _ => {}
        }
    }
}

//! The ways in which `solve` writes its results.

use super::failure::Failure;
use crate::input::Record;
use crate::report::html::{Exercise, Worksheet};
use crate::report::{Refused, Report, html, json, text};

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
    /// The heading of an HTML page or a worksheet
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Include the proof tree, in text or JSON
    #[arg(long)]
    proof: bool,
    /// Explain every defence, and not only the chief ones; with --trace, give every list in full
    #[arg(long, short)]
    pub(super) verbose: bool,
    /// Tell each step of the reasoning, in text or JSON
    #[arg(long)]
    pub(super) trace: bool,
}

#[derive(Debug, thiserror::Error)]
enum Mismatch {
    #[error("a worksheet is HTML; leave out --format")]
    Worksheet,
    #[error("only an HTML page has a title; add `--format html` or `--worksheet`, or leave out --title")]
    Title,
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
        } else if self.title.is_some() && format != Format::Html {
            Err(Failure::unusable(Mismatch::Title))
        } else if (self.proof || self.trace || self.verbose) && !matches!(format, Format::Text | Format::Json)
        {
            Err(Failure::unusable(Mismatch::Detail))
        } else {
            Ok(Renderer { args: self, format, is_single })
        }
    }
}

impl Renderer<'_> {
    pub(super) fn is_csv(&self) -> bool {
        self.format == Format::Csv
    }

    /// What comes before the first result.
    pub(super) fn opening(&self) -> Vec<u8> {
        let mut out = Vec::new();
        match self.format {
            Format::Html => {
                let usual = if self.args.worksheet { "Tactics worksheet" } else { "Tactics explained" };
                out.extend(html::opening(self.args.title.as_deref().unwrap_or(usual)).bytes());
            }
            Format::Csv => out.extend(Report::csv_header().bytes()),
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
    pub(super) fn result(&self, out: &mut Vec<u8>, record: &Record, report: Report<'_>) -> Option<Exercise> {
        let (args, report) = (self.args, report.with_proof(self.args.proof));
        let caption =
            || if self.is_single && record.id.is_none() { String::new() } else { text::name(record) };
        let text = match self.format {
            Format::Text if self.is_single => report.text(),
            Format::Text if args.proof || args.trace || args.verbose => report.text() + "\n",
            Format::Text => report.row(),
            Format::Json => {
                json::line(out, &report);
                return None;
            }
            Format::Epd => report.epd(),
            Format::Pgn => report.pgn(),
            Format::Csv => report.csv(),
            Format::Dot => report.dot(),
            Format::Html if args.worksheet => return report.exercise(&caption()),
            Format::Html => report.html(&caption()),
        };
        out.extend(text.bytes());
        None
    }

    /// Writes why a record has no result, in the formats that have a place for it.
    pub(super) fn refused(&self, out: &mut Vec<u8>, refused: &Refused) {
        match self.format {
            Format::Json => json::line(out, refused),
            Format::Csv => out.extend(refused.csv().bytes()),
            Format::Html if !self.args.worksheet => out.extend(refused.html().bytes()),
            _ => {}
        }
    }
}

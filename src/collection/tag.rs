//! Names the themes of a puzzle.

use serde::{Serialize, Serializer};
use shakmaty::Move;

use super::course::check_key;
use crate::explain::numbered;
use crate::input::{Original, Record, Refusal, Row};
use crate::report::json::Version;
use crate::report::{csv, text};
use crate::{Error, Options, Patterns, Reasoner};

const THEMES_COLUMN: &str = "Themes";
/// A theme that weighs no more than this tells a line's length, phase or result, and not its idea.
const MERE_TAG: i32 = 10;

/// A record with its themes.
#[derive(Clone, Debug)]
pub struct Tagging {
    record: Record,
    basis: Basis,
    line: Vec<Move>,
    themes: Vec<String>,
    /// They tell which of a row's old themes a rule could have given.
    patterns: Patterns,
}

/// Where the line that was tagged came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// The record has it.
    Given,
    /// The reasoner proved it.
    Solved,
    /// None was given, and none could be proved.
    Unknown,
}

/// A row of CSV with the header that it belongs under, since each input may bring its own columns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CsvRow {
    /// The names of the columns, as a line.
    pub header: String,
    /// The fields, as a line.
    pub row: String,
}

/// Names the themes of a record's given line, or else of the one that is proved within the limits.
///
/// # Errors
/// When a rule of a pattern file would not stop matching, or the caller interrupts.
pub fn tag(reasoner: &mut Reasoner, record: &Record, options: &Options) -> Result<Tagging, Error> {
    check_key(record)?;
    let record = record.for_winner().into_owned();
    let given = &record.key.line;
    let (basis, line, themes) = if !given.is_empty() {
        (Basis::Given, given.clone(), reasoner.themes_of(&record.position, given, None)?)
    } else if let Some(solution) = reasoner.reason(&record.position, options)?.solution {
        (Basis::Solved, solution.pv, solution.themes)
    } else {
        (Basis::Unknown, Vec::new(), Vec::new())
    };
    Ok(Tagging { record, basis, line, themes, patterns: reasoner.patterns().clone() })
}

/// Whether a theme names an idea, unlike `long` or `endgame`.
pub(super) fn is_motif(patterns: &Patterns, theme: &str) -> bool {
    let mut rules = patterns.0.themes.iter().map(|&rule| patterns.0.book.rule(rule));
    !rules.any(|rule| rule.name == theme && (1..=MERE_TAG).contains(&rule.weight))
}

/// The first of some themes that names an idea.
pub(super) fn motif(patterns: &Patterns, themes: &[String]) -> Option<String> {
    themes.iter().find(|theme| is_motif(patterns, theme)).cloned()
}

impl Tagging {
    /// Where the line came from.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// The line that was tagged.
    pub fn moves(&self) -> &[Move] {
        &self.line
    }

    /// Its themes, in Lichess's names where it has one. The main theme is first.
    pub fn themes(&self) -> &[String] {
        &self.themes
    }

    /// One line of text: the id and the themes.
    pub fn row(&self) -> String {
        let themes = match self.basis {
            Basis::Unknown => "(no line is given, and none was proved)".to_owned(),
            Basis::Given | Basis::Solved => self.themes.join(" "),
        };
        format!("{:<12} {themes}\n", text::name(&self.record))
    }

    /// A puzzle's row as it came but for its themes, or a new row for any other record.
    /// The themes that no rule can tell, such as `master`, are kept.
    pub fn csv(&self) -> CsvRow {
        let Record { id, position, original, .. } = &self.record;
        if let Original::Row(row) = original {
            return CsvRow::written_back(row, Some(self).filter(|_| self.basis != Basis::Unknown));
        }
        let line = numbered(position.chess(), self.line.iter().copied());
        let id = csv::inert(id.as_deref().unwrap_or_default());
        CsvRow {
            header: csv::row(b',', ["id", "FEN", "Line", THEMES_COLUMN]),
            row: csv::row(b',', [id, position.to_string(), line, self.themes.join(" ")]),
        }
    }

    fn has_rule(&self, theme: &str) -> bool {
        let compiled = &self.patterns.0;
        compiled.themes.iter().any(|&rule| compiled.book.rule(rule).name == theme)
    }
}

impl CsvRow {
    /// A puzzle row that was refused, as it came, so that a file which is written back loses nothing.
    pub fn of_refusal(refusal: &Refusal) -> Option<Self> {
        refusal.row.as_ref().map(|row| Self::written_back(row, None))
    }

    /// The same for a row that was read, but could not be tagged.
    pub(crate) fn untagged(record: &Record) -> Option<Self> {
        match &record.original {
            Original::Row(row) => Some(Self::written_back(row, None)),
            _ => None,
        }
    }

    fn written_back(row: &Row, tagged: Option<&Tagging>) -> Self {
        let known = row.column(THEMES_COLUMN);
        let added = known.is_none().then_some(THEMES_COLUMN);
        let header = csv::row(row.separator(), row.header().iter().chain(added));

        let mut fields: Vec<&str> = row.fields.iter().collect();
        fields.resize(fields.len().max(row.header().len()), "");
        let column = known.unwrap_or_else(|| {
            fields.insert(row.header().len(), "");
            row.header().len()
        });
        let themes = tagged.map(|tagged| {
            let kept = fields[column].split_whitespace().filter(|old| !tagged.has_rule(old));
            tagged.themes.iter().map(String::as_str).chain(kept).collect::<Vec<_>>().join(" ")
        });
        fields[column] = themes.as_deref().unwrap_or(fields[column]);
        Self { header, row: csv::row(row.separator(), fields) }
    }
}

impl Serialize for Tagging {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            format: Version,
            id: Option<&'a str>,
            line: u64,
            status: Basis,
            themes: &'a [String],
        }
        let (id, line) = (self.record.id.as_deref(), self.record.origin.line);
        Fields { format: Version, id, line, status: self.basis, themes: &self.themes }.serialize(serializer)
    }
}

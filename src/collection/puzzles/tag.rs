//! Names the themes of a puzzle, and rates it.

use serde::{Serialize, Serializer};
use shakmaty::Move;

use super::rating::{Features, features, rate};
use crate::collection::course::check_key;
use crate::explain::numbered;
use crate::input::game::header;
use crate::input::{Original, Record, Refusal, Row};
use crate::report::json::Version;
use crate::report::{csv, text};
use crate::{Error, Options, Patterns, Reasoner};

const THEMES_COLUMN: &str = "Themes";
/// An estimate never takes the place of a rating that players have earned a puzzle.
const RATING_COLUMN: &str = "EstimatedRating";
/// A theme that weighs no more than this tells a line's length, phase or result, and not its idea.
const MERE_TAG: i32 = 10;

/// A record with its themes.
#[derive(Clone, Debug)]
pub struct Tagging {
    record: Record,
    basis: Basis,
    line: Vec<Move>,
    themes: Vec<String>,
    /// Where one was asked for: the rating, if there is a line.
    rating: Option<Option<u16>>,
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
        (Basis::Given, given.clone(), reasoner.themes(&record.position, given)?)
    } else if let Some(solution) = reasoner.reason(&record.position, options)?.solution {
        (Basis::Solved, solution.pv, solution.themes)
    } else {
        (Basis::Unknown, Vec::new(), Vec::new())
    };
    Ok(Tagging { record, basis, line, themes, rating: None, patterns: reasoner.patterns().clone() })
}

/// A puzzle row's field of this name, or a game's header, unless it is empty.
pub(crate) fn stated<'r>(record: &'r Record, name: &str) -> Option<&'r str> {
    match &record.original {
        Original::Row(row) => row.get(name),
        Original::Headers(headers) => header(headers, name).filter(|value| !value.trim().is_empty()),
        Original::Operations(_) => None,
    }
}

/// Whether a theme names an idea, unlike `long` or `endgame`.
pub(crate) fn is_motif(patterns: &Patterns, theme: &str) -> bool {
    let mut rules = patterns.0.themes.iter().map(|&rule| patterns.0.book.rule(rule));
    !rules.any(|rule| rule.name == theme && (1..=MERE_TAG).contains(&rule.weight))
}

/// The first of some themes that names an idea.
pub(crate) fn motif(patterns: &Patterns, themes: &[String]) -> Option<String> {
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

    /// Adds an estimate of the puzzle's difficulty, from its position and line alone.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching.
    pub fn rated(self, reasoner: &mut Reasoner) -> Result<Self, Error> {
        let rating =
            (!self.line.is_empty()).then(|| rate(reasoner, &self.record.position, &self.line, &self.themes));
        Ok(Self { rating: Some(rating.transpose()?), ..self })
    }

    /// The estimate on Lichess's scale, once it is [`rated`](Self::rated) and if there is a line.
    pub fn rating(&self) -> Option<u16> {
        self.rating.flatten()
    }

    /// What a rating would be estimated from.
    pub(crate) fn features(&self, reasoner: &mut Reasoner) -> Result<Option<Features>, Error> {
        (!self.line.is_empty())
            .then(|| features(reasoner, &self.record.position, &self.line, &self.themes))
            .transpose()
    }

    fn rating_field(&self) -> Option<String> {
        self.rating.map(|rating| rating.map(|rating| rating.to_string()).unwrap_or_default())
    }

    /// One line of text: the id, any rating, and the themes.
    pub fn row(&self) -> String {
        let themes = match self.basis {
            Basis::Unknown => "(no line is given, and none was proved)".to_owned(),
            Basis::Given | Basis::Solved => self.themes.join(" "),
        };
        let rating = self.rating_field().map(|rating| format!("{rating:>4} ")).unwrap_or_default();
        format!("{:<12} {rating}{themes}\n", text::name(&self.record))
    }

    /// A puzzle's row as it came but for its themes, or a new row for any other record.
    /// The themes that no rule can tell, such as `master`, are kept.
    pub fn csv(&self) -> CsvRow {
        let Record { id, position, original, .. } = &self.record;
        if let Original::Row(row) = original {
            return CsvRow::written_back(
                row,
                Some(self).filter(|_| self.basis != Basis::Unknown),
                self.rating_field(),
            );
        }
        let line = numbered(position.chess(), self.line.iter().copied());
        let id = csv::inert(id.as_deref().unwrap_or_default());
        CsvRow {
            header: csv::row(
                b',',
                ["id", "FEN", "Line", THEMES_COLUMN].into_iter().chain(self.rating.map(|_| RATING_COLUMN)),
            ),
            row: csv::row(
                b',',
                [id, position.to_string(), line, self.themes.join(" ")]
                    .into_iter()
                    .chain(self.rating_field()),
            ),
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
        refusal.row.as_ref().map(|row| Self::untagged(row, false))
    }

    /// The same for any row that could not be tagged, in a file that may have a column for the rating.
    pub(crate) fn untagged(row: &Row, is_rated: bool) -> Self {
        Self::written_back(row, None, is_rated.then(String::new))
    }

    fn written_back(row: &Row, tagged: Option<&Tagging>, rating: Option<String>) -> Self {
        let mut header: Vec<&str> = row.header().iter().collect();
        let mut fields: Vec<String> = row.fields.iter().map(str::to_owned).collect();
        fields.resize(fields.len().max(header.len()), String::new());
        let mut column = |name| {
            row.column(name).unwrap_or_else(|| {
                fields.insert(header.len(), String::new());
                header.push(name);
                header.len() - 1
            })
        };
        let (themes, rating) = (column(THEMES_COLUMN), rating.map(|rating| (column(RATING_COLUMN), rating)));
        if let Some(tagged) = tagged {
            let kept = fields[themes].split_whitespace().filter(|old| !tagged.has_rule(old));
            fields[themes] =
                tagged.themes.iter().map(String::as_str).chain(kept).collect::<Vec<_>>().join(" ");
        }
        if let Some((column, rating)) = rating {
            fields[column] = rating;
        }
        Self { header: csv::row(row.separator(), header), row: csv::row(row.separator(), fields) }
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
            #[serde(skip_serializing_if = "Option::is_none")]
            rating: Option<Option<u16>>,
        }
        let (id, line) = (self.record.id.as_deref(), self.record.origin.line);
        Fields { format: Version, id, line, status: self.basis, themes: &self.themes, rating: self.rating }
            .serialize(serializer)
    }
}

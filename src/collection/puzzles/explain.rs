//! Explains the solution that a record gives.

use super::tag::CsvRow;
use crate::collection::course::check_key;
use crate::input::{Record, Row};
use crate::report::csv;
use crate::search::Engine;
use crate::{Analysis, Error, Options, Reasoner, Solution};

const COLUMN: &str = "Explanation";

/// Explains a record's given line or, where it has none, its first best move.
///
/// An engine may stand in for the critic.
///
/// # Errors
/// When a rule of a pattern file would not stop matching, the engine fails, or the caller interrupts.
pub fn explain(
    reasoner: &mut Reasoner,
    engine: Option<&mut dyn Engine>,
    record: &Record,
    options: &Options,
) -> Result<Analysis, Error> {
    check_key(record)?;
    let (position, key) = (&record.position, &record.key);
    let given = if key.line.is_empty() { &key.best[..key.best.len().min(1)] } else { &key.line };
    reasoner.session(engine, options).explain(position, given, options)
}

impl CsvRow {
    /// A puzzle row with its explanation in a column of that name. With none, what it had there stays.
    pub(crate) fn explained(row: &Row, solution: Option<&Solution>) -> Self {
        let (known, width) = (row.column(COLUMN), row.header().len());
        let mut fields: Vec<&str> = row.fields.iter().collect();
        fields.resize(fields.len().max(width), "");
        if known.is_none() {
            fields.insert(width, "");
        }
        let field = &mut fields[known.unwrap_or(width)];
        *field = solution.map_or(*field, Solution::explanation);
        let header = row.header().iter().chain(known.is_none().then_some(COLUMN));
        Self { header: csv::row(row.separator(), header), row: csv::row(row.separator(), fields) }
    }
}

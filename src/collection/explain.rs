//! Explains the solution that a record gives.

use shakmaty::Position as _;

use super::course::check_key;
use super::tag::CsvRow;
use crate::input::{Record, Row};
use crate::report::csv;
use crate::search::Engine;
use crate::{Analysis, Error, Options, Reasoner, Solution};

const COLUMN: &str = "Explanation";
/// The nodes that an engine is given to suggest a line.
const ENGINE_NODES: u64 = 200_000;

/// Explains a record's given line or, where it has none, its first best move.
///
/// Where the record gives only a move or nothing, an engine may suggest the line. That is advice like any other,
/// and is left out if nothing of it can be proved.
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
    let analysis = reasoner.explain(position, given, options)?;
    let is_proved = |analysis: &Analysis| analysis.solution().is_some_and(|it| it.claim().is_some());
    let choices =
        if given.is_empty() { position.chess().legal_moves().to_vec() } else { given[..1].to_vec() };
    let Some(engine) = engine.filter(|_| given.len() < 2 && !is_proved(&analysis) && !choices.is_empty())
    else {
        return Ok(analysis);
    };
    engine.forget();
    let line = engine.assess(position, &choices, ENGINE_NODES)?.line;
    let mut chess = position.chess().clone();
    let legal = line.into_iter().take_while(|&play| {
        chess.is_legal(play) && {
            chess.play_unchecked(play);
            true
        }
    });
    let line: Vec<_> = legal.collect();
    if line.first().is_none_or(|first| !choices.contains(first)) {
        return Ok(analysis);
    }
    let advised = reasoner.explain(position, &line, options)?;
    let nodes = analysis.nodes + advised.nodes;
    Ok(Analysis { nodes, ..if is_proved(&advised) { advised } else { analysis } })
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

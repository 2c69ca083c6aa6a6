//! Cuts Lichess puzzle CSV into rows, and reads the puzzle in each.

use std::sync::Arc;

use shakmaty::CastlingMode;

use super::key::{Key, read_line};
use super::limits;
use super::origin::Origin;
use super::raw::Body;
use super::record::{Original, Record};
use super::refusal::{Cause, Refusal};
use super::row::{Columns, Row, split_fields};
use super::shape::{holds_board, is_blank_or_comment};
use super::warning::{Oddity, Warning, about_fen};
use crate::board::Position;
use crate::board::text::{move_words, read_fen, read_move};

/// Joins the lines of a row that has a line end inside quotes.
pub(super) struct RowSplitter {
    columns: Arc<Columns>,
    open: Option<(u64, String)>,
}

impl RowSplitter {
    /// More lines than this in one row mean a stray quote.
    const ROW_LINES: u64 = 100;

    pub(super) fn new(columns: Columns) -> Self {
        Self { columns: Arc::new(columns), open: None }
    }

    pub(super) fn push(&mut self, number: u64, line: &str, emit: &mut impl FnMut(u64, Body)) {
        // A stray quote must not swallow the rows below it.
        if self.open.as_ref().is_some_and(|(start, row)| {
            number - start >= Self::ROW_LINES
                || row.len() > limits::LINE_BYTES
                || (self.columns.has_position(line) && !closes_quotes(line, self.columns.separator))
        }) {
            self.finish(emit);
        }
        let (start, row) = match self.open.take() {
            Some((start, row)) => (start, row + "\n" + line),
            None if !holds_board(line) && self.takes_as_header(line) => return,
            None if is_blank_or_comment(line) && !self.starts_row(line) => return,
            None => (number, line.to_owned()),
        };
        let ends_in_quotes = row.contains('"') && split_fields(&row, self.columns.separator).1;
        self.open = Some((start, row));
        if !ends_in_quotes {
            self.finish(emit);
        }
    }

    /// Whether a line that looks blank, or like a comment, is a row: a first cell may be `#1`, or open with a line end.
    fn starts_row(&self, line: &str) -> bool {
        line == "\"" || (self.columns.fen > 0 && self.columns.has_position(line))
    }

    /// Files joined end to end repeat their header, or bring another.
    fn takes_as_header(&mut self, line: &str) -> bool {
        Columns::recognise(line).map(|columns| self.columns = Arc::new(columns)).is_some()
    }

    pub(super) fn finish(&mut self, emit: &mut impl FnMut(u64, Body)) {
        if let Some((start, row)) = self.open.take() {
            emit(start, Body::Row(self.columns.clone(), row));
        }
    }
}

/// Whether a line that starts inside quotes closes them at the end of a cell.
fn closes_quotes(line: &str, separator: char) -> bool {
    line.replace("\"\"", "").split_once('"').is_some_and(|(_, rest)| {
        rest.trim_start_matches(' ').chars().next().is_none_or(|next| next == separator)
    })
}

pub(super) fn read(origin: Origin, columns: Arc<Columns>, text: &str) -> Result<Record, Refusal> {
    let row = Row { fields: split_fields(text, columns.separator).0, columns };
    let id = row.field(row.columns.id).map(str::to_owned);
    let mut warnings = Vec::new();
    match read_puzzle(&row, &mut warnings) {
        Ok((position, key)) => {
            Ok(Record { origin, id, position, key, warnings, original: Original::Row(row) })
        }
        Err(cause) => Err(Refusal { row: Some(Box::new(row)), ..Refusal::new(origin, id, cause) }),
    }
}

fn read_puzzle(row: &Row, warnings: &mut Vec<Warning>) -> Result<(Position, Key), Cause> {
    let fen = row.field(Some(row.columns.fen)).ok_or(Cause::EmptyField("FEN"))?;
    let before = about_fen(warnings, |found| read_fen(fen, CastlingMode::Standard, found))?;
    let mut position = Position::new(before.clone());
    if row.columns.moves.is_none() {
        if row.columns.is_lichess {
            return Err(Cause::EmptyField("Moves, whose first move leads to the puzzle"));
        }
        return Ok((position, Key::default()));
    }
    let words: Vec<&str> = move_words(row.field(row.columns.moves).unwrap_or_default()).collect();
    let (first, solution) = words.split_first().ok_or(Cause::EmptyField("Moves"))?;
    if solution.len() % 2 == 0 {
        if !row.columns.is_lichess {
            return Err(Cause::WhoseMove);
        }
        warnings.push(Oddity::OddLine.into());
    }
    position.play_unchecked(read_move(&before, first).map_err(Cause::LeadingMove)?);
    let line = read_line(position.chess(), solution.iter().copied(), "Moves", warnings);
    let key = Key::from_solution(position.chess(), line);
    Ok((position, key))
}

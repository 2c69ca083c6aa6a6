//! Reads Lichess puzzle CSV, also after a spreadsheet has saved it.

use std::sync::Arc;

use csv::StringRecord;
use shakmaty::CastlingMode;
use shakmaty::uci::UciMove;

use super::fen::read_fen;
use super::limits;
use super::moves::{move_words, read_line, read_move};
use super::record::{Cause, Key, Origin, Original, Record, Refusal};
use super::split::{Body, holds_board, is_blank_or_comment};
use super::warning::Warning;
use crate::Position;

/// The columns of the Lichess puzzle database, in its order.
pub(crate) const LICHESS_COLUMNS: [&str; 10] = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
    "GameUrl",
    "OpeningTags",
];

/// What the columns of a file hold.
#[derive(Debug)]
pub(crate) struct Columns {
    header: StringRecord,
    separator: char,
    id: Option<usize>,
    fen: usize,
    moves: Option<usize>,
    /// The file is known to follow Lichess, so its first move is the opponent's whatever follows.
    is_lichess: bool,
}

impl Columns {
    /// The columns, if `line` is a header or the first row of a file without one.
    pub(super) fn recognise(line: &str) -> Option<Self> {
        [',', ';', '\t', '|'].into_iter().find_map(|separator| {
            let (fields, _) = split_fields(line, separator);
            let header = if holds_board(line) { infer_header(&fields)? } else { fields };
            let lichess_id = find_column(&header, "PuzzleId");
            Some(Self {
                separator,
                id: lichess_id.or_else(|| find_column(&header, "id")),
                fen: find_column(&header, "FEN")?,
                moves: find_column(&header, "Moves"),
                is_lichess: lichess_id.is_some(),
                header,
            })
        })
    }
}

/// Letter case, spaces and underscores in a column's name do not count.
fn find_column(header: &StringRecord, name: &str) -> Option<usize> {
    let letters =
        |name: &'_ str| name.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let name = letters(name);
    header.iter().position(|column| letters(column) == name)
}

/// Names the columns of a row that has a FEN and UCI moves.
fn infer_header(fields: &StringRecord) -> Option<StringRecord> {
    let is_line = |field: &str| {
        !field.trim().is_empty()
            && field.split_whitespace().all(|word| matches!(word.parse(), Ok(UciMove::Normal { .. })))
    };
    let fen = fields.iter().position(|field| {
        holds_board(field) && field.split_whitespace().count() <= 6 && !field.contains(" bm ")
    })?;
    // A first row with damaged moves must not hide the format of the rest.
    let has_rating = fields.get(3).is_some_and(|rating| rating.trim().parse::<u16>().is_ok());
    let moves = fields.iter().position(is_line).or((fen == 1 && has_rating).then_some(2))?;
    let name = |column: usize| match LICHESS_COLUMNS.get(column) {
        Some(&name) if (fen, moves) == (1, 2) => name.to_owned(),
        _ if column == fen => "FEN".to_owned(),
        _ if column == moves => "Moves".to_owned(),
        _ => format!("Column{}", column + 1),
    };
    Some((0..fields.len()).map(name).collect())
}

/// The fields of a row, and whether it ends inside quotes.
///
/// The csv crate's reader owns its stream and is costly to make, but rows are parsed one by one on any thread.
fn split_fields(mut row: &str, separator: char) -> (StringRecord, bool) {
    let mut fields = StringRecord::with_capacity(row.len(), LICHESS_COLUMNS.len());
    loop {
        let end = if let Some(quoted) = row.trim_start_matches(' ').strip_prefix('"') {
            let mut inside = true;
            let end = quoted.find(|c| {
                inside ^= c == '"';
                c == separator && !inside
            });
            let field = quoted[..end.unwrap_or(quoted.len())].trim_end();
            fields.push_field(&field.strip_suffix('"').unwrap_or(field).replace("\"\"", "\""));
            if inside {
                return (fields, true);
            }
            row = quoted;
            end
        } else {
            let end = row.find(separator);
            fields.push_field(&row[..end.unwrap_or(row.len())]);
            end
        };
        let Some(end) = end else { return (fields, false) };
        row = &row[end + 1..];
    }
}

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
                || (holds_board(line) && (holds_board(row) || line.matches('"').count().is_multiple_of(2)))
        }) {
            self.finish(emit);
        }
        let (start, row) = match self.open.take() {
            Some((start, row)) => (start, row + "\n" + line),
            None if !line.contains('/') && self.takes_as_header(line) => return,
            None if is_blank_or_comment(line) => return,
            None => (number, line.to_owned()),
        };
        let ends_in_quotes = row.contains('"') && split_fields(&row, self.columns.separator).1;
        self.open = Some((start, row));
        if !ends_in_quotes {
            self.finish(emit);
        }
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

/// A row as it was written.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    columns: Arc<Columns>,
    pub(crate) fields: StringRecord,
}

impl Row {
    /// The file's header, or the names inferred for a file without one.
    pub(crate) fn header(&self) -> &StringRecord {
        &self.columns.header
    }

    pub(crate) fn separator(&self) -> u8 {
        self.columns.separator as u8
    }

    /// The index of a column, however its name is spelled in this file.
    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        find_column(self.header(), name)
    }

    fn field(&self, column: Option<usize>) -> Option<&str> {
        self.fields.get(column?).map(str::trim).filter(|field| !field.is_empty())
    }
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
    let before = read_fen(fen, CastlingMode::Standard, warnings)?;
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
        warnings.push(Warning::OddLine);
    }
    position.play_unchecked(read_move(&before, first).map_err(Cause::LeadingMove)?);
    let line = read_line(position.chess(), solution.iter().copied(), "Moves", warnings);
    let key = Key::from_solution(position.chess(), line);
    Ok((position, key))
}

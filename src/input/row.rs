//! The columns and fields of a puzzle CSV, also after a spreadsheet has saved it.

use std::sync::Arc;

use csv::StringRecord;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shakmaty::uci::UciMove;

use super::shape::holds_board;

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
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Columns {
    #[serde(serialize_with = "write_names", deserialize_with = "read_names")]
    header: StringRecord,
    pub(super) separator: char,
    pub(super) id: Option<usize>,
    pub(super) fen: usize,
    pub(super) moves: Option<usize>,
    /// The file is known to follow Lichess, so its first move is the opponent's whatever follows.
    pub(super) is_lichess: bool,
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

    /// The same for a line that starts as a comment does: a header whose first column is `#` or has no name, or a
    /// row with an id such as `#1`.
    pub(super) fn recognise_marked(line: &str) -> Option<Self> {
        Self::recognise(line).filter(|columns| {
            let is_first_unnamed = matches!(columns.header[0].trim(), "#" | "");
            columns.fen > 0 && columns.moves.is_some() && (is_first_unnamed || holds_board(line))
        })
    }

    /// Whether a line, taken as the start of a row, has a position in the column for it.
    pub(super) fn has_position(&self, line: &str) -> bool {
        let (fields, _) = split_fields(line, self.separator);
        // A FEN by itself may be a line of a note.
        fields.get(self.fen).is_some_and(holds_board) && (fields.len() > 1 || self.header.len() == 1)
    }
}

fn write_names<S: Serializer>(header: &StringRecord, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(header)
}

fn read_names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StringRecord, D::Error> {
    Vec::<String>::deserialize(deserializer).map(StringRecord::from)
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
pub(super) fn split_fields(mut row: &str, separator: char) -> (StringRecord, bool) {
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

/// A row of a puzzle CSV, as it was written.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) columns: Arc<Columns>,
    pub(crate) fields: StringRecord,
}

impl Row {
    /// A column's field, unless it is empty. Letter case, spaces and underscores in the name do not count.
    #[must_use]
    pub fn get(&self, column: &str) -> Option<&str> {
        self.field(self.column(column))
    }

    /// The file's header, or the names inferred for a file without one.
    pub(crate) fn header(&self) -> &StringRecord {
        &self.columns.header
    }

    /// The character between the fields.
    #[must_use]
    pub fn separator(&self) -> u8 {
        self.columns.separator as u8
    }

    /// The index of a column, however its name is spelled in this file.
    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        find_column(self.header(), name)
    }

    pub(super) fn field(&self, column: Option<usize>) -> Option<&str> {
        self.fields.get(column?).map(str::trim).filter(|field| !field.is_empty())
    }
}

//! Rows for a spreadsheet.

use super::{Report, text};
use crate::board::text::printable_lines;
use crate::explain::numbered;

const COLUMNS: [&str; 9] = ["id", "FEN", "Result", "Move", "Claim", "Line", "Themes", "Explanation", "Nodes"];

impl Report<'_> {
    /// The line that goes before the first of the [`csv`](Self::csv) rows.
    pub fn csv_header() -> String {
        row(b',', COLUMNS)
    }

    /// A row for a spreadsheet.
    pub fn csv(&self) -> String {
        let record = self.record;
        let answer = match self.analysis.solution() {
            Some(solution) => [
                solution.san(),
                solution.claim_words(),
                numbered(&solution.position, solution.pv.iter().copied()),
                solution.themes.join(" "),
                solution.explanation().to_owned(),
            ],
            None => match self.opinion().zip(text::opined(self)) {
                Some((opinion, san)) => {
                    let line = numbered(record.position.chess(), opinion.moves().iter().copied());
                    [san, "opinion".to_owned(), line, String::new(), text::unsolved(self)]
                }
                None => ["", "", "", "", &text::unsolved(self)].map(str::to_owned),
            },
        };
        let id = inert(record.id.as_deref().unwrap_or_default());
        let question = [id, record.position.to_string(), self.mark().word().to_owned()];
        row(b',', question.into_iter().chain(answer).chain([self.analysis.nodes.to_string()]))
    }
}

/// One row, with quotes around the fields that need them.
pub(crate) fn row(separator: u8, fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).buffer_capacity(256).from_writer(Vec::new());
    let written =
        fields.into_iter().try_for_each(|field| writer.write_field(&*printable_lines(field.as_ref())));
    written.and_then(|()| writer.write_record(None::<&str>)).expect("a vector takes any write");
    String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any write")).into_owned()
}

/// Text from the input, marked so that a spreadsheet does not run it as a formula.
pub(crate) fn inert(text: &str) -> String {
    // Some spreadsheets trim a field as they read it.
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

//! Rows for a spreadsheet.

use super::{Mark, Report, text};
use crate::explain::numbered;

/// The header of `solve`'s results.
pub(crate) const COLUMNS: [&str; 9] =
    ["id", "FEN", "Result", "Move", "Claim", "Line", "Themes", "Explanation", "Nodes"];

pub(crate) fn result(out: &mut Vec<u8>, report: &Report<'_>) {
    let record = report.record;
    let answer = match report.analysis.solution() {
        Some(solution) => [
            solution.san(),
            text::claim(solution),
            numbered(&solution.position, solution.pv.iter().copied()),
            solution.themes.join(" "),
            solution.explanation.clone(),
        ],
        None => ["", "", "", "", &text::unsolved(report)].map(str::to_owned),
    };
    let id = inert(record.id.as_deref().unwrap_or_default());
    let question = [id, record.position.to_string(), report.mark().word().to_owned()];
    row(out, b',', question.into_iter().chain(answer).chain([report.analysis.nodes.to_string()]));
}

pub(crate) fn error(out: &mut Vec<u8>, id: Option<&str>, error: &str) {
    let (id, error) = (inert(id.unwrap_or_default()), inert(error));
    row(out, b',', [&id, "", Mark::Refused.word(), "", "", "", "", &error, ""]);
}

/// Writes one row, quoting the fields that need it.
pub(crate) fn row(out: &mut Vec<u8>, separator: u8, fields: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).buffer_capacity(256).from_writer(out);
    writer.write_record(fields).and_then(|()| Ok(writer.flush()?)).expect("a vector takes any write");
}

/// Text from the input, marked so that a spreadsheet does not run it as a formula.
pub(crate) fn inert(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}

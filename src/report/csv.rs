//! Rows for a spreadsheet.

/// Writes one row, quoting the fields that need it.
pub(crate) fn row(out: &mut Vec<u8>, separator: u8, fields: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).buffer_capacity(256).from_writer(out);
    writer.write_record(fields).and_then(|()| Ok(writer.flush()?)).expect("a vector takes any write");
}

/// Text from the input, marked so that a spreadsheet does not run it as a formula.
pub(crate) fn inert(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}

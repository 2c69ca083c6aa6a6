//! What a line looks like, before its format is known.

/// A spreadsheet writes an empty row as its separators alone.
pub(super) fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '%', ';']) && !(line.starts_with(';') && holds_board(line))
        || line.starts_with("//")
        || line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

/// Whether some word of `text` is, typing errors aside, the board of a FEN.
pub(super) fn holds_board(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '/').any(|word| {
        let foreign = word.bytes().filter(|byte| !b"/12345678kqrbnpKQRBNP".contains(byte)).count();
        word.matches('/').count() >= 4 && foreign * 8 <= word.len()
    })
}

//! Between the protocol's ways to name a place and ours: UTF-16 columns and bytes, URIs and paths.

use std::ops::Range;
use std::path::{Path, PathBuf};

use gen_lsp_types as lsp;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');

/// A text, and where its lines start.
pub(super) struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
}

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let ends = text.match_indices(['\r', '\n']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Self { text, starts: [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect() }
    }

    fn position(&self, offset: usize) -> lsp::Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = &self.text[self.starts[line]..self.text.floor_char_boundary(offset)];
        lsp::Position::new(line as u32, before.encode_utf16().count() as u32)
    }

    pub(super) fn range(&self, bytes: Range<usize>) -> lsp::Range {
        lsp::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A place past the end of its line, or of the text, is at that end.
    pub(super) fn offset(&self, position: lsp::Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let mut units = 0;
        let is_past = |letter: char| {
            units += letter.len_utf16();
            units > position.character as usize || matches!(letter, '\r' | '\n')
        };
        self.text[start..].find(is_past).map_or(self.text.len(), |length| start + length)
    }
}

/// None for what is not a local file, such as a buffer that was never saved.
pub(super) fn path_of(uri: &lsp::Uri) -> Option<PathBuf> {
    let (_, rest) = uri.0.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    // Some editors write `file:/path`, with no place for a host.
    let rest = rest.strip_prefix("//").map_or(rest, |rest| rest.strip_prefix("localhost").unwrap_or(rest));
    let path = percent_decode_str(rest).decode_utf8().ok()?;
    let below_root = path.strip_prefix('/')?;
    Some(PathBuf::from(if cfg!(windows) { below_root } else { &path }))
}

pub(super) fn uri_of(path: &Path) -> Option<lsp::Uri> {
    let path = std::path::absolute(path).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    Some(format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_and_are_held_to_the_text() {
        let text = "a\r\n♘𝕏b\rc";
        let (lines, b) = (Lines::new(text), text.find('b').unwrap());
        assert_eq!(lines.position(b), lsp::Position::new(1, 3));
        let offset = |(line, column)| lines.offset(lsp::Position::new(line, column));
        assert_eq!([(1, 3), (1, 2), (0, 9), (2, 0), (7, 0)].map(offset), [b, b - 4, 1, b + 2, text.len()]);
    }

    #[test]
    fn a_path_survives_its_uri() {
        let path = std::path::absolute("my rules/é#100%.pat").unwrap();
        let uri = uri_of(&path).unwrap();
        assert!(uri.0.ends_with("/my%20rules/%C3%A9%23100%25.pat"), "{uri}");
        assert_eq!((path_of(&uri), path_of(&"untitled:1".into())), (Some(path), None));
    }
}

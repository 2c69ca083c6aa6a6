//! Makes text from the input fit to show.

use std::borrow::Cow;
use std::fmt;

/// Replaces whatever a terminal would obey rather than show: escapes, line ends, direction overrides.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let obeyed = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(obeyed) {
        return Cow::Borrowed(text);
    }
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if obeyed(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    Cow::Owned(text.chars().map(shown).collect())
}

/// The same for a format that has a place for line ends and tabs, which are kept.
pub(crate) fn printable_lines(text: &str) -> Cow<'_, str> {
    if !text.contains(['\n', '\t']) {
        return printable(text);
    }
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    Cow::Owned(text.replace("\r\n", "\n").split('\n').map(line).collect::<Vec<_>>().join("\n"))
}

/// A short, printable piece of the input, which a message shows in backquotes.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Excerpt(Box<str>);

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        const LONGEST: usize = 40;
        match text.char_indices().nth(LONGEST) {
            Some((end, _)) => Self(format!("{}...", printable(&text[..end])).into()),
            None => Self(printable(text).into()),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_escape_sequence_passes() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}c\nd\u{202e}"), "a\u{fffd}[2Jb\u{fffd}c d\u{fffd}");
        assert_eq!(printable("Réti ♘"), "Réti ♘");
        assert_eq!(printable_lines("a\r\nb\tc\rd\x1b\n"), "a\nb\tc d\u{fffd}\n");
    }

    #[test]
    fn an_excerpt_is_short() {
        assert_eq!(Excerpt::from(&*"é".repeat(99)).to_string(), format!("`{}...`", "é".repeat(40)));
    }
}

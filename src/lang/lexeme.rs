//! Cuts any text into words and signs, for the jobs that the grammar cannot do: finding the declarations of
//! a faulty file, and keeping comments while formatting.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// A name, a keyword or a number.
    Word,
    /// In double quotes; the closing one may be missing.
    Text,
    Comment,
    LineEnd,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme<'s> {
    pub(super) class: Class,
    pub(super) text: &'s str,
    pub(super) start: usize,
}

impl Lexeme<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn opens(&self) -> bool {
        matches!(self.text, "(" | "{")
    }

    pub(super) fn closes(&self) -> bool {
        matches!(self.text, ")" | "}")
    }
}

/// Everything but spaces and tabs.
pub(super) fn lexemes(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', '\t']);
        let (class, length) = first(rest)?;
        let lexeme = Lexeme { class, text: &rest[..length], start: text.len() - rest.len() };
        rest = &rest[length..];
        Some(lexeme)
    })
}

/// Everything but spaces, comments and line ends.
pub(super) fn code(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    lexemes(text).filter(|lexeme| !matches!(lexeme.class, Class::Comment | Class::LineEnd))
}

/// A construct's text without the spaces and the comment that the parser read on looking for more.
pub(super) fn without_trailing_comment(text: &str) -> &str {
    if text.contains('/') { &text[..code(text).last().map_or(0, |last| last.end())] } else { text.trim_end() }
}

fn first(text: &str) -> Option<(Class, usize)> {
    const PAIRS: [&str; 7] = ["==", "!=", "<=", ">=", "..", "&&", "||"];
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let until = |stop: &dyn Fn(char) -> bool| text.find(stop).unwrap_or(text.len());
    Some(match text.chars().next()? {
        '\r' if text.starts_with("\r\n") => (Class::LineEnd, 2),
        '\r' | '\n' => (Class::LineEnd, 1),
        '/' if text.starts_with("//") => (Class::Comment, until(&|c| matches!(c, '\r' | '\n'))),
        '"' => {
            let stop = text[1..].find(['"', '\r', '\n']).map_or(text.len(), |index| index + 1);
            (Class::Text, stop + usize::from(text[stop..].starts_with('"')))
        }
        // The grammar reads `2or` as two words.
        '0'..='9' => (Class::Word, until(&|c| !c.is_ascii_digit())),
        letter if is_letter(letter) => (Class::Word, until(&|c| !is_letter(c))),
        _ if PAIRS.iter().any(|pair| text.starts_with(pair)) => (Class::Sign, 2),
        sign => (Class::Sign, sign.len_utf8()),
    })
}

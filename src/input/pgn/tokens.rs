//! The tokens of PGN.

use std::borrow::Cow;

use shakmaty::{Color, KnownOutcome, Outcome};

use crate::board::text::{split_sign, strip_move_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    /// A name, and a value that still has its escapes.
    Header(&'t str, &'t str),
    Comment(&'t str),
    UnclosedComment,
    Open,
    Close,
    Glyph(u8),
    Outcome(Outcome),
    Null,
    /// Anything else, which had better be a move.
    Word(&'t str),
}

/// The text not read yet.
pub(super) struct Tokens<'t> {
    pub(super) rest: &'t str,
}

impl<'t> Tokens<'t> {
    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'t str {
        let end = self.rest.char_indices().skip(1).find(|&(_, c)| ends(c));
        self.take(end.map_or(self.rest.len(), |(at, _)| at))
    }

    /// The next token, or `None` for a move number or other filler.
    fn word(&mut self) -> Option<Token<'t>> {
        let unread = self.rest;
        let mut word = self.take_until(|c| {
            c.is_whitespace() || matches!(c, '{' | '(' | ')' | '[' | ';' | '$' | '!' | '?' | '*' | ',')
        });
        if let Some(outcome) = read_outcome(word) {
            return Some(Token::Outcome(outcome));
        }
        // A sign that is joined to its move, as in `Bb5+-`, is the next token.
        while let (before, Some(_)) = split_sign(word)
            && !before.is_empty()
        {
            (word, self.rest) = unread.split_at(before.len());
        }
        match strip_move_number(word) {
            "--" | "Z0" | "0000" | "@@@@" | "null" | "<>" => Some(Token::Null),
            "" | "e.p." | "ep" | "+" | "#" | "," => None,
            word if word != "00" && word != "000" && word.bytes().all(|byte| byte.is_ascii_digit()) => None,
            word => Some(read_glyph(word).map_or(Token::Word(word), Token::Glyph)),
        }
    }
}

impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        loop {
            self.rest = self.rest.trim_start();
            let (token, length) = match self.rest.as_bytes().first()? {
                b'(' => (Token::Open, 1),
                b')' => (Token::Close, 1),
                b'*' => (Token::Outcome(Outcome::Unknown), 1),
                b',' => {
                    self.take(1);
                    continue;
                }
                b'{' => match self.rest.find('}') {
                    Some(end) => (Token::Comment(&self.rest[1..end]), end + 1),
                    None => return Some(Token::UnclosedComment),
                },
                b';' => return Some(Token::Comment(&self.take_until(|c| c == '\n')[1..])),
                b'!' | b'?' => {
                    let marks = self.take_until(|c| c != '!' && c != '?');
                    return read_glyph(&marks[..marks.len().min(2)]).map(Token::Glyph);
                }
                b'[' if let Some((name, value, length)) = read_header(self.rest) => {
                    (Token::Header(name, value), length)
                }
                _ => match self.word() {
                    Some(token) => return Some(token),
                    None => continue,
                },
            };
            self.take(length);
            return Some(token);
        }
    }
}

/// The name, raw value and length of the header that `text` starts with.
pub(super) fn read_header(text: &str) -> Option<(&str, &str, usize)> {
    let inside = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let (name, after) =
        inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && !"_+#=:-".contains(c))?);
    let value = after.trim_start_matches([' ', '\t']).strip_prefix('"').filter(|_| !name.is_empty())?;
    let start = text.len() - value.len();
    // Programs forget to escape quotes and backslashes, so only a quote before `]` ends the value,
    // and one that looks escaped will do if there is no other.
    let (mut fallback, mut escaped, mut line_end) = (None, false, value.len());
    for (at, byte) in value.bytes().enumerate() {
        if byte == b'\n' {
            line_end = at;
            break;
        }
        if byte == b'"'
            && let Some(rest) = value[at + 1..].trim_start_matches([' ', '\t']).strip_prefix(']')
        {
            fallback = Some((name, &value[..at], text.len() - rest.len()));
            if !escaped {
                break;
            }
        }
        escaped = byte == b'\\' && !escaped;
    }
    fallback
        .or_else(|| Some((name, value[..line_end].trim_end().trim_end_matches([']', '"']), start + line_end)))
}

/// Undoes the escapes of a PGN or EPD string. Any other backslash stands for itself.
pub(in crate::input) fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\"))
}

pub(super) fn read_outcome(word: &str) -> Option<Outcome> {
    let wins = |winner| Some(Outcome::Known(KnownOutcome::Decisive { winner }));
    match word {
        "1-0" | "1–0" | "1—0" | "1:0" => wins(Color::White),
        "0-1" | "0–1" | "0—1" | "0:1" => wins(Color::Black),
        "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "½—½" | "0.5-0.5" => {
            Some(Outcome::Known(KnownOutcome::Draw))
        }
        "*" => Some(Outcome::Unknown),
        _ => None,
    }
}

fn read_glyph(word: &str) -> Option<u8> {
    match split_sign(word) {
        ("", glyph) => glyph,
        // A novelty. Joined to a move, the letter would be a promotion.
        ("N", None) => Some(146),
        _ => word.strip_prefix('$')?.parse().ok(),
    }
}

//! What an editor asks of pattern files, which may be half written: where each name is declared, and what
//! stands at a place.

use super::Span;
use super::lexeme::{Class, Lexeme, lexemes};
use super::recovery::declarations;

/// A group, definition, subgoal or rule, read from its heading alone.
#[derive(Clone, Debug)]
pub(crate) struct Declaration<'s> {
    /// Such as `define` or `plan`.
    pub(crate) kind: &'s str,
    /// `extend` or `replace`.
    pub(crate) stance: Option<&'s str>,
    pub(crate) name: &'s str,
    pub(crate) name_span: Span,
    /// Up to the body, on one line.
    pub(crate) heading: String,
    pub(crate) doc: String,
    pub(crate) whole: Span,
}

/// The declarations of a file, the `source`th of its set.
pub(crate) fn outline(source: usize, text: &str) -> Vec<Declaration<'_>> {
    declarations(source, text).into_iter().filter_map(|whole| declaration(whole, text)).collect()
}

fn declaration(whole: Span, text: &str) -> Option<Declaration<'_>> {
    let text = &text[whole.range()];
    let mut rest = lexemes(text).filter(|lexeme| lexeme.class != Class::LineEnd).peekable();
    let comments = std::iter::from_fn(|| rest.next_if(|lexeme| lexeme.class == Class::Comment));
    let doc: Vec<_> = comments.filter_map(|line| line.text.strip_prefix("///")).map(str::trim).collect();
    let start = rest.peek()?.start;
    let stance = rest.next_if(|word| matches!(word.text, "extend" | "replace")).map(|word| word.text);
    let (kind, name) = (rest.next()?.text, rest.next().filter(|name| name.class == Class::Word)?);
    let last = rest
        .take_while(|it| kind != "group" && it.class != Class::Comment && !matches!(it.text, "{" | "="))
        .last();
    let heading = text[start..last.unwrap_or(name).end()].split_whitespace().collect::<Vec<_>>().join(" ");
    let name_span = Span { start: whole.start + name.start, end: whole.start + name.end(), ..whole };
    let is_known = matches!(
        kind,
        "group" | "define" | "subgoal" | "pattern" | "plan" | "toll" | "defence" | "theme" | "idea"
    );
    is_known.then(|| Declaration {
        kind,
        stance,
        name: name.text,
        name_span,
        heading,
        doc: doc.join(" "),
        whole,
    })
}

/// What stands at a place in a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cursor<'s> {
    /// The word that it is in or at an end of; it may be empty.
    pub(crate) word: std::ops::Range<usize>,
    /// The words and signs before that word on its line.
    pub(crate) before: Vec<&'s str>,
    /// Whether it is in a comment or between quotes.
    pub(crate) is_prose: bool,
}

pub(crate) fn cursor(text: &str, at: usize) -> Cursor<'_> {
    let mut cursor = Cursor { word: at..at, ..Cursor::default() };
    for lexeme in lexemes(text) {
        let is_open = |it: &Lexeme<'_>| it.class == Class::Comment || !it.text[1..].ends_with('"');
        match lexeme.class {
            Class::Word if (lexeme.start..=lexeme.end()).contains(&at) => {
                cursor.word = lexeme.start..lexeme.end()
            }
            _ if lexeme.start >= at => break,
            Class::Comment | Class::Text if at < lexeme.end() + usize::from(is_open(&lexeme)) => {
                cursor.is_prose = true
            }
            Class::LineEnd => cursor.before.clear(),
            _ => cursor.before.push(lexeme.text),
        }
    }
    cursor
}

/// The names that the start of a declaration seems to bind. It need not parse, so this is only a guess.
pub(crate) fn likely_variables(text: &str) -> Vec<&str> {
    let words: Vec<_> = lexemes(text).filter(|lexeme| lexeme.class != Class::Comment).collect();
    let (mut names, mut brackets) = (Vec::new(), Vec::new());
    for (index, word) in words.iter().enumerate() {
        let before = index.checked_sub(1).map_or("", |index| words[index].text);
        let after = words.get(index + 1).map_or("", |next| next.text);
        match word.text {
            "(" => brackets.push(before.starts_with(char::is_uppercase)),
            ")" => drop(brackets.pop()),
            _ => {}
        }
        let is_listed = matches!(before, "(" | ",")
            && (after == ":" || matches!(after, "," | ")") && brackets.last() == Some(&true));
        let is_bound = is_listed || before == "let" || after == "in" && before != ".";
        if is_bound && word.text.starts_with(char::is_alphabetic) && !names.contains(&word.text) {
            names.push(word.text);
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_file_still_has_its_declarations() {
        let text = "group A\n/// One.\n/// Two.\nextend pattern P(m: Move,\n  n: Number) { m in (\ndefine d = 1\nweights P {}";
        let told =
            |it: &Declaration<'_>| format!("{}|{}|{}", &text[it.name_span.range()], it.heading, it.doc);
        assert_eq!(
            Vec::from_iter(outline(0, text).iter().map(told)),
            ["A|group A|", "P|extend pattern P(m: Move, n: Number)|One. Two.", "d|define d|"]
        );
    }

    #[test]
    fn a_cursor_knows_its_word_and_its_prose() {
        let text = "x\nm.to in f(\"é\") // no";
        assert_eq!(cursor(text, 5), Cursor { word: 4..6, before: vec!["m", "."], is_prose: false });
        assert_eq!([12, 13, 16, text.len()].map(|at| cursor(text, at).is_prose), [false, true, false, true]);
    }

    #[test]
    fn variables_are_guessed_in_half_a_rule() {
        let text = "pattern P(a: Move) {\n Fork(b, _, c), let d = max(need, 1)\n e in us, a.to in";
        assert_eq!(likely_variables(text), ["a", "b", "c", "d", "e"]);
    }
}

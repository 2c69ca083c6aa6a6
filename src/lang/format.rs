//! Lays a pattern file out in the one style. Only spaces and line ends change.
//!
//! The author's line breaks, blank lines and comments stay. A line that is too wide is broken further.

use std::collections::HashMap;

use pest::Parser as _;

use super::diagnostic::Diagnostic;
use super::grammar::{Grammar, Token};
use super::lexeme::{Class, Lexeme, lexemes};
use super::parse::parse;

const WIDTH: usize = 110;
const INDENT: usize = 4;
/// A break that leaves less than this on its line is a last resort.
const SHORT_LINE: usize = 40;

/// What the grammar knows of a lexeme that its text does not tell.
#[derive(Clone, Copy, Debug, Default)]
struct Role {
    starts_statement: bool,
    opens_body: bool,
    /// No space comes before it.
    is_attached: bool,
    /// No space comes after it.
    is_prefix: bool,
    /// A line may end before it; the lower the number, the better the place.
    break_before: Option<u8>,
    break_after: Option<u8>,
    /// Where an example's match, which is kept in one piece, ends.
    tuple_end: Option<usize>,
}

#[derive(Debug)]
struct Piece<'s> {
    lexeme: Lexeme<'s>,
    text: String,
    role: Role,
}

/// The formatted text, or the syntax errors of a text that is taken to be the first source.
pub(crate) fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    parse(0, text, &mut errors);
    if !errors.is_empty() {
        return Err(errors);
    }
    let mut page = Page::default();
    for line in pieces(text).split(|piece| piece.lexeme.class == Class::LineEnd) {
        page.write(line);
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(page.lines.join("\n").trim_matches('\n').lines().flat_map(|line| [line, line_end]).collect())
}

/// The role of each lexeme that has one, by where it starts.
fn roles(text: &str) -> HashMap<usize, Role> {
    let mut roles = HashMap::<usize, Role>::new();
    for pair in Grammar::parse(Token::file, text).into_iter().flat_map(pest::iterators::Pairs::flatten) {
        if matches!(
            pair.as_rule(),
            Token::file | Token::item | Token::rule | Token::block | Token::further | Token::weights
        ) {
            for part in pair.clone().into_inner() {
                let role = roles.entry(part.as_span().start()).or_default();
                role.starts_statement = true;
                role.opens_body = (pair.as_rule(), part.as_rule()) == (Token::rule, Token::brace);
            }
        }
        let role = roles.entry(pair.as_span().start()).or_default();
        match pair.as_rule() {
            Token::arguments | Token::parameters | Token::bracket | Token::colon => role.is_attached = true,
            Token::field | Token::range => (role.is_attached, role.is_prefix) = (true, true),
            Token::negate => role.is_prefix = true,
            Token::signed => role.is_prefix = pair.as_str().starts_with(['+', '-']),
            Token::tuple => role.tuple_end = Some(pair.as_span().end()),
            Token::exactly | Token::includes | Token::excludes | Token::else_word => {
                role.break_before = Some(0)
            }
            Token::setting => role.break_before = Some(1),
            Token::equals | Token::then_word => role.break_after = Some(0),
            Token::or => role.break_after = Some(2),
            Token::and => role.break_after = Some(3),
            Token::union => role.break_after = Some(4),
            Token::intersect => role.break_after = Some(5),
            Token::plus | Token::minus => role.break_after = Some(6),
            _ => {}
        }
    }
    roles
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (roles, mut pieces, mut taken) = (roles(text), Vec::new(), 0);
    for mut lexeme in lexemes(text) {
        if lexeme.start < taken {
            continue;
        }
        let mut role = roles.get(&lexeme.start).copied().unwrap_or_default();
        let mut shown = lexeme.text.trim_end().to_owned();
        if let Some(end) = role.tuple_end {
            (lexeme.text, taken) = (&text[lexeme.start..end], end);
            let arguments =
                text[lexeme.start + 1..end - 1].split(',').map(|shown| shown.trim_matches([' ', '\t']));
            shown = format!("({})", arguments.collect::<Vec<_>>().join(", "));
        }
        match lexeme.text {
            "(" => role.is_prefix = true,
            ")" => role.is_attached = true,
            "," => (role.is_attached, role.break_after) = (true, Some(1)),
            _ => {}
        }
        pieces.push(Piece { lexeme, text: shown, role });
    }
    pieces
}

/// A bracket that is still open, and the indentation of its line.
#[derive(Clone, Copy, Debug)]
struct Open {
    is_brace: bool,
    indent: usize,
}

#[derive(Default)]
struct Page {
    lines: Vec<String>,
    open: Vec<Open>,
}

impl Page {
    fn write(&mut self, mut line: &[Piece<'_>]) {
        if line.is_empty() {
            self.lines.push(String::new());
        }
        while let Some(first) = line.first() {
            let indent = self.indent(first);
            let (head, rest) = line.split_at(fitting(line, indent));
            let mut text = " ".repeat(indent);
            for (index, piece) in head.iter().enumerate() {
                text.extend(is_spaced(head, index).then_some(' '));
                text += &piece.text;
                self.follow(piece, indent);
            }
            self.lines.push(text);
            line = rest;
        }
    }

    fn indent(&self, first: &Piece<'_>) -> usize {
        let is_new = first.role.starts_statement || first.lexeme.class == Class::Comment;
        match self.open.last() {
            Some(open) if first.lexeme.closes() => open.indent,
            Some(open) if is_new || !open.is_brace => open.indent + INDENT,
            Some(open) => open.indent + 2 * INDENT,
            None if is_new => 0,
            None => INDENT,
        }
    }

    fn follow(&mut self, piece: &Piece<'_>, indent: usize) {
        if piece.lexeme.opens() {
            let is_brace = piece.text == "{";
            // A rule's body is indented from the margin, however long its heading.
            self.open.push(Open { is_brace, indent: if piece.role.opens_body { 0 } else { indent } });
        } else if piece.lexeme.closes() {
            self.open.pop();
        }
    }
}

fn is_spaced(line: &[Piece<'_>], index: usize) -> bool {
    let Some(before) = index.checked_sub(1).map(|before| &line[before]) else { return false };
    line[index].lexeme.class == Class::Comment || !before.role.is_prefix && !line[index].role.is_attached
}

/// How many pieces stay on the line: all if they fit, or else those before the best break.
fn fitting(line: &[Piece<'_>], indent: usize) -> usize {
    let (mut width, mut depth, mut breaks) = (indent, 0_isize, Vec::new());
    // A comment at the end of a line stays there, however long.
    for (index, piece) in line.iter().enumerate().filter(|(_, piece)| piece.lexeme.class != Class::Comment) {
        if let Some(before) = index.checked_sub(1)
            && let Some(rank) = piece.role.break_before.or(line[before].role.break_after)
        {
            breaks.push((width < SHORT_LINE, depth, rank, std::cmp::Reverse(index)));
        }
        width += usize::from(is_spaced(line, index)) + piece.text.chars().count();
        depth += isize::from(piece.lexeme.opens()) - isize::from(piece.lexeme.closes());
        if width > WIDTH
            && let Some((.., best)) = breaks.iter().min()
        {
            return best.0;
        }
    }
    line.len()
}

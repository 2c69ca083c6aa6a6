//! What to do with a file that the grammar refuses: find its declarations, and say what is wrong with each.

use pest::Parser as _;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::Span;
use super::diagnostic::Diagnostic;
use super::grammar::{Grammar, Token};
use super::lexeme::{Class, Lexeme, code, lexemes};
use super::limits::MAX_STATEMENT_TOKENS;
use super::syntax::{Body, Item, Word};

const OPENERS: [&str; 13] = [
    "group", "define", "pattern", "plan", "toll", "defence", "theme", "extend", "replace", "version",
    "subgoal", "weights", "idea",
];

/// The words that can follow a variable, which may be called `group` or `plan`.
const JOINERS: [&str; 7] = ["in", "and", "or", "then", "else", "to", "if"];

/// What the grammar may have been looking for, the most telling first.
const WANTED: [(&[Token], &str); 16] = [
    (&[Token::then_word], "`then`"),
    (&[Token::else_word], "`else`"),
    (&[Token::colon], "`:`"),
    (&[Token::equals], "`=`"),
    (&[Token::bracket], "`(`"),
    (&[Token::brace], "`{`"),
    (&[Token::block], "a block in `{ }`"),
    (&[Token::play_word, Token::play], "a condition, `play`, `on`, `cost`, `say` or `example`"),
    (&[Token::or, Token::union], "an operator, a comma or the end of the line"),
    (&[Token::expression, Token::squares, Token::not], "a value or a condition"),
    (
        &[Token::kind, Token::item, Token::file],
        "`group`, `define`, `pattern`, `plan`, `toll`, `defence`, `theme` or `idea`",
    ),
    (&[Token::matches_word, Token::exactly], "`matches`, `includes` or `excludes`"),
    (&[Token::tuple, Token::shown], "a match in brackets, such as `(Nf7+, d8)`"),
    (&[Token::text], "a text in double quotes"),
    (&[Token::signed, Token::integer], "a whole number"),
    (&[Token::name, Token::parameter], "a name"),
];

fn is_name(word: &str) -> bool {
    Grammar::parse(Token::name, word).is_ok()
}

/// Cuts a file where a line starts as only a declaration does.
pub(super) fn declarations(source: usize, text: &str) -> Vec<Span> {
    let all: Vec<_> = lexemes(text).collect();
    let (mut starts, mut depth, mut doc) = (vec![0], 0_usize, None);
    for line in all.split(|lexeme| lexeme.class == Class::LineEnd) {
        let Some(first) = line.first() else { continue };
        if first.class == Class::Comment {
            doc = doc.or(first.text.starts_with("///").then_some(first.start));
            continue;
        }
        let is_named =
            line.get(1).is_some_and(|second| second.class == Class::Word && !JOINERS.contains(&second.text));
        let is_at_margin = depth == 0 && text[..first.start].ends_with('\n') && is_name(first.text);
        if is_named && (OPENERS.contains(&first.text) || is_at_margin) {
            starts.push(doc.unwrap_or(first.start));
            depth = 0;
        }
        doc = None;
        for lexeme in line {
            depth = (depth + usize::from(lexeme.opens())).saturating_sub(lexeme.closes().into());
        }
    }
    starts.push(text.len());
    starts.windows(2).map(|ends| Span { source, start: ends[0], end: ends[1] }).collect()
}

fn place(stretch: Span, lexeme: &Lexeme<'_>) -> Span {
    Span { start: stretch.start + lexeme.start, end: stretch.start + lexeme.end(), ..stretch }
}

/// What a faulty declaration was meant to declare.
pub(super) fn broken_item(declaration: Span, text: &str) -> Option<Item<'_>> {
    let name = code(&text[declaration.range()]).nth(1)?;
    let name = Word { text: name.text, span: place(declaration, &name) };
    Some(Item { doc: String::new(), name, parameters: Vec::new(), body: Body::Broken })
}

pub(super) fn too_long(statement: Span) -> Diagnostic {
    let limit =
        format!("a statement has at most {MAX_STATEMENT_TOKENS} words and signs; name parts with `define`");
    Diagnostic::new(Span { end: statement.start, ..statement }, "this statement is too long").help(limit)
}

/// Says why the grammar refused a stretch of `text`.
pub(super) fn explain(stretch: Span, text: &str, error: &Error<Token>) -> Diagnostic {
    let text = &text[stretch.range()];
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let ErrorVariant::ParsingError { positives, negatives } = &error.variant else {
        // The parser ran short of stack, at a place that depends on the machine: blame the declaration.
        return too_long(code(text).next().map_or(stretch, |first| place(stretch, &first)));
    };
    if let Some(error) = unpaired(stretch, text) {
        return error;
    }
    let mut ahead = lexemes(text).skip_while(|lexeme| lexeme.end() <= at);
    let found = ahead.find(|lexeme| lexeme.class != Class::Comment || lexeme.text.starts_with("///"));
    let wanted = WANTED.iter().find(|(tokens, _)| tokens.iter().any(|token| positives.contains(token)));
    let wanted = wanted.map_or("the end of the statement", |(_, words)| words);
    let starts_line = |found: &Lexeme<'_>| text[..found.start].trim_end_matches([' ', '\t']).ends_with('\n');
    let is_past_the_fault =
        |found: &Lexeme<'_>| found.class == Class::LineEnd || found.closes() && starts_line(found);
    let Some(found) = found.filter(|found| !is_past_the_fault(found)) else {
        let end = stretch.start + text[..at].trim_end().len();
        return Diagnostic::new(Span { start: end, end, ..stretch }, format!("expected {wanted} after this"));
    };
    let shown = match found.class {
        Class::Comment => "a `///` comment".to_owned(),
        Class::Text => "a text".to_owned(),
        _ => format!("`{}`", found.text.escape_debug()),
    };
    let error = Diagnostic::new(place(stretch, &found), format!("expected {wanted}, found {shown}"));
    match advice(&found, starts_line(&found), negatives.contains(&Token::reserved) || wanted == "a name") {
        Some(advice) => error.help(advice),
        None if wanted.starts_with("`group`") => error.suggest(found.text, OPENERS),
        None => error,
    }
}

/// Habits from other languages, and the other usual slips.
fn advice(found: &Lexeme<'_>, starts_line: bool, wants_name: bool) -> Option<&'static str> {
    Some(match found.text {
        "=" => "compare with `==`; give a value with `let name = ...`",
        "&&" => "write `and`, or start a new line",
        "||" => "write `or`",
        "!" => "write `not`",
        ";" => "a statement ends at a comma or at the end of its line",
        "#" => "a comment starts with `//`",
        "'" | "“" | "”" => "a text stands in plain double quotes",
        "/" => "there is no division; multiply the other side",
        "version" => "the version line comes first in its file",
        "and" | "or" | "|" | "&" | "+" if starts_line => {
            "to go on to a new line, end the one before with the operator"
        }
        _ if found.class == Class::Comment => {
            "`///` describes the declaration below it; elsewhere write `//`"
        }
        word if wants_name && word.starts_with(char::is_alphabetic) && word.is_ascii() && !is_name(word) => {
            "this word belongs to the language; choose another name"
        }
        _ => return None,
    })
}

/// The first quote or bracket that has no partner.
fn unpaired(stretch: Span, text: &str) -> Option<Diagnostic> {
    let error = |at: &Lexeme<'_>, message: String| Diagnostic::new(place(stretch, at), message);
    let unclosed = |open: &Lexeme<'_>| {
        let partner = if open.text == "(" { ")" } else { "}" };
        error(open, format!("this `{}` is never closed", open.text)).help(format!("add the `{partner}`"))
    };
    let mut opened: Vec<Lexeme<'_>> = Vec::new();
    for lexeme in code(text) {
        if lexeme.class == Class::Text && !lexeme.text[1..].ends_with('"') {
            return Some(
                error(&lexeme, "this text has no closing quote".to_owned()).help("a text stands on one line"),
            );
        } else if lexeme.opens() {
            opened.push(lexeme);
        } else if lexeme.closes() {
            match (opened.pop(), lexeme.text) {
                (Some(Lexeme { text: "(", .. }), ")") | (Some(Lexeme { text: "{", .. }), "}") => {}
                (Some(open), "}") => return Some(unclosed(&open)),
                _ => {
                    return Some(
                        error(&lexeme, format!("this `{}` closes nothing", lexeme.text)).help("remove it"),
                    );
                }
            }
        }
    }
    opened.last().map(unclosed)
}

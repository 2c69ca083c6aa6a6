//! The `say` lines of a rule: what each is for, and the slots of its template.

use serde::{Deserialize, Serialize};

use super::Span;
use super::diagnostic::Diagnostic;
use super::ids::Variable;
use super::primitives::Type;
use super::syntax;

/// What a `say` line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Label {
    /// No label: the idea of the move.
    Idea,
    /// The idea, where the line that bears it out ends in mate.
    Mating,
    /// The idea, where the reply that bears it out takes the man that moved.
    Taken,
    /// An idea that gives way to any other.
    Minor,
    Lesson,
    /// The first hint.
    Weakness,
    /// The second hint.
    Hint,
    /// What a move is for, where it wins nothing.
    Purpose,
    /// The plan of several moves that it starts.
    Plan,
    /// What an error gives up, where no tactic punishes it.
    Concession,
    /// Why the side to move stands better.
    Standing,
    /// What tactics of its kind are called, in the plural.
    Name,
    /// The habit of allowing it, as a player's summary names that.
    Fault,
}

const LABELS: [(&str, Label); 12] = [
    ("taken", Label::Taken),
    ("mating", Label::Mating),
    ("minor", Label::Minor),
    ("lesson", Label::Lesson),
    ("weakness", Label::Weakness),
    ("hint", Label::Hint),
    ("purpose", Label::Purpose),
    ("plan", Label::Plan),
    ("concession", Label::Concession),
    ("standing", Label::Standing),
    ("name", Label::Name),
    ("fault", Label::Fault),
];

/// How a slot shows its variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Form {
    Usual,
    /// The role of a man, or of a move's mover.
    Role,
    /// The square of a man, or where a move lands.
    Square,
    /// The man that a move takes, or else its square.
    Target,
    /// The letter of a square's file, or of the one that a move lands on.
    File,
    /// The men on some squares. A slot has this form where it follows "the".
    Men,
}

const FORMS: [(&str, Form); 4] =
    [("role", Form::Role), ("square", Form::Square), ("target", Form::Target), ("file", Form::File)];

/// How a template starts if its subject is the move, and what stands before the name of a man.
const SUBJECT: &str = "It ";
const ARTICLES: [&str; 3] = ["the ", "The ", "'s "];

/// A piece of a template.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Part {
    Text(String),
    /// An index into the rule's named variables.
    Slot(usize, Form),
    /// The colour of the side that the rule matched for.
    Us,
    Them,
    /// What holds each square of the man that the rule `traps`.
    Cover,
}

/// Words for a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Saying {
    pub(crate) label: Label,
    /// Whether its subject is the move. The parts then start with the verb.
    pub(crate) is_about_move: bool,
    pub(crate) parts: Vec<Part>,
}

type Named = [(String, Type, Variable)];

impl Saying {
    pub(super) fn read(written: &syntax::Saying<'_>, named: &Named) -> Result<Self, Diagnostic> {
        let label = match written.label {
            Some(word) => look_up(&LABELS, word.text, "label", word.span)?,
            None => Label::Idea,
        };
        let predicate = written.template.text.strip_prefix(SUBJECT);
        let (span, mut pieces) =
            (written.template.span, predicate.unwrap_or(written.template.text).split('{'));
        let mut parts = vec![Part::Text(pieces.next().unwrap_or_default().to_owned())];
        for piece in pieces {
            let unclosed = || Diagnostic::new(span, "a `{` is not closed").help("write a slot as `{name}`");
            let (inside, text) = piece.split_once('}').ok_or_else(unclosed)?;
            let names_men = matches!(parts.last(), Some(Part::Text(before)) if ARTICLES.iter().any(|it| before.ends_with(it)));
            let slot = match slot(inside, label, named, span)? {
                Part::Slot(index, Form::Usual) if names_men && named[index].1.fits(Type::Squares) => {
                    Part::Slot(index, Form::Men)
                }
                slot => slot,
            };
            parts.extend([slot, Part::Text(text.to_owned())]);
        }
        Ok(Self { label, is_about_move: predicate.is_some(), parts })
    }
}

fn look_up<T: Copy>(known: &[(&str, T)], word: &str, noun: &str, span: Span) -> Result<T, Diagnostic> {
    known.iter().find(|(name, _)| *name == word).map(|&(_, found)| found).ok_or_else(|| {
        let names: Vec<_> = known.iter().map(|(name, _)| format!("`{name}`")).collect();
        Diagnostic::new(span, format!("`{word}` is not a {noun} of `say`"))
            .help(format!("the {noun}s are {}", names.join(", ")))
    })
}

fn slot(inside: &str, label: Label, named: &Named, span: Span) -> Result<Part, Diagnostic> {
    let (name, form) = match inside.split_once(':') {
        Some((name, form)) => (name, look_up(&FORMS, form, "form", span)?),
        None if inside == "us" => return Ok(Part::Us),
        None if inside == "them" => return Ok(Part::Them),
        None => (inside, Form::Usual),
    };
    let fault = |cause: &str| Diagnostic::new(span, format!("`{{{inside}}}` {cause}"));
    let Some(index) = named.iter().position(|(known, ..)| known == name) else {
        if inside == "cover" {
            return Ok(Part::Cover);
        }
        let names = named.iter().map(|(known, ..)| known.as_str());
        return Err(fault("is not a variable of this rule").suggest(name, names));
    };
    match (named[index].1, form) {
        (Type::Move, Form::Usual) if matches!(label, Label::Weakness | Label::Hint) => {
            Err(fault("would give a move away in a hint").help("name a piece or a square instead"))
        }
        (Type::Truth | Type::Group, _) => Err(fault("cannot be put into words")),
        (Type::Move | Type::Unknown, _)
        | (_, Form::Usual)
        | (Type::Man | Type::Square, Form::Role | Form::Square | Form::File) => Ok(Part::Slot(index, form)),
        (of, _) => Err(fault(&format!("is not a form of {}", of.noun()))),
    }
}

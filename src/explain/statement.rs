//! An explanation as data. Prose, arrows, hints and comments are all made from it.

use serde::ser::SerializeMap as _;
use serde::{Serialize, Serializer};
use shakmaty::Color;
use shakmaty::uci::UciMove;

use super::fact::Fact;
use super::line::Line;
use super::words::Words;
use crate::tree::Uci;

/// What a statement is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StatementKind {
    /// What a move achieves, or how good it is.
    Outcome,
    /// A reason. It has a name, and at least one fact.
    Idea,
    /// What would follow a pass.
    Threat,
    /// How the main line goes on.
    Line,
    /// The answer to a reply off the main line.
    Defence,
    /// How another move fails.
    WhyNot,
    /// What to play instead.
    Advice,
    /// What to remember.
    Lesson,
}

/// One sentence of an explanation, with the moves and the facts that establish it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub(crate) kind: StatementKind,
    pub(crate) idea: Option<String>,
    pub(crate) is_proved: bool,
    /// Whether its idea only says what a move plainly does.
    pub(crate) is_filler: bool,
    pub(crate) side: Color,
    pub(crate) words: Words,
    pub(crate) line: Vec<UciMove>,
    pub(crate) facts: Vec<Fact>,
}

impl Statement {
    /// An unproved sentence that recommends the moves of `side` in a line. It is given its full stop.
    pub(crate) fn new(kind: StatementKind, words: impl Into<Words>, line: &Line, side: Color) -> Self {
        let (words, line): (Words, _) = (words.into(), line.uci(line.len()));
        // A move that the words quote may lie further along.
        let quoted = words.links.iter().map(|link| &link.line).filter(|quoted| quoted.starts_with(&line));
        let line = quoted.max_by_key(|quoted| quoted.len()).cloned().unwrap_or(line);
        let words = if words.text.ends_with(['.', '!', '?']) { words } else { words.and(".") };
        Self { kind, idea: None, is_proved: false, is_filler: false, side, words, line, facts: Vec::new() }
    }

    pub(crate) fn proved(self, is_proved: bool) -> Self {
        Self { is_proved, ..self }
    }

    /// The same, for a position that lies so many moves before the one that it was made for.
    pub(crate) fn after(mut self, lead: &Line) -> Self {
        let lead = lead.uci(lead.len());
        let links = self.words.links.iter_mut().map(|link| &mut link.line);
        for line in links.chain(self.facts.iter_mut().map(|fact| &mut fact.after)).chain([&mut self.line]) {
            line.splice(..0, lead.iter().copied());
        }
        self
    }

    /// Some statements where they follow a sentence that starts with another move, so that the first "It" would
    /// mean that one.
    pub(crate) fn of_the_latter(statements: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut statements = Vec::from_iter(statements);
        if let Some(first) = statements.iter_mut().find(|it| it.text().starts_with("It ")) {
            first.words = first.words.clone().with_subject("It", "That");
        }
        statements
    }

    /// What it is about.
    pub fn kind(&self) -> StatementKind {
        self.kind
    }

    /// The name of the rule whose words it has, such as `fork`.
    pub fn idea(&self) -> Option<&str> {
        self.idea.as_deref()
    }

    /// Whether it rests on a proof or on the board alone. If not, it is an opinion.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    /// The side whose moves in its line it recommends.
    pub fn side(&self) -> Color {
        self.side
    }

    /// The sentence.
    pub fn text(&self) -> &str {
        &self.words.text
    }

    /// The moves that it speaks of, from the position that was asked about. A pass is a null move.
    pub fn line(&self) -> &[UciMove] {
        &self.line
    }

    /// What it rests on.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// Whether a short account needs it: it tells why the main line works, or how that goes.
    pub(crate) fn is_central(&self) -> bool {
        matches!(self.kind, StatementKind::Idea | StatementKind::Threat | StatementKind::Line)
            && !self.is_filler
    }
}

impl Serialize for Statement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            kind: StatementKind,
            #[serde(skip_serializing_if = "Option::is_none")]
            idea: Option<&'a str>,
            proved: bool,
            side: &'static str,
            text: &'a str,
            line: Vec<Uci>,
            facts: &'a [Fact],
        }
        let fields = Fields {
            kind: self.kind,
            idea: self.idea(),
            proved: self.is_proved,
            side: self.side.fold_wb("white", "black"),
            text: self.text(),
            line: self.line.iter().copied().map(Uci).collect(),
            facts: &self.facts,
        };
        fields.serialize(serializer)
    }
}

/// Some statements, and their texts joined by spaces. It serialises as the fields `explanation` and `statements`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Explanation {
    statements: Vec<Statement>,
    text: String,
}

impl Explanation {
    pub(crate) fn statements(&self) -> &[Statement] {
        &self.statements
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn find(&self, kind: StatementKind) -> Option<&Statement> {
        self.statements.iter().find(|statement| statement.kind == kind)
    }

    /// All but the first statement, which gives the outcome.
    pub(crate) fn grounds(&self) -> impl Iterator<Item = Statement> {
        self.statements.iter().skip(1).cloned()
    }
}

impl FromIterator<Statement> for Explanation {
    fn from_iter<I: IntoIterator<Item = Statement>>(statements: I) -> Self {
        let statements = Vec::from_iter(statements);
        Self { text: statements.iter().map(Statement::text).collect::<Vec<_>>().join(" "), statements }
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(Some(2))?;
        fields.serialize_entry("explanation", &self.text)?;
        fields.serialize_entry("statements", &self.statements)?;
        fields.end()
    }
}

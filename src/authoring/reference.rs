//! The words that the language has of itself. What each means is read from the tables of the reference, so that
//! it is written once.

use std::sync::LazyLock;

use serde::Serialize;

use crate::lang::primitives::{CONSTANTS, PRIMITIVES, Primitive, Type};

const REFERENCE: &str = include_str!("../../docs/language.md");
/// The sections whose tables give the values, functions and fields.
const VALUE_SECTIONS: [&str; 4] = ["The position", "The question", "Squares", "Material and moves"];
const MOST_ROWS: usize = 4;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "achieves", "after", "all", "and", "at", "captures", "checks", "cost", "count", "defence", "define", "else", "example",
    "excludes", "expects", "extend", "free", "from", "gather", "group", "idea", "if", "in", "includes", "let", "likelier",
    "matches", "most", "moves", "needs", "not", "nothing", "on", "or", "otherwise", "pass", "pattern", "per", "plan",
    "play", "replace", "resume", "say", "shows", "some", "subgoal", "tests", "theme", "then", "to", "toll", "unlikelier", "version", "weight",
    "weights", "without", "TryToDraw", "TryToMate", "TryToWin",
];

/// What a name stands for. The last three are declared in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Constant,
    Function,
    Field,
    Type,
    Keyword,
    Group,
    Rule,
    Variable,
}

/// A value, function, field (whose name starts with a dot), type or keyword.
#[derive(Debug, Serialize)]
pub(crate) struct Word {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    /// A line for each way to use it; none for a keyword.
    pub(crate) signature: String,
    /// In Markdown.
    pub(crate) doc: String,
}

/// A row of a table of the reference.
struct Row {
    section: &'static str,
    forms: &'static str,
    meaning: &'static str,
}

impl Row {
    /// The pieces of code in its first cell.
    fn forms(&self) -> impl Iterator<Item = &'static str> {
        self.forms.split('`').skip(1).step_by(2)
    }

    fn opens_with(&self, name: &str) -> bool {
        self.forms().any(|form| form.split(['(', ' ', ':']).next() == Some(name))
    }

    fn mentions(&self, name: &str) -> bool {
        self.forms().any(|form| form.split([' ', ':']).any(|word| word == name))
    }
}

fn rows() -> Vec<Row> {
    let (mut rows, mut section) = (Vec::new(), "");
    for line in REFERENCE.lines() {
        let mut cells = line.trim_start_matches("| ").trim_end_matches(" |").split(" | ");
        if line.starts_with('#') {
            section = line.trim_start_matches(['#', ' ']);
        } else if let (true, Some(forms), Some(meaning)) =
            (line.starts_with("| `"), cells.next(), cells.next())
        {
            rows.push(Row { section, forms, meaning });
        }
    }
    rows
}

fn told<'r>(rows: impl Iterator<Item = &'r Row>) -> String {
    let paragraphs: Vec<_> =
        rows.take(MOST_ROWS).map(|row| format!("{}: {}", row.forms, row.meaning)).collect();
    paragraphs.join("\n\n")
}

fn signature(primitive: &Primitive) -> String {
    let (name, result) = (primitive.name, primitive.result.name());
    let parameters: Vec<_> = primitive.parameters.iter().map(|of| of.name()).collect();
    match parameters.join(", ") {
        none if none.is_empty() => format!("{name}: {result}"),
        owner if name.starts_with('.') => format!("{owner}{name}: {result}"),
        list => format!("{name}({list}): {result}"),
    }
}

pub(crate) static WORDS: LazyLock<Vec<Word>> = LazyLock::new(|| {
    let (rows, mut words) = (rows(), Vec::<Word>::new());
    let is_value = |row: &&Row| VALUE_SECTIONS.contains(&row.section);
    let value = |name| told(rows.iter().filter(is_value).filter(|row| row.opens_with(name)));
    for primitive @ &Primitive { name, parameters, .. } in PRIMITIVES {
        let kind = match parameters {
            [] => Kind::Constant,
            _ if name.starts_with('.') => Kind::Field,
            _ => Kind::Function,
        };
        match words.iter_mut().find(|known| known.name == name) {
            Some(known) => known.signature += &format!("\n{}", signature(primitive)),
            None => words.push(Word { name, kind, signature: signature(primitive), doc: value(name) }),
        }
    }
    for &(name, of, _) in CONSTANTS {
        words.push(Word {
            name,
            kind: Kind::Constant,
            signature: format!("{name}: {}", of.name()),
            doc: value(name),
        });
    }
    let others = || rows.iter().filter(|row| !is_value(row));
    for (name, _) in Type::NAMES {
        let doc = told(others().filter(|row| row.opens_with(name)));
        words.push(Word { name, kind: Kind::Type, signature: String::new(), doc });
    }
    for &name in KEYWORDS {
        let doc = Some(told(others().filter(|row| row.opens_with(name)))).filter(|doc| !doc.is_empty());
        let doc = doc.unwrap_or_else(|| told(others().filter(|row| row.mentions(name))));
        words.push(Word { name, kind: Kind::Keyword, signature: String::new(), doc });
    }
    words
});

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The words that stand in double quotes in a text.
    fn quoted(text: &str) -> BTreeSet<&str> {
        let is_word = |word: &&str| word.len() > 1 && word.chars().all(|c| c.is_ascii_lowercase());
        text.split('"').filter(is_word).collect()
    }

    #[test]
    fn the_reference_describes_every_function_field_and_type() {
        let needs_words = |word: &&Word| {
            word.kind != Kind::Keyword && !word.signature.ends_with(": Role") || word.kind == Kind::Field
        };
        let bare: Vec<_> = WORDS
            .iter()
            .filter(needs_words)
            .filter(|word| word.doc.is_empty())
            .map(|word| word.name)
            .collect();
        assert_eq!(bare, [""; 0]);
    }

    #[test]
    fn the_keywords_are_those_of_the_grammar() {
        let own = KEYWORDS.iter().copied().filter(|word| !word.starts_with("TryTo"));
        assert_eq!(BTreeSet::from_iter(own), quoted(include_str!("../lang/grammar.pest")));
    }

    #[test]
    fn the_textmate_grammar_colours_every_word() {
        let grammar: serde_json::Value =
            serde_json::from_str(include_str!("../../editors/wherefore.tmLanguage.json")).unwrap();
        let rules = grammar["patterns"].as_array().unwrap().iter().filter_map(|rule| rule["match"].as_str());
        let coloured: BTreeSet<_> = rules.flat_map(|rule| rule.split(['(', '|', ')'])).collect();
        let plain = WORDS.iter().filter(|word| word.kind != Kind::Field && !coloured.contains(word.name));
        assert_eq!(Vec::from_iter(plain.map(|word| word.name)), [""; 0]);
    }
}

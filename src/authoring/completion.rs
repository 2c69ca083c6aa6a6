//! Which names could stand at a place in a file that is being written.

use std::collections::HashSet;

use serde::Serialize;

use super::reference::{Kind, WORDS};
use crate::lang::Source;
use crate::lang::outline::{Cursor, Declaration, likely_variables, outline};

/// The words after which a name is that of a declaration, and the kinds that it may then have.
const HEADINGS: [(&str, &[&str]); 10] = [
    ("group", &["group"]),
    ("define", &["define"]),
    ("pattern", &["pattern"]),
    ("subgoal", &["subgoal"]),
    ("plan", &["plan"]),
    ("toll", &["toll"]),
    ("defence", &["defence"]),
    ("theme", &["theme"]),
    ("idea", &["idea"]),
    ("weights", &["plan", "toll", "defence"]),
];
const IN_FOLLOW_UP: &[&str] = &["plan", "subgoal", "define"];
const IN_CONDITION: &[&str] = &["define", "pattern", "subgoal", "group"];

/// A place in one of a set of files.
pub(crate) struct Site<'s> {
    pub(crate) sources: &'s [Source],
    /// Which of them it is in.
    pub(crate) own: usize,
    /// That file, as the editor has it.
    pub(crate) text: &'s str,
    pub(crate) cursor: Cursor<'s>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Completion {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) signature: String,
    /// In Markdown for a word of the language, and as a file has it for a declaration.
    pub(crate) doc: String,
    #[serde(skip)]
    pub(crate) is_declared: bool,
}

impl<'s> Site<'s> {
    pub(crate) fn is_field(&self) -> bool {
        self.cursor.before.last() == Some(&".")
    }

    pub(crate) fn is_built_in(&self, declaration: &Declaration<'_>) -> bool {
        self.sources[declaration.whole.source].is_built_in
    }

    /// The kinds that a heading allows here, if this is the name in one.
    fn heading(&self) -> Option<&'static [&'static str]> {
        let (["extend" | "replace", word] | [word]) = self.cursor.before[..] else { return None };
        HEADINGS.iter().find(|heading| heading.0 == word).map(|heading| heading.1)
    }

    /// The declarations that a name here could mean, a user's before the built-in ones that they hide.
    pub(crate) fn visible(&self) -> Vec<Declaration<'s>> {
        let kinds = match self.cursor.before[..] {
            [.., aim, "("] if aim.starts_with("TryTo") => IN_FOLLOW_UP,
            _ => self.heading().unwrap_or(IN_CONDITION),
        };
        let sees = |source: &Source| source.is_built_in || !self.sources[self.own].is_built_in;
        let sources = self.sources.iter().enumerate().filter(|(_, source)| sees(source));
        let mut all: Vec<_> = sources.flat_map(|(index, source)| outline(index, &source.text)).collect();
        all.retain(|it| kinds.contains(&it.kind));
        all.sort_by_key(|it| (it.stance == Some("extend"), self.is_built_in(it), it.doc.is_empty()));
        all
    }

    /// Every name that fits the place, the nearest first, whatever has been typed of it.
    pub(crate) fn completions(&self) -> Vec<Completion> {
        let mut all: Vec<_> = match self.cursor.before[..] {
            _ if self.is_field() => words(|kind| kind == Kind::Field).collect(),
            _ if self.heading().is_some() => self.declared().collect(),
            [.., "(" | ",", _, ":"] => words(|kind| kind == Kind::Type).collect(),
            _ => {
                let plain = words(|kind| !matches!(kind, Kind::Field | Kind::Type));
                self.variables().chain(self.declared()).chain(plain).collect()
            }
        };
        let mut seen = HashSet::new();
        all.retain(|completion| seen.insert(completion.name.clone()));
        all
    }

    fn declared(&self) -> impl Iterator<Item = Completion> {
        let is_other = |it: &Declaration<'_>| {
            (it.whole.source, it.name_span.range()) != (self.own, self.cursor.word.clone())
        };
        self.visible().into_iter().filter(is_other).map(|it| {
            let kind = match it.kind {
                "group" => Kind::Group,
                "define" => Kind::Function,
                _ => Kind::Rule,
            };
            Completion {
                name: it.name.to_owned(),
                kind,
                signature: it.heading,
                doc: it.doc,
                is_declared: true,
            }
        })
    }

    fn variables(&self) -> impl Iterator<Item = Completion> {
        let here = self.cursor.word.start;
        let start = outline(0, self.text).iter().map(|it| it.whole.start).rfind(|&start| start <= here);
        likely_variables(&self.text[start.unwrap_or(here)..here]).into_iter().map(|name| Completion {
            name: name.to_owned(),
            kind: Kind::Variable,
            signature: String::new(),
            doc: String::new(),
            is_declared: true,
        })
    }
}

fn words(is_wanted: fn(Kind) -> bool) -> impl Iterator<Item = Completion> {
    WORDS.iter().filter(move |word| is_wanted(word.kind)).map(|word| Completion {
        name: word.name.trim_start_matches('.').to_owned(),
        kind: word.kind,
        signature: word.signature.clone(),
        doc: word.doc.clone(),
        is_declared: false,
    })
}

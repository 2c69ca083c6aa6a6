//! What the name at a place stands for, and which names could stand there.

use std::collections::HashSet;

use gen_lsp_types as lsp;
use lsp::CompletionItemKind as Kind;

use super::project::{FileSet, Project};
use super::reference::{WORDS, Word};
use super::text::Lines;
use crate::lang::check::mentions;
use crate::lang::outline::{Cursor, Declaration, cursor, likely_variables, outline};
use crate::lang::{Mention, Source, Span};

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

/// A place in an open file.
pub(super) struct Lookup<'p> {
    project: &'p Project,
    /// As the editor has it.
    text: &'p str,
    files: FileSet,
    cursor: Cursor<'p>,
}

enum Meaning<'s> {
    Variable(Mention),
    /// The first, and those that extend it.
    Declared(Vec<Declaration<'s>>),
    Words(Vec<&'static Word>),
}

impl<'p> Lookup<'p> {
    /// None in a file that is not open, in a comment and between quotes.
    pub(super) fn new(project: &'p Project, at: &lsp::TextDocumentPositionParams) -> Option<Self> {
        let document = project.document(&at.text_document.uri)?;
        let cursor = cursor(&document.text, Lines::new(&document.text).offset(at.position));
        (!cursor.is_prose).then(|| Self {
            project,
            text: &document.text,
            files: project.file_set(document),
            cursor,
        })
    }

    fn sources(&self) -> &[Source] {
        &self.files.builder.sources
    }

    fn is_field(&self) -> bool {
        self.cursor.before.last() == Some(&".")
    }

    /// The kinds that a heading allows here, if this is the name in one.
    fn heading(&self) -> Option<&'static [&'static str]> {
        let (["extend" | "replace", word] | [word]) = self.cursor.before[..] else { return None };
        HEADINGS.iter().find(|heading| heading.0 == word).map(|heading| heading.1)
    }

    /// The declarations that a name here could mean, a user's before the built-in ones that they hide.
    fn visible(&self) -> Vec<Declaration<'_>> {
        let kinds = match self.cursor.before[..] {
            [.., aim, "("] if aim.starts_with("TryTo") => IN_FOLLOW_UP,
            _ => self.heading().unwrap_or(IN_CONDITION),
        };
        let sees = |source: &Source| source.is_built_in || !self.sources()[self.files.own].is_built_in;
        let sources = self.sources().iter().enumerate().filter(|(_, source)| sees(source));
        let mut all: Vec<_> = sources.flat_map(|(index, source)| outline(index, &source.text)).collect();
        all.retain(|it| kinds.contains(&it.kind));
        all.sort_by_key(|it| (it.stance == Some("extend"), self.is_built_in(it), it.doc.is_empty()));
        all
    }

    fn is_built_in(&self, declaration: &Declaration<'_>) -> bool {
        self.sources()[declaration.whole.source].is_built_in
    }

    fn meaning(&self) -> Option<Meaning<'_>> {
        let name = Some(&self.text[self.cursor.word.clone()]).filter(|name| !name.is_empty())?;
        let words = |name: &str| {
            let words: Vec<_> = WORDS.iter().filter(|word| word.name == name).collect();
            (!words.is_empty()).then_some(Meaning::Words(words))
        };
        if self.is_field() {
            return words(&format!(".{name}"));
        }
        let here = Span { source: self.files.own, start: self.cursor.word.start, end: self.cursor.word.end };
        if let Some(mention) = mentions(self.sources()).into_iter().find(|mention| mention.span == here) {
            return Some(Meaning::Variable(mention));
        }
        let mut namesakes = self.visible();
        namesakes.retain(|it| it.name == name);
        let Some(first) = namesakes.first().cloned() else { return words(name) };
        // A built-in extension belongs to the built-in rule, which one of the user's may have hidden or replaced.
        let extends = |it: &Declaration<'_>| {
            it.stance == Some("extend") && (self.is_built_in(&first) || !self.is_built_in(it))
        };
        namesakes.retain(|it| it.whole == first.whole || it.kind == first.kind && extends(it));
        Some(Meaning::Declared(namesakes))
    }

    pub(super) fn hover(&self) -> Option<lsp::Hover> {
        let parts = match self.meaning()? {
            Meaning::Variable(Mention { span, of, .. }) => {
                vec![described(&format!("{}: {}", &self.text[span.range()], of.name()), "")]
            }
            Meaning::Declared(all) => vec![described(&all[0].heading, &escaped(&all[0].doc))],
            Meaning::Words(words) => words.iter().map(|word| described(&word.signature, &word.doc)).collect(),
        };
        let value = Some(parts.join("\n\n")).filter(|value| !value.trim().is_empty())?;
        Some(lsp::Hover {
            contents: markdown(value).into(),
            range: Some(Lines::new(self.text).range(self.cursor.word.clone())),
        })
    }

    pub(super) fn definitions(&self) -> Vec<lsp::Location> {
        let spans = match self.meaning() {
            Some(Meaning::Variable(mention)) => vec![mention.origin],
            Some(Meaning::Declared(all)) => all.iter().map(|it| it.name_span).collect(),
            _ => Vec::new(),
        };
        let locate = |span: Span| {
            let source = &self.sources()[span.source];
            Some(lsp::Location {
                uri: self.project.uri(source)?,
                range: Lines::new(&source.text).range(span.range()),
            })
        };
        spans.into_iter().filter_map(locate).collect()
    }

    /// Every name that fits the place, the nearest first. The editor narrows them to what has been typed.
    pub(super) fn completions(&self) -> Vec<lsp::CompletionItem> {
        let words = |is_wanted: fn(Kind) -> bool| {
            let wanted = WORDS.iter().filter(move |word| is_wanted(word.kind));
            wanted.map(|word| {
                item(word.name.trim_start_matches('.'), word.kind, &word.signature, word.doc.clone())
            })
        };
        let declared = || {
            let kind = |it: &Declaration<'_>| match it.kind {
                "group" => Kind::Module,
                "define" => Kind::Function,
                _ => Kind::Struct,
            };
            let others = self.visible().into_iter().filter(|it| {
                (it.whole.source, it.name_span.range()) != (self.files.own, self.cursor.word.clone())
            });
            others.map(move |it| item(it.name, kind(&it), &it.heading, escaped(&it.doc)))
        };
        let mut items: Vec<_> = match self.cursor.before[..] {
            _ if self.is_field() => words(|kind| kind == Kind::Field).collect(),
            _ if self.heading().is_some() => declared().collect(),
            [.., "(" | ",", _, ":"] => words(|kind| kind == Kind::Class).collect(),
            _ => self
                .variables()
                .chain(declared())
                .chain(words(|kind| !matches!(kind, Kind::Field | Kind::Class)))
                .collect(),
        };
        let mut seen = HashSet::new();
        items.retain(|item| seen.insert(item.label.clone()));
        items.iter_mut().enumerate().for_each(|(rank, item)| item.sort_text = Some(format!("{rank:05}")));
        items
    }

    fn variables(&self) -> impl Iterator<Item = lsp::CompletionItem> {
        let here = self.cursor.word.start;
        let start = outline(0, self.text).iter().map(|it| it.whole.start).rfind(|&start| start <= here);
        let names = likely_variables(&self.text[start.unwrap_or(here)..here]);
        names.into_iter().map(|name| item(name, Kind::Variable, "", String::new()))
    }
}

fn item(name: &str, kind: Kind, signature: &str, doc: String) -> lsp::CompletionItem {
    lsp::CompletionItem {
        label: name.to_owned(),
        kind: Some(kind),
        detail: signature.lines().next().map(str::to_owned),
        documentation: (!doc.is_empty()).then(|| markdown(doc).into()),
        ..Default::default()
    }
}

fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

fn described(signature: &str, doc: &str) -> String {
    let code =
        if signature.is_empty() { String::new() } else { format!("```wherefore\n{signature}\n```\n\n") };
    (code + doc).trim_end().to_owned()
}

/// A file's documentation may quote code, but must not make a link, an image or HTML.
fn escaped(doc: &str) -> String {
    doc.replace('\\', "\\\\").replace('<', "\\<").replace('[', "\\[")
}

//! What the name at a place stands for, and which names could stand there.

use gen_lsp_types as lsp;

use super::project::{FileSet, Project};
use super::text::Lines;
use crate::authoring::completion::{Completion, Site};
use crate::authoring::reference::{Kind, WORDS, Word};
use crate::lang::check::mentions;
use crate::lang::outline::{Cursor, Declaration, cursor};
use crate::lang::{Mention, Source, Span};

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

    fn site(&self) -> Site<'_> {
        Site { sources: self.sources(), own: self.files.own, text: self.text, cursor: self.cursor.clone() }
    }

    fn meaning(&self) -> Option<Meaning<'_>> {
        let name = Some(&self.text[self.cursor.word.clone()]).filter(|name| !name.is_empty())?;
        let words = |name: &str| {
            let words: Vec<_> = WORDS.iter().filter(|word| word.name == name).collect();
            (!words.is_empty()).then_some(Meaning::Words(words))
        };
        let site = self.site();
        if site.is_field() {
            return words(&format!(".{name}"));
        }
        let here = Span { source: self.files.own, start: self.cursor.word.start, end: self.cursor.word.end };
        if let Some(mention) = mentions(self.sources()).into_iter().find(|mention| mention.span == here) {
            return Some(Meaning::Variable(mention));
        }
        let mut namesakes = site.visible();
        namesakes.retain(|it| it.name == name);
        let Some(first) = namesakes.first().cloned() else { return words(name) };
        // A built-in extension belongs to the built-in rule, which one of the user's may have hidden or replaced.
        let extends = |it: &Declaration<'_>| {
            it.stance == Some("extend") && (site.is_built_in(&first) || !site.is_built_in(it))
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
        self.site().completions().into_iter().enumerate().map(item).collect()
    }
}

fn item((rank, completion): (usize, Completion)) -> lsp::CompletionItem {
    let Completion { name, kind, signature, doc, is_declared } = completion;
    let kind = match kind {
        Kind::Constant => lsp::CompletionItemKind::Constant,
        Kind::Function => lsp::CompletionItemKind::Function,
        Kind::Field => lsp::CompletionItemKind::Field,
        Kind::Type => lsp::CompletionItemKind::Class,
        Kind::Keyword => lsp::CompletionItemKind::Keyword,
        Kind::Group => lsp::CompletionItemKind::Module,
        Kind::Rule => lsp::CompletionItemKind::Struct,
        Kind::Variable => lsp::CompletionItemKind::Variable,
    };
    let doc = if is_declared { escaped(&doc) } else { doc };
    lsp::CompletionItem {
        label: name,
        kind: Some(kind),
        detail: signature.lines().next().map(str::to_owned),
        documentation: (!doc.is_empty()).then(|| markdown(doc).into()),
        sort_text: Some(format!("{rank:05}")),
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

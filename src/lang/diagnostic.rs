//! Where a pattern file is wrong, why, and what to do.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::limits::MAX_REPORTS;

/// Comparing two names takes the product of their lengths.
const LONGEST_MISSPELLING: usize = 64;

/// The text of one pattern file.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: Cow<'static, str>,
    pub(crate) text: Cow<'static, str>,
    pub(crate) is_built_in: bool,
}

/// A stretch of one of the sources, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Span {
    pub(crate) source: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub(super) fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub(crate) span: Option<Span>,
    pub(crate) is_warning: bool,
    pub(crate) message: String,
    /// Where the same name was declared before.
    first: Option<Box<Span>>,
    pub(crate) notes: Vec<String>,
    pub(crate) help: Option<String>,
}

impl Diagnostic {
    pub(crate) fn new(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        let (span, message) = (span.into(), message.into());
        Self { span, is_warning: false, message, first: None, notes: Vec::new(), help: None }
    }

    /// Something that compiles, but is unlikely to be what was meant.
    pub(crate) fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::new(span, message) }
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(super) fn first_at(self, first: Span) -> Self {
        Self { first: Some(Box::new(first)), ..self }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Advises the known name nearest to `name`, if one is near.
    pub(crate) fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let distance = |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
        let tolerance = name.len().div_ceil(3);
        let alike = known.into_iter().filter(|other| other.len().abs_diff(name.len()) <= tolerance);
        match alike
            .take_while(|_| name.len() <= LONGEST_MISSPELLING)
            .map(|other| (distance(other), other))
            .min()
        {
            Some((distance, other)) if distance <= tolerance && distance < name.len() => {
                self.help(format!("did you mean `{other}`?"))
            }
            _ => self,
        }
    }

    pub(crate) fn render(&self, sources: &[Source]) -> String {
        let primary = self.span.map(|span| (span, AnnotationKind::Primary.span(span.range())));
        let first = self
            .first
            .as_deref()
            .map(|&span| (span, AnnotationKind::Context.span(span.range()).label("the first")));
        let snippets = primary.into_iter().chain(first).map(|(span, annotation)| {
            let source = &sources[span.source];
            Snippet::source(&*source.text).path(&*source.name).annotation(annotation)
        });
        let help = self.help.as_deref().map(|help| Level::HELP.message(help));
        let notes = self.notes.iter().map(|note| Level::NOTE.message(note));
        let title = if self.is_warning { Level::WARNING } else { Level::ERROR }.primary_title(&self.message);
        Renderer::plain().render(&[title.elements(snippets).elements(notes).elements(help)])
    }
}

/// The first diagnostics in the order of the files, and how many more there are.
pub(crate) fn reports(mut diagnostics: Vec<Diagnostic>, sources: &[Source]) -> Vec<String> {
    diagnostics.sort_by_key(|found| (found.is_warning, found.span.map(|span| (span.source, span.start))));
    let mut reports: Vec<_> =
        diagnostics.iter().take(MAX_REPORTS).map(|found| found.render(sources)).collect();
    if diagnostics.len() > MAX_REPORTS {
        reports.push(format!("and {} more", diagnostics.len() - MAX_REPORTS));
    }
    reports
}

/// Everything that is wrong with a set of pattern files, each fault with its file, line and column.
#[derive(Clone, Debug)]
pub struct PatternError {
    reports: Vec<String>,
}

impl PatternError {
    pub(crate) fn new(diagnostics: Vec<Diagnostic>, sources: &[Source]) -> Self {
        Self { reports: reports(diagnostics, sources) }
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reports.join("\n\n"))
    }
}

impl std::error::Error for PatternError {}

//! Where a pattern file is wrong, why, and what to do.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// The text of one pattern file.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: Cow<'static, str>,
    pub(crate) text: Cow<'static, str>,
    pub(crate) is_built_in: bool,
}

/// A stretch of one of the sources, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    span: Option<Span>,
    message: String,
    help: Option<String>,
}

impl Diagnostic {
    pub(crate) fn new(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self { span: span.into(), message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Advises the known name nearest to `name`, if one is near.
    pub(crate) fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let distance = |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
        match known.into_iter().map(|other| (distance(other), other)).min() {
            Some((distance, other)) if distance <= name.len().div_ceil(3) => {
                self.help(format!("did you mean `{other}`?"))
            }
            _ => self,
        }
    }

    fn render(&self, sources: &[Source]) -> String {
        let snippet = self.span.map(|span| {
            let source = &sources[span.source];
            Snippet::source(&*source.text)
                .path(&*source.name)
                .annotation(AnnotationKind::Primary.span(span.range()))
        });
        let help = self.help.as_deref().map(|help| Level::HELP.message(help));
        Renderer::plain()
            .render(&[Level::ERROR.primary_title(&self.message).elements(snippet).elements(help)])
    }
}

/// Everything that is wrong with a set of pattern files, each fault with its file, line and column.
#[derive(Clone, Debug)]
pub struct PatternError {
    reports: Vec<String>,
}

impl PatternError {
    pub(crate) fn new(mut diagnostics: Vec<Diagnostic>, sources: &[Source]) -> Self {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.map(|span| (span.source, span.start)));
        Self { reports: diagnostics.iter().map(|diagnostic| diagnostic.render(sources)).collect() }
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reports.join("\n\n"))
    }
}

impl std::error::Error for PatternError {}

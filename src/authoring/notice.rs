//! An error or a warning, as an editor needs it.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use crate::lang::diagnostic::Diagnostic;
use crate::lang::{Source, Span};

/// An error or a warning about a pattern file. It displays with the line that it is about.
#[derive(Clone, Debug, Serialize)]
pub struct Notice {
    is_warning: bool,
    message: String,
    place: Option<Place>,
    notes: Vec<String>,
    help: Option<String>,
    rendered: String,
}

/// A stretch of a pattern file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The name that the file was given.
    pub file: String,
    /// Its range in the text, not counting a byte order mark.
    pub bytes: Range<usize>,
    /// The line where it starts, from 1.
    pub line: usize,
    /// The character in that line where it starts, from 1.
    pub column: usize,
}

impl Place {
    fn new(span: Span, sources: &[Source]) -> Self {
        let Source { name, text, .. } = &sources[span.source];
        let lines = || text[..span.start].split('\n');
        let column = lines().next_back().unwrap_or_default().chars().count() + 1;
        Self { file: name.to_string(), bytes: span.range(), line: lines().count(), column }
    }
}

impl Notice {
    pub(super) fn new(diagnostic: Diagnostic, sources: &[Source]) -> Self {
        let rendered = diagnostic.render(sources);
        let Diagnostic { span, is_warning, message, notes, help, .. } = diagnostic;
        Self { is_warning, message, place: span.map(|span| Place::new(span, sources)), notes, help, rendered }
    }

    /// Whether the file compiles in spite of it.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where, unless it is about no one place.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// What else bears on it.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

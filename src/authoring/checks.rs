//! Checks, tests and formats whole pattern files.

use std::fmt;

use serde::Serialize;

use super::notice::Notice;
use super::{examples, lint};
use crate::lang::limits::MAX_REPORTS;
use crate::lang::{self, Source};
use crate::report::counted;
use crate::{Error, PatternError, Patterns, PatternsBuilder};

/// The errors and warnings of some pattern files. It displays as each of them, then a count.
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    notices: Vec<Notice>,
    errors: usize,
    warnings: usize,
    rules: usize,
    files: usize,
}

/// How the examples of some rules went. It displays as each failure, then a count.
#[derive(Clone, Debug, Serialize)]
pub struct Tested {
    failures: Vec<Notice>,
    examples: usize,
    rules: usize,
    /// A sentence for each rule that lacks a matching example or a near miss.
    gaps: Vec<String>,
}

fn is_among(source: &Source, files: &[&str]) -> bool {
    files.is_empty() || files.contains(&&*source.name)
}

/// Finds every error in the builder's files, and the warnings in those called one of `files`, or in all if none is.
pub fn check(builder: &PatternsBuilder, files: &[&str]) -> Checked {
    let (sources, (book, mut diagnostics)) = (&builder.sources, lint::check(builder));
    let is_wanted: Vec<_> = sources.iter().map(|source| is_among(source, files)).collect();
    diagnostics.retain(|found| !found.is_warning || found.span.is_none_or(|span| is_wanted[span.source]));
    diagnostics.sort_by_key(|found| (found.is_warning, found.span.map(|span| (span.source, span.start))));
    let warnings = diagnostics.iter().filter(|found| found.is_warning).count();
    Checked {
        errors: diagnostics.len() - warnings,
        warnings,
        notices: diagnostics.into_iter().take(MAX_REPORTS).map(|found| Notice::new(found, sources)).collect(),
        rules: book.rules.iter().filter(|rule| is_wanted[rule.span.source]).count(),
        files: is_wanted.iter().filter(|&&is_wanted| is_wanted).count(),
    }
}

/// Runs the examples in the files called one of `files`, or in all if none is, also with the colours exchanged.
///
/// # Errors
/// When `interrupt`, which is asked before each rule and each example, returns true.
pub fn test(patterns: &Patterns, files: &[&str], interrupt: &dyn Fn() -> bool) -> Result<Tested, Error> {
    let (compiled, sources) = (&patterns.0, &patterns.0.sources);
    let mut tested = Tested { failures: Vec::new(), examples: 0, rules: 0, gaps: Vec::new() };
    for rule in compiled.book.rules.iter().filter(|rule| is_among(&sources[rule.span.source], files)) {
        Error::if_interrupted(interrupt())?;
        let failures = examples::test(compiled, rule, interrupt)?.into_iter();
        tested.failures.extend(failures.map(|failure| Notice::new(failure, sources)));
        tested.examples += rule.examples.len();
        tested.rules += 1;
        let gap = |lacking| format!("{} ({}) lacks {lacking}", rule.name, compiled.place(rule.span));
        // The declaration of a subgoal has no conditions to try.
        let is_declaration = rule.condition_spans.is_empty() && rule.pattern.is_some();
        tested.gaps.extend(examples::lacking(rule).filter(|_| !is_declaration).map(gap));
    }
    Ok(tested)
}

/// Lays a file's text out in the standard style. Errors call it `name`.
///
/// # Errors
/// When the text does not follow the grammar.
pub fn format(name: &str, text: &str) -> Result<String, PatternError> {
    lang::format::format(text).map_err(|errors| {
        let source =
            Source { name: name.to_owned().into(), text: text.to_owned().into(), is_built_in: false };
        PatternError::new(errors, &[source])
    })
}

impl Checked {
    /// The errors, then the warnings, each in the order of the files. Of very many, only the first are kept.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// How many errors there are in all.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// How many warnings there are in all.
    pub fn warnings(&self) -> usize {
        self.warnings
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self { ref notices, errors, warnings, rules, files } = self;
        notices.iter().try_for_each(|notice| write!(f, "{notice}\n\n"))?;
        if errors + warnings > notices.len() {
            write!(f, "and {} more\n\n", errors + warnings - notices.len())?;
        }
        write!(f, "{} in {}: ", counted(rules, "rule"), counted(files, "file"))?;
        writeln!(f, "{}, {}", counted(errors, "error"), counted(warnings, "warning"))
    }
}

impl Tested {
    /// A notice for each example that failed.
    pub fn failures(&self) -> &[Notice] {
        &self.failures
    }
}

impl fmt::Display for Tested {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self { ref failures, examples, rules, ref gaps } = self;
        failures.iter().try_for_each(|failure| write!(f, "{failure}\n\n"))?;
        writeln!(
            f,
            "{} in {}: {} failed",
            counted(examples, "example"),
            counted(rules, "rule"),
            failures.len()
        )?;
        gaps.iter().try_for_each(|gap| writeln!(f, "note: {gap}"))
    }
}

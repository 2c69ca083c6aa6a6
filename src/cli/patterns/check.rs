//! `wherefore patterns check` and `wherefore patterns test`.

use std::fmt::Write as _;
use std::path::PathBuf;

use super::report;
use crate::PatternsBuilder;
use crate::authoring::{examples, lint};
use crate::cli::failure::{Failure, Status};
use crate::cli::knowledge::{PatternArgs, pattern_files};
use crate::lang::Span;
use crate::lang::diagnostic::reports;
use crate::report::counted;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// Pattern files, or folders of them [default: the built-in files]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also load this file or folder, for names that the others use; may repeat
    #[arg(long, value_name = "PATH")]
    patterns: Vec<PathBuf>,
    /// Leave out the built-in pattern files, to work on an edited copy of them
    #[arg(long)]
    no_built_in: bool,
}

/// Which of the loaded files were asked about.
struct Subject(Vec<bool>);

impl Subject {
    fn has(&self, span: Span) -> bool {
        self.0[span.source]
    }
}

impl Args {
    fn load(&self) -> Result<(PatternsBuilder, Subject), Failure> {
        let patterns = [self.patterns.as_slice(), &self.paths].concat();
        let builder =
            PatternArgs { patterns, without: Vec::new(), no_built_in: self.no_built_in }.builder()?;
        let mut names = Vec::new();
        for path in if self.paths.is_empty() { &self.patterns } else { &self.paths } {
            names.extend(pattern_files(path)?.iter().map(|file| file.display().to_string()));
        }
        let is_named = |name: &str| names.is_empty() || names.iter().any(|named| named == name);
        let subject = Subject(builder.sources.iter().map(|source| is_named(&source.name)).collect());
        Ok((builder, subject))
    }
}

pub(super) fn check(args: &Args) -> Result<Status, Failure> {
    let (builder, subject) = args.load()?;
    let (book, mut diagnostics) = lint::check(&builder);
    diagnostics.retain(|found| !found.is_warning || found.span.is_none_or(|span| subject.has(span)));
    let warnings = diagnostics.iter().filter(|found| found.is_warning).count();
    let errors = diagnostics.len() - warnings;
    let mut paragraphs = reports(diagnostics, &builder.sources);
    paragraphs.push(format!(
        "{} in {}: {}, {}",
        counted(book.rules.iter().filter(|rule| subject.has(rule.span)).count(), "rule"),
        counted(subject.0.iter().filter(|&&is_named| is_named).count(), "file"),
        counted(errors, "error"),
        counted(warnings, "warning"),
    ));
    report(&paragraphs.join("\n\n"), errors > 0)
}

pub(super) fn test(args: &Args) -> Result<Status, Failure> {
    let (builder, subject) = args.load()?;
    let compiled = builder.build().map_err(Failure::unusable)?.0;
    let rules: Vec<_> = compiled.book.rules.iter().filter(|rule| subject.has(rule.span)).collect();
    let failures: Vec<_> = rules.iter().flat_map(|rule| examples::test(&compiled, rule)).collect();
    let mut text: String =
        failures.iter().map(|failure| failure.render(&compiled.sources) + "\n\n").collect();
    let total = counted(rules.iter().map(|rule| rule.examples.len()).sum::<usize>(), "example");
    let _ = writeln!(text, "{total} in {}: {} failed", counted(rules.len(), "rule"), failures.len());
    for (rule, lacking) in rules.iter().filter_map(|rule| Some((rule, examples::lacking(rule)?))) {
        let place = compiled.place(rule.span);
        let _ = writeln!(text, "note: {} ({place}) lacks {lacking}", rule.name);
    }
    report(&text, !failures.is_empty())
}

//! The errors, warnings and failed examples of an open file.

use std::time::{Duration, Instant};

use gen_lsp_types as lsp;

use super::project::{Document, FileSet, Project};
use super::text::Lines;
use crate::authoring::{self, Notice};

/// The examples of a file that take longer than this are left to `patterns test`.
const EXAMPLE_TIME: Duration = Duration::from_secs(3);

pub(super) fn of(project: &Project, document: &Document) -> lsp::PublishDiagnosticsParams {
    let FileSet { builder, unreadable, .. } = project.file_set(document);
    let (name, lines) = (document.uri.0.as_str(), Lines::new(&document.text));
    let mut notices = authoring::check(&builder, &[name]).notices().to_vec();
    let diagnostic = |bytes, severity, message: String| lsp::Diagnostic {
        range: lines.range(bytes),
        severity: Some(severity),
        source: Some("wherefore".into()),
        message: message.into(),
        ..Default::default()
    };
    let mut diagnostics = Vec::from_iter(
        unreadable.map(|error| diagnostic(0..0, lsp::DiagnosticSeverity::Error, error.to_string())),
    );
    if notices.iter().all(Notice::is_warning)
        && let Ok(patterns) = builder.build()
    {
        let start = Instant::now();
        match authoring::test(&patterns, &[name], &|| start.elapsed() > EXAMPLE_TIME) {
            Ok(tested) => notices.extend_from_slice(tested.failures()),
            Err(_) => {
                let message = "the examples take too long to run here; run `wherefore patterns test`";
                diagnostics.push(diagnostic(0..0, lsp::DiagnosticSeverity::Information, message.into()));
            }
        }
    }
    let (own, others): (Vec<_>, Vec<_>) =
        notices.iter().partition(|it| it.place().is_none_or(|place| place.file == name));
    for notice in own {
        let severity = if notice.is_warning() {
            lsp::DiagnosticSeverity::Warning
        } else {
            lsp::DiagnosticSeverity::Error
        };
        diagnostics.push(diagnostic(
            notice.place().map_or(0..0, |place| place.bytes.clone()),
            severity,
            words(notice),
        ));
    }
    // An error in another file holds back this one's warnings and examples, which must not look like a pass.
    if let Some((notice, place)) = others.iter().find_map(|notice| Some((notice, notice.place()?))) {
        let message = format!("{}:{}: {}", place.file, place.line, words(notice));
        diagnostics.push(diagnostic(0..0, lsp::DiagnosticSeverity::Error, message));
    }
    lsp::PublishDiagnosticsParams { uri: document.uri.clone(), version: Some(document.version), diagnostics }
}

fn words(notice: &Notice) -> String {
    let notes = notice.notes().iter().map(|note| format!("\nnote: {note}"));
    let more = notes.chain(notice.help().map(|help| format!("\nhelp: {help}")));
    notice.message().to_owned() + &String::from_iter(more)
}

//! The open files, and the others that each is compiled with.

use std::path::{Path, PathBuf};

use gen_lsp_types as lsp;
use lsp::TextDocumentContentChangeEvent as Change;

use super::built_in;
use super::text::{Lines, path_of, uri_of};
use crate::PatternsBuilder;
use crate::cli::failure::Failure;
use crate::cli::knowledge::{PatternArgs, read_pattern_file};
use crate::lang::Source;

/// A file as the editor has it.
pub(super) struct Document {
    pub(super) uri: lsp::Uri,
    pub(super) version: i32,
    pub(super) text: String,
    path: Option<PathBuf>,
}

impl Document {
    fn is_at(&self, path: &Path) -> bool {
        self.path.as_ref().is_some_and(|own| same_file::is_same_file(own, path).unwrap_or(false))
    }

    /// Its text to compile. The builder would drop a byte order mark, which would shift every place.
    fn source_text(&self) -> String {
        self.text.strip_prefix('\u{feff}').map_or_else(|| self.text.clone(), |rest| format!("   {rest}"))
    }
}

/// All that is compiled for one document.
pub(super) struct FileSet {
    pub(super) builder: PatternsBuilder,
    /// The document's index among the sources.
    pub(super) own: usize,
    /// Why a file that the flags name is missing from them.
    pub(super) unreadable: Option<Failure>,
}

pub(super) struct Project {
    loaded: PatternArgs,
    open: Vec<Document>,
}

impl Project {
    pub(super) fn new(loaded: PatternArgs) -> Self {
        Self { loaded, open: Vec::new() }
    }

    pub(super) fn open(&self) -> impl Iterator<Item = &Document> {
        self.open.iter()
    }

    pub(super) fn document(&self, uri: &lsp::Uri) -> Option<&Document> {
        self.open().find(|document| document.uri == *uri)
    }

    pub(super) fn add(&mut self, lsp::TextDocumentItem { uri, version, text, .. }: lsp::TextDocumentItem) {
        self.close(&uri);
        self.open.push(Document { path: path_of(&uri), uri, version, text });
    }

    pub(super) fn close(&mut self, uri: &lsp::Uri) {
        self.open.retain(|document| document.uri != *uri);
    }

    pub(super) fn change(&mut self, changed: lsp::DidChangeTextDocumentParams) {
        let uri = &changed.text_document.text_document_identifier.uri;
        let Some(Document { text, version, .. }) = self.open.iter_mut().find(|it| it.uri == *uri) else {
            return;
        };
        *version = changed.text_document.version;
        for change in changed.content_changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => *text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let lines = Lines::new(text);
                    let (start, end) = (lines.offset(part.range.start), lines.offset(part.range.end));
                    text.replace_range(start..end.max(start), &part.text);
                }
            }
        }
    }

    /// The files of the flags, as they are in the editor or else on disk, and the document. Open files are named by URI.
    pub(super) fn file_set(&self, document: &Document) -> FileSet {
        let mut builder =
            if self.loaded.no_built_in { PatternsBuilder::default() } else { crate::Patterns::builder() };
        let (files, mut unreadable) =
            self.loaded.files().map_or_else(|error| (Vec::new(), Some(error)), |files| (files, None));
        for file in files {
            // One file may be open under two names, and the document's own must win.
            match [document].into_iter().chain(self.open()).find(|open| open.is_at(&file)) {
                Some(open) => builder = builder.file(open.uri.0.clone(), open.source_text()),
                None => match read_pattern_file(&file) {
                    Ok(text) => builder = builder.file(file.display().to_string(), text),
                    Err(error) => unreadable = Some(error),
                },
            }
        }
        let builder = builder.file(document.uri.0.clone(), document.source_text());
        let own = builder.sources.iter().position(|source| source.name == document.uri.0);
        FileSet { own: own.expect("it was just added"), builder, unreadable }
    }

    /// Where the editor can open a source.
    pub(super) fn uri(&self, source: &Source) -> Option<lsp::Uri> {
        match self.open().find(|open| open.uri.0 == source.name) {
            Some(open) => Some(open.uri.clone()),
            None if source.is_built_in => uri_of(&built_in::copy_of(source)?),
            None => uri_of(Path::new(&*source.name)),
        }
    }
}

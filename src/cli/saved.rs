//! Reads a file of results that `solve --format json` saved, a line at a time.

use std::path::Path;
use std::sync::Arc;

use super::batch::Input;
use super::failure::{Failure, Severity};
use crate::collection::{Saved, SavedError};
use crate::input::{InputError, Line, Lines};

/// The longest line, which bounds the size of a proof.
const LINE_BYTES: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{0} holds no results; save some with `solve --format json`")]
struct Empty(Arc<str>);

/// Calls `visit` with each result in the file, or in standard input for `-`. Reports and counts the faulty ones.
/// What `visit` gives is a warning about the result.
pub(super) fn read(
    path: &Path,
    mut visit: impl FnMut(&Saved<'_>) -> Result<Option<String>, SavedError>,
) -> Result<u64, Failure> {
    let input = if path == "-" { Input::Stdin } else { Input::File(path.to_owned()) };
    let (source, mut is_empty, mut faulty) = (input.name(), true, 0);
    let mut take = |line, content: Line<'_>| {
        let fault = match content {
            Line::TooLong => Some(format!(
                ": the line is over {} MiB long; put each result on its own line",
                LINE_BYTES >> 20
            )),
            Line::Text(text) if text.trim_ascii().is_empty() => return,
            Line::Text(text) => {
                let result = Saved::new(text);
                let id = || result.id().map(|id| format!(" ({id})")).unwrap_or_default();
                let warn = |doubt| Severity::Warning.print(format_args!("{source}:{line}{}: {doubt}", id()));
                visit(&result).map(|doubt| doubt.map(warn)).err().map(|error| format!("{}: {error}", id()))
            }
        };
        if let Some(fault) = fault {
            Severity::Error.print(format_args!("{source}:{line}{fault}"));
            faulty += 1;
        }
        is_empty = false;
    };
    let bytes = input.open().map_err(|error| InputError::unreadable(source.clone(), error))?;
    let failed = |error| InputError::unreadable(source.clone(), error);
    let mut lines = Lines::open(bytes, LINE_BYTES).map_err(failed)?;
    while lines.read_block(&mut take).map_err(failed)? {}
    if is_empty { Err(Failure::unusable(Empty(source))) } else { Ok(faulty) }
}

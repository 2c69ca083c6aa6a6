//! Reads results that `solve --format json` saved, a line at a time.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::batch::Input;
use super::failure::Failure;
use crate::input::{Bytes, InputError, Line, Lines};
use crate::report::json::FORMAT;

/// The longest line, which bounds the size of a proof.
const LINE_BYTES: usize = 64 << 20;

/// Where a result stands.
pub(super) struct Place<'a> {
    source: &'a str,
    line: u64,
    pub(super) id: Option<String>,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source, self.line)?;
        self.id.as_ref().map_or(Ok(()), |id| write!(f, " ({id})"))
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Unreadable {
    #[error("this is not a result of `solve --format json`: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the result is in format {0}, and this release reads format {FORMAT}; upgrade wherefore")]
    Newer(u32),
    #[error("the line is over {} MiB long; put each result on its own line", LINE_BYTES >> 20)]
    TooLong,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} holds no results; save some with `solve --format json`")]
struct Empty(Arc<str>);

#[derive(Default, Deserialize)]
struct Heading {
    format: Option<u32>,
    id: Option<String>,
}

fn parse<T: DeserializeOwned>(line: &str, heading: &Heading) -> Result<T, Unreadable> {
    match heading.format {
        Some(format) if format > FORMAT => Err(Unreadable::Newer(format)),
        _ => Ok(serde_json::from_str(line)?),
    }
}

/// Calls `visit` with each result in the file, or in standard input for `-`.
pub(super) fn read<T: DeserializeOwned>(
    path: &Path,
    visit: impl FnMut(Place<'_>, Result<T, Unreadable>),
) -> Result<(), Failure> {
    let input = if path == "-" { Input::Stdin } else { Input::File(path.to_owned()) };
    let bytes = input.open().map_err(|error| InputError::unreadable(input.name(), error))?;
    read_bytes(input.name(), bytes, visit)
}

pub(super) fn read_bytes<T: DeserializeOwned>(
    source: Arc<str>,
    bytes: Bytes<'_>,
    mut visit: impl FnMut(Place<'_>, Result<T, Unreadable>),
) -> Result<(), Failure> {
    let mut is_empty = true;
    let mut take = |line, content: Line<'_>| {
        let (id, result) = match content {
            Line::TooLong => (None, Err(Unreadable::TooLong)),
            Line::Text(text) if text.trim_ascii().is_empty() => return,
            Line::Text(text) => {
                let heading: Heading = serde_json::from_str(text).unwrap_or_default();
                let result = parse(text, &heading);
                (heading.id, result)
            }
        };
        visit(Place { source: &source, line, id }, result);
        is_empty = false;
    };
    let failed = |error| InputError::unreadable(source.clone(), error);
    let mut lines = Lines::open(bytes, LINE_BYTES).map_err(failed)?;
    while lines.read_block(&mut take).map_err(failed)? {}
    if is_empty { Err(Failure::unusable(Empty(source))) } else { Ok(()) }
}

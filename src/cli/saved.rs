//! Reads results that `solve --format json` saved, a line at a time.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::failure::Failure;
use crate::report::json::FORMAT;

/// The longest line, which bounds the size of a proof.
const LINE_BYTES: u64 = 64 << 20;

/// Where a result stands.
pub(super) struct Place<'a> {
    path: &'a Path,
    line: u64,
    pub(super) id: Option<String>,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.path.display(), self.line)?;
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
enum FileError {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    #[error("{} holds no results; save some with `solve --format json`", .0.display())]
    Empty(PathBuf),
}

#[derive(Default, Deserialize)]
struct Heading {
    format: Option<u32>,
    id: Option<String>,
}

fn parse<T: DeserializeOwned>(line: &[u8], heading: &Heading) -> Result<T, Unreadable> {
    match heading.format {
        _ if line.len() as u64 > LINE_BYTES => Err(Unreadable::TooLong),
        Some(format) if format > FORMAT => Err(Unreadable::Newer(format)),
        _ => Ok(serde_json::from_slice(line)?),
    }
}

/// Calls `visit` with each result in the file, or in standard input for `-`.
pub(super) fn read<T: DeserializeOwned>(
    path: &Path,
    mut visit: impl FnMut(Place<'_>, Result<T, Unreadable>),
) -> Result<(), Failure> {
    let failed = |error| Failure::unusable(FileError::Io(path.to_owned(), error));
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(failed)?) };
    let (mut source, mut bytes, mut is_empty) = (BufReader::new(source), Vec::new(), true);
    for line in 1.. {
        bytes.clear();
        if source.by_ref().take(LINE_BYTES + 2).read_until(b'\n', &mut bytes).map_err(failed)? == 0 {
            break;
        }
        if !bytes.ends_with(b"\n") {
            source.skip_until(b'\n').map_err(failed)?;
        }
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let text = text.strip_suffix(b"\n").unwrap_or(text);
        if !text.trim_ascii().is_empty() {
            let heading: Heading = serde_json::from_slice(text).unwrap_or_default();
            let result = parse(text, &heading);
            visit(Place { path, line, id: heading.id }, result);
            is_empty = false;
        }
    }
    if is_empty { Err(Failure::unusable(FileError::Empty(path.to_owned()))) } else { Ok(()) }
}

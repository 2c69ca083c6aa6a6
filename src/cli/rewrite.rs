//! Changes the text of a user's file in place.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use super::failure::Failure;
use super::output::Output;
use crate::input::read_with_encoding;

#[derive(Debug, thiserror::Error)]
#[error("{} is not UTF-8, and writing it back would change its letters; save it as UTF-8", .0.display())]
struct WouldGarble(PathBuf);

/// Replaces the file's text. An older encoding is only a guess, so the file stays in it: its letters then keep
/// their bytes even where the guess is wrong.
pub(super) fn rewrite(path: &Path, text: &str) -> Result<(), Failure> {
    let failed = |error| Failure::Write(path.display().to_string(), error);
    let bytes = fs::read(path).map_err(failed)?;
    let (old, encoding) = read_with_encoding(&*bytes).map_err(failed)?;
    let (new, _, has_misfits) = encoding.encode(text);
    if encoding != UTF_8 && (has_misfits || encoding.encode(&old).0 != bytes) {
        return Err(Failure::unusable(WouldGarble(path.to_owned())));
    }
    let mut output = Output::open(Some(path), &[])?;
    output.write(&new)?;
    output.commit()
}

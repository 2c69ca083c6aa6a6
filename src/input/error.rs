//! Why a whole input cannot be used.

use std::io;
use std::sync::Arc;

use super::limits;

/// An input that cannot be read any further, as opposed to one bad record in it.
///
/// It displays as a sentence that names the input and says what to do.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct InputError(Fault);

impl InputError {
    pub(crate) fn unreadable(name: Arc<str>, cause: impl Into<Unreadable>) -> Self {
        Self(Fault::Unreadable(name, cause.into()))
    }

    pub(super) fn unknown_format(name: Arc<str>) -> Self {
        Self(Fault::UnknownFormat(name))
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("cannot read {0}: {1}")]
    Unreadable(Arc<str>, Unreadable),
    #[error("{0} does not start like a FEN or EPD list, a puzzle CSV with a FEN column, or PGN")]
    UnknownFormat(Arc<str>),
}

/// Why the bytes of an input cannot be had.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(
        "it is a {0} file; unpack it first, or pipe it in (only zstd is read directly{when})",
        when = if cfg!(feature = "zstd") { "" } else { ", with the `zstd` feature" }
    )]
    Packed(&'static str),
    #[error("it has over {} MiB of NUL bytes in a row, so it is damaged or is not text", limits::PADDING_BYTES >> 20)]
    Padding,
}

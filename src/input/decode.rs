//! Turns bytes into text.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8. Other bytes pass as they are.
pub(super) fn stream(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// What is not UTF-8 is Latin-1, the character set of the PGN standard, with the additions of Windows.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// The whole of a text file, such as a pattern file, in any encoding that a [`Reader`](super::Reader) takes.
///
/// ```
/// assert_eq!(wherefore::input::read_text(&b"R\xe9ti"[..])?, "Réti");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If reading `bytes` fails.
pub fn read_text(bytes: impl Read) -> io::Result<String> {
    let mut whole = Vec::new();
    stream(bytes).read_to_end(&mut whole)?;
    Ok(text(&whole).into_owned())
}

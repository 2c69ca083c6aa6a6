//! Turns bytes into text.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The detector takes its bias as a country's domain. This one favours Latin-1, the character set of the PGN
/// standard, so that a lone name such as Tromsø is not taken for Baltic.
const WESTERN: &[u8] = b"de";

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8. Other bytes pass as they are.
pub(super) fn stream(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The encoding of text that is not UTF-8, as far as the text so far shows it.
pub(super) struct Guess(Box<EncodingDetector>);

impl Default for Guess {
    fn default() -> Self {
        Self(Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)))
    }
}

impl Guess {
    pub(super) fn learn(&mut self, lines: &[u8]) {
        self.0.feed(lines, false);
        self.0.feed(b"\n", false);
    }

    pub(super) fn encoding(&self) -> &'static Encoding {
        self.0.guess(Some(WESTERN), Utf8Detection::Deny)
    }

    /// Whether the text looks like Latin-1 even with no bias towards it.
    pub(super) fn is_plainly_latin1(&self) -> bool {
        self.0.guess(None, Utf8Detection::Deny) == WINDOWS_1252
    }
}

/// The whole of a text file, and the encoding to write it back in. That is UTF-8 for any form of Unicode.
pub(crate) fn read_with_encoding(bytes: impl Read) -> io::Result<(String, &'static Encoding)> {
    let mut whole = Vec::new();
    stream(bytes).read_to_end(&mut whole)?;
    Ok(String::from_utf8(whole).map(|text| (text, UTF_8)).unwrap_or_else(|other| {
        let mut guess = Guess::default();
        guess.learn(other.as_bytes());
        let encoding = guess.encoding();
        (encoding.decode_without_bom_handling(other.as_bytes()).0.into_owned(), encoding)
    }))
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
    read_with_encoding(bytes).map(|(text, _)| text)
}

//! Turns bytes into lines of text, whatever their compression, encoding and line ends.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::limits;

pub(super) const BLOCK_BYTES: usize = 64 << 10;

pub(super) type Bytes = Box<dyn Read + Send>;

/// Why the bytes of an input cannot be had.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is a {0} file; unpack it first, or pipe it in (only zstd is read directly)")]
    Packed(&'static str),
    #[error(
        "its zstd window is over {} MiB; pipe it through `zstd -d --long=31`",
        1 << (limits::ZSTD_WINDOW_LOG - 20)
    )]
    Window,
    #[error("its zstd data is damaged or cut short ({0}); fetch it again")]
    Damaged(io::Error),
}

/// One line, without its end.
#[derive(Clone, Copy)]
pub(crate) enum Line<'t> {
    Text(&'t str),
    TooLong,
}

/// Reads an input a block at a time, so that a caller knows when it may have to wait.
pub(crate) struct Lines {
    bytes: Bytes,
    compressed: bool,
    utf16: Option<Decoder>,
    block: Vec<u8>,
    cutter: Cutter,
}

impl Lines {
    pub(super) fn open(bytes: Bytes) -> Result<Self, ReadError> {
        let (mut start, mut bytes) = peek(bytes)?;
        // pzstd, which packs the Lichess database, starts with a skippable frame.
        let compressed = matches!(start[..], [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18]);
        if compressed {
            let mut decoder = zstd::Decoder::new(bytes)?;
            decoder.window_log_max(limits::ZSTD_WINDOW_LOG)?;
            (start, bytes) = peek(Box::new(decoder)).map_err(zstd_error)?;
        }
        let utf16 = utf16_encoding(&start)?.map(Encoding::new_decoder_with_bom_removal);
        Ok(Self { bytes, compressed, utf16, block: vec![0; BLOCK_BYTES], cutter: Cutter::default() })
    }

    /// Allows lines of up to so many bytes, where the usual limit is too low.
    pub(crate) fn with_longest(mut self, bytes: usize) -> Self {
        self.cutter.longest = Some(bytes);
        self
    }

    /// Reads once, and hands over each line that this completes, with its number. False at the end.
    pub(crate) fn read_block(&mut self, mut take: impl FnMut(u64, Line<'_>)) -> Result<bool, ReadError> {
        let length = loop {
            match self.bytes.read(&mut self.block) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if self.compressed => return Err(zstd_error(error)),
                result => break result?,
            }
        };
        let block = &self.block[..length];
        if let Some(decoder) = &mut self.utf16 {
            // Two bytes of UTF-16 make at most three of UTF-8, so the decoder never runs out of room.
            let mut text = String::with_capacity(2 * length + 16);
            let _ = decoder.decode_to_string(block, &mut text, length == 0);
            self.cutter.feed(text.as_bytes(), &mut take);
        } else {
            self.cutter.feed(block, &mut take);
        }
        if length == 0 && !self.cutter.partial.is_empty() {
            self.cutter.feed(b"\n", &mut take);
        }
        Ok(length > 0)
    }
}

/// The first four bytes, and a reader that still starts with them.
fn peek(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

fn zstd_error(error: io::Error) -> ReadError {
    // The zstd crate reports its errors as text only.
    if error.to_string().contains("too much memory") { ReadError::Window } else { ReadError::Damaged(error) }
}

fn utf16_encoding(start: &[u8]) -> Result<Option<&'static Encoding>, ReadError> {
    match start {
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => Err(ReadError::Packed("UTF-32")),
        [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0] => Ok(Some(UTF_16LE)),
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff] => Ok(Some(UTF_16BE)),
        [0x1f, 0x8b, ..] => Err(ReadError::Packed("gzip")),
        [b'B', b'Z', b'h', b'1'..=b'9'] => Err(ReadError::Packed("bzip2")),
        [0xfd, b'7', b'z', b'X'] => Err(ReadError::Packed("xz")),
        [b'7', b'z', 0xbc, 0xaf] => Err(ReadError::Packed("7z")),
        [b'P', b'K', 3, 4] => Err(ReadError::Packed("zip or spreadsheet")),
        _ => Ok(None),
    }
}

/// Cuts blocks at LF, CRLF and CR.
#[derive(Default)]
struct Cutter {
    /// The start of a line that the last block did not finish.
    partial: Vec<u8>,
    longest: Option<usize>,
    finished: u64,
    after_return: bool,
    /// The current line has been reported as too long, and the rest of it is thrown away.
    overflowed: bool,
}

impl Cutter {
    fn feed(&mut self, mut block: &[u8], take: &mut impl FnMut(u64, Line<'_>)) {
        while let Some(&first) = block.first() {
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                block = &block[1..];
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', block);
            let piece = &block[..end.unwrap_or(block.len())];
            if !self.overflowed
                && self.partial.len() + piece.len() > self.longest.unwrap_or(limits::LINE_BYTES)
            {
                self.overflowed = true;
                self.partial.clear();
                take(self.finished + 1, Line::TooLong);
            }
            if !self.overflowed && (end.is_none() || !self.partial.is_empty()) {
                self.partial.extend_from_slice(piece);
            }
            let Some(end) = end else { return };
            self.finished += 1;
            if !std::mem::take(&mut self.overflowed) {
                let line = if self.partial.is_empty() { piece } else { &self.partial };
                take(self.finished, Line::Text(decode(line).trim_start_matches('\u{feff}')));
            }
            self.partial.clear();
            self.after_return = block[end] == b'\r';
            block = &block[end + 1..];
        }
    }
}

/// Each line is judged alone, because collections are often joined from files in different encodings.
fn decode(line: &[u8]) -> Cow<'_, str> {
    let text =
        str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed);
    // Old programs pad lines with NUL and end files with Ctrl-Z.
    if memchr::memchr2(0, 0x1a, line).is_some() { Cow::Owned(text.replace(['\0', '\x1a'], "")) } else { text }
}

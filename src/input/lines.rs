//! Cuts an input into lines of text, whatever its line ends.

use std::io::{self, Read};

use encoding_rs::Encoding;

use super::decode::{self, Guess};
use super::error::Unreadable;
use super::limits;
use super::unpack::{Bytes, unpack};

const BLOCK_BYTES: usize = 64 << 10;

/// One line, without its end.
#[derive(Clone, Copy)]
pub(crate) enum Line<'t> {
    Text(&'t str),
    TooLong,
}

impl<'t> Line<'t> {
    /// Files that were joined each bring their own byte-order mark.
    fn unmarked(text: &'t str) -> Self {
        Self::Text(text.trim_start_matches('\u{feff}'))
    }
}

/// Reads an input a block at a time, and never waits for more of it while it has a whole line.
pub(crate) struct Lines<'b> {
    bytes: Bytes<'b>,
    block: Vec<u8>,
    cutter: Cutter,
    /// How many bytes of padding have come since the last of any other.
    padding: usize,
    guess: Guess,
    doubtful: Option<&'static Encoding>,
}

impl<'b> Lines<'b> {
    /// A line of more than `longest` bytes is passed over, and reported as [`Line::TooLong`].
    pub(crate) fn open(bytes: Bytes<'b>, longest: usize) -> Result<Self, Unreadable> {
        let bytes = Box::new(decode::stream(unpack(bytes)?));
        let cutter = Cutter { longest, ..Cutter::default() };
        Ok(Self {
            bytes,
            block: vec![0; BLOCK_BYTES],
            cutter,
            padding: 0,
            guess: Guess::default(),
            doubtful: None,
        })
    }

    /// The encoding that lines were last read in by a guess that may be wrong.
    pub(super) fn doubtful_encoding(&self) -> Option<&'static Encoding> {
        self.doubtful
    }

    /// Reads once, and hands over each line that this completes, with its number. False at the end.
    pub(crate) fn read_block(&mut self, mut take: impl FnMut(u64, Line<'_>)) -> Result<bool, Unreadable> {
        let length = loop {
            match self.bytes.read(&mut self.block) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let padding = self.block[..length].iter().rev().take_while(|byte| matches!(byte, 0 | 0x1a)).count();
        self.padding = if padding == length { self.padding + padding } else { padding };
        if self.padding > limits::PADDING_BYTES {
            return Err(Unreadable::Padding);
        }
        // From the first line that is not UTF-8, the block's lines wait, since one name is little to guess from.
        let mut waiting = Vec::new();
        let mut cut = |number, line: Option<&[u8]>| match line.map(str::from_utf8) {
            Some(Ok(text)) if waiting.is_empty() => take(number, Line::unmarked(text)),
            None if waiting.is_empty() => take(number, Line::TooLong),
            _ => waiting.push((number, line.map(|line| String::from_utf8(line.to_vec())))),
        };
        // Old programs pad lines with NUL and end files with Ctrl-Z.
        let mut start = 0;
        for end in memchr::memchr2_iter(0, 0x1a, &self.block[..length]).chain([length]) {
            self.cutter.feed(&self.block[start..end], &mut cut);
            start = end + 1;
        }
        if length == 0 && !self.cutter.partial.is_empty() {
            self.cutter.feed(b"\n", &mut cut);
        }
        if !waiting.is_empty() {
            self.decode(&waiting, take);
        }
        Ok(length > 0)
    }

    /// Collections are often joined from several files, so a line of UTF-8 is read as that among any others.
    fn decode(&mut self, lines: &[(u64, Option<Undecoded>)], mut take: impl FnMut(u64, Line<'_>)) {
        for other in lines.iter().filter_map(|(_, line)| line.as_ref()?.as_ref().err()) {
            self.guess.learn(other.as_bytes());
        }
        let encoding = self.guess.encoding();
        if !self.guess.is_plainly_latin1() {
            self.doubtful = Some(encoding);
        }
        for (number, line) in lines {
            match line {
                Some(Ok(text)) => take(*number, Line::unmarked(text)),
                Some(Err(other)) => {
                    take(*number, Line::Text(&encoding.decode_without_bom_handling(other.as_bytes()).0));
                }
                None => take(*number, Line::TooLong),
            }
        }
    }
}

/// A line as UTF-8, or else its bytes.
type Undecoded = Result<String, std::string::FromUtf8Error>;

/// Cuts blocks at LF, CRLF and CR.
#[derive(Default)]
struct Cutter {
    /// The start of a line that the last block did not finish.
    partial: Vec<u8>,
    longest: usize,
    finished: u64,
    after_return: bool,
    /// The current line has been reported as too long, and the rest of it is thrown away.
    overflowed: bool,
}

impl Cutter {
    /// Hands over each finished line with its number, or none for a line that is too long.
    fn feed(&mut self, mut block: &[u8], take: &mut impl FnMut(u64, Option<&[u8]>)) {
        while let Some(&first) = block.first() {
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                block = &block[1..];
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', block);
            let piece = &block[..end.unwrap_or(block.len())];
            if !self.overflowed && self.partial.len() + piece.len() > self.longest {
                self.overflowed = true;
                self.partial.clear();
                take(self.finished + 1, None);
            }
            if !self.overflowed && (end.is_none() || !self.partial.is_empty()) {
                self.partial.extend_from_slice(piece);
            }
            let Some(end) = end else { return };
            self.finished += 1;
            if !std::mem::take(&mut self.overflowed) {
                let line = if self.partial.is_empty() { piece } else { &self.partial };
                take(self.finished, Some(line));
            }
            self.partial.clear();
            self.after_return = block[end] == b'\r';
            block = &block[end + 1..];
        }
    }
}

//! Cuts an input into lines of text, whatever its line ends.

use std::io::{self, Read};

use super::decode;
use super::error::Unreadable;
use super::unpack::{Bytes, unpack};

const BLOCK_BYTES: usize = 64 << 10;

/// One line, without its end.
#[derive(Clone, Copy)]
pub(crate) enum Line<'t> {
    Text(&'t str),
    TooLong,
}

/// Reads an input a block at a time, and never waits for more of it while it has a whole line.
pub(crate) struct Lines<'b> {
    bytes: Bytes<'b>,
    block: Vec<u8>,
    cutter: Cutter,
}

impl<'b> Lines<'b> {
    /// A line of more than `longest` bytes is passed over, and reported as [`Line::TooLong`].
    pub(crate) fn open(bytes: Bytes<'b>, longest: usize) -> Result<Self, Unreadable> {
        let bytes = Box::new(decode::stream(unpack(bytes)?));
        Ok(Self { bytes, block: vec![0; BLOCK_BYTES], cutter: Cutter { longest, ..Cutter::default() } })
    }

    /// Reads once, and hands over each line that this completes, with its number. False at the end.
    pub(crate) fn read_block(&mut self, mut take: impl FnMut(u64, Line<'_>)) -> Result<bool, Unreadable> {
        let length = loop {
            match self.bytes.read(&mut self.block) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        // Old programs pad lines with NUL and end files with Ctrl-Z.
        let mut start = 0;
        for end in memchr::memchr2_iter(0, 0x1a, &self.block[..length]).chain([length]) {
            self.cutter.feed(&self.block[start..end], &mut take);
            start = end + 1;
        }
        if length == 0 && !self.cutter.partial.is_empty() {
            self.cutter.feed(b"\n", &mut take);
        }
        Ok(length > 0)
    }
}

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
    fn feed(&mut self, mut block: &[u8], take: &mut impl FnMut(u64, Line<'_>)) {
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
                take(self.finished + 1, Line::TooLong);
            }
            if !self.overflowed && (end.is_none() || !self.partial.is_empty()) {
                self.partial.extend_from_slice(piece);
            }
            let Some(end) = end else { return };
            self.finished += 1;
            if !std::mem::take(&mut self.overflowed) {
                let line = if self.partial.is_empty() { piece } else { &self.partial };
                // Collections are often joined from files that each have their own mark and encoding.
                take(self.finished, Line::Text(decode::text(line).trim_start_matches('\u{feff}')));
            }
            self.partial.clear();
            self.after_return = block[end] == b'\r';
            block = &block[end + 1..];
        }
    }
}

//! Streams the records of one input.

use std::collections::VecDeque;
use std::io::Read;
use std::iter::FusedIterator;
use std::{fmt, mem};

use encoding_rs::Encoding;

use super::error::InputError;
use super::game::Game;
use super::item::Item;
use super::limits;
use super::lines::Lines;
use super::raw::{Assumption, Raw};
use super::record::Record;
use super::refusal::Refusal;
use super::split::Splitter;
use super::unpack::Bytes;

/// The records of a file, a pipe or a text, in order and in constant memory.
///
/// [`games`](Self::games) and [`records`](Self::records) parse them. The reader itself yields them [`Raw`],
/// and ends after an error.
pub struct Reader<'b> {
    stage: Stage<'b>,
    splitter: Splitter,
    ready: VecDeque<Raw>,
    /// The guessed encoding that a record has last warned of.
    told: Option<&'static Encoding>,
}

enum Stage<'b> {
    Unopened(Bytes<'b>),
    Open(Lines<'b>),
    Ended,
}

/// Why a [`Reader`] gives no item.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One record is bad. Those after it still come.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The rest of the input is lost.
    #[error(transparent)]
    Input(#[from] InputError),
}

impl<'b> Reader<'b> {
    /// Reads `bytes`, which need no buffer. Errors and [origins](super::Origin) call them by `name`.
    pub fn new(name: &str, bytes: impl Read + Send + 'b) -> Self {
        let stage = Stage::Unopened(Box::new(bytes));
        Self { stage, splitter: Splitter::new(name.into()), ready: VecDeque::new(), told: None }
    }

    /// The games of a PGN file.
    pub fn games(self) -> impl Iterator<Item = Result<Game, ReadError>> + Send + 'b {
        self.map(|raw| Ok(Game::parse(raw?)?))
    }

    /// The positions of an EPD file, a FEN list, a puzzle CSV, or PGN with `FEN` headers.
    pub fn records(self) -> impl Iterator<Item = Result<Record, ReadError>> + Send + 'b {
        self.map(|raw| Ok(Record::parse(raw?)?))
    }

    /// Reads one more block. False once the input has ended.
    fn advance(&mut self) -> Result<bool, InputError> {
        let Self { stage, splitter, ready, told } = self;
        let name = splitter.source().clone();
        let unreadable = |cause| InputError::unreadable(name.clone(), cause);
        let mut lines = match mem::replace(stage, Stage::Ended) {
            Stage::Unopened(bytes) => Lines::open(bytes, limits::LINE_BYTES).map_err(unreadable)?,
            Stage::Open(lines) => lines,
            Stage::Ended => return Ok(false),
        };
        let more = lines.read_block(|number, line| splitter.push(number, line, ready)).map_err(unreadable)?;
        if !more {
            splitter.finish(ready);
        }
        if let Some((raw, encoding)) = ready.front_mut().zip(lines.doubtful_encoding())
            && told.replace(encoding) != Some(encoding)
        {
            raw.assumed.push(Assumption::Encoding(encoding.name().to_owned()));
        }
        if splitter.has_given_up() {
            return Err(InputError::unknown_format(name));
        }
        if more {
            *stage = Stage::Open(lines);
        }
        Ok(true)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Raw, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

impl FusedIterator for Reader<'_> {}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("name", self.splitter.source()).finish_non_exhaustive()
    }
}

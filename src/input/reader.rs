//! Streams the raw records of a command's inputs, one input after another.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufRead as _, Cursor, Read as _};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use super::lines::{Bytes, Lines, ReadError};
use super::pipe::Pipe;
use super::split::{self, Raw, Splitter};

/// An input that cannot be used at all, as opposed to one bad record in it.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error("cannot read {0}: {1}")]
    Read(Arc<str>, ReadError),
    #[error("{0} is neither a file nor a FEN; check the path, or put the whole FEN in quotes")]
    Missing(Arc<str>),
    #[error("{0} is a folder; name the files in it")]
    Folder(Arc<str>),
    #[error("{0} does not start like a FEN or EPD list, a puzzle CSV with a FEN column, or PGN")]
    UnknownFormat(Arc<str>),
}

/// What one INPUT argument names.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// A FEN or other record, given as the argument itself.
    Text(String),
    File(PathBuf),
    Stdin,
    /// Standard input, of which the start has been read.
    Piped {
        start: Arc<[u8]>,
        is_whole: bool,
    },
}

impl Input {
    /// Tells what an argument is. A mistyped path fails here, before any work is done.
    pub(crate) fn from_argument(argument: &OsStr) -> Result<Self, InputError> {
        if argument == "-" {
            return Ok(Self::Stdin);
        }
        let text = argument.to_string_lossy();
        match fs::metadata(argument) {
            Ok(file) if file.is_dir() => Err(InputError::Folder(text.into())),
            Ok(_) => Ok(Self::File(argument.into())),
            Err(_) if text.lines().any(split::is_record) => Ok(Self::Text(text.into_owned())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(InputError::Missing(text.into())),
            Err(error) => Err(InputError::Read(text.into(), error.into())),
        }
    }

    /// Standard input, after a look at whether it ends with its first bytes, as the output of `echo` does.
    pub(crate) fn piped() -> Result<Self, InputError> {
        /// Time for a writer to close its end. A stream is delayed by this much, once.
        const GRACE: Duration = Duration::from_millis(20);
        let mut stdin = io::stdin().lock();
        let start = stdin.fill_buf().map_err(|error| InputError::Read(Self::Stdin.name(), error.into()))?;
        let start = Arc::<[u8]>::from(start);
        stdin.consume(start.len());
        drop(stdin);
        // What this thread waits for stays in the buffer, for the reader.
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(io::stdin().lock().fill_buf().is_ok_and(<[u8]>::is_empty)));
        Ok(Self::Piped { start, is_whole: receiver.recv_timeout(GRACE) == Ok(true) })
    }

    /// Its size, if it can be read twice and without waiting, as a pipe cannot.
    pub(crate) fn stored_bytes(&self) -> Option<u64> {
        match self {
            Self::Text(text) => Some(text.len() as u64),
            Self::File(path) => fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len()),
            Self::Piped { start, is_whole } => is_whole.then_some(start.len() as u64),
            Self::Stdin => None,
        }
    }

    pub(crate) fn name(&self) -> Arc<str> {
        match self {
            Self::Text(_) => "<argument>".into(),
            Self::File(path) => path.to_string_lossy().into(),
            Self::Stdin | Self::Piped { .. } => "<stdin>".into(),
        }
    }

    /// A pipe ends early once `stop` is set.
    pub(crate) fn lines(self, stop: Option<Arc<AtomicBool>>) -> Result<Lines, ReadError> {
        let stop = stop.filter(|_| self.stored_bytes().is_none());
        let bytes: Bytes = match self {
            Self::Text(text) => Box::new(Cursor::new(text)),
            Self::File(path) => Box::new(File::open(path)?),
            Self::Stdin => Box::new(io::stdin()),
            Self::Piped { start, is_whole: true } => Box::new(Cursor::new(start)),
            Self::Piped { start, is_whole: false } => Box::new(Cursor::new(start).chain(io::stdin())),
        };
        Lines::open(match stop {
            Some(stop) => Box::new(Pipe::new(bytes, stop)?),
            None => bytes,
        })
    }
}

/// The raw records of some inputs, in order. It ends after an error.
pub(crate) struct Reader {
    waiting: VecDeque<Input>,
    current: Option<(Lines, Splitter)>,
    ready: VecDeque<Raw>,
    stop: Option<Arc<AtomicBool>>,
}

impl Reader {
    pub(crate) fn new(inputs: &[Input]) -> Self {
        Self { waiting: inputs.iter().cloned().collect(), current: None, ready: VecDeque::new(), stop: None }
    }

    /// Stops waiting for a pipe once the flag is set. The last record may then be cut short.
    pub(crate) fn until(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The next record, if it can be had without waiting for input.
    pub(crate) fn next_ready(&mut self) -> Option<Raw> {
        self.ready.pop_front()
    }

    /// Reads one more block. False when all inputs have ended.
    fn advance(&mut self) -> Result<bool, InputError> {
        let Some((lines, splitter)) = &mut self.current else {
            let Some(input) = self.waiting.pop_front() else { return Ok(false) };
            let name = input.name();
            let lines =
                input.lines(self.stop.clone()).map_err(|error| InputError::Read(name.clone(), error))?;
            self.current = Some((lines, Splitter::new(name)));
            return Ok(true);
        };
        let more = lines
            .read_block(|number, line| splitter.push(number, line, &mut self.ready))
            .map_err(|error| InputError::Read(splitter.source().clone(), error))?;
        if !more {
            splitter.finish(&mut self.ready);
        }
        if splitter.has_given_up() {
            return Err(InputError::UnknownFormat(splitter.source().clone()));
        }
        if !more {
            self.current = None;
        }
        Ok(true)
    }
}

impl Iterator for Reader {
    type Item = Result<Raw, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => {
                    *self = Self::new(&[]);
                    return Some(Err(error));
                }
            }
        }
        self.next_ready().map(Ok)
    }
}

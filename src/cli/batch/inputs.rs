//! What the INPUT arguments of a command name, and the records in them.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use same_file::Handle;

use super::pipe::Pipe;
use crate::cli::failure::Failure;
use crate::input::{Bytes, InputError, Raw, Reader, is_record};

#[derive(Debug, thiserror::Error)]
enum BadArgument {
    #[error("{0} is neither a file nor a FEN; check the path, or put the whole FEN in quotes")]
    Missing(String),
    #[error("{0} is a folder; name the files in it")]
    Folder(String),
}

/// What one INPUT argument names.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// A FEN or other record, given as the argument itself.
    Text(String),
    File(PathBuf),
    Stdin,
}

impl Input {
    /// Tells what an argument is. A mistyped path fails here, before any work is done.
    pub(crate) fn from_argument(argument: &OsStr) -> Result<Self, Failure> {
        if argument == "-" {
            return Ok(Self::Stdin);
        }
        let text = argument.to_string_lossy().into_owned();
        match fs::metadata(argument) {
            Ok(file) if file.is_dir() => Err(Failure::unusable(BadArgument::Folder(text))),
            Ok(_) => Ok(Self::File(argument.into())),
            Err(_) if text.lines().any(is_record) => Ok(Self::Text(text)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Failure::unusable(BadArgument::Missing(text)))
            }
            Err(error) => Err(InputError::unreadable(text.into(), error).into()),
        }
    }

    pub(crate) fn name(&self) -> Arc<str> {
        match self {
            Self::Text(_) => "<argument>".into(),
            Self::File(path) => path.to_string_lossy().into(),
            Self::Stdin => "<stdin>".into(),
        }
    }

    pub(crate) fn open(&self) -> io::Result<Bytes<'static>> {
        Ok(match self {
            Self::Text(text) => Box::new(Cursor::new(text.clone())),
            Self::File(path) => Box::new(File::open(path)?),
            Self::Stdin => Box::new(io::stdin()),
        })
    }

    /// Whether reading it may mean waiting for another program, or for someone to type.
    pub(super) fn is_stream(&self) -> bool {
        match self {
            Self::Text(_) => false,
            Self::File(path) => !path.is_file(),
            Self::Stdin => {
                !Handle::stdin().and_then(|stdin| stdin.as_file().metadata()).is_ok_and(|it| it.is_file())
            }
        }
    }

    /// Its size, if it can be read twice.
    pub(super) fn stored_bytes(&self) -> Option<u64> {
        match self {
            Self::Text(text) => Some(text.len() as u64),
            Self::File(path) => fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len()),
            Self::Stdin => None,
        }
    }
}

/// The raw records of some inputs, one input after another.
pub(crate) struct Records {
    waiting: std::vec::IntoIter<Input>,
    current: Option<Reader<'static>>,
    stop: Option<Arc<AtomicBool>>,
}

impl Records {
    pub(crate) fn new(inputs: &[Input]) -> Self {
        Self { waiting: Vec::from(inputs).into_iter(), current: None, stop: None }
    }

    /// Stops waiting for a stream once the flag is set. The last record may then be cut short.
    pub(super) fn until(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    fn open(&self, input: &Input) -> io::Result<Reader<'static>> {
        let (name, bytes) = (input.name(), input.open()?);
        Ok(match &self.stop {
            Some(stop) if input.is_stream() => Reader::new(&name, Pipe::new(bytes, stop.clone())?),
            _ => Reader::new(&name, bytes),
        })
    }
}

impl Iterator for Records {
    type Item = Result<Raw, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(raw) = self.current.as_mut().and_then(Reader::next) {
                return Some(raw);
            }
            let input = self.waiting.next()?;
            match self.open(&input) {
                Ok(reader) => self.current = Some(reader),
                Err(error) => return Some(Err(InputError::unreadable(input.name(), error))),
            }
        }
    }
}

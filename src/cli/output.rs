//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal as _, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::batch::Input;
use super::failure::{Failure, Severity};
use crate::report::json;

const BUFFER_BYTES: usize = 64 << 10;

/// The `--format` of a command that has only these two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TextOrJson {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
}

/// A buffered output that is only ever cut between the pieces given to [`Output::write`].
pub(crate) struct Output {
    name: String,
    sink: Box<dyn Write>,
    buffer: Vec<u8>,
    draft: Option<Draft>,
    is_terminal: bool,
}

/// The file that is written beside the target, and takes its place when it is complete. Dropping it removes it.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Output {
    pub(crate) fn stdout() -> Self {
        let is_terminal = io::stdout().is_terminal();
        Self {
            name: "standard output".into(),
            sink: Box::new(io::stdout()),
            buffer: Vec::new(),
            draft: None,
            is_terminal,
        }
    }

    /// Opens what `--output` names, which must be none of `inputs`: all that the run reads.
    pub(crate) fn open(path: Option<&Path>, inputs: &[Input]) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            let is_file = |stdout: &Handle| stdout.as_file().metadata().is_ok_and(|file| file.is_file());
            let stdout = Handle::stdout().ok().filter(is_file);
            return match stdout.and_then(|stdout| inputs.iter().find(|input| is_same(&stdout, input))) {
                Some(input) => Err(Failure::RedirectedToInput(input.name())),
                None => Ok(Self::stdout()),
            };
        };
        let name = path.display().to_string();
        let failed = |error| Failure::Write(name.clone(), error);
        let existing = fs::metadata(path).ok();
        let (file, draft) = if existing.as_ref().is_some_and(|file| !file.is_file()) {
            // A device or a pipe cannot be replaced.
            (File::create(path).map_err(failed)?, None)
        } else if is_among(path, inputs) {
            return Err(Failure::OutputIsInput(path.to_owned()));
        } else {
            let draft = Draft::create(path, existing.as_ref()).map_err(failed)?;
            (draft.file.as_file().try_clone().map_err(failed)?, Some(draft))
        };
        Ok(Self { name, sink: Box::new(file), buffer: Vec::new(), draft, is_terminal: false })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    /// Writes a value as a line of JSON, or as its text.
    pub(crate) fn write_as(
        &mut self,
        format: TextOrJson,
        value: &impl serde::Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        let mut bytes = Vec::new();
        match format {
            TextOrJson::Json => json::line(&mut bytes, value),
            TextOrJson::Text => bytes = text().into_bytes(),
        }
        self.write(&bytes)
    }

    pub(crate) fn flush(&mut self) -> Result<(), Failure> {
        let written = self.sink.write_all(&self.buffer).and_then(|()| self.sink.flush());
        self.buffer.clear();
        written.map_err(|error| self.failure(error))
    }

    /// Puts the finished output in place. Without this, an output file is left as it was.
    pub(crate) fn commit(mut self) -> Result<(), Failure> {
        self.flush()?;
        let Some(Draft { file, target }) = self.draft.take() else { return Ok(()) };
        file.as_file()
            .sync_all()
            .and_then(|()| Ok(file.into_temp_path().persist(target)?))
            .map_err(|error| self.failure(error))
    }

    /// Keeps the results of an unfinished run beside the output file, and says where.
    pub(super) fn set_aside(mut self) -> Result<(), Failure> {
        self.flush()?;
        if let Some(Draft { file, .. }) = self.draft.take() {
            let path = file.into_temp_path().keep().map_err(|error| self.failure(error.into()))?;
            Severity::Note.print(format_args!("the results so far are in {}", path.display()));
        }
        Ok(())
    }

    fn failure(&self, error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Write(self.name.clone(), error),
        }
    }
}

impl Draft {
    fn create(path: &Path, existing: Option<&fs::Metadata>) -> io::Result<Self> {
        if existing.is_some_and(|file| file.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // A link keeps pointing at the new content.
        let target =
            if path.is_symlink() && existing.is_some() { fs::canonicalize(path)? } else { path.to_owned() };
        let mut attempt = 1;
        let (file, path) = loop {
            // An earlier run's partial results are never overwritten.
            let path = target.with_added_extension(format!("{attempt}.partial"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists && path != target => attempt += 1,
                file => break (file?, path),
            }
        };
        let file = NamedTempFile::from_parts(file, TempPath::try_from_path(path)?);
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { file, target })
    }
}

fn is_among(path: &Path, inputs: &[Input]) -> bool {
    if let Ok(output) = Handle::from_path(path) {
        return inputs.iter().any(|input| is_same(&output, input));
    }
    // A memory file may have yet to be made, and then only its place can be compared.
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    place(path).is_some_and(|output| {
        inputs.iter().any(|input| matches!(input, Input::File(path) if place(path).as_ref() == Some(&output)))
    })
}

fn is_same(output: &Handle, input: &Input) -> bool {
    match input {
        // Opening a named pipe just to look at it would disturb its writer.
        Input::File(path) => path.is_file() && Handle::from_path(path).is_ok_and(|input| input == *output),
        Input::Stdin => Handle::stdin().is_ok_and(|input| input == *output),
        Input::Text(_) => false,
    }
}

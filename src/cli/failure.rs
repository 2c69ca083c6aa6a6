//! How a command ends, and what it says on standard error.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::sync::Arc;

use crate::board::text::printable;
use crate::input::InputError;
use clap::builder::styling::{AnsiColor, Style};

/// How a command that ran to its end went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// Every record was read, solved or not.
    Success,
    /// A record was refused, or a check, test or comparison failed.
    Faults,
    /// A signal ended a command that has nothing to resume.
    Interrupted,
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        match status {
            Status::Success => 0,
            Status::Faults => 1,
            Status::Interrupted => 130,
        }
    }
}

/// Why a command stopped before its end.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("no input; give a FEN, a file, or `-` for standard input")]
    NoInput,
    #[error("cannot write {0}: {1}")]
    Write(String, io::Error),
    #[error("{} is also an input; choose another name for --output", .0.display())]
    OutputIsInput(PathBuf),
    #[error("standard output goes to {0}, which is also an input; send it to another file")]
    RedirectedToInput(Arc<str>),
    #[error("cannot start a worker: {0}; ask for fewer jobs or threads")]
    Spawn(io::Error),
    /// Whoever read our output has seen enough, which is no error.
    #[error("the output was closed")]
    ClosedPipe,
    #[error(
        "interrupted; resume with `--skip {skip}{}`",
        first.map_or_else(String::new, |first| format!(" --first {first}"))
    )]
    Interrupted { skip: u64, first: Option<u64> },
    /// Any other reason why the call, a file or a pattern set is unusable. It may span lines.
    #[error(transparent)]
    Unusable(Box<dyn Error + Send + Sync>),
}

impl Failure {
    pub(crate) fn unusable(error: impl Error + Send + Sync + 'static) -> Self {
        Self::Unusable(Box::new(error))
    }

    /// Tells the user, and gives the exit status.
    pub(super) fn report(&self) -> u8 {
        match self {
            Self::ClosedPipe => Status::Success.into(),
            Self::Interrupted { .. } => {
                Severity::Note.print(self);
                Status::Interrupted.into()
            }
            _ => {
                let message = self.to_string();
                // A diagnostic with a source snippet brings its own label.
                let mut lines = message.strip_prefix("error: ").unwrap_or(&message).lines();
                Severity::Error.print(lines.next().unwrap_or_default());
                lines.for_each(|line| drop(writeln!(io::stderr(), "{}", printable(line))));
                2
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    /// Writes one line to standard error. The message may quote the input.
    pub(crate) fn print(self, message: impl Display) {
        let (label, color) = match self {
            Self::Error => ("error", AnsiColor::Red),
            Self::Warning => ("warning", AnsiColor::Yellow),
            Self::Note => ("note", AnsiColor::Cyan),
        };
        let style = Style::new().bold().fg_color(Some(color.into()));
        let line = format!("{style}{label}:{style:#} {}\n", printable(&message.to_string()));
        // There is nowhere left to report a failure to report.
        let _ = anstream::stderr().write_all(line.as_bytes());
    }
}

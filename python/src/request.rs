//! What is asked, and within what limits.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use wherefore::engine::UciEngine;
use wherefore::recall::{Recall, Tablebase};
use wherefore::search::EngineError;
use wherefore::{HintLevel, Options};

use crate::crew::Halt;
use crate::value_error;

/// The longest wait for one answer of an engine.
const ENGINE_WAIT: Duration = Duration::from_secs(60);

/// A command of the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Command {
    Solve,
    Explain,
    Why,
    Threat,
    Hint,
    Tag,
    Review,
    Mine,
}

/// Python's `Request`, which has checked the ranges of its numbers.
#[derive(FromPyObject)]
pub(crate) struct Request {
    #[pyo3(from_py_with = command)]
    pub(crate) command: Command,
    jobs: Option<NonZeroUsize>,
    nodes: Option<u64>,
    time: Option<f64>,
    mate_only: bool,
    verbose: bool,
    engine: Option<PathBuf>,
    syzygy: Option<PathBuf>,
    pub(crate) proof: bool,
    pub(crate) rate: bool,
    pub(crate) play: Option<String>,
    pub(crate) line: Option<Vec<String>>,
    #[pyo3(from_py_with = level)]
    pub(crate) level: HintLevel,
    pub(crate) min_gain: Option<u8>,
    pub(crate) min_moves: usize,
}

fn command(name: &Bound<'_, PyAny>) -> PyResult<Command> {
    Ok(match name.extract()? {
        "solve" => Command::Solve,
        "explain" => Command::Explain,
        "why" => Command::Why,
        "threat" => Command::Threat,
        "hint" => Command::Hint,
        "tag" => Command::Tag,
        "review" => Command::Review,
        "mine" => Command::Mine,
        other => return Err(value_error(format!("`{other}` is not a command"))),
    })
}

fn level(number: &Bound<'_, PyAny>) -> PyResult<HintLevel> {
    let index = number.extract::<usize>()?.wrapping_sub(1);
    HintLevel::ALL.get(index).copied().ok_or_else(|| value_error("there is no hint of that level"))
}

impl Request {
    pub(crate) fn jobs(&self) -> usize {
        self.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    pub(crate) fn recall(&self) -> PyResult<Recall> {
        let tables = self.syzygy.as_deref().map(Tablebase::open).transpose().map_err(value_error)?;
        Ok(tables.into_iter().fold(Recall::default(), Recall::tablebase))
    }

    /// Starts the engine, if one is named.
    pub(crate) fn engine(&self, options: &Options) -> Result<Option<UciEngine>, EngineError> {
        let mut engine =
            self.engine.as_deref().map(|program| UciEngine::start(program, &[], ENGINE_WAIT)).transpose()?;
        engine.iter_mut().for_each(|engine| engine.heed(options));
        Ok(engine)
    }

    /// As on the command line, a time with no node limit lifts the usual one.
    pub(crate) fn options(&self, halt: Halt) -> PyResult<Options> {
        let mut options = match self.command {
            Command::Review => Options::default().nodes(10_000),
            Command::Mine => Options::default().nodes(4_000),
            _ => Options::default(),
        };
        if let Some(seconds) = self.time {
            options = options.time(Duration::try_from_secs_f64(seconds).map_err(value_error)?, clock);
        }
        if let Some(nodes) = self.nodes.or(self.time.map(|_| u64::MAX)) {
            options = options.nodes(nodes);
        }
        Ok(options.mate_only(self.mate_only).verbose(self.verbose).interrupt(move || halt.is_set()))
    }
}

fn clock() -> Duration {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
}

//! `--engine` and `--syzygy`: what may stand in for the critic, or help it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::failure::{Failure, Severity, Status};
use super::knowledge::{PatternArgs, clock, parse_time};
use super::recall::TablebaseArgs;
use crate::api::{Api, Consultation, EnginePool};
use crate::engine::{GAMES_FOLDER, UciEngine};
use crate::input::Origin;
use crate::recall::Recall;
use crate::search::{Engine, EngineError};
use crate::{Error, Options, Patterns, Reasoner};

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct EngineArgs {
    /// A UCI engine, such as stockfish, to stand in for the built-in critic; it never makes a claim
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// Set one of the engine's options; may repeat
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option, requires = "engine")]
    engine_option: Vec<(String, String)>,
    /// The longest wait for one answer of the engine
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "60s", requires = "engine")]
    engine_wait: Duration,
}

/// The flags of every command that assesses a move.
#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct CriticArgs {
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    tables: TablebaseArgs,
}

#[derive(Debug, thiserror::Error)]
#[error("give a name and a value, such as Threads=2")]
struct BadOption;

fn parse_option(text: &str) -> Result<(String, String), BadOption> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()))
        .ok_or(BadOption)
}

impl CriticArgs {
    pub(super) fn start(&self) -> Result<Engines, Failure> {
        Ok(Engines { recall: self.tables.add_to(Recall::default())?, ..self.engine.start()? })
    }

    /// The API, with what these flags name.
    pub(super) fn api(&self, patterns: &PatternArgs) -> Result<Api, Failure> {
        let (api, engines) =
            (Api::new(patterns.builder()?, clock).map_err(Failure::unusable)?, self.start()?);
        Ok(api.with_recall(&engines.recall).with_engines(Arc::new(engines)))
    }

    /// Every file that these flags make a run read.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        [self.engine.files(), self.tables.files()].concat()
    }
}

impl EngineArgs {
    /// Starts the engine, if one is named, so that a bad name is refused before any work.
    pub(super) fn start(&self) -> Result<Engines, Failure> {
        let first = self.launch().transpose().map_err(Failure::unusable)?;
        Ok(Engines {
            args: self.clone(),
            idle: Mutex::new(first.into_iter().collect()),
            ..Engines::default()
        })
    }

    /// Every file that the engine's name may stand for, so that no output replaces it.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let Some(program) = &self.engine else { return Vec::new() };
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = std::env::split_paths(&path).chain([PathBuf::new(), GAMES_FOLDER.into()]);
        folders.map(|folder| folder.join(program)).filter(|file| file.is_file()).collect()
    }

    fn launch(&self) -> Option<Result<UciEngine, EngineError>> {
        self.engine.as_deref().map(|program| UciEngine::start(program, &self.engine_option, self.engine_wait))
    }
}

/// A process of the engine for each job, and the tablebases.
#[derive(Default)]
pub(super) struct Engines {
    args: EngineArgs,
    idle: Mutex<Vec<UciEngine>>,
    failure: OnceLock<String>,
    recall: Recall,
}

impl EnginePool for Engines {
    fn lend(&self, options: &Options, work: &mut Consultation<'_>) -> Result<(), Error> {
        self.ask(options, work)
    }
}

impl Engines {
    /// A reasoner with the tablebases.
    pub(super) fn reasoner(&self, patterns: &Patterns) -> Reasoner {
        Reasoner::new(patterns).with_recall(&self.recall)
    }

    /// Does some work with the engine, if there is one. One that fails is ended, and the next call starts another.
    pub(super) fn ask<T>(
        &self,
        options: &Options,
        work: impl FnOnce(Option<&mut dyn Engine>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let Some(mut engine) = waiting.map(Ok).or_else(|| self.args.launch()).transpose()? else {
            return work(None);
        };
        engine.heed(options);
        let done = work(Some(&mut engine))?;
        idle().push(engine);
        Ok(done)
    }

    /// Does one record's work in a batch. Once an engine has failed, that and the rest are done without any.
    pub(super) fn consult<T>(
        &self,
        origin: &Origin,
        options: &Options,
        mut work: impl FnMut(Option<&mut dyn Engine>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.failure.get().is_none() {
            match self.ask(options, &mut work) {
                Err(Error::Engine(error)) if self.failure.set(origin.to_string()).is_ok() => {
                    Severity::Error.print(format_args!("{origin}: {error}"));
                }
                Err(Error::Engine(_)) => {}
                done => return done,
            }
        }
        work(None)
    }

    /// How a run ends, once its output is complete.
    pub(super) fn finish(self, status: Status) -> Result<Status, Failure> {
        self.failure.into_inner().map_or(Ok(status), |origin| {
            let message =
                format!("the engine failed at {origin}; from there on the work was done without it");
            Err(Failure::unusable(EngineError::new(message)))
        })
    }
}

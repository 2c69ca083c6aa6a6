//! The JSON API: from the body of a request to that of its answer. Nothing here knows of HTTP or of files.

mod analysis;
mod attempt;
mod board;
mod reading;
mod request;
mod rules;

use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;

use self::request::Request;
use super::limits::Limits;
use super::problem::Problem;
use crate::cli::engine::Engines;
use crate::report::html::View;
use crate::report::json::{self, Version};
use crate::search::Engine;
use crate::{Error, Options, PatternError, Patterns, PatternsBuilder, Reasoner};

type Reply = Result<Vec<u8>, Problem>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Endpoint {
    /// The body is JSON, and the answer needs the reasoner.
    Search(fn(&mut Search<'_>) -> Reply),
    /// The body is JSON.
    Lookup(fn(&Request, &Knowledge) -> Reply),
    /// The body is a file's bytes, in any encoding.
    Read,
}

impl Endpoint {
    pub(super) fn at(path: &str) -> Option<Self> {
        Some(match path.strip_prefix("/api/")? {
            "solve" => Self::Search(analysis::solve),
            "why" => Self::Search(analysis::why),
            "hint" => Self::Search(analysis::hint),
            "threat" => Self::Search(analysis::threat),
            "annotate" => Self::Search(analysis::annotate),
            "attempt" => Self::Search(attempt::answer),
            "patterns" => Self::Search(rules::check),
            "template" => Self::Lookup(rules::template),
            "position" => Self::Lookup(board::position),
            "line" => Self::Lookup(board::line),
            "puzzles" => Self::Lookup(reading::built_in),
            "read" => Self::Read,
            _ => return None,
        })
    }

    pub(super) fn searches(self) -> bool {
        matches!(self, Self::Search(_))
    }
}

/// Whoever waits for an answer.
pub(super) trait Client: Send + Sync {
    /// Once true, it stays so.
    fn has_gone(&self) -> bool;
    fn tell_progress(&self, done: usize, total: usize);
}

/// What the server was started with.
pub(super) struct Knowledge {
    files: PatternsBuilder,
    patterns: Patterns,
    engines: Engines,
    limits: Limits,
}

impl Knowledge {
    pub(super) fn new(
        files: PatternsBuilder,
        engines: Engines,
        limits: Limits,
    ) -> Result<Self, PatternError> {
        Ok(Self { patterns: files.clone().build()?, files, engines, limits })
    }
}

/// Answers one request at a time. No answer depends on an earlier one.
pub(super) struct Worker<'k> {
    knowledge: &'k Knowledge,
    reasoner: Option<Reasoner>,
}

/// A request that needs the reasoner, while it is worked on.
pub(super) struct Search<'a> {
    request: Request,
    knowledge: &'a Knowledge,
    /// The worker's own, or one for the request's rules. It is made when first needed.
    reasoner: &'a mut Option<Reasoner>,
    client: Arc<dyn Client>,
    started: Instant,
}

impl<'k> Worker<'k> {
    pub(super) fn new(knowledge: &'k Knowledge) -> Self {
        Self { knowledge, reasoner: None }
    }

    pub(super) fn answer(&mut self, endpoint: Endpoint, body: &[u8], client: Arc<dyn Client>) -> Reply {
        let knowledge = self.knowledge;
        match endpoint {
            Endpoint::Read => reading::file(body),
            Endpoint::Lookup(answer) => answer(&Request::read(body, knowledge.limits)?, knowledge),
            Endpoint::Search(answer) => {
                let request = Request::read(body, knowledge.limits)?;
                let reasoner = if request.rules.is_some() { &mut None } else { &mut self.reasoner };
                answer(&mut Search { request, knowledge, reasoner, client, started: Instant::now() })
            }
        }
    }
}

impl Search<'_> {
    /// The server's pattern files, and the request's rules.
    fn files(&self) -> PatternsBuilder {
        let rules = self.request.rules.iter();
        rules.fold(self.knowledge.files.clone(), |files, rules| files.file(rules::FILE, rules))
    }

    fn reasoner(&mut self) -> Result<&mut Reasoner, Problem> {
        let reasoner = match self.reasoner.take() {
            Some(reasoner) => reasoner,
            None if self.request.rules.is_none() => self.knowledge.engines.reasoner(&self.knowledge.patterns),
            None => self.knowledge.engines.reasoner(&self.files().build().map_err(Problem::unusable)?),
        };
        Ok(self.reasoner.insert(reasoner))
    }

    /// What the request asks for, within the server's limits, for as long as its client waits.
    fn options(&self, usual: Options) -> Options {
        let (client, started, limits) = (self.client.clone(), self.started, self.knowledge.limits);
        let options = self.request.options(usual, limits);
        options.interrupt(move || client.has_gone() || started.elapsed() >= limits.time)
    }

    /// Runs a call of the reasoner.
    fn run<T>(&mut self, call: impl FnOnce(&mut Reasoner) -> Result<T, Error>) -> Result<T, Problem> {
        call(self.reasoner()?).map_err(|error| self.problem(error))
    }

    /// The same with the server's engine, if it has one. One that has died is started again, once.
    fn consult<T>(
        &mut self,
        options: &Options,
        mut call: impl FnMut(&mut Reasoner, Option<&mut dyn Engine>) -> Result<T, Error>,
    ) -> Result<T, Problem> {
        let engines = &self.knowledge.engines;
        self.run(|reasoner| {
            let mut ask = || engines.ask(options, |engine| call(reasoner, engine));
            match ask() {
                Err(Error::Engine(_)) => Error::if_interrupted(options.is_interrupted()).and_then(|()| ask()),
                done => done,
            }
        })
    }

    fn problem(&self, error: Error) -> Problem {
        match error {
            Error::Interrupted => Problem::TimeUp(self.knowledge.limits.time),
            other => Problem::unusable(other),
        }
    }

    /// A result in the command line's shape, with the app's view of it if that was asked for.
    fn reply(&self, result: &impl Serialize, view: impl FnOnce() -> View) -> Reply {
        #[derive(Serialize)]
        struct Fields<'a, T> {
            #[serde(flatten)]
            result: &'a T,
            #[serde(skip_serializing_if = "Option::is_none")]
            view: Option<View>,
        }
        written(&Fields { result, view: self.request.view.then(view) })
    }
}

fn written(answer: &impl Serialize) -> Reply {
    let mut out = Vec::new();
    json::line(&mut out, answer);
    Ok(out)
}

/// An answer that the command line has no shape for.
fn versioned(answer: &impl Serialize) -> Reply {
    #[derive(Serialize)]
    struct Fields<'a, T> {
        format: Version,
        #[serde(flatten)]
        answer: &'a T,
    }
    written(&Fields { format: Version, answer })
}

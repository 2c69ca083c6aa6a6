//! A request that needs the reasoner, while it is worked on.

use std::time::Duration;

use super::Api;
use super::problem::Problem;
use super::request::{Goal, Request};
use super::watch::Watch;
use crate::search::Engine;
use crate::{Error, Options, PatternsBuilder, Reasoner};

/// What errors call a request's rules.
pub(super) const RULES_FILE: &str = "editor";

pub(super) struct Search<'a> {
    api: &'a mut Api,
    request: &'a Request,
    watch: &'a Watch,
    /// The reasoner for the request's rules, if it has any.
    own: Option<Reasoner>,
    started: Duration,
}

impl<'a> Search<'a> {
    /// Starts the clock, unless the request is past a limit.
    pub(super) fn new(api: &'a mut Api, request: &'a Request, watch: &'a Watch) -> Result<Self, Problem> {
        request.check(api.limits)?;
        Ok(Self { started: (api.clock)(), api, request, watch, own: None })
    }

    pub(super) fn elapsed(&self) -> Duration {
        (self.api.clock)().saturating_sub(self.started)
    }

    /// The known pattern files, and the request's rules.
    pub(super) fn files(&self) -> PatternsBuilder {
        let known = PatternsBuilder::clone(&self.api.files);
        self.request.rules.iter().fold(known, |files, rules| files.file(RULES_FILE, rules))
    }

    pub(super) fn reasoner(&mut self) -> Result<&mut Reasoner, Problem> {
        if self.request.rules.is_none() {
            let Api { reasoner, patterns, recall, .. } = &mut *self.api;
            return Ok(reasoner.get_or_insert_with(|| Reasoner::new(patterns).with_recall(recall)));
        }
        let own = match self.own.take() {
            Some(own) => own,
            None => {
                Reasoner::new(&self.files().build().map_err(Problem::unusable)?).with_recall(&self.api.recall)
            }
        };
        Ok(self.own.insert(own))
    }

    /// What the request asks for, within the limits, for as long as its caller waits. As on the command line, a
    /// time with no nodes lifts the usual limit on nodes.
    pub(super) fn options(&self, usual: Options) -> Options {
        let (&Api { limits, clock, .. }, &Request { nodes, millis, goal, .. }) = (&*self.api, self.request);
        let nodes = nodes.or(millis.map(|_| limits.nodes)).unwrap_or(usual.nodes.min(limits.nodes));
        let (is_interrupted, end) =
            (self.watch.is_interrupted.clone(), self.started.saturating_add(limits.time));
        let options = usual.nodes(nodes).mate_only(goal == Goal::Mate);
        let options = options.interrupt(move || is_interrupted() || end < Duration::MAX && clock() >= end);
        millis.into_iter().fold(options, |options, millis| options.time(Duration::from_millis(millis), clock))
    }

    /// Runs a call of the reasoner, with an engine if there is a pool. One that has died is replaced, once.
    pub(super) fn consult<T>(
        &mut self,
        options: &Options,
        mut call: impl FnMut(&mut Reasoner, Option<&mut dyn Engine>) -> Result<T, Error>,
    ) -> Result<T, Problem> {
        let (engines, reasoner) = (self.api.engines.clone(), self.reasoner()?);
        let mut ask = || {
            let Some(engines) = &engines else { return call(reasoner, None) };
            let mut answer = Err(Error::Interrupted);
            engines.lend(options, &mut |engine| call(reasoner, engine).map(|done| answer = Ok(done)))?;
            answer
        };
        let answer = match ask() {
            Err(Error::Engine(_)) => Error::if_interrupted(options.is_interrupted()).and_then(|()| ask()),
            done => done,
        };
        answer.map_err(|error| self.problem(error))
    }

    pub(super) fn problem(&self, error: Error) -> Problem {
        match error {
            Error::Interrupted if (self.watch.is_interrupted)() => Problem::Interrupted,
            Error::Interrupted => Problem::TimeUp(self.api.limits.time),
            other => Problem::unusable(other),
        }
    }
}

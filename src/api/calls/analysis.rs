//! The calls that answer as the commands of the same names do.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::lesson::Lesson;
use crate::api::search::Search;
use crate::api::{Api, Problem, Request, Watch};
use crate::collection::moment::Moment;
use crate::collection::{Annotator, Review};
use crate::input::Record;
use crate::report::html::{Better, View};
use crate::report::{Answer, Report};
use crate::{Analysis, Hint, Judgement, Options, Threat};

/// As for `wherefore annotate`.
const REVIEW_NODES: u64 = 10_000;

/// The answer of [`Api::solve`].
#[derive(Debug)]
pub struct Solved {
    /// The position, with any warnings about it.
    pub record: Record,
    /// What was found there.
    pub analysis: Analysis,
    elapsed: Duration,
    has_proof: bool,
    view: Option<View>,
}

/// A [`Judgement`], a [`Hint`] or a [`Threat`].
#[derive(Debug)]
pub struct Answered<T> {
    /// The position, with any warnings about it.
    pub record: Record,
    /// What was found there.
    pub answer: T,
    view: Option<View>,
}

/// The answer of [`Api::annotate`].
#[derive(Debug, Serialize)]
pub struct Annotated {
    /// The game's errors and tactics.
    #[serde(flatten)]
    pub review: Review,
    #[serde(flatten)]
    drawn: Option<Drawn>,
}

#[derive(Debug, Serialize)]
struct Drawn {
    moments: Vec<Moment>,
    chances: Vec<f64>,
    lessons: Vec<Lesson>,
}

/// A result in the command line's shape, with the app's view of it if that was asked for.
#[derive(Serialize)]
struct Viewed<'a, T> {
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: &'a Option<View>,
}

impl Serialize for Solved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let result =
            Report::new(&self.record, &self.analysis).elapsed(self.elapsed).with_proof(self.has_proof);
        Viewed { result, view: &self.view }.serialize(serializer)
    }
}

impl<T: Serialize> Serialize for Answered<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Viewed { result: Answer::new(&self.record, &self.answer), view: &self.view }.serialize(serializer)
    }
}

/// Options under which only the first move of a given line is tried, if there is one.
fn along(line: &[shakmaty::Move], options: Options) -> Options {
    Options { root_moves: line.iter().copied().take(1).collect(), ..options }
}

impl Api {
    /// Finds a move for `fen`. When it is stopped, it gives what it has.
    pub fn solve(&mut self, request: &Request, watch: &Watch) -> Result<Solved, Problem> {
        let (mut search, record) = (Search::new(self, request, watch)?, request.record()?);
        let (position, line) = (&record.position, request.line(record.position.chess())?);
        let options = along(&line, search.options(Options::default()));
        let analysis =
            search.consult(&options, |reasoner, engine| reasoner.solve_with(engine, position, &options))?;
        let elapsed = search.elapsed();
        let view = request.view.then(|| match analysis.solution() {
            None if !line.is_empty() => View::of_given(position, &line),
            _ => View::of_analysis(position, &analysis),
        });
        Ok(Solved { record, analysis, elapsed, has_proof: request.proof, view })
    }

    /// Tells what `move` achieves in `fen`, or how it fails.
    pub fn why(&mut self, request: &Request, watch: &Watch) -> Result<Answered<Judgement>, Problem> {
        let (mut search, record) = (Search::new(self, request, watch)?, request.record()?);
        let (position, play) = (&record.position, request.play(record.position.chess())?);
        let options = search.options(Options::default());
        let answer = search
            .consult(&options, |reasoner, engine| reasoner.judge_with(engine, position, play, &options))?;
        let view = request.view.then(|| View::of_judgement(position, &answer, Better::Told));
        Ok(Answered { record, answer, view })
    }

    /// Gives the hint of `level` for `fen`.
    pub fn hint(&mut self, request: &Request, watch: &Watch) -> Result<Answered<Hint>, Problem> {
        let (mut search, record) = (Search::new(self, request, watch)?, request.record()?);
        let options = along(&request.line(record.position.chess())?, search.options(Options::default()));
        let answer = search.consult(&options, |reasoner, engine| {
            reasoner.hint_with(engine, &record.position, request.level(), &options)
        })?;
        let view = request.view.then(|| {
            let mut view = View::new(&record.position, "Hint");
            view.tell(std::slice::from_ref(&answer.statement));
            view
        });
        Ok(Answered { record, answer, view })
    }

    /// Tells what the opponent threatens in `fen`.
    pub fn threat(&mut self, request: &Request, watch: &Watch) -> Result<Answered<Threat>, Problem> {
        let (mut search, record) = (Search::new(self, request, watch)?, request.record()?);
        let options = search.options(Options::default());
        let answer = search
            .consult(&options, |reasoner, engine| reasoner.threat_with(engine, &record.position, &options))?;
        let view = request.view.then(|| View::of_threat(&record.position, &answer));
        Ok(Answered { record, answer, view })
    }

    /// Reviews the one game of `pgn`, and tells of its progress.
    pub fn annotate(&mut self, request: &Request, watch: &Watch) -> Result<Annotated, Problem> {
        let (mut search, game) = (Search::new(self, request, watch)?, request.game()?);
        let options = search.options(Options::default().nodes(REVIEW_NODES));
        let review = search.consult(&options, |reasoner, engine| {
            Annotator::default().annotate_watched(reasoner, engine, &game, &options, &*watch.tell_progress)
        })?;
        let drawn = request.view.then(|| Drawn {
            moments: review.moments(),
            chances: review.chances.clone(),
            lessons: review.errors().iter().map(Lesson::of).collect(),
        });
        Ok(Annotated { review, drawn })
    }
}

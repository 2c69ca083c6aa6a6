//! Makes the library call behind each command.

use std::time::Instant;

use serde::Serialize;
use wherefore::collection::{Annotator, Miner, explain, tag};
use wherefore::engine::UciEngine;
use wherefore::input::{Game, Key, Record, Warning};
use wherefore::report::{Answer, Report};
use wherefore::search::Engine;
use wherefore::shakmaty::{Move, Position as _};
use wherefore::{Error, Options, Reasoner};

use crate::request::{Command, Request};
use crate::subject::{Fault, Subject};

/// The command line's JSON, and beside it whatever else Python shows of the result.
#[derive(Serialize)]
struct Envelope<R, M> {
    result: R,
    #[serde(flatten)]
    more: M,
}

#[derive(Serialize)]
struct Nothing {}

/// The puzzle that a result is about.
#[derive(Serialize)]
struct Given {
    fen: String,
    moves: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Pages {
    text: String,
    pgn: String,
    cards: String,
    warnings: Vec<String>,
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is a string")
}

fn plain(result: impl Serialize) -> String {
    json(Envelope { result, more: Nothing {} })
}

fn sentences(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}

impl Given {
    fn new(record: &Record, line: &[Move]) -> Self {
        let mode = record.position.chess().castles().mode();
        let moves = line.iter().map(|play| play.to_uci(mode).to_string()).collect();
        Self { fen: record.position.to_string(), moves, warnings: sentences(&record.warnings) }
    }
}

/// The JSON of an [`Envelope`].
pub(crate) fn answer(
    reasoner: &mut Reasoner,
    engine: &mut Option<UciEngine>,
    request: &Request,
    options: &Options,
    subject: &Subject,
) -> Result<String, Fault> {
    let mut call = Call { reasoner, engine, request, options, subject };
    match request.command {
        Command::Solve => call.on_position(Call::solve),
        Command::Explain => call.on_position(Call::explain),
        Command::Why => call.why(),
        Command::Threat => call.on_position(Call::threat),
        Command::Hint => call.on_position(Call::hint),
        Command::Tag => call.on_position(Call::tag),
        Command::Review => call.on_game(Call::review),
        Command::Mine => call.on_game(Call::mine),
    }
}

struct Call<'a> {
    reasoner: &'a mut Reasoner,
    /// The thread's engine, once it has been started.
    engine: &'a mut Option<UciEngine>,
    request: &'a Request,
    options: &'a Options,
    subject: &'a Subject,
}

impl Call<'_> {
    /// Makes a call with the engine, if one is named. One that fails is ended, and the next call starts another.
    fn ask<T>(
        &mut self,
        call: impl FnOnce(&mut Reasoner, Option<&mut dyn Engine>, &Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut engine =
            self.engine.take().map_or_else(|| self.request.engine(self.options), |it| Ok(Some(it)))?;
        let done = call(self.reasoner, engine.as_mut().map(|it| it as _), self.options)?;
        *self.engine = engine;
        Ok(done)
    }

    fn on_position(
        &mut self,
        work: fn(&mut Self, &Record) -> Result<String, Error>,
    ) -> Result<String, Fault> {
        let (mut record, _) = self.subject.position()?;
        if let Some(line) = &self.request.line {
            let line = record.position.read_line(line).map_err(|error| Fault::of(&record, error))?;
            record.key = Key::default();
            record.key.line = line;
        }
        work(self, &record).map_err(|error| Fault::of(&record, error))
    }

    fn on_game(&mut self, work: fn(&mut Self, &Game) -> Result<String, Error>) -> Result<String, Fault> {
        let game = self.subject.game()?;
        work(self, &game).map_err(|error| Fault::at(&game.origin, error))
    }

    fn solve(&mut self, record: &Record) -> Result<String, Error> {
        let start = Instant::now();
        let analysis =
            self.ask(|reasoner, engine, options| reasoner.solve_with(engine, &record.position, options))?;
        Ok(plain(Report::new(record, &analysis).elapsed(start.elapsed()).with_proof(self.request.proof)))
    }

    fn explain(&mut self, record: &Record) -> Result<String, Error> {
        let (record, start) = (&*record.for_winner(), Instant::now());
        let analysis = self.ask(|reasoner, engine, options| explain(reasoner, engine, record, options))?;
        let result = Report::new(record, &analysis).elapsed(start.elapsed()).with_proof(self.request.proof);
        let given = if record.key.line.is_empty() { &record.key.best } else { &record.key.line };
        Ok(json(Envelope { result, more: Given::new(record, given) }))
    }

    fn why(&mut self) -> Result<String, Fault> {
        let (record, played) = self.subject.position()?;
        let play = match (&self.request.play, played) {
            (Some(play), _) => {
                record.position.read_line(&[play]).map_err(|error| Fault::of(&record, error))?[0]
            }
            (None, Some(played)) => played,
            (None, None) => {
                return Err(Fault::of(&record, "no move was played there; give the move to judge"));
            }
        };
        let judgement = self
            .ask(|reasoner, engine, options| reasoner.judge_with(engine, &record.position, play, options));
        Ok(plain(Answer::new(&record, &judgement.map_err(|error| Fault::of(&record, error))?)))
    }

    fn threat(&mut self, record: &Record) -> Result<String, Error> {
        let threat =
            self.ask(|reasoner, engine, options| reasoner.threat_with(engine, &record.position, options))?;
        Ok(plain(Answer::new(record, &threat)))
    }

    fn hint(&mut self, record: &Record) -> Result<String, Error> {
        let level = self.request.level;
        let hint = self
            .ask(|reasoner, engine, options| reasoner.hint_with(engine, &record.position, level, options))?;
        Ok(plain(Answer::new(record, &hint)))
    }

    fn tag(&mut self, record: &Record) -> Result<String, Error> {
        let tagging = tag(self.reasoner, record, self.options)?;
        let tagging = if self.request.rate { tagging.rated(self.reasoner)? } else { tagging };
        Ok(json(Envelope { more: Given::new(&record.for_winner(), tagging.moves()), result: tagging }))
    }

    fn review(&mut self, game: &Game) -> Result<String, Error> {
        let annotator = self.request.min_gain.into_iter().fold(Annotator::default(), Annotator::least_gain);
        let review =
            self.ask(|reasoner, engine, options| annotator.annotate_with(reasoner, engine, game, options))?;
        let warnings = sentences(&game.warnings);
        let more = Pages { text: review.text(), pgn: review.pgn(), cards: review.html(), warnings };
        Ok(json(Envelope { result: review, more }))
    }

    fn mine(&mut self, game: &Game) -> Result<String, Error> {
        let miner = Miner::default().least_moves(self.request.min_moves);
        Ok(plain(self.ask(|reasoner, engine, options| miner.mine_with(reasoner, engine, game, options))?))
    }
}

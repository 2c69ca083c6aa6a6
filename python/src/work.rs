//! Makes the library call behind each command.

use std::time::Instant;

use serde::Serialize;
use wherefore::collection::{Annotator, Miner, explain, tag};
use wherefore::input::{Game, Key, Record, Warning};
use wherefore::report::{Answer, Report};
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
    request: &Request,
    options: &Options,
    subject: &Subject,
) -> Result<String, Fault> {
    let mut call = Call { reasoner, request, options, subject };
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
    request: &'a Request,
    options: &'a Options,
    subject: &'a Subject,
}

impl Call<'_> {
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
        let analysis = self.reasoner.solve(&record.position, self.options)?;
        Ok(plain(Report::new(record, &analysis).elapsed(start.elapsed()).with_proof(self.request.proof)))
    }

    fn explain(&mut self, record: &Record) -> Result<String, Error> {
        let (record, start) = (&*record.for_winner(), Instant::now());
        let analysis = explain(self.reasoner, None, record, self.options)?;
        let result = Report::new(record, &analysis).elapsed(start.elapsed()).with_proof(self.request.proof);
        let given = if record.key.line.is_empty() { &record.key.best } else { &record.key.line };
        Ok(json(Envelope { result, more: Given::new(record, given) }))
    }

    fn why(&mut self) -> Result<String, Fault> {
        let (record, played) = self.subject.position()?;
        let judgement = match (&self.request.play, played) {
            (Some(play), _) => self.reasoner.why(&record.position, play, self.options),
            (None, Some(played)) => self.reasoner.judge(&record.position, played, self.options),
            (None, None) => {
                return Err(Fault::of(&record, "no move was played there; give the move to judge"));
            }
        };
        Ok(plain(Answer::new(&record, &judgement.map_err(|error| Fault::of(&record, error))?)))
    }

    fn threat(&mut self, record: &Record) -> Result<String, Error> {
        Ok(plain(Answer::new(record, &self.reasoner.threat(&record.position, self.options)?)))
    }

    fn hint(&mut self, record: &Record) -> Result<String, Error> {
        let hint = self.reasoner.hint(&record.position, self.request.level, self.options)?;
        Ok(plain(Answer::new(record, &hint)))
    }

    fn tag(&mut self, record: &Record) -> Result<String, Error> {
        let tagging = tag(self.reasoner, record, self.options)?;
        let tagging = if self.request.rate { tagging.rated(self.reasoner)? } else { tagging };
        Ok(json(Envelope { more: Given::new(&record.for_winner(), tagging.moves()), result: tagging }))
    }

    fn review(&mut self, game: &Game) -> Result<String, Error> {
        let annotator = self.request.min_gain.into_iter().fold(Annotator::default(), Annotator::least_gain);
        let review = annotator.annotate(self.reasoner, game, self.options)?;
        let warnings = sentences(&game.warnings);
        let more = Pages { text: review.text(), pgn: review.pgn(), cards: review.html(), warnings };
        Ok(json(Envelope { result: review, more }))
    }

    fn mine(&mut self, game: &Game) -> Result<String, Error> {
        let puzzles =
            Miner::default().least_moves(self.request.min_moves).mine(self.reasoner, game, self.options)?;
        Ok(plain(puzzles))
    }
}

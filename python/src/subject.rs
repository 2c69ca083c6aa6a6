//! Turns what Python gives into a position or a game, or says why it cannot be.

use pyo3::prelude::*;
use serde_json::json;
use wherefore::Position;
use wherefore::input::{Cause, Game, Item as _, Moment, Origin, Raw, Reader, Record, Refusal};
use wherefore::report::Refused;
use wherefore::shakmaty::Move;

/// What the command line calls a position that is given as text.
const TEXT_NAME: &str = "<argument>";

#[derive(FromPyObject)]
enum Source {
    Text(String),
    Record(Py<crate::reader::Record>),
}

/// A record, or the text of one, and the place in it if it is a game.
#[derive(FromPyObject)]
pub(crate) struct Subject(Source, Option<String>);

/// Why a subject has no result.
pub(crate) struct Fault {
    origin: Origin,
    refused: Box<Refused>,
}

#[derive(Debug, thiserror::Error)]
enum Unusable {
    #[error("the text is empty; give a FEN, a line of EPD, or PGN")]
    Empty,
    #[error("the text has several positions or games; give one, or put them in a file for wherefore.read")]
    Several,
    #[error(
        "this is a whole game, not a set-up position; name a place in it, such as at=\"12...\" or at=\"end\""
    )]
    WholeGame,
}

impl Fault {
    pub(crate) fn of(record: &Record, error: impl std::fmt::Display) -> Self {
        Self { origin: record.origin.clone(), refused: Box::new(Refused::new(record, &error)) }
    }

    pub(crate) fn at(origin: &Origin, error: impl std::fmt::Display) -> Self {
        let mut record = Record::from(Position::default());
        record.origin = origin.clone();
        Self::of(&record, error)
    }

    fn in_text(error: impl std::fmt::Display) -> Self {
        Self::of(&Record::from(Position::default()), error)
    }

    pub(crate) fn json(&self) -> String {
        let place = (*self.origin.source != *TEXT_NAME).then(|| self.origin.to_string());
        json!({ "result": self.refused, "place": place }).to_string()
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self { refused: Box::new(Refused::from(&refusal)), origin: refusal.origin }
    }
}

impl Subject {
    fn raw(&self) -> Result<Raw, Fault> {
        let text = match &self.0 {
            Source::Record(record) => return Ok(record.get().0.clone()),
            Source::Text(text) => text,
        };
        let mut records = Reader::new(TEXT_NAME, text.as_bytes());
        match (records.next(), records.next()) {
            (Some(Ok(raw)), None) => Ok(raw),
            (None, _) => Err(Fault::in_text(Unusable::Empty)),
            (Some(Ok(_)), Some(_)) => Err(Fault::in_text(Unusable::Several)),
            // The reader of FENs quotes the text, and shows what was wanted.
            (Some(Err(error)), _) => {
                Err(text.parse::<Position>().map_or_else(Fault::in_text, |_| Fault::in_text(error)))
            }
        }
    }

    pub(crate) fn game(&self) -> Result<Game, Fault> {
        Ok(Game::parse(self.raw()?)?)
    }

    /// The position, and the move that was played there if it is a place in a game.
    pub(crate) fn position(&self) -> Result<(Record, Option<Move>), Fault> {
        let Some(moment) = &self.1 else {
            return match Record::parse(self.raw()?) {
                Ok(record) => Ok((record, None)),
                Err(refusal) if matches!((&*refusal.cause, &self.0), (Cause::WholeGame, Source::Text(_))) => {
                    Err(Fault::at(&refusal.origin, Unusable::WholeGame))
                }
                Err(refusal) => Err(refusal.into()),
            };
        };
        let game = self.game()?;
        moment
            .parse()
            .and_then(|moment: Moment| game.at(moment))
            .map_err(|error| Fault::at(&game.origin, error))
    }
}

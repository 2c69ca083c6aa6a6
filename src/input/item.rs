//! Parses a raw record as a position or as a game.

use super::game::Game;
use super::origin::Origin;
use super::raw::{Body, Raw};
use super::record::{Entry, Record};
use super::refusal::{Cause, Refusal};
use super::warning::Warning;
use super::{epd, pgn, puzzle};

/// What a [`Raw`] record can be parsed as: a [`Record`], a [`Game`], or an [`Entry`] for either.
pub trait Item: Sized + sealed::Sealed {
    /// Reads the position, and plays every move.
    ///
    /// # Errors
    ///
    /// If the record is unreadable, impossible, past a limit, or of the other kind.
    fn parse(raw: Raw) -> Result<Self, Refusal>;
    /// Where it starts.
    fn origin(&self) -> &Origin;
    /// What was dropped or assumed in reading it.
    fn warnings(&self) -> &[Warning];
}

mod sealed {
    pub trait Sealed {}
}

impl sealed::Sealed for Record {}
impl sealed::Sealed for Game {}
impl sealed::Sealed for Entry {}

impl Item for Record {
    fn parse(Raw { origin, body, assumed }: Raw) -> Result<Self, Refusal> {
        let mut record = match body {
            Body::Epd(text) => epd::read(origin, &text),
            Body::Row(columns, text) => puzzle::read(origin, columns, &text),
            Body::Game(text) => pgn::parse::read_puzzle(origin, &text),
            Body::LineTooLong => Err(Refusal::new(origin, None, Cause::LineTooLong)),
            Body::GameTooLong => Err(Refusal::new(origin, None, Cause::GameTooLong)),
        }?;
        record.warnings.extend(assumed.into_iter().map(Warning::from));
        Ok(record)
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Item for Game {
    fn parse(Raw { origin, body, assumed }: Raw) -> Result<Self, Refusal> {
        let mut game = match body {
            Body::Game(text) => pgn::parse::read_game(origin, &text),
            Body::GameTooLong => Err(Refusal::new(origin, None, Cause::GameTooLong)),
            Body::LineTooLong => Err(Refusal::new(origin, None, Cause::LineTooLong)),
            Body::Epd(_) | Body::Row(..) => Err(Refusal::new(origin, None, Cause::NotAGame)),
        }?;
        game.warnings.extend(assumed.into_iter().map(Warning::from));
        Ok(game)
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Item for Entry {
    fn parse(raw: Raw) -> Result<Self, Refusal> {
        if raw.origin.game.is_some() {
            Game::parse(raw).map(|game| Self::Game(Box::new(game)))
        } else {
            Record::parse(raw).map(|record| Self::Record(Box::new(record)))
        }
    }

    fn origin(&self) -> &Origin {
        match self {
            Self::Record(record) => &record.origin,
            Self::Game(game) => &game.origin,
        }
    }

    fn warnings(&self) -> &[Warning] {
        match self {
            Self::Record(record) => &record.warnings,
            Self::Game(game) => &game.warnings,
        }
    }
}

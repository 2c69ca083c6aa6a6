//! What the commands about one position share: reading it, and writing the answer.

use std::ffi::OsString;

use serde::Serialize;
use shakmaty::Move;

use super::batch::{Input, Records};
use super::failure::{Failure, Severity, Status};
use super::output::{Output, TextOrJson};
use crate::input::{Game, Item as _, Moment, Raw, Record, Refusal};
use crate::report::{Answer, Refused, json};

#[derive(Debug, clap::Args)]
pub(super) struct SingleArgs {
    /// A FEN, a file that holds one position or game, or - for standard input
    position: OsString,
    /// The place in a game: 12 before White's twelfth move, 12... before Black's, or end
    #[arg(long, value_name = "NUMBER")]
    at: Option<Moment>,
    /// How to write the result
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

#[derive(Debug, thiserror::Error)]
enum NotOne {
    #[error("the input has no position; give a FEN in quotes")]
    None,
    #[error(
        "the input has several positions or games; give one of them, as a FEN in quotes or in a file of its own"
    )]
    Several,
}

impl SingleArgs {
    /// The position, and the move that was played there if it is in a game.
    fn read(
        &self,
        raw: Raw,
        implied: Option<Moment>,
    ) -> Result<Result<(Record, Option<Move>), Refusal>, Failure> {
        let Some(moment) = self.at.or(implied.filter(|_| raw.is_game())) else {
            return Ok(Record::parse(raw).map(|record| (record, None)));
        };
        match Game::parse(raw) {
            Ok(game) => game.at(moment).map(Ok).map_err(Failure::unusable),
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    /// Reads the position, and writes the text or the JSON fields that `answer` gives for it.
    /// `implied` is the place in a game, unless a flag names one.
    pub(super) fn run<T: Serialize>(
        &self,
        implied: Option<Moment>,
        answer: impl FnOnce(&Record, Option<Move>) -> Result<(String, T), Failure>,
    ) -> Result<Status, Failure> {
        let mut records = Records::new(&[Input::from_argument(&self.position)?]);
        let raw = records.next().ok_or_else(|| Failure::unusable(NotOne::None))??;
        if records.next().is_some() {
            return Err(Failure::unusable(NotOne::Several));
        }
        let mut bytes = Vec::new();
        let status = match self.read(raw, implied)? {
            Ok((record, played)) => {
                for warning in &record.warnings {
                    Severity::Warning.print(format_args!("{}: {warning}", record.origin));
                }
                let (text, answer) = answer(&record, played)?;
                match self.format {
                    TextOrJson::Text => bytes = text.into_bytes(),
                    TextOrJson::Json => json::line(&mut bytes, &Answer::new(&record, &answer)),
                }
                Status::Success
            }
            Err(refusal) => {
                Severity::Error.print(&refusal);
                if self.format == TextOrJson::Json {
                    json::line(&mut bytes, &Refused::from(&refusal));
                }
                Status::Faults
            }
        };
        let mut output = Output::stdout();
        output.write(&bytes)?;
        output.commit().map(|()| status)
    }
}

//! What the commands about one position share: reading it, and writing the answer.

use std::ffi::OsString;

use serde::Serialize;

use super::batch::{Input, Records};
use super::failure::{Failure, Severity, Status};
use super::output::{Output, TextOrJson};
use crate::input::{Item as _, Record};
use crate::report::{Answer, Refused, json};

#[derive(Debug, clap::Args)]
pub(super) struct SingleArgs {
    /// A FEN, a file that holds one position, or - for standard input
    position: OsString,
    /// How to write the result
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

#[derive(Debug, thiserror::Error)]
enum NotOne {
    #[error("the input has no position; give a FEN in quotes")]
    None,
    #[error("the input has several positions; give one of them as a FEN in quotes")]
    Several,
}

impl SingleArgs {
    /// Reads the position, and writes the text or the JSON fields that `answer` gives for it.
    pub(super) fn run<T: Serialize>(
        &self,
        answer: impl FnOnce(&Record) -> Result<(String, T), Failure>,
    ) -> Result<Status, Failure> {
        let mut records = Records::new(&[Input::from_argument(&self.position)?]);
        let raw = records.next().ok_or_else(|| Failure::unusable(NotOne::None))??;
        if records.next().is_some() {
            return Err(Failure::unusable(NotOne::Several));
        }
        let mut bytes = Vec::new();
        let status = match Record::parse(raw) {
            Ok(record) => {
                for warning in &record.warnings {
                    Severity::Warning.print(format_args!("{}: {warning}", record.origin));
                }
                let (text, answer) = answer(&record)?;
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

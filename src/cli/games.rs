//! What the commands over games and collections share.

use super::batch::Batch;
use super::failure::{Failure, Status};
use crate::input::{Item, Refusal};
use crate::{Error, Reasoner};

/// The help for INPUT where it must be games.
pub(super) const GAMES_HELP: &str = "A PGN file (plain or .zst), or - for standard input";

/// Runs a batch with a reasoner on each thread. A runaway rule costs its record, and is given back for the end.
pub(super) fn run<I: Item, T: Send + 'static>(
    batch: &mut Batch,
    reasoner: impl Fn() -> Reasoner + Sync,
    work: impl Fn(&mut Reasoner, Result<I, Refusal>, &mut Vec<u8>) -> Result<T, Error> + Sync,
    mut tally: impl FnMut(T, &mut Vec<u8>),
) -> Result<Option<Error>, Failure> {
    let mut runaway = None;
    batch.run(reasoner, work, |outcome, out| match outcome {
        Ok(value) => tally(value, out),
        Err(error) => {
            out.clear();
            runaway.get_or_insert(error);
        }
    })?;
    Ok(runaway)
}

/// Prints the summary on standard error, and completes the output.
pub(super) fn finish(batch: Batch, summary: &str, runaway: Option<Error>) -> Result<Status, Failure> {
    // There is nowhere left to report a failure to report.
    let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{summary}\n").as_bytes());
    let status = batch.finish()?;
    runaway.map_or(Ok(status), |error| Err(Failure::unusable(error)))
}

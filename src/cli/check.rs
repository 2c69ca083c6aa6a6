//! `wherefore check`.

use std::path::PathBuf;

use serde::Deserialize;

use super::failure::{Failure, Severity, Status};
use super::output::Output;
use super::saved;
use crate::{Claim, Flaw, Position, PositionError, Proof};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  wherefore solve suite.epd --format json --proof > results.jsonl
  wherefore check results.jsonl")]
pub(super) struct Args {
    /// Results saved by `solve --format json --proof`, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

/// The fields of a result that bear on its claim.
#[derive(Deserialize)]
pub(super) struct Claimed {
    status: String,
    source: Option<String>,
    fen: Option<String>,
    #[serde(rename = "move")]
    play: Option<String>,
    claim: Option<Claim>,
    proof: Option<Proof>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("the result has no `{0}`")]
    Missing(&'static str),
    #[error("the result has no proof; save it with `solve --proof`")]
    NoProof,
    #[error("the proof does not start with the result's move")]
    OtherMove,
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("the proof is flawed {0}")]
    Flaw(#[from] Flaw),
}

/// Whether the result makes a claim that has a proof, which then holds.
pub(super) fn check(result: &Claimed) -> Result<bool, Fault> {
    let claim = match result.claim {
        _ if result.status != "solved" || result.source.as_deref() == Some("book") => return Ok(false),
        Some(Claim::Tablebase { .. }) => return Ok(false),
        None => return Err(Fault::Missing("claim")),
        Some(claim) => claim,
    };
    let position: Position = result.fen.as_deref().ok_or(Fault::Missing("fen"))?.parse()?;
    let proof = result.proof.as_ref().ok_or(Fault::NoProof)?;
    if proof.play().as_ref() != Some(result.play.as_ref().ok_or(Fault::Missing("move"))?) {
        return Err(Fault::OtherMove);
    }
    proof.check(&position, claim)?;
    Ok(true)
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (mut sound, mut faulty, mut unclaimed) = (0_u64, 0_u64, 0_u64);
    saved::read(&args.file, |place, result: Result<Claimed, _>| match result.as_ref().map(check) {
        Ok(Ok(true)) => sound += 1,
        Ok(Ok(false)) => unclaimed += 1,
        Ok(Err(fault)) => {
            Severity::Error.print(format_args!("{place}: {fault}"));
            faulty += 1;
        }
        Err(unreadable) => {
            Severity::Error.print(format_args!("{place}: {unreadable}"));
            faulty += 1;
        }
    })?;
    let mut output = Output::stdout();
    output
        .write(format!("{sound} sound, {faulty} faulty, {unclaimed} with nothing to replay\n").as_bytes())?;
    output.commit()?;
    Ok(if faulty == 0 { Status::Success } else { Status::Faults })
}

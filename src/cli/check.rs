//! `wherefore check`.

use std::path::PathBuf;

use super::failure::{Failure, Status};
use super::output::Output;
use super::saved;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  wherefore solve suite.epd --format json --proof > results.jsonl
  wherefore check results.jsonl")]
pub(super) struct Args {
    /// Results saved by `solve --format json --proof`, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let (mut sound, mut unclaimed) = (0_u64, 0_u64);
    let faulty = saved::read(&args.file, |result| {
        *if result.check()? { &mut sound } else { &mut unclaimed } += 1;
        Ok(())
    })?;
    let mut output = Output::stdout();
    output
        .write(format!("{sound} sound, {faulty} faulty, {unclaimed} with nothing to replay\n").as_bytes())?;
    output.commit()?;
    Ok(if faulty == 0 { Status::Success } else { Status::Faults })
}

//! `wherefore compare`.

use std::path::{Path, PathBuf};

use super::failure::{Failure, Status};
use super::output::{Output, TextOrJson};
use super::saved;
use crate::collection::{Comparison, Difference};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The exit status is 1 if a record was lost, became wrong, claims less, or was solved and is now missing.

Example:
  wherefore solve suite.epd --format json -o old.json
  wherefore solve suite.epd --format json --patterns mine.pat | wherefore compare old.json -")]
pub(super) struct Args {
    /// Results saved by `solve --format json` (plain or .zst), or - for standard input
    old: PathBuf,
    /// The results to hold against them
    new: PathBuf,
    /// How to write the comparison
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

#[derive(Debug, thiserror::Error)]
#[error("only one of the two runs can come from standard input; save the other in a file")]
struct BothPiped;

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    if args.old == Path::new("-") && args.new == Path::new("-") {
        return Err(Failure::unusable(BothPiped));
    }
    let (mut comparison, mut output, mut written) = (Comparison::default(), Output::stdout(), Ok(()));
    let mut write = |difference: Difference| {
        if written.is_ok() {
            written = output.write_as(args.format, &difference, || difference.row());
        }
    };
    let old = saved::read(&args.old, |old| old.standing().map(|old| comparison.add_old(old)).map(|()| None))?;
    let new = saved::read(&args.new, |new| {
        new.standing().map(|new| comparison.add_new(new).into_iter().for_each(&mut write)).map(|()| None)
    })?;
    let (missing, summary) = comparison.finish();
    missing.into_iter().for_each(write);
    let written = written.and_then(|()| output.write_as(args.format, &summary, || summary.text()));
    match written.and_then(|()| output.commit()) {
        // The verdict stands even if its reader has left.
        Ok(()) | Err(Failure::ClosedPipe) if summary.regressions() > 0 => Ok(Status::Faults),
        written => written.map(|()| if old + new == 0 { Status::Success } else { Status::Faults }),
    }
}

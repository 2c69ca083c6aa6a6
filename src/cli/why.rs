//! `wherefore why`.

use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use super::single::SingleArgs;
use crate::report::Answer;
use crate::{Options, Reasoner};

const EXAMPLES: &str = "\
Examples:
  wherefore why '3r2k1/5ppp/8/8/q7/8/5PPP/R2R2K1 w - -' Rxa4
  wherefore why '3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -' b6b2 --format json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    single: SingleArgs,
    /// The move, in SAN or UCI notation
    #[arg(value_name = "MOVE")]
    play: String,
    /// Explain every defence, and not only the chief ones
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let mut reasoner = Reasoner::new(&args.patterns.load()?);
    let options = args.limits.options(Options::default()).verbose(args.verbose);
    args.single.run(|record| {
        let judgement = reasoner.why(&record.position, &args.play, &options).map_err(Failure::unusable)?;
        Ok((Answer::new(record, &judgement).text(), judgement))
    })
}

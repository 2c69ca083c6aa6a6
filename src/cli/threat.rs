//! `wherefore threat`.

use super::engine::CriticArgs;
use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use super::single::SingleArgs;
use crate::Options;
use crate::report::Answer;

const EXAMPLES: &str = "\
Examples:
  wherefore threat 'r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -'
  wherefore threat game.pgn --at 17... --format json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    single: SingleArgs,
    /// Explain every defence, and not only the chief ones
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    critic: CriticArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let engines = args.critic.start()?;
    let mut reasoner = engines.reasoner(&args.patterns.load()?);
    let options = args.limits.options(Options::default()).verbose(args.verbose);
    args.single.run(None, |record, _| {
        let threat = engines
            .ask(&options, |engine| reasoner.threat_with(engine, &record.position, &options))
            .map_err(Failure::unusable)?;
        Ok((Answer::new(record, &threat).text(), threat))
    })
}

//! `wherefore hint`.

use super::engine::CriticArgs;
use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use super::single::SingleArgs;
use crate::report::Answer;
use crate::{HintLevel, Options};

const EXAMPLES: &str = "\
Examples:
  wherefore hint '3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -'
  wherefore hint '3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -' --level 3";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    single: SingleArgs,
    /// How much to give away: 1 the weakness, 2 the idea, 3 the piece, 4 the move
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    level: u8,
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
    let (level, options) =
        (HintLevel::ALL[usize::from(args.level) - 1], args.limits.options(Options::default()));
    args.single.run(None, |record, _| {
        let hint = engines
            .ask(&options, |engine| reasoner.hint_with(engine, &record.position, level, &options))
            .map_err(Failure::unusable)?;
        Ok((Answer::new(record, &hint).text(), hint))
    })
}

//! `wherefore hint`.

use std::time::Duration;

use serde::Serialize;

use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use super::single::SingleArgs;
use crate::explain::Hint;
use crate::report::{Report, json, text};
use crate::{Options, Reasoner, Stop};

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
}

#[derive(Serialize)]
struct Answer {
    status: json::Status,
    level: u8,
    hint: String,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let options = args.limits.options(Options::default());
    args.single.run(|record| {
        let solved = args.limits.solve(&mut Reasoner::new(&patterns), &record.position, &options);
        let analysis = &solved.map_err(Failure::unusable)?;
        let cause = || text::why_unsolved(&Report { record, analysis, elapsed: Duration::ZERO });
        let hint = match analysis.solution().and_then(|solution| Some((solution.claim?, &solution.line))) {
            Some((claim, line)) => {
                Hint::ALL[usize::from(args.level) - 1].words(&patterns.0.book, claim, line)
            }
            None if analysis.stop == Stop::GameOver => format!("The game is over: {}.", cause()),
            None => format!("No tactic was found, though there may be one: {}.", cause()),
        };
        Ok((text::paragraphs(&hint), Answer { status: json::Status::of(analysis), level: args.level, hint }))
    })
}

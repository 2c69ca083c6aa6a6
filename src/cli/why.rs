//! `wherefore why`.

use super::engine::CriticArgs;
use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use super::single::SingleArgs;
use crate::Options;
use crate::board::text::read_move;
use crate::input::Moment;
use crate::report::Answer;

const EXAMPLES: &str = "\
Examples:
  wherefore why '3r2k1/5ppp/8/8/q7/8/5PPP/R2R2K1 w - -' Rxa4
  wherefore why '3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - -' b6b2 --format json
  wherefore why game.pgn --at 17...     the move that Black played there
  wherefore why game.pgn 18.Nxe5        another move in the game";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    single: SingleArgs,
    /// The move, in SAN or UCI notation. In a game, its number says where: 4...dxc6
    #[arg(value_name = "MOVE", required_unless_present = "at")]
    play: Option<String>,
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

#[derive(Debug, thiserror::Error)]
#[error("the game has no move at that point; give one as MOVE")]
struct NothingPlayed;

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let engines = args.critic.start()?;
    let mut reasoner = engines.reasoner(&args.patterns.load()?);
    let options = args.limits.options(Options::default()).verbose(args.verbose);
    args.single.run(args.play.as_deref().and_then(Moment::leading), |record, played| {
        let play = match (&args.play, played) {
            (Some(play), _) => read_move(record.position.chess(), play).map_err(Failure::unusable)?,
            (None, played) => played.ok_or_else(|| Failure::unusable(NothingPlayed))?,
        };
        let judgement =
            engines.ask(&options, |engine| reasoner.judge_with(engine, &record.position, play, &options));
        let judgement = judgement.map_err(Failure::unusable)?;
        Ok((Answer::new(record, &judgement).text(), judgement))
    })
}

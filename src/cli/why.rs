//! `wherefore why`.

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Move, Position as _};

use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use super::single::SingleArgs;
use crate::input::moves::read_move;
use crate::input::record::Record;
use crate::report::text;
use crate::{Claim, Judgement, Options, Reasoner, Solution, Verdict};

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

#[derive(Serialize)]
struct Better {
    #[serde(rename = "move")]
    play: String,
    san: String,
    claim: Option<Claim>,
}

#[derive(Serialize)]
struct Answer {
    #[serde(rename = "move")]
    play: String,
    san: String,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<Claim>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<Better>,
    explanation: String,
    nodes: u64,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let mut reasoner = Reasoner::new(&args.patterns.load()?);
    let options = args.limits.options(Options::default()).verbose(args.verbose);
    args.single.run(|record| {
        let play = read_move(record.position.chess(), &args.play).map_err(Failure::unusable)?;
        let judgement =
            args.limits.judge(&mut reasoner, &record.position, play, &options).map_err(Failure::unusable)?;
        let answer = Answer::new(record, play, &judgement);
        Ok((answer.page(record), answer))
    })
}

impl Answer {
    fn new(record: &Record, play: Move, judgement: &Judgement) -> Self {
        let (position, verdict) = (record.position.chess(), judgement.verdict());
        let better = |best: &Solution| Better { play: best.uci(), san: best.san(), claim: best.claim() };
        let refutation = || judgement.refutation().map(Solution::pv).unwrap_or_default();
        Self {
            play: play.to_uci(position.castles().mode()).to_string(),
            san: SanPlus::from_move(position.clone(), play).to_string(),
            verdict,
            claim: judgement.claim(),
            refutation: (verdict == Verdict::Fails).then(refutation),
            better: judgement.better().map(better),
            explanation: judgement.explanation().to_owned(),
            nodes: judgement.nodes(),
        }
    }

    fn page(&self, record: &Record) -> String {
        let verdict = match self.claim {
            Some(claim) => claim.to_string(),
            None if self.verdict == Verdict::Fails => "fails".to_owned(),
            None => "unknown".to_owned(),
        };
        format!("{}{}: {verdict}\n\n{}", text::heading(record), self.san, text::paragraphs(&self.explanation))
    }
}

//! `wherefore bench`: speed on a fixed set of positions, by rule, or beside another engine.

mod profile;
mod race;

use std::ffi::OsString;
use std::fmt::Write as _;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;

use self::profile::Proofs;
use super::batch::{Input, Records, STACK_BYTES};
use super::failure::{Failure, Severity, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use super::output::{Output, TextOrJson};
use crate::input::{Item as _, Record};
use crate::report::{Mark, Report, json};
use crate::{Analysis, Options, Reasoner};

const POSITIONS: &str = include_str!("positions.epd");

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  wherefore bench
  wherefore bench --profile --patterns mine/
  wherefore bench --against stockfish suite.epd --until 80")]
pub(super) struct Args {
    /// Positions to use instead of the built-in ones, in any form that `solve` reads
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Use only the first N records
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// Give each rule's time, matches and proofs
    #[arg(long)]
    profile: bool,
    /// Race a UCI engine: the time that each needs to solve a share of the positions
    #[arg(long, value_name = "ENGINE", conflicts_with_all = ["profile", "time"])]
    against: Option<PathBuf>,
    /// The share at which a race ends, in percent
    #[arg(long, value_name = "PERCENT", default_value_t = 90, requires = "against",
          value_parser = clap::value_parser!(u8).range(1..=100))]
    until: u8,
    /// How to write the figures
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

#[derive(Debug, thiserror::Error)]
#[error("the input has no position to measure")]
struct NoPositions;

/// One pass of one solver over the positions.
#[derive(Clone, Copy, Debug, Default)]
struct Pass {
    right: usize,
    nodes: u64,
    critic_nodes: u64,
    time: Duration,
}

#[derive(Serialize)]
struct Totals {
    format: u32,
    positions: usize,
    right: usize,
    nodes: u64,
    critic_nodes: u64,
    micros: u128,
    nodes_per_second: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Vec<profile::Row>>,
}

/// The reasoner with its positions. It works on one thread, so that times can be compared.
struct Bench<'a> {
    args: &'a Args,
    reasoner: Reasoner,
    records: Vec<Record>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let reasoner = Reasoner::new(&args.patterns.load()?);
    let (records, status) = read(args)?;
    let (mut bench, mut output) = (Bench { args, reasoner, records }, Output::stdout());
    stacker::grow(STACK_BYTES, || match &args.against {
        Some(engine) => race::run(&mut bench, engine, &mut output),
        None => bench.measure(&mut output),
    })?;
    output.commit().map(|()| status)
}

fn read(args: &Args) -> Result<(Vec<Record>, Status), Failure> {
    let mut inputs: Vec<_> =
        args.inputs.iter().map(|input| Input::from_argument(input)).collect::<Result<_, _>>()?;
    if inputs.is_empty() {
        inputs.push(Input::Text(POSITIONS.to_owned()));
    }
    let (mut records, mut status) = (Vec::new(), Status::Success);
    for raw in Records::new(&inputs).take(args.first.unwrap_or(usize::MAX)) {
        match Record::parse(raw?) {
            Ok(record) => {
                for warning in &record.warnings {
                    Severity::Warning.print(format_args!("{}: {warning}", record.origin));
                }
                records.push(record);
            }
            Err(refusal) => {
                Severity::Error.print(refusal);
                status = Status::Faults;
            }
        }
    }
    if records.is_empty() { Err(Failure::unusable(NoPositions)) } else { Ok((records, status)) }
}

impl Bench<'_> {
    fn pass(&mut self, options: &Options, mut inspect: impl FnMut(&Analysis)) -> Result<Pass, Failure> {
        let mut pass = Pass::default();
        for record in &self.records {
            let start = Instant::now();
            let analysis = self.reasoner.solve(&record.position, options);
            let (elapsed, analysis) = (start.elapsed(), &analysis.map_err(Failure::unusable)?);
            pass.right += usize::from(Report::new(record, analysis).mark() == Mark::Right);
            pass.nodes += analysis.nodes();
            pass.critic_nodes += analysis.critic_nodes();
            pass.time += elapsed;
            inspect(analysis);
        }
        Ok(pass)
    }

    fn measure(&mut self, output: &mut Output) -> Result<(), Failure> {
        let options = self.args.limits.options(Options::default());
        let Pass { right, nodes, critic_nodes, time } = self.pass(&options, |_| {})?;
        let totals = Totals {
            format: json::FORMAT,
            positions: self.records.len(),
            right,
            nodes,
            critic_nodes,
            micros: time.as_micros(),
            nodes_per_second: u128::from(nodes) * 1_000_000_000 / time.as_nanos().max(1),
            rules: self.args.profile.then(|| self.profile(&options)).transpose()?,
        };
        output.write_as(self.args.format, &totals, || totals.text())
    }

    /// A pass of its own, since reading the clock slows the matcher.
    fn profile(&mut self, options: &Options) -> Result<Vec<profile::Row>, Failure> {
        let mut proofs = Proofs::default();
        profile::start(&mut self.reasoner);
        self.pass(options, |analysis| proofs.add(analysis))?;
        Ok(profile::rows(&self.reasoner, &proofs))
    }
}

impl Totals {
    fn text(&self) -> String {
        let mut text = self.rules.as_deref().map(profile::table).unwrap_or_default();
        let _ = writeln!(text, "Positions       {}", self.positions);
        let _ = writeln!(text, "Right           {}", self.right);
        let _ = writeln!(text, "Time            {:.3} s", self.micros as f64 / 1e6);
        let _ = writeln!(text, "Nodes           {}", self.nodes);
        let _ = writeln!(text, "Critic's nodes  {}", self.critic_nodes);
        let _ = writeln!(text, "Nodes a second  {}", self.nodes_per_second);
        text
    }
}

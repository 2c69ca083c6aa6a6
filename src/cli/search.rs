//! `wherefore search`: the conventional search, with a choice of driver.

use std::time::Instant;

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Move, Position as _};

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Severity, Status};
use super::output::TextOrJson;
use crate::input::record::{Record, Refusal};
use crate::report::{json, text};
use crate::search::{Counts, Depth, Driver, Searcher, Table};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum DriverArg {
    /// Plain alpha-beta
    #[value(name = "alphabeta")]
    AlphaBeta,
    /// Principal variation search: every move but the first is scouted with a zero window
    #[default]
    Pvs,
    /// PVS with typed nodes: scouting starts only once alpha has been raised
    PvsOpen,
    /// MTD(f): zero-window probes, from the last depth's score
    Mtdf,
    /// AB-SSS*: zero-window probes, down from plus infinity
    Sss,
    /// AB-DUAL*: zero-window probes, up from minus infinity
    Dual,
}

impl From<DriverArg> for Driver {
    fn from(driver: DriverArg) -> Self {
        match driver {
            DriverArg::AlphaBeta => Self::AlphaBeta,
            DriverArg::Pvs => Self::Pvs,
            DriverArg::PvsOpen => Self::PvsOpen,
            DriverArg::Mtdf => Self::Mtdf,
            DriverArg::Sss => Self::Sss,
            DriverArg::Dual => Self::Dual,
        }
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  wherefore search suite.epd --depth 6 --driver mtdf
  wherefore search suite.epd --driver pvs --aspiration --format json")]
pub(super) struct SearchArgs {
    #[command(flatten)]
    batch: BatchArgs,
    /// Plies to search before quiescence
    #[arg(long, value_name = "N", default_value_t = 5,
          value_parser = clap::value_parser!(u32).range(1..=i64::from(Depth::MAX.plies())))]
    depth: u32,
    /// Stop after N nodes, with the result of the last finished depth
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// How the tree is searched
    #[arg(long, value_enum, default_value_t)]
    driver: DriverArg,
    /// Start each depth with a narrow window around the last score
    #[arg(long)]
    aspiration: bool,
    /// Give the same score with every driver: table hits only at equal depth, no window-dependent pruning
    #[arg(long)]
    exact: bool,
    /// How results are written
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

#[derive(Debug, thiserror::Error)]
#[error("this driver uses only zero windows; drop --aspiration, or choose alphabeta, pvs or pvs-open")]
struct CannotAspire;

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Outcome {
    Searched,
    GameOver,
}

#[derive(Serialize)]
struct Found<'r> {
    format: u32,
    id: Option<&'r str>,
    line: u64,
    status: Outcome,
    fen: String,
    #[serde(rename = "move")]
    best: Option<String>,
    san: Option<String>,
    score: i16,
    mate: Option<i16>,
    depth: u32,
    pv: Vec<String>,
    nodes: u64,
    leaves: u64,
    micros: u64,
    warnings: Vec<String>,
    #[serde(skip)]
    text: String,
}

impl SearchArgs {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (Self { aspiration, exact, nodes, .. }, driver) = (&self, Driver::from(self.driver));
        let (aspiration, exact, nodes) = (*aspiration, *exact, *nodes);
        if aspiration && !driver.can_aspire() {
            return Err(Failure::unusable(CannotAspire));
        }
        let depth = Some(Depth::new(self.depth));
        let search = Searcher { driver, aspiration, exact, depth, nodes, moves: Vec::new() };
        let mut batch = Batch::open(&self.batch)?;
        let (mut positions, mut total) = (0, Counts::default());
        batch.run(
            || Table::with_mebibytes(Table::DEFAULT_MEBIBYTES),
            |table, record, out| self.report(&search, table, record, out),
            |counts, _| {
                if let Some(Counts { nodes, leaves }) = counts {
                    positions += 1;
                    total.nodes += nodes;
                    total.leaves += leaves;
                }
            },
        )?;
        let status = batch.finish()?;
        if positions > 1 {
            let Counts { nodes, leaves } = total;
            Severity::Note.print(format_args!("{positions} positions, {nodes} nodes, {leaves} leaves"));
        }
        Ok(status)
    }

    /// Searches and renders one record, and gives the work done if there was a move to search.
    fn report(
        &self,
        search: &Searcher,
        table: &mut Table,
        record: Result<Record, Refusal>,
        out: &mut Vec<u8>,
    ) -> Option<Counts> {
        let is_json = self.format == TextOrJson::Json;
        if is_json && let Err(refusal) = &record {
            json::refusal(out, refusal);
        }
        let record = record.ok()?;
        let found = Found::new(search, table, &record);
        if is_json {
            json::line(out, &found);
        } else {
            out.extend(format!("{}: {}\n", text::name(&record), found.text).bytes());
        }
        found.best.is_some().then_some(Counts { nodes: found.nodes, leaves: found.leaves })
    }
}

impl<'r> Found<'r> {
    fn new(search: &Searcher, table: &mut Table, record: &'r Record) -> Self {
        // What a thread searched before must not change a result.
        table.clear();
        let (chess, started) = (record.position.chess(), Instant::now());
        let result = search.run(&record.position, table, || false, |_| {});
        let micros = started.elapsed().as_micros() as u64;
        let (score, depth, Counts { nodes, leaves }) = (result.score, result.depth.plies(), result.counts);
        let uci = |played: &Move| played.to_uci(chess.castles().mode()).to_string();
        let san = result.pv.first().map(|&best| SanPlus::from_move(chess.clone(), best).to_string());
        let text = match &san {
            Some(san) => format!("{san}, score {score}, depth {depth}, {nodes} nodes, {leaves} leaves"),
            None if chess.is_check() => "checkmate".into(),
            None => "stalemate".into(),
        };
        Self {
            format: json::FORMAT,
            id: record.id.as_deref(),
            line: record.origin.line,
            status: if san.is_some() { Outcome::Searched } else { Outcome::GameOver },
            fen: record.position.to_string(),
            best: result.pv.first().map(uci),
            san,
            score: score.value(),
            mate: score.mate_in_moves(),
            depth,
            pv: result.pv.iter().map(uci).collect(),
            nodes,
            leaves,
            micros,
            warnings: record.warnings.iter().map(ToString::to_string).collect(),
            text,
        }
    }
}

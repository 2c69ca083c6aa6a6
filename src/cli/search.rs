//! `wherefore search`: the conventional search, with a choice of driver.

use std::time::Instant;

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Move, Position as _};

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Severity, Status};
use crate::input::printable;
use crate::input::record::{Record, Refusal};
use crate::search::{Counts, Depth, Driver, Search, Table};

#[derive(Debug, clap::Args)]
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
    driver: Driver,
    /// Start each depth with a narrow window around the last score
    #[arg(long)]
    aspiration: bool,
    /// Give the same score with every driver: table hits only at equal depth, no window-dependent pruning
    #[arg(long)]
    exact: bool,
    /// How results are written
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// The formats of a command that gives only figures.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Debug, thiserror::Error)]
#[error("this driver uses only zero windows; drop --aspiration, or choose alphabeta, pvs or pvs-open")]
struct CannotAspire;

#[derive(Serialize)]
struct Report {
    id: Option<String>,
    line: u64,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
enum Outcome {
    Searched(Found),
    GameOver(Found),
    Error { error: String },
}

#[derive(Serialize)]
struct Found {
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
        let Self { driver, aspiration, exact, nodes, .. } = self;
        if aspiration && !driver.can_aspire() {
            return Err(Failure::unusable(CannotAspire));
        }
        let depth = Some(Depth::new(self.depth));
        let search = Search { driver, aspiration, exact, depth, nodes, moves: Vec::new() };
        let mut batch = Batch::open(&self.batch)?;
        let (mut positions, mut total) = (0, Counts::default());
        batch.run(
            || Table::with_mebibytes(Table::DEFAULT_MEBIBYTES),
            |table, record, bytes| {
                let report = Report::new(&search, table, record);
                bytes.extend(report.render(self.format).bytes());
                report.outcome
            },
            |outcome, _| {
                if let Outcome::Searched(found) = outcome {
                    positions += 1;
                    total.nodes += found.nodes;
                    total.leaves += found.leaves;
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
}

impl Report {
    fn new(search: &Search, table: &mut Table, record: Result<Record, Refusal>) -> Self {
        match record {
            Ok(record) => {
                let found = Found::new(search, table, &record);
                let outcome =
                    if found.best.is_some() { Outcome::Searched(found) } else { Outcome::GameOver(found) };
                Self { id: record.id, line: record.origin.line, outcome }
            }
            Err(Refusal { origin, id, cause, .. }) => {
                Self { id, line: origin.line, outcome: Outcome::Error { error: cause.to_string() } }
            }
        }
    }

    fn render(&self, format: Format) -> String {
        let name = self.id.clone().unwrap_or_else(|| format!("line {}", self.line));
        match (format, &self.outcome) {
            (Format::Json, _) => serde_json::to_string(self).expect("strings and numbers serialize") + "\n",
            (Format::Text, Outcome::Error { .. }) => format!("{}: refused\n", printable(&name)),
            (Format::Text, Outcome::Searched(found) | Outcome::GameOver(found)) => {
                format!("{}: {}\n", printable(&name), found.text)
            }
        }
    }
}

impl Found {
    fn new(search: &Search, table: &mut Table, record: &Record) -> Self {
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

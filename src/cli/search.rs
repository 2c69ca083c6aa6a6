//! `wherefore search`: the conventional search, with a choice of driver.

use std::time::Instant;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Severity, Status};
use super::output::TextOrJson;
use super::threads::{COUNTS, Threads};
use crate::input::{Record, Refusal};
use crate::report::{Refused, SearchReport, json};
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum SplitArg {
    /// Only at ALL nodes, where every move is expected to need searching
    #[default]
    AllNodes,
    /// At any node, from its first move
    Anywhere,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  wherefore search suite.epd --depth 6 --driver mtdf
  wherefore search suite.epd --driver pvs --aspiration --format json
  wherefore search suite.epd --driver pvs-open --depth 7 --threads 4")]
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
    /// Search every move to the full depth, for the same score with every driver and number of threads
    #[arg(long)]
    exact: bool,
    /// Threads for each position; unless --jobs is given, fewer positions are then searched at once
    #[arg(long, value_name = "N", default_value_t = 1,
          value_parser = clap::value_parser!(u16).range(1..=i64::from(*COUNTS.end())))]
    threads: u16,
    /// Where threads share a node's moves
    #[arg(long, value_enum, default_value_t)]
    split: SplitArg,
    /// How results are written
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

#[derive(Debug, thiserror::Error)]
#[error("this driver uses only zero windows; drop --aspiration, or choose alphabeta, pvs or pvs-open")]
struct CannotAspire;

impl SearchArgs {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let driver = Driver::from(self.driver);
        if self.aspiration && !driver.can_aspire() {
            return Err(Failure::unusable(CannotAspire));
        }
        let search = Searcher::default().driver(driver).aspiration(self.aspiration).exact(self.exact);
        let search = self.nodes.into_iter().fold(search.depth(self.depth), Searcher::nodes);
        let search = Searcher { splits_anywhere: self.split == SplitArg::Anywhere, ..search };
        let mut batch = Batch::open(&self.batch.with_threads(self.threads), Vec::new())?;
        let (mut positions, mut total, mut failure) = (0, Counts::default(), None);
        batch.run(
            || (Table::with_mebibytes(Table::DEFAULT_MEBIBYTES), None),
            |(table, threads), record, out| {
                let threads = match threads {
                    Some(threads) => threads,
                    None => threads.insert(Threads::new(self.threads)?),
                };
                Ok(self.report(&search, table, threads, record, out))
            },
            |counts: Result<_, Failure>, _| match counts {
                Ok(Some(counts)) => {
                    positions += 1;
                    total += counts;
                }
                Ok(None) => {}
                Err(error) => failure = Some(error),
            },
        )?;
        failure.map_or(Ok(()), Err)?;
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
        threads: &Threads,
        record: Result<Record, Refusal>,
        out: &mut Vec<u8>,
    ) -> Option<Counts> {
        let is_json = self.format == TextOrJson::Json;
        if is_json && let Err(refusal) = &record {
            json::line(out, &Refused::from(refusal));
        }
        let record = record.ok()?;
        // What a thread searched before must not change a result.
        table.clear();
        let started = Instant::now();
        let found = threads.search(search, &record.position, table, || false, |_| {});
        let report = SearchReport::new(&record, &found).elapsed(started.elapsed());
        if is_json {
            json::line(out, &report);
        } else {
            out.extend(report.row().bytes());
        }
        (!found.moves().is_empty()).then_some(found.counts)
    }
}

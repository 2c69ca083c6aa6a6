//! `wherefore memory`: looks into a memory file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::failure::{Failure, Status};
use super::output::{Output, TextOrJson};
use crate::recall::memory::Statistics;

/// The length of a histogram's longest bar.
const BAR_WIDTH: usize = 40;

#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Example:\n  wherefore memory stats mementos.bin")]
pub(super) enum MemoryCommand {
    /// Count the free and taken entries, and the mementos by Level and Depth
    Stats {
        /// A file that --memory wrote
        file: PathBuf,
        /// How the figures are written
        #[arg(long, value_enum, default_value_t)]
        format: TextOrJson,
    },
}

impl MemoryCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let Self::Stats { file, format } = self;
        let statistics = Statistics::of(&file).map_err(Failure::unusable)?;
        let mut output = Output::stdout();
        output.write_as(format, &statistics, || text(&statistics))?;
        output.commit().map(|()| Status::Success)
    }
}

fn text(Statistics { format, free, taken, levels, depths }: &Statistics) -> String {
    format!("format {format}, {} entries: {taken} taken, {free} free\n", free + taken)
        + &histogram("Level (log2 of the expanded nodes)", levels)
        + &histogram("Depth (log2 of the ply in the game)", depths)
}

fn histogram(title: &str, counts: &BTreeMap<u8, usize>) -> String {
    let Some(&most) = counts.values().max() else { return String::new() };
    let row = |(value, count): (&u8, &usize)| {
        format!("{value:>5} {count:>8}  {}\n", "#".repeat((count * BAR_WIDTH).div_ceil(most)))
    };
    format!("\n{title}\n{}", counts.iter().map(row).collect::<String>())
}

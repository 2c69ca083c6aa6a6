//! `wherefore memory`: looks into a memory file.

use std::path::PathBuf;

use super::failure::{Failure, Status};
use super::output::{Output, TextOrJson};
use crate::recall::Statistics;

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
        output.write_as(format, &statistics, || statistics.to_string())?;
        output.commit().map(|()| Status::Success)
    }
}

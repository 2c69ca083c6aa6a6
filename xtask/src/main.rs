//! Makes what is built into wherefore: the models under `models/`, and the app's puzzles. Run it as `cargo xtask`.

mod network;
mod puzzles;
mod rating;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Train the critic's network, and calibrate it
    Network(network::Args),
    /// Scale the critic's network to Lichess's winning chances; `network` ends with this
    Calibrate {
        /// The folder with games/
        data: PathBuf,
    },
    /// Fit the estimate of a puzzle's difficulty
    Rating(rating::Args),
    /// Mine the app's built-in puzzles
    Puzzles(puzzles::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Network(args) => network::run(&args),
        Task::Calibrate { data } => network::calibration::run(&data, network::FILE.as_ref()),
        Task::Rating(args) => rating::run(&args),
        Task::Puzzles(args) => puzzles::run(&args),
    }
}

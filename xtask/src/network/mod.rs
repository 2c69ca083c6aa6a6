//! `cargo xtask network`: makes samples, fits the critic's network to them, and calibrates it.

pub mod calibration;
mod descent;
#[path = "../../../src/search/network/layout.rs"]
#[expect(dead_code, reason = "the rest is for the product")]
mod layout;
mod positions;
mod sample;
mod teacher;

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use fastrand::Rng;

use self::descent::Model;
use self::sample::Sample;
use self::teacher::Teacher;

pub const FILE: &str = "models/network.bin";
/// The samples that are kept back, to measure the error on.
const TESTS: usize = 100_000;
/// The samples are made in so many parts, each on its own thread and with its own seed.
const PARTS: usize = 2;
/// Centipawns for an output of one, until the network is calibrated.
const FIRST_SCALE: i32 = 300;

#[derive(clap::Args)]
pub struct Args {
    /// The folder with games/, puzzles/, suites/ and syzygy/
    data: PathBuf,
    /// Stockfish 15.1
    #[arg(long, default_value = "/usr/games/stockfish")]
    stockfish: PathBuf,
    /// Millions of positions to make; each million takes 26 MB
    #[arg(long, default_value_t = 110)]
    positions: usize,
    /// Millions of positions to learn from, counting each every time
    #[arg(long, default_value_t = 770)]
    lessons: usize,
    /// A file to keep the positions in; if it exists, they are read from it
    #[arg(long)]
    keep: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let (started, mut random) = (Instant::now(), Rng::with_seed(1));
    let mut samples = match args.keep.as_ref().filter(|file| file.exists()) {
        Some(file) => fs::read(file)?.as_chunks().0.iter().copied().map(Sample).collect(),
        None => make_samples(args)?,
    };
    ensure!(samples.len() > 2 * TESTS, "there are too few positions to learn from");
    // Neighbours come from one game, so the tests are split off before any shuffle.
    let (tests, lessons) = samples.split_at_mut(TESTS);
    let mut model = Model::new(&mut random);
    model.fit(lessons, args.lessons * 1_000_000, &mut random, |model, share| {
        let (seconds, error) = (started.elapsed().as_secs(), model.error(tests));
        eprintln!("{:3.0}% after {seconds} s: an error of {error:.4}", 100.0 * share);
    });
    eprintln!("done: an error of {:.4}", model.error(tests));
    fs::write(FILE, model.file(FIRST_SCALE))
        .context("cannot write the network; run this from the project's root")?;
    // The calibration searches with the new network, so this program must be built again.
    let status = Command::new(env!("CARGO")).args(["xtask", "calibrate"]).arg(&args.data).status()?;
    ensure!(status.success(), "the network is written, but not calibrated");
    Ok(())
}

fn make_samples(args: &Args) -> Result<Vec<Sample>> {
    let (teacher, starts) =
        (&Teacher::new(&args.stockfish, &args.data.join("syzygy"))?, &positions::starts(&args.data)?);
    eprintln!("playing from {} positions", starts.len());
    let count = args.positions * 1_000_000 / PARTS;
    let samples: Vec<_> = std::thread::scope(|scope| {
        let part = |seed| scope.spawn(move || positions::samples(teacher, starts, count, seed as u64));
        let parts: [_; PARTS] = std::array::from_fn(part);
        parts.into_iter().flat_map(|part| part.join().expect("no part panics")).collect()
    });
    if let Some(file) = &args.keep {
        fs::write(file, samples.iter().flat_map(|sample| sample.0).collect::<Vec<_>>())?;
    }
    Ok(samples)
}

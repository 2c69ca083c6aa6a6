//! `wherefore fit`.

use std::path::Path;

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Status};
use super::knowledge::PatternArgs;
use super::rewrite::rewrite;
use crate::authoring::fit::{fit, rewritten, samples};
use crate::input::{Record, Refusal};
use crate::verify::Workspace;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wherefore fit puzzles.csv --no-built-in --patterns my-copy/ --write")]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    patterns: PatternArgs,
    /// Write the fitted costs into the files that --patterns names
    #[arg(long, requires = "patterns")]
    write: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("no record has a solution to learn from; give Lichess puzzles, or EPD with `pv`")]
struct NoLines;

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let patterns = args.patterns.load()?;
    let mut batch = Batch::open(&args.batch, args.patterns.files()?)?;
    let mut all = Vec::new();
    batch.run(
        || Workspace::new(&patterns),
        |work, record: Result<Record, Refusal>, _| {
            record.map(|record| samples(work, &record)).unwrap_or_default()
        },
        |found, _| all.extend(found),
    )?;
    if all.is_empty() {
        return Err(Failure::unusable(NoLines));
    }
    let fit = fit(&patterns.0, &all);
    let [before, after] = fit.surprise;
    batch.write(
        format!(
            "{} moves; surprise for each key move: {before:.3} bits before, {after:.3} after\n",
            all.len()
        )
        .as_bytes(),
    )?;
    let status = batch.finish()?;
    for (source, text) in patterns.0.sources.iter().zip(rewritten(&patterns.0, &fit)) {
        if args.write && text != source.text {
            rewrite(Path::new(&*source.name), &text)?;
        }
    }
    Ok(status)
}

//! `wherefore plans test` and `wherefore plans update`.

use std::fmt::Write as _;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::batch::{Batch, BatchArgs};
use super::failure::{Failure, Severity, Status};
use super::knowledge::{PatternArgs, files_under};
use super::output::Output;
use super::patterns::report;
use super::recipe::{Setup, settle};
use crate::authoring::{Snapshot, SnapshotError};
use crate::input::{Record, Refusal};
use crate::report::{Mark, counted, text};
use crate::{Error, Reasoner};

pub(super) const EXAMPLES: &str = "\
Examples:
  wherefore plans show 'FEN'                          what the generator would try, with no search
  wherefore plans update puzzles/ --patterns mine/    store the plans of each puzzle file, in FILE.snap
  wherefore plans test puzzles/                       show what has changed since, and fail if anything has";

const PUZZLE_EXTENSIONS: [&str; 5] = ["epd", "fen", "csv", "pgn", "zst"];

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Solve the puzzles, and fail if a plan differs from its snapshot
    Test(Args),
    /// Solve the puzzles, and store their plans as the snapshots
    Update(Args),
    /// Show the generator's plans for each position, cheapest first, with no search
    Show(super::show_plans::Args),
}

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A folder of puzzle files (.epd, .fen, .csv, .pgn or .zst), or one such file
    #[arg(value_name = "DIR", default_value = "plans")]
    folder: PathBuf,
    /// The most nodes for each puzzle [default: the snapshot's, or 100000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Puzzles to work on at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    patterns: PatternArgs,
}

#[derive(Debug, thiserror::Error)]
enum PlansError {
    #[error("there is no puzzle file in {}; put a .epd, .fen, .csv or .pgn file there", .0.display())]
    NoPuzzles(PathBuf),
    #[error("there is no `{}`; name a puzzle file, or a folder of them", .0.display())]
    NoFolder(PathBuf),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("cannot use {}: {}", .0.display(), .1)]
    Snapshot(PathBuf, SnapshotError),
}

impl Command {
    pub(super) fn run(&self) -> Result<Status, Failure> {
        let args = match self {
            Self::Test(args) | Self::Update(args) => args,
            Self::Show(args) => return super::show_plans::run(args),
        };
        let updates = matches!(self, Self::Update(_));
        if !args.folder.exists() {
            return Err(Failure::unusable(PlansError::NoFolder(args.folder.clone())));
        }
        let files = files_under(&args.folder, &PUZZLE_EXTENSIONS)?;
        if files.is_empty() {
            return Err(Failure::unusable(PlansError::NoPuzzles(args.folder.clone())));
        }
        let (mut told, mut puzzles, mut changes, mut status) = (String::new(), 0, 0, Status::Success);
        for file in files {
            let path = file.with_added_extension("snap");
            let old = stored(&path)?;
            let (new, read) = solve(args, settle(&path, &old.recipe, args.nodes, &args.patterns)?, &file)?;
            let differences = old.differences(&new);
            for difference in &differences {
                let _ = writeln!(told, "{}: {difference}\n", file.display());
            }
            (puzzles, changes, status) =
                (puzzles + new.puzzles(), changes + differences.len(), status.max(read));
            if updates && read == Status::Faults {
                Severity::Note
                    .print(format_args!("{} stays as it was until every record is read", path.display()));
            } else if updates && old != new {
                let mut output = Output::open(Some(&path), &[])?;
                output.write(new.text().as_bytes())?;
                output.commit()?;
            }
        }
        let has_changed = !updates && changes > 0;
        let advice = if has_changed {
            "; if that is right, run the same command with `update` for `test`"
        } else {
            ""
        };
        let _ = writeln!(told, "{}: {}{advice}", counted(puzzles, "puzzle"), counted(changes, "change"));
        report(&told, has_changed || status == Status::Faults)
    }
}

/// An absent file is an empty snapshot.
fn stored(path: &Path) -> Result<Snapshot, Failure> {
    let snapshot = match fs::File::open(path).and_then(crate::input::read_text) {
        Ok(text) => Snapshot::read(&text).map_err(|error| PlansError::Snapshot(path.to_owned(), error)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Snapshot::default()),
        Err(error) => Err(PlansError::Unreadable(path.to_owned(), error)),
    };
    snapshot.map_err(Failure::unusable)
}

/// The plans of a file's puzzles, and whether every record was read.
fn solve(args: &Args, setup: Setup, file: &Path) -> Result<(Snapshot, Status), Failure> {
    let Setup { recipe, patterns, options } = setup;
    let solve = |reasoner: &mut Reasoner, record: Record| -> Result<_, Error> {
        let (plan, mark) = Snapshot::take(reasoner, &record, &options)?;
        let doubt = format!("{}: the move found for {} is not its key", record.origin, text::name(&record));
        Ok((plan, (mark == Mark::Wrong).then_some(doubt)))
    };
    let (mut batch, mut outcomes) =
        (Batch::open(&BatchArgs::of_file(file, args.jobs), Vec::new())?, Vec::new());
    batch.run(
        || Reasoner::new(&patterns),
        |reasoner, record: Result<Record, Refusal>, _| record.ok().map(|record| solve(reasoner, record)),
        |outcome, _| outcomes.extend(outcome),
    )?;
    let (status, mut snapshot) = (batch.finish()?, Snapshot::default());
    snapshot.recipe = recipe;
    for outcome in outcomes {
        let (plan, doubt) = outcome.map_err(Failure::unusable)?;
        doubt.into_iter().for_each(|doubt| Severity::Warning.print(doubt));
        snapshot.append(plan);
    }
    Ok((snapshot, status))
}

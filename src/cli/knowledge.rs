//! The flags that choose the pattern files and limit the reasoner, shared by every command that reasons.

use std::io::Read as _;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::failure::Failure;
use crate::lang::limits::MAX_FILE_BYTES;
use crate::{Options, Patterns, PatternsBuilder, Scheduler};

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct PatternArgs {
    /// Add a pattern file, or every .pat file under a folder; may repeat
    #[arg(long, value_name = "PATH")]
    pub(crate) patterns: Vec<PathBuf>,
    /// Switch off a group or a rule; may repeat
    #[arg(long, value_name = "NAME")]
    pub(crate) without: Vec<String>,
    /// Leave out the built-in pattern files, to work on an edited copy of them
    #[arg(long, requires = "patterns")]
    pub(crate) no_built_in: bool,
}

#[derive(Debug, thiserror::Error)]
enum PathError {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{} holds no .pat file; name a pattern file, or a folder that has some", .0.display())]
    NoFiles(PathBuf),
}

/// The file at `path`, or those under it that have one of the extensions, in the order of their names.
pub(crate) fn files_under(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Failure> {
    let unreadable = |error| Failure::unusable(PathError::Unreadable(path.to_owned(), error));
    if !fs::metadata(path).map_err(unreadable)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    // Editors and archivers leave hidden files beside the real ones.
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_shown);
    let entries = entries.collect::<Result<Vec<_>, _>>().map_err(|error| unreadable(error.into()))?;
    let mut files: Vec<_> =
        entries.into_iter().filter(|it| !it.file_type().is_dir()).map(DirEntry::into_path).collect();
    files.retain(|file| {
        file.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
    });
    Ok(files)
}

/// The file at `path`, or the pattern files under it.
pub(crate) fn pattern_files(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    let files = files_under(path, &["pat"])?;
    if files.is_empty() { Err(Failure::unusable(PathError::NoFiles(path.to_owned()))) } else { Ok(files) }
}

/// The text of a pattern file.
pub(crate) fn read_pattern_file(path: &Path) -> Result<String, Failure> {
    // Enough to show that a file is past the limit, in any encoding.
    let most = 2 * MAX_FILE_BYTES as u64 + 4;
    fs::File::open(path)
        .and_then(|file| crate::input::read_text(file.take(most)))
        .map_err(|error| Failure::unusable(PathError::Unreadable(path.to_owned(), error)))
}

impl PatternArgs {
    /// The files that `--patterns` names.
    pub(crate) fn files(&self) -> Result<Vec<PathBuf>, Failure> {
        let files: Result<Vec<_>, _> = self.patterns.iter().map(|path| pattern_files(path)).collect();
        Ok(files?.concat())
    }

    pub(crate) fn builder(&self) -> Result<PatternsBuilder, Failure> {
        let mut builder = if self.no_built_in { PatternsBuilder::default() } else { Patterns::builder() };
        for file in self.files()? {
            builder = builder.file(file.display().to_string(), read_pattern_file(&file)?);
        }
        Ok(self.without.iter().fold(builder, PatternsBuilder::without))
    }

    pub(crate) fn load(&self) -> Result<Patterns, Failure> {
        self.builder()?.build().map_err(Failure::unusable)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum GoalArg {
    /// Mate, else material, else a draw in a lost position
    #[default]
    Best,
    /// Mate and nothing else
    Mate,
    /// The shortest mate that can be found within the limits
    ShortestMate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum SchedulerArg {
    /// Every line within a budget of cost, which grows
    #[default]
    Deepen,
    /// The plans that have come nearest to working get most
    Uct,
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct LimitArgs {
    /// The most nodes for each position; the critic gets ten times as many [default: 100000, unless --time is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most time for each position, such as 250ms or 2s
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// The most memory for each job's tables, in MiB [default: 256]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u16).range(1..))]
    hash: Option<u16>,
    /// What to look for
    #[arg(long, value_enum, default_value_t)]
    goal: GoalArg,
    /// Try every move for a mate in at most N, and list the keys
    #[arg(long, value_name = "N", conflicts_with = "goal", value_parser = clap::value_parser!(u8).range(1..=60))]
    mate_in: Option<u8>,
    /// How effort is shared among plans
    #[arg(long, value_enum, default_value_t)]
    scheduler: SchedulerArg,
    /// Plans name at most this many of our moves; at 1, nothing is learnt from a failure either
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    plan_depth: Option<u8>,
    /// Use the plans and the verifier alone, to measure them: a gain may then be a mistake, and there is no opinion
    #[arg(long)]
    no_critic: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("give a number and a unit, such as 250ms, 2s or 1m")]
pub(super) struct BadTime;

pub(super) fn parse_time(text: &str) -> Result<Duration, BadTime> {
    humantime::parse_duration(text).map_err(|_| BadTime)
}

impl LimitArgs {
    /// The options, with `usual` as the node limit where neither nodes nor time were given.
    pub(crate) fn options(&self, usual: Options) -> Options {
        let usual = usual.plan_depth(self.plan_depth.unwrap_or(u8::MAX)).critic(!self.no_critic);
        let options = usual.mate_only(self.goal == GoalArg::Mate).scheduler(match self.scheduler {
            SchedulerArg::Deepen => Scheduler::Deepen,
            SchedulerArg::Uct => Scheduler::Uct,
        });
        let options = if self.goal == GoalArg::ShortestMate { options.shortest_mate() } else { options };
        let options = self.mate_in.into_iter().fold(options, Options::mate_in);
        let options = self.hash.into_iter().fold(options, |options, mib| options.hash_mib(mib.into()));
        let options = self.time.into_iter().fold(options, |options, limit| options.time(limit, clock));
        self.nodes.or(self.time.map(|_| u64::MAX)).into_iter().fold(options, Options::nodes)
    }
}

/// The time since it was first read.
pub(super) fn clock() -> Duration {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
}

//! The options that a GUI can set.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::board::text::Excerpt;
use crate::cli::knowledge::PatternArgs;
use crate::cli::recall::RecallArgs;
use crate::cli::threads;

const HASH_MEBIBYTES: RangeInclusive<u16> = 2..=4096;
/// No position has more moves.
const LINES: RangeInclusive<u16> = 1..=256;
const OVERHEAD_MILLISECONDS: RangeInclusive<u16> = 0..=5000;
/// How the protocol writes a text option that has no value.
const EMPTY: &str = "<empty>";
/// Between the entries of a list. A colon would cut a Windows path.
const SEPARATOR: &str = ";";

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) hash_mebibytes: u16,
    pub(super) overhead: Duration,
    pub(super) threads: u16,
    /// How many of the best moves get a line.
    pub(super) lines: u16,
    /// Only tells a GUI that it may send `go ponder`.
    ponders: bool,
    pub(super) shows_wdl: bool,
    pub(super) chess960: bool,
    pub(super) patterns: PatternArgs,
    pub(super) recall: RecallArgs,
}

/// What must be made anew once an option has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stale {
    Nothing,
    Table,
    Threads,
    Patterns,
    Recall,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SettingError {
    #[error("{0} is not an option; `uci` lists them")]
    Unknown(Excerpt),
    #[error("{} is not a whole number from {} to {}", .0, .1.start(), .1.end())]
    Number(Excerpt, RangeInclusive<u16>),
    #[error("{0} is neither `true` nor `false`")]
    Truth(Excerpt),
}

impl Settings {
    pub(super) fn new(patterns: PatternArgs, recall: RecallArgs) -> Self {
        Self {
            hash_mebibytes: 64,
            overhead: Duration::from_millis(30),
            threads: 1,
            lines: 1,
            ponders: false,
            shows_wdl: false,
            chess960: false,
            patterns,
            recall,
        }
    }

    /// The conventional search's part of the `Hash` option.
    pub(super) fn table_mebibytes(&self) -> u16 {
        self.hash_mebibytes.div_ceil(4)
    }

    /// The reasoner's part.
    pub(super) fn reasoner_mebibytes(&self) -> u16 {
        self.hash_mebibytes - self.table_mebibytes()
    }

    /// The `option` lines, with the present values as defaults.
    pub(super) fn declarations(&self) -> Vec<String> {
        let spin = |value: u128, range: RangeInclusive<u16>| {
            format!("spin default {value} min {} max {}", range.start(), range.end())
        };
        let list = |entries: &[String]| match entries {
            [] => format!("string default {EMPTY}"),
            _ => format!("string default {}", entries.join(SEPARATOR)),
        };
        let shown = |path: &Path| path.display().to_string();
        let paths = |paths: &[PathBuf]| list(&paths.iter().map(|path| shown(path)).collect::<Vec<_>>());
        let options = [
            ("Hash", spin(self.hash_mebibytes.into(), HASH_MEBIBYTES)),
            ("Move Overhead", spin(self.overhead.as_millis(), OVERHEAD_MILLISECONDS)),
            ("Threads", spin(self.threads.into(), threads::COUNTS)),
            ("MultiPV", spin(self.lines.into(), LINES)),
            ("Ponder", format!("check default {}", self.ponders)),
            ("UCI_ShowWDL", format!("check default {}", self.shows_wdl)),
            ("UCI_Chess960", format!("check default {}", self.chess960)),
            ("Patterns", paths(&self.patterns.patterns)),
            ("Without", list(&self.patterns.without)),
            ("BookFile", paths(self.recall.book.as_slice())),
            ("SyzygyPath", paths(&self.recall.tables.syzygy)),
            ("MemoryFile", paths(self.recall.memory.as_slice())),
        ];
        options.map(|(name, kind)| format!("option name {name} type {kind}")).into()
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<Stale, SettingError> {
        let number = |range: RangeInclusive<u16>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| SettingError::Number(value.into(), range))
        };
        let truth = || value.to_ascii_lowercase().parse().map_err(|_| SettingError::Truth(value.into()));
        let text = Some(value.trim_matches('"')).filter(|text| !text.is_empty() && *text != EMPTY);
        let list = text.into_iter().flat_map(|text| text.split_terminator(SEPARATOR)).map(str::trim);
        let name_in_lower_case = name.to_ascii_lowercase();
        match name_in_lower_case.as_str() {
            "hash" => self.hash_mebibytes = number(HASH_MEBIBYTES)?,
            "move overhead" => self.overhead = Duration::from_millis(number(OVERHEAD_MILLISECONDS)?.into()),
            "threads" => self.threads = number(threads::COUNTS)?,
            "multipv" => self.lines = number(LINES)?,
            "ponder" => self.ponders = truth()?,
            "uci_showwdl" => self.shows_wdl = truth()?,
            "uci_chess960" => self.chess960 = truth()?,
            "patterns" => self.patterns.patterns = list.map(PathBuf::from).collect(),
            "without" => self.patterns.without = list.map(str::to_owned).collect(),
            "bookfile" => self.recall.book = text.map(PathBuf::from),
            "syzygypath" => self.recall.tables.syzygy = list.map(PathBuf::from).collect(),
            "memoryfile" => self.recall.memory = text.map(PathBuf::from),
            _ => return Err(SettingError::Unknown(name.into())),
        }
        Ok(match name_in_lower_case.as_str() {
            "hash" => Stale::Table,
            "threads" => Stale::Threads,
            "patterns" | "without" => Stale::Patterns,
            "bookfile" | "syzygypath" | "memoryfile" => Stale::Recall,
            _ => Stale::Nothing,
        })
    }
}

//! The kinds of miss over many puzzles, in all and by theme.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write as _;

use serde::Serialize;

use super::diagnosis::{Diagnosis, Miss};
use crate::board::text::printable;
use crate::report::counted;
use crate::report::json::Version;

#[derive(Clone, Debug, Default, Serialize)]
struct Counts {
    puzzles: u64,
    missed: u64,
    kinds: BTreeMap<Miss, u64>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Ledger {
    #[serde(flatten)]
    all: Counts,
    /// The records whose key names no move. They are not among the puzzles.
    keyless: u64,
    themes: BTreeMap<String, Counts>,
}

/// Counts the kinds of miss, in all and by theme.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MissTally {
    format: Version,
    summary: Ledger,
}

impl MissTally {
    /// Counts one puzzle, missed or not.
    pub fn add(&mut self, diagnosis: &Diagnosis) {
        let Ledger { all, keyless, themes } = &mut self.summary;
        if diagnosis.key.is_none() {
            return *keyless += 1;
        }
        let add = |counts: &mut Counts| {
            counts.puzzles += 1;
            counts.missed += u64::from(diagnosis.miss.is_some());
            diagnosis.miss.into_iter().for_each(|miss| *counts.kinds.entry(miss).or_default() += 1);
        };
        add(all);
        diagnosis.themes.iter().for_each(|theme| add(themes.entry(theme.clone()).or_default()));
    }

    /// A table with a row for each theme that has a miss, the most missed first.
    pub fn text(&self) -> String {
        let Ledger { all, keyless, themes } = &self.summary;
        let mut text = String::new();
        if all.missed > 0 {
            text = format!("{:<20} {:>7} {:>6}", "theme", "puzzles", "missed");
            text.extend(Miss::ALL.map(|miss| format!("  {}", miss.heading())));
            let mut missed: Vec<_> = themes.iter().filter(|(_, counts)| counts.missed > 0).collect();
            missed.sort_by_key(|(_, counts)| Reverse(counts.missed));
            for (name, counts) in
                missed.into_iter().map(|(name, counts)| (name.as_str(), counts)).chain([("all", all)])
            {
                let _ = write!(text, "\n{:<20} {:>7} {:>6}", printable(name), counts.puzzles, counts.missed);
                for miss in Miss::ALL {
                    let (count, width) = (counts.kinds.get(&miss).unwrap_or(&0), miss.heading().len());
                    let _ = write!(text, "  {count:>width$}");
                }
            }
            text += "\n\n";
        }
        let _ = write!(text, "{}: {} missed", counted(all.puzzles, "puzzle"), all.missed);
        if *keyless > 0 {
            let _ = write!(text, "; {} with no key move", counted(*keyless, "record"));
        }
        text + "\n"
    }
}

//! Counts the errors and tactics of many games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use shakmaty::{Color, Position as _};

use super::misplay::{ErrorGrade, Phase};
use super::result::Review;
use super::tactic::{Fate, Tactic};
use crate::board::text::printable;
use crate::collection::puzzles::tag::is_motif;
use crate::report::counted;
use crate::report::json::Version;

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Fates {
    played: u64,
    missed: u64,
    allowed: u64,
}

impl Fates {
    fn add(&mut self, other: Self) {
        self.played += other.played;
        self.missed += other.missed;
        self.allowed += other.allowed;
    }
}

/// How many errors there were of each grade.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Grades {
    blunders: u64,
    mistakes: u64,
    inaccuracies: u64,
}

impl Grades {
    fn of(grade: ErrorGrade) -> Self {
        let is = |other| u64::from(grade == other);
        Self {
            blunders: is(ErrorGrade::Blunder),
            mistakes: is(ErrorGrade::Mistake),
            inaccuracies: is(ErrorGrade::Inaccuracy),
        }
    }

    fn add(&mut self, other: Self) {
        self.blunders += other.blunders;
        self.mistakes += other.mistakes;
        self.inaccuracies += other.inaccuracies;
    }

    fn total(self) -> u64 {
        self.blunders + self.mistakes + self.inaccuracies
    }
}

/// The errors in all, by the motif of their cause, and by phase.
#[derive(Clone, Debug, Default, Serialize)]
struct Errors {
    #[serde(flatten)]
    all: Grades,
    motifs: BTreeMap<String, Grades>,
    phases: BTreeMap<Phase, Grades>,
}

impl Errors {
    fn add(&mut self, other: Self) {
        self.all.add(other.all);
        other
            .motifs
            .into_iter()
            .for_each(|(motif, counts)| self.motifs.entry(motif).or_default().add(counts));
        other
            .phases
            .into_iter()
            .for_each(|(phase, counts)| self.phases.entry(phase).or_default().add(counts));
    }
}

/// A table of errors, the commonest first.
fn write_errors<'a>(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    rows: impl Iterator<Item = (&'a str, Grades)>,
) -> fmt::Result {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|(_, counts)| Reverse((counts.total(), counts.blunders)));
    writeln!(f, "  {title:<22} errors  blunders  mistakes  inaccuracies")?;
    for (name, counts @ Grades { blunders, mistakes, inaccuracies }) in rows {
        writeln!(f, "  {name:<22} {:>6} {blunders:>9} {mistakes:>9} {inaccuracies:>13}", counts.total())?;
    }
    writeln!(f)
}

/// How many errors were made, and how many tactics were played, missed and allowed. It displays as one line.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    games: u64,
    #[serde(flatten)]
    all: Fates,
    themes: BTreeMap<String, Fates>,
    errors: Errors,
    /// The themes that name no idea.
    #[serde(skip)]
    mere_tags: BTreeSet<String>,
}

impl Tally {
    /// The tally of one game, for one side or both.
    pub fn of(review: &Review, player: Option<Color>) -> Self {
        let mut tally = Self { games: 1, ..Self::default() };
        for Tactic { solution, fate, slip, .. } in review.tactics() {
            let side = solution.position.turn();
            let (is_ours, is_theirs) = (player != Some(!side), player != Some(side));
            let counts = Fates {
                played: (is_ours && *fate == Fate::Played).into(),
                missed: (is_ours && *fate == Fate::Missed).into(),
                allowed: (is_theirs && slip.is_some()).into(),
            };
            tally.all.add(counts);
            for theme in
                solution.themes().iter().filter(|_| counts.played + counts.missed + counts.allowed > 0)
            {
                tally.themes.entry(theme.clone()).or_default().add(counts);
            }
        }
        tally
            .mere_tags
            .extend(tally.themes.keys().filter(|theme| !is_motif(&review.patterns, theme)).cloned());
        for error in review.errors().iter().filter(|error| player != Some(!error.side())) {
            let all = Grades::of(error.grade);
            let motif =
                error.motif().unwrap_or(if error.evidence().is_some() { "other" } else { "unproved" });
            let (motifs, phases) = ([(motif.to_owned(), all)].into(), [(error.phase(), all)].into());
            tally.errors.add(Errors { all, motifs, phases });
        }
        tally
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The same tally, as one player's.
    pub fn for_player<'a>(&'a self, player: &'a str) -> PlayerTally<'a> {
        PlayerTally { format: Version, player, summary: self }
    }

    /// Adds the tally of other games.
    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.all.add(other.all);
        self.errors.add(other.errors);
        self.mere_tags.extend(other.mere_tags);
        other
            .themes
            .into_iter()
            .for_each(|(theme, counts)| self.themes.entry(theme).or_default().add(counts));
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fates { played, missed, allowed } = self.all;
        let (games, played) = (counted(self.games, "game"), counted(played, "tactic"));
        let (errors, blunders) =
            (counted(self.errors.all.total(), "error"), counted(self.errors.all.blunders, "blunder"));
        write!(f, "{games}: {played} played, {missed} missed, {allowed} allowed; {errors}, with {blunders}")
    }
}

/// One player's tally. It displays as tables: errors by motif and by phase, and tactics by theme.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PlayerTally<'a> {
    format: Version,
    player: &'a str,
    summary: &'a Tally,
}

impl fmt::Display for PlayerTally<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tally = self.summary;
        writeln!(f, "{} in {}", printable(self.player), counted(tally.games, "game"))?;
        let Errors { motifs, phases, .. } = &tally.errors;
        write_errors(f, "motif", motifs.iter().map(|(motif, &counts)| (motif.as_str(), counts)))?;
        write_errors(f, "phase", phases.iter().map(|(phase, &counts)| (phase.word(), counts)))?;
        writeln!(f, "  {:<22} played  missed  found  allowed", "theme")?;
        let mut themes: Vec<_> = tally.themes.iter().map(|(name, counts)| (name.as_str(), counts)).collect();
        themes.retain(|(name, _)| !tally.mere_tags.contains(*name));
        themes.sort_by_key(|(_, counts)| Reverse((counts.missed, counts.played)));
        for (name, &Fates { played, missed, allowed }) in themes.into_iter().chain([("all", &tally.all)]) {
            let found = (100 * played + (played + missed) / 2)
                .checked_div(played + missed)
                .map_or("-".to_owned(), |share| format!("{share}%"));
            writeln!(f, "  {name:<22} {played:>6} {missed:>7} {found:>6} {allowed:>8}")?;
        }
        Ok(())
    }
}

//! Counts the tactics of many games.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use shakmaty::{Color, Position as _};

use super::review::{Fate, Review, Tactic};
use crate::board::text::printable;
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

/// How many tactics were played, missed and allowed, in all and by theme. It displays as one line.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    games: u64,
    #[serde(flatten)]
    all: Fates,
    themes: BTreeMap<String, Fates>,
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
        write!(f, "{games}: {played} played, {missed} missed, {allowed} allowed")
    }
}

/// One player's tally. It displays as a table of themes, the most often missed first.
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
        writeln!(f, "  {:<22} played  missed  found  allowed", "theme")?;
        let mut themes: Vec<_> = tally.themes.iter().map(|(name, counts)| (name.as_str(), counts)).collect();
        themes.sort_by_key(|(_, counts)| std::cmp::Reverse((counts.missed, counts.played)));
        for (name, &Fates { played, missed, allowed }) in themes.into_iter().chain([("all", &tally.all)]) {
            let found = (100 * played + (played + missed) / 2)
                .checked_div(played + missed)
                .map_or("-".to_owned(), |share| format!("{share}%"));
            writeln!(f, "  {name:<22} {played:>6} {missed:>7} {found:>6} {allowed:>8}")?;
        }
        Ok(())
    }
}

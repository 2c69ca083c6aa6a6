//! Counts the errors and tactics of many games.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use shakmaty::{Color, Position as _};

use super::misplay::{ErrorCause, ErrorGrade, Phase};
use super::result::Review;
use super::tactic::{Fate, Tactic};
use super::weakness::{Example, Weakness, Weaknesses};
use crate::board::text::printable;
use crate::input::Variation;
use crate::report::json::Version;
use crate::report::text::wrapped;
use crate::report::{counted, game};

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

/// How many errors were made, and how many tactics were played, missed and allowed. It displays as one line.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    games: u64,
    #[serde(flatten)]
    all: Fates,
    themes: BTreeMap<String, Fates>,
    errors: Errors,
    #[serde(skip)]
    weaknesses: Weaknesses,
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
        for error in review.errors().iter().filter(|error| player != Some(!error.side())) {
            tally.weaknesses.note(&review.heading(), error);
            let all = Grades::of(error.grade);
            let motif = error.motif().unwrap_or(match error.cause {
                ErrorCause::Unproved => "unproved",
                ErrorCause::Positional => "positional",
                _ => "other",
            });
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
        PlayerTally { format: Version, player, summary: self, weaknesses: self.weaknesses.worst() }
    }

    /// Adds the tally of other games.
    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.all.add(other.all);
        self.errors.add(other.errors);
        self.weaknesses.add(other.weaknesses);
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

/// One player's tally. It displays as the three things that cost them most, each with its examples.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerTally<'a> {
    format: Version,
    player: &'a str,
    summary: &'a Tally,
    weaknesses: Vec<Weakness>,
}

impl PlayerTally<'_> {
    /// The kinds of error that cost most, the costliest first. There are at most three.
    pub fn weaknesses(&self) -> &[Weakness] {
        &self.weaknesses
    }

    /// For each weakness, its title and what it cost.
    pub(super) fn headings(&self) -> impl Iterator<Item = (String, String)> {
        (1..).zip(&self.weaknesses).map(|(place, Weakness { name, errors, cost, .. })| {
            let toll = format!("{}, at a cost of {cost:.1} in game points.", counted(*errors, "error"));
            (format!("{place}. {name}"), toll)
        })
    }

    /// The examples as games from a set-up position, each with the line to find.
    pub fn pgn(&self) -> String {
        let exercise = |name: &str, example: &Example| {
            let mut line = Variation::plain(&example.error.better_line());
            line.comment(0, &format!("{}. Find the better move.", example.title()));
            line.comment(line.plies.len(), &example.explanation);
            let headers = [("Event".to_owned(), format!("{}: {name}", self.player))];
            game::write_set_up(
                &example.error.position,
                &headers,
                &[("Annotator", "wherefore".to_owned())],
                &line,
            )
        };
        self.weaknesses
            .iter()
            .flat_map(|it| it.examples.iter().map(|example| exercise(&it.name, example)))
            .collect()
    }
}

impl fmt::Display for PlayerTally<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { games, errors: Errors { all, .. }, .. } = self.summary;
        let (errors, blunders) = (counted(all.total(), "error"), counted(all.blunders, "blunder"));
        writeln!(f, "{} in {}: {errors}, with {blunders}", printable(self.player), counted(*games, "game"))?;
        for (weakness, (heading, toll)) in self.weaknesses.iter().zip(self.headings()) {
            write!(f, "\n{}", wrapped("  ", &format!("{}: {toll}", printable(&heading))))?;
            for example in &weakness.examples {
                write!(f, "{}", wrapped("     ", &printable(&example.title())))?;
                writeln!(f, "       Try again: {}", example.fen)?;
            }
        }
        Ok(())
    }
}

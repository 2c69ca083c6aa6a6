//! The kinds of error that cost a player most, each with the player's own examples.

use std::collections::BTreeMap;

use serde::Serialize;

use super::misplay::Misplay;
use crate::explain::numbered;
use crate::report::json::uci;
use crate::search::rounded;

/// How many weaknesses are told, and how many examples each keeps.
const MOST_WEAKNESSES: usize = 3;
const MOST_EXAMPLES: usize = 5;

/// One kind of error.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Weakness {
    /// In plain words, such as "Leaving pieces undefended".
    pub name: String,
    /// How many errors were of this kind.
    pub errors: u64,
    /// The games' worth of winning chance that they gave away in all: 1 is a won game that was lost.
    pub cost: f64,
    /// The costliest first. They are the exercises for it.
    pub examples: Vec<Example>,
}

/// An error to try again.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The game's number and title.
    pub game: String,
    /// The position before the error.
    pub fen: String,
    /// The move with its number and mark, as in `17.f4??`.
    pub played: String,
    /// The line to find, in UCI notation.
    pub better: Vec<String>,
    /// What was wrong, and what was better.
    pub explanation: String,
    #[serde(skip)]
    pub(super) error: Misplay,
}

impl Example {
    /// As in `Game 1 (A - B): 17.f4?? instead of 17.h3`.
    pub(super) fn title(&self) -> String {
        let better = self
            .error
            .better
            .map(|play| format!(" instead of {}", numbered(self.error.position.chess(), [play])));
        format!("{}: {}{}", self.game, self.played, better.unwrap_or_default())
    }
}

/// Every kind of error that has a name, by that name.
#[derive(Clone, Debug, Default)]
pub(super) struct Weaknesses(BTreeMap<String, Weakness>);

impl Weaknesses {
    pub(super) fn note(&mut self, game: &str, error: &Misplay) {
        let (Some(name), chess) = (error.kind(), error.position.chess()) else { return };
        let example = Example {
            game: game.to_owned(),
            fen: error.position.to_string(),
            played: error.marked_move(),
            better: error.better_line().into_iter().map(|play| uci(chess, play)).collect(),
            explanation: error.explanation(),
            error: error.clone(),
        };
        self.merge(Weakness {
            name: name.to_owned(),
            errors: 1,
            cost: error.loss() / 2.0,
            examples: vec![example],
        });
    }

    pub(super) fn add(&mut self, other: Self) {
        other.0.into_values().for_each(|weakness| self.merge(weakness));
    }

    fn merge(&mut self, mut new: Weakness) {
        if let Some(known) = self.0.remove(&new.name) {
            (new.errors, new.cost) = (known.errors + new.errors, known.cost + new.cost);
            new.examples.splice(..0, known.examples);
            new.examples.sort_by(|a, b| b.error.loss().total_cmp(&a.error.loss()));
            new.examples.truncate(MOST_EXAMPLES);
        }
        self.0.insert(new.name.clone(), new);
    }

    /// The costliest first.
    pub(super) fn worst(&self) -> Vec<Weakness> {
        let mut all: Vec<_> = self.0.values().collect();
        all.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        all.into_iter()
            .take(MOST_WEAKNESSES)
            .map(|it| Weakness { cost: rounded(it.cost), ..it.clone() })
            .collect()
    }
}

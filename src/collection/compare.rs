//! Pairs the results of two runs, and tells what got better and what worse.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, VecDeque};

use serde::Serialize;

use super::solver::reach;
use crate::Claim;
use crate::report::Mark;

/// What matters of one saved result.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Standing {
    /// Its id or, failing that, its FEN or line.
    #[serde(skip)]
    pub(crate) name: String,
    #[serde(skip)]
    pub(crate) fen: Option<String>,
    pub(crate) mark: Mark,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) san: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) claim: Option<Claim>,
    pub(crate) themes: Vec<String>,
    pub(crate) nodes: u64,
}

impl Standing {
    fn is_solved(&self) -> bool {
        matches!(self.mark, Mark::Right | Mark::Unmarked)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Change {
    /// It was solved, and is not.
    Lost,
    /// It was not solved, and now has a move that its key rejects.
    Wrong,
    /// It claims less.
    Weaker,
    /// Only the old run has it.
    Missing,
    Gained,
    Stronger,
    /// Another move, for an equal claim.
    Moved,
    /// Only the new run has it.
    Added,
}

impl Change {
    fn between(old: &Standing, new: &Standing) -> Option<Self> {
        let strength = |standing: &Standing| reach(standing.claim?, 0);
        match (old.is_solved(), new.is_solved()) {
            (true, false) => Some(Self::Lost),
            (false, true) => Some(Self::Gained),
            (false, false) => (new.mark == Mark::Wrong && old.mark != Mark::Wrong).then_some(Self::Wrong),
            (true, true) => match strength(new).cmp(&strength(old)) {
                Ordering::Less => Some(Self::Weaker),
                Ordering::Greater => Some(Self::Stronger),
                Ordering::Equal => (old.san != new.san).then_some(Self::Moved),
            },
        }
    }

    pub(crate) fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A record whose result changed.
#[derive(Debug, Serialize)]
pub(crate) struct Difference {
    pub(crate) id: String,
    pub(crate) change: Change,
    pub(crate) old: Option<Standing>,
    pub(crate) new: Option<Standing>,
}

/// A figure of the old run, and the same figure of the new one.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Pair {
    pub(crate) old: u64,
    pub(crate) new: u64,
}

impl Pair {
    fn add(&mut self, old: u64, new: u64) {
        (self.old, self.new) = (self.old.saturating_add(old), self.new.saturating_add(new));
    }
}

/// Totals over records that both runs have.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Totals {
    pub(crate) records: u64,
    pub(crate) solved: Pair,
    pub(crate) gained: u64,
    pub(crate) lost: u64,
    pub(crate) nodes: Pair,
}

impl Totals {
    fn add(&mut self, old: &Standing, new: &Standing, change: Option<Change>) {
        self.records += 1;
        self.solved.add(old.is_solved().into(), new.is_solved().into());
        self.gained += u64::from(change == Some(Change::Gained));
        self.lost += u64::from(change == Some(Change::Lost));
        self.nodes.add(old.nodes, new.nodes);
    }
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Summary {
    #[serde(flatten)]
    pub(crate) all: Totals,
    pub(crate) changes: BTreeMap<Change, u64>,
    pub(crate) regressions: u64,
    pub(crate) themes: BTreeMap<String, Totals>,
}

impl Summary {
    fn note(&mut self, change: Change, old: Option<Standing>, new: Option<Standing>) -> Difference {
        *self.changes.entry(change).or_default() += 1;
        let was_solved = old.as_ref().is_some_and(Standing::is_solved);
        self.regressions += u64::from(change < Change::Missing || change == Change::Missing && was_solved);
        let id = old.iter().chain(&new).map(|standing| standing.name.clone()).next().unwrap_or_default();
        Difference { id, change, old, new }
    }
}

/// Holds the old run, while the new one streams past.
#[derive(Default)]
pub(crate) struct Comparison {
    /// Those not yet paired, in their order.
    old: Vec<Option<Standing>>,
    /// Suites do repeat ids.
    places: HashMap<String, VecDeque<usize>>,
    summary: Summary,
}

impl Comparison {
    pub(crate) fn add_old(&mut self, old: Standing) {
        self.places.entry(old.name.clone()).or_default().push_back(self.old.len());
        self.old.push(Some(old));
    }

    pub(crate) fn add_new(&mut self, new: Standing) -> Option<Difference> {
        let Some(old) = self.take_partner(&new) else {
            return Some(self.summary.note(Change::Added, None, Some(new)));
        };
        let change = Change::between(&old, &new);
        self.summary.all.add(&old, &new, change);
        for theme in if new.is_solved() || old.themes.is_empty() { &new.themes } else { &old.themes } {
            self.summary.themes.entry(theme.clone()).or_default().add(&old, &new, change);
        }
        Some(self.summary.note(change?, Some(old), Some(new)))
    }

    /// The first old result of the same name and position. A refused record has no position.
    fn take_partner(&mut self, new: &Standing) -> Option<Standing> {
        let places = self.places.get_mut(&new.name)?;
        let fits = |old: &Standing| old.fen.is_none() || new.fen.is_none() || old.fen == new.fen;
        let index = places.iter().position(|&place| self.old[place].as_ref().is_some_and(fits))?;
        self.old[places.remove(index)?].take()
    }

    /// The results that only the old run has, and the summary.
    pub(crate) fn finish(mut self) -> (Vec<Difference>, Summary) {
        let missing = self.old.into_iter().flatten();
        (missing.map(|old| self.summary.note(Change::Missing, Some(old), None)).collect(), self.summary)
    }
}

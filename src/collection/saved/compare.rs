//! Pairs the results of two runs, and tells what got better and what worse.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt::Write as _;

use serde::Serialize;

use crate::Claim;
use crate::board::text::printable;
use crate::report::json::Version;
use crate::report::{Mark, counted};

/// What matters of one saved result.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// Its id or, failing that, its FEN or line.
    #[serde(skip)]
    pub(super) name: String,
    #[serde(skip)]
    pub(super) fen: Option<String>,
    pub(super) mark: Mark,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) san: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) claim: Option<Claim>,
    pub(super) themes: Vec<String>,
    pub(super) nodes: u64,
}

impl Standing {
    fn is_solved(&self) -> bool {
        matches!(self.mark, Mark::Right | Mark::Unmarked)
    }
}

/// How the result of a record changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Change {
    /// It was solved, and is not.
    Lost,
    /// It was not solved, and now has a move that its key rejects.
    Wrong,
    /// It claims less.
    Weaker,
    /// Only the old run has it.
    Missing,
    /// It was not solved, and is.
    Gained,
    /// It claims more.
    Stronger,
    /// Another move, for an equal claim.
    Moved,
    /// Only the new run has it.
    Added,
}

impl Change {
    fn between(old: &Standing, new: &Standing) -> Option<Self> {
        let strength = |standing: &Standing| standing.claim?.goal(0);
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

    fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A record whose result changed.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    format: Version,
    id: String,
    change: Change,
    old: Option<Standing>,
    new: Option<Standing>,
}

/// A figure of the old run, and the same figure of the new one.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Pair {
    old: u64,
    new: u64,
}

impl Pair {
    fn add(&mut self, old: u64, new: u64) {
        (self.old, self.new) = (self.old.saturating_add(old), self.new.saturating_add(new));
    }
}

/// Totals over records that both runs have.
#[derive(Clone, Debug, Default, Serialize)]
struct Totals {
    records: u64,
    solved: Pair,
    gained: u64,
    lost: u64,
    nodes: Pair,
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

#[derive(Clone, Debug, Default, Serialize)]
struct Ledger {
    #[serde(flatten)]
    all: Totals,
    changes: BTreeMap<Change, u64>,
    regressions: u64,
    themes: BTreeMap<String, Totals>,
}

impl Ledger {
    fn note(&mut self, change: Change, old: Option<Standing>, new: Option<Standing>) -> Difference {
        *self.changes.entry(change).or_default() += 1;
        let was_solved = old.as_ref().is_some_and(Standing::is_solved);
        self.regressions += u64::from(change < Change::Missing || change == Change::Missing && was_solved);
        let id = old.iter().chain(&new).map(|standing| standing.name.clone()).next().unwrap_or_default();
        Difference { format: Version, id, change, old, new }
    }
}

/// The totals of a comparison, in all and by theme.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    format: Version,
    summary: Ledger,
}

/// Compares two runs. It holds the old one, while the new one streams past.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// Those not yet paired, in their order.
    old: Vec<Option<Standing>>,
    /// Suites do repeat ids.
    places: HashMap<String, VecDeque<usize>>,
    ledger: Ledger,
}

impl Comparison {
    /// Takes a result of the old run. All of those come first.
    pub fn add_old(&mut self, old: Standing) {
        self.places.entry(old.name.clone()).or_default().push_back(self.old.len());
        self.old.push(Some(old));
    }

    /// Takes a result of the new run, and tells how it differs from the old one of the same id and position.
    pub fn add_new(&mut self, new: Standing) -> Option<Difference> {
        let Some(old) = self.take_partner(&new) else {
            return Some(self.ledger.note(Change::Added, None, Some(new)));
        };
        let change = Change::between(&old, &new);
        self.ledger.all.add(&old, &new, change);
        for theme in if new.is_solved() || old.themes.is_empty() { &new.themes } else { &old.themes } {
            self.ledger.themes.entry(theme.clone()).or_default().add(&old, &new, change);
        }
        Some(self.ledger.note(change?, Some(old), Some(new)))
    }

    /// The first old result of the same name and position. A refused record has no position.
    fn take_partner(&mut self, new: &Standing) -> Option<Standing> {
        let places = self.places.get_mut(&new.name)?;
        let fits = |old: &Standing| old.fen.is_none() || new.fen.is_none() || old.fen == new.fen;
        let index = places.iter().position(|&place| self.old[place].as_ref().is_some_and(fits))?;
        self.old[places.remove(index)?].take()
    }

    /// The results that only the old run has, and the summary.
    pub fn finish(mut self) -> (Vec<Difference>, Summary) {
        let missing = self.old.into_iter().flatten();
        (
            missing.map(|old| self.ledger.note(Change::Missing, Some(old), None)).collect(),
            Summary { format: Version, summary: self.ledger },
        )
    }
}

impl Difference {
    /// The record's id or, failing that, its FEN or line.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// How its result changed.
    pub fn change(&self) -> Change {
        self.change
    }

    /// One line of text: the change, the id, and the result before and after.
    pub fn row(&self) -> String {
        let Self { id, change, old, new, .. } = self;
        let describe = |standing: &Standing| match (&standing.san, standing.claim) {
            (Some(san), claim) => {
                let claim = claim.map(|claim| format!(", {claim}")).unwrap_or_default();
                format!("{san}{claim}{}", if standing.mark == Mark::Wrong { " (wrong)" } else { "" })
            }
            (None, _) => standing.mark.word().to_owned(),
        };
        let sides: Vec<_> = old.iter().chain(new).map(describe).collect();
        printable(&format!("{:<9} {id:<12} {}", change.word(), sides.join(" -> "))).into_owned() + "\n"
    }
}

impl Summary {
    /// How many records were lost, became wrong, claim less, or were solved and are now missing.
    pub fn regressions(&self) -> u64 {
        self.summary.regressions
    }

    /// A table of the themes that changed, and a count of each change.
    pub fn text(&self) -> String {
        let Ledger { all, changes, regressions, themes } = &self.summary;
        let mut text = if changes.is_empty() { String::new() } else { "\n".to_owned() };
        let mut row = |cells: [&dyn std::fmt::Display; 7]| {
            let [name, records, solved, gained, lost, nodes, growth] = cells;
            let _ = writeln!(
                text,
                "{name:<22} {records:>7} {solved:>14} {gained:>6} {lost:>5} {nodes:>22} {growth:>7}"
            );
        };
        row([&"theme", &"records", &"solved", &"gained", &"lost", &"nodes", &"change"]);
        let changed = themes.iter().filter(|(_, totals)| totals.gained + totals.lost > 0);
        for (name, Totals { records, solved, gained, lost, nodes }) in
            changed.map(|(name, totals)| (name.as_str(), totals)).chain([("all", all)])
        {
            let growth =
                format!("{:+.1}%", 100.0 * (nodes.new as f64 - nodes.old as f64) / nodes.old.max(1) as f64);
            let [solved, nodes] = [solved, nodes].map(|pair| format!("{} -> {}", pair.old, pair.new));
            row([&printable(name), records, &solved, gained, lost, &nodes, &growth]);
        }
        let counts = changes.iter().map(|(change, count)| format!("{count} {}", change.word()));
        let counts = if changes.is_empty() {
            "no result changed".to_owned()
        } else {
            counts.collect::<Vec<_>>().join(", ")
        };
        format!("{text}\n{counts}; {}\n", counted(*regressions, "regression"))
    }
}

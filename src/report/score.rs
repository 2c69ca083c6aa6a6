//! Marks results against the input's answer key, once the reasoner has finished.

use std::fmt;

use serde::Serialize;
use shakmaty::{Chess, Move};

use super::Report;
use crate::input::Key;
use crate::reasoner::{Analysis, Stop};
use crate::search::Opinion;
use crate::tree::{Claim, Outcome};

/// How a result stands against the answer key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mark {
    /// The key accepts the move.
    Right,
    /// The key rejects it.
    Wrong,
    /// Solved, with no key to compare with.
    #[serde(rename = "solved")]
    Unmarked,
    /// Nothing was proved.
    Unknown,
    /// There was no move to find.
    GameOver,
    /// The record could not be used.
    Refused,
}

impl Mark {
    const ALL: [Self; 6] =
        [Self::Right, Self::Wrong, Self::Unmarked, Self::Unknown, Self::GameOver, Self::Refused];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unmarked => "solved",
            Self::Unknown => "unknown",
            Self::GameOver => "game over",
            Self::Refused => "refused",
        }
    }

    /// A move is right by `bm` and `am`. A mate is right too, if it is no longer than `dm`.
    pub(crate) fn of_move(key: &Key, position: &Chess, play: Move, claim: Option<Claim>) -> Self {
        let mates_in_time = matches!(claim, Some(Claim::Mate { moves }) if key.mate.is_none_or(|limit| i32::from(moves) <= limit));
        match key.accepts(position, play) {
            None if key.mate.is_none() => Self::Unmarked,
            // The tables tell no distance to mate.
            None if claim == Some(Claim::Tablebase { result: Outcome::Win }) => Self::Unmarked,
            Some(true) => Self::Right,
            _ if mates_in_time && !key.avoid.contains(&play) => Self::Right,
            _ => Self::Wrong,
        }
    }
}

impl Report<'_> {
    /// How the move stands against the record's answer key.
    pub fn mark(&self) -> Mark {
        let Some(solution) = self.analysis.solution().filter(|it| it.source != crate::Source::Given) else {
            return if self.analysis.stop == Stop::GameOver { Mark::GameOver } else { Mark::Unknown };
        };
        Mark::of_move(&self.record.key, &solution.position, solution.pv[0], solution.claim)
    }

    /// Where nothing was proved: whether the key finds the opinion's move right or wrong, if it has a say.
    pub fn opinion_mark(&self) -> Option<Mark> {
        let is_right = self.record.key.accepts(self.record.position.chess(), self.opinion()?.moves()[0])?;
        Some(if is_right { Mark::Right } else { Mark::Wrong })
    }

    /// The opinion, where it is all that the result has.
    pub(super) fn opinion(&self) -> Option<&Opinion> {
        let Analysis { solution, keys, opinion, .. } = self.analysis;
        opinion.as_ref().filter(|_| solution.is_none() && keys.is_none())
    }
}

/// The count of each mark in a run. It displays as one line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scoreboard {
    counts: [u64; Mark::ALL.len()],
    nodes: u64,
    /// Among the unknown: the opinions that are wrong, and those that are right.
    opinions: [u64; 2],
}

impl Scoreboard {
    /// Counts one result, and the nodes that it took.
    pub fn add(&mut self, mark: Mark, nodes: u64) {
        self.counts[mark as usize] += 1;
        self.nodes += nodes;
    }

    /// Counts the [mark of an opinion](Report::opinion_mark), apart from what was proved.
    pub fn add_opinion(&mut self, mark: Mark) {
        self.opinions[usize::from(mark == Mark::Right)] += 1;
    }
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: u64 = self.counts.iter().sum();
        let has_keys = self.counts[Mark::Right as usize] + self.counts[Mark::Wrong as usize] > 0;
        write!(f, "{total} position{}:", if total == 1 { "" } else { "s" })?;
        for (mark, count) in Mark::ALL.into_iter().zip(self.counts) {
            let always = mark == Mark::Unknown || has_keys && matches!(mark, Mark::Right | Mark::Wrong);
            if count > 0 || always {
                write!(f, " {count} {} ({:.1}%),", mark.word(), 100.0 * count as f64 / total.max(1) as f64)?;
            }
        }
        write!(f, " {} nodes", self.nodes)?;
        match self.opinions {
            [0, 0] => Ok(()),
            [wrong, right] => write!(f, "; unproved opinions: {right} right, {wrong} wrong"),
        }
    }
}

//! The lists of rules that always run together. Each is one stretch of machine code, with no dispatch between rules.

use crate::lang::rules::{PatternId, RuleId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Roster {
    FreePlans,
    /// The other plans, as far as the budget affords them.
    Plans,
    /// The tolls of the bootstrap group, which decide whether a move is worth the others.
    Screens,
    Tolls,
    Defences,
    Pattern(PatternId),
}

impl Roster {
    pub(super) const FIXED: [Self; 5] =
        [Self::FreePlans, Self::Plans, Self::Screens, Self::Tolls, Self::Defences];

    /// Its place among [`Roster::FIXED`] and then the patterns.
    pub(super) fn index(self) -> usize {
        match self {
            Self::FreePlans => 0,
            Self::Plans => 1,
            Self::Screens => 2,
            Self::Tolls => 3,
            Self::Defences => 4,
            Self::Pattern(pattern) => Self::FIXED.len() + pattern.index(),
        }
    }
}

/// A rule on a roster.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    pub(super) rule: RuleId,
    /// The roster ends here if the budget is less: what a plan costs after every discount.
    pub(super) least: Option<i32>,
}

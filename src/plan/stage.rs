//! A node is planned for in stages, so that a small budget pays only for the cheap rules.

use crate::tree::Cost;

/// How much of the knowledge has been brought to a node. Each stage includes the plans of those before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// The free plans and the plan in hand, with no survey.
    Glance,
    Obvious,
    Likely,
    Unlikely,
    Everything,
}

impl Stage {
    const ALL: [Self; 5] = [Self::Glance, Self::Obvious, Self::Likely, Self::Unlikely, Self::Everything];

    /// The greatest budget that this stage serves.
    pub(crate) fn budget(self) -> Cost {
        match self {
            Self::Glance => Cost(2),
            Self::Obvious => Cost(20),
            Self::Likely => Cost(45),
            Self::Unlikely => Cost(70),
            Self::Everything => Cost::UNLIMITED,
        }
    }

    pub(crate) fn serving(budget: Cost) -> Self {
        Self::ALL.into_iter().find(|stage| budget <= stage.budget()).unwrap_or(Self::Everything)
    }

    /// The least budget that calls for a later stage.
    pub(crate) fn outgrown_at(self) -> Cost {
        if self == Self::Everything { Cost::NEVER } else { self.budget() + Cost(1) }
    }
}

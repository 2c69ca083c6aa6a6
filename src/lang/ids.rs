//! Typed indices into a rulebook.

use serde::{Deserialize, Serialize};

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub(crate) struct $name(pub(crate) u16);

        impl $name {
            pub(crate) fn new(index: usize) -> Self {
                Self(index as u16)
            }

            pub(crate) fn index(self) -> usize {
                usize::from(self.0)
            }
        }
    )*};
}

indices!(
    GroupId,
    PatternId,
    RuleId,
    DefineId,
    /// One of the numbers that costs are made of.
    CostId,
    /// The plans that a follow-up names.
    SequelId,
    /// A variable of one rule or definition; the parameters come first.
    Variable
);

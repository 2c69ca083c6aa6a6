//! What only an idea has: the facts that it shows, and the experiments that it must pass.

use serde::{Deserialize, Serialize};

/// A kind of fact about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Relation {
    Attacks,
    Aligned,
    Undefended,
    Stands,
}

/// A question that decides whether an idea is the reason. docs/language.md says what each asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Experiment {
    Prepares,
    Matters,
    Traps,
    Waits,
    Hurries,
}

/// A `shows` or `tests` line. Its arguments are indices into the rule's named variables.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Asked<T> {
    pub(crate) what: T,
    pub(crate) arguments: Vec<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// Each with the variable that holds its ply.
    pub(crate) facts: Vec<(Asked<Relation>, usize)>,
    pub(crate) experiments: Vec<Asked<Experiment>>,
}

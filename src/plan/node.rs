//! A node of the move tree on the committed line, with the reasoning that was attached to it.

use shakmaty::Chess;

use crate::board::{Move, Points};
use crate::lang::rules::RuleId;
use crate::matcher::{FollowUp, Instance};
use crate::tree::Cost;

/// How the verifier came by one of our moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The cheapest plan for it in this position. Below the root, that is a repair of the plan above.
    Plan(RuleId),
    /// The plan above foresaw this reply.
    FollowUp,
    /// It had already answered another reply, or a pass.
    Replay,
    /// A defence rule, against counterplay.
    Defence,
    /// A search for mate that tries every move.
    Exhaustion,
    /// The caller, or a memento, named it.
    Suggestion,
}

/// A plan rule's case for a move.
#[derive(Clone, Debug)]
pub(crate) struct Reason {
    pub(crate) plan: Instance,
    pub(crate) cost: Cost,
    pub(crate) expects: Option<Points>,
    /// Those that name our next move.
    pub(crate) follow_ups: Vec<FollowUp>,
}

/// How much an idea has to do with why a move works. docs/explanations.md gives the scale.
pub(crate) type Weight = i64;

/// A plan or remark that the proof bears out.
#[derive(Clone, Debug)]
pub(crate) struct Idea {
    pub(crate) instance: Instance,
    pub(crate) weight: Weight,
    /// Its `say` template, filled in.
    pub(crate) words: String,
    /// The same with the move for its subject, where the template starts with "It".
    pub(crate) clause: Option<String>,
    /// Whether it comes from a `say minor` line.
    pub(crate) is_minor: bool,
    /// The moves that the words quote.
    pub(crate) quoted: Vec<Move>,
}

impl Idea {
    /// Its words, to stand inside another sentence.
    pub(crate) fn in_passing(&self) -> String {
        let mut letters = self.words.chars();
        letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
    }
}

/// A position on the committed line, with us to move.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) position: Chess,
    pub(crate) play: Move,
    /// The plans that open with `play` here: those of `ideas`, then the cheapest first.
    pub(crate) reasons: Vec<Reason>,
    /// Why `play` works against the main defence, then against its capture where that is another reply.
    pub(crate) ideas: Vec<Idea>,
    /// The fact that makes `play` possible, such as a pin.
    pub(crate) aside: Option<Idea>,
    /// The ideas of our earlier moves, shared with the nodes above.
    pub(crate) context: im::Vector<Idea>,
    /// What we would play next if they passed, where the verifier proved that to be enough.
    pub(crate) threat: Move,
}

//! The tree of moves that establishes a claim.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shakmaty::uci::UciMove;

use super::claim::Claim;

/// The longest line of a proof, in plies.
pub(crate) const MAX_PLIES: usize = 200;
/// A proof is printed as a tree up to this many steps, and this many moves deep.
const TREE_STEPS: u64 = 10_000;
const TREE_DEPTH: usize = 60;

/// A move of ours, and an answer to every legal reply.
///
/// It is read and written as JSON with serde. A reply that is not listed is answered by `otherwise`,
/// and the empty step `{}` says that the claim already holds. Lines that transpose share their steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    pub(crate) play: Option<Uci>,
    pub(crate) replies: Vec<(Uci, Arc<Proof>)>,
    pub(crate) otherwise: Option<Arc<Proof>>,
}

impl Proof {
    /// Our move in UCI notation; none where the claim already holds.
    pub fn play(&self) -> Option<String> {
        self.play.map(|play| play.0.to_string())
    }

    /// The replies that have an answer of their own, in UCI notation.
    pub fn replies(&self) -> impl Iterator<Item = (String, &Self)> {
        self.replies.iter().map(|(reply, answer)| (reply.0.to_string(), &**answer))
    }

    /// The answer to every other reply; none where the claim already holds after them.
    pub fn otherwise(&self) -> Option<&Self> {
        self.otherwise.as_deref()
    }

    pub(crate) fn answer(&self, reply: UciMove) -> Option<&Self> {
        self.replies
            .iter()
            .find(|(listed, _)| listed.0 == reply)
            .map(|(_, answer)| &**answer)
            .or(self.otherwise())
    }

    /// Whether it is too large to be printed as a tree.
    pub(crate) fn is_large(&self) -> bool {
        fn measure(step: &Proof, known: &mut HashMap<*const Proof, (u64, usize)>) -> (u64, usize) {
            if let Some(&extent) = known.get(&(step as *const Proof)) {
                return extent;
            }
            let below = step.answers().map(|answer| measure(answer, known));
            let extent = below.fold((1, 1), |(size, depth): (u64, usize), answer| {
                (size.saturating_add(answer.0), depth.max(answer.1 + 1))
            });
            known.insert(step, extent);
            extent
        }
        let (size, depth) = measure(self, &mut HashMap::new());
        size > TREE_STEPS || depth > TREE_DEPTH
    }

    pub(super) fn answers(&self) -> impl Iterator<Item = &Self> {
        self.replies.iter().map(|(_, answer)| &**answer).chain(self.otherwise())
    }
}

/// What the opponent proves after a move other than the one that saves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// The move that is refuted.
    pub play: shakmaty::Move,
    /// The opponent's claim in the position after it.
    pub claim: Claim,
    /// The proof of that claim.
    pub proof: Proof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Uci(pub(crate) UciMove);

impl Serialize for Uci {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Uci {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map(Self).map_err(|_| serde::de::Error::custom(format!("{text:?} is not a UCI move")))
    }
}

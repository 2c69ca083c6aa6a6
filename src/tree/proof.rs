//! The tree of moves that establishes a claim.

use std::fmt;
use std::sync::Arc;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shakmaty::uci::UciMove;

/// A move of ours, and an answer to every legal reply.
///
/// It is read and written as JSON with serde. A reply that is not listed is answered by `otherwise`,
/// and the empty step `{}` says that the claim already holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) play: Option<Uci>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "replies")]
    pub(crate) replies: Vec<(Uci, Arc<Proof>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// The replies as a JSON object that keeps their order.
mod replies {
    use super::{Arc, Deserializer, MapAccess, Proof, Serializer, Uci, Visitor, fmt};

    type Replies = Vec<(Uci, Arc<Proof>)>;

    pub(super) fn serialize<S: Serializer>(replies: &Replies, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(replies.iter().map(|(reply, answer)| (reply, answer)))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Replies, D::Error> {
        struct InOrder;

        impl<'de> Visitor<'de> for InOrder {
            type Value = Replies;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object from replies to their answers")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Replies, A::Error> {
                let mut replies = Replies::new();
                while let Some((reply, answer)) = map.next_entry::<Uci, _>()? {
                    if replies.iter().any(|(listed, _)| *listed == reply) {
                        return Err(serde::de::Error::custom(format!(
                            "the reply {} is listed twice",
                            reply.0
                        )));
                    }
                    replies.push((reply, answer));
                }
                Ok(replies)
            }
        }

        deserializer.deserialize_map(InOrder)
    }
}

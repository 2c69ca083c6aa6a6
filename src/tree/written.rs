//! A proof as JSON has it. A step with answers of its own stands once in a list, and is referred to by number.
//!
//! Any step may also be read in place, so a plain tree is a proof too.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::proof::{MAX_PLIES, Proof, Uci};

/// One step, or the number of one in the list.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Written {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    see: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    play: Option<Uci>,
    #[serde(default, skip_serializing_if = "ByMove::is_empty")]
    replies: ByMove<Written>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    otherwise: Option<Box<Written>>,
    /// The list, where a proof is written with no result around it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    steps: Vec<Written>,
}

/// Writes the proofs of one result.
#[derive(Default)]
pub(crate) struct Writer {
    pub(crate) steps: Vec<Written>,
    places: HashMap<*const Proof, usize>,
}

impl Writer {
    pub(crate) fn write(&mut self, step: &Proof) -> Written {
        let replies =
            ByMove(step.replies.iter().map(|(reply, answer)| (*reply, self.answer(answer))).collect());
        let otherwise = step.otherwise().map(|answer| Box::new(self.answer(answer)));
        Written { play: step.play, replies, otherwise, ..Written::default() }
    }

    fn answer(&mut self, step: &Proof) -> Written {
        if step.answers().next().is_none() {
            return self.write(step);
        }
        let place = self.places.get(&(step as *const Proof)).copied().unwrap_or_else(|| {
            let written = self.write(step);
            self.steps.push(written);
            self.places.insert(step, self.steps.len() - 1);
            self.steps.len() - 1
        });
        Written { see: Some(place), ..Written::default() }
    }
}

/// Why written steps make no proof.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Dangling {
    #[error("a step says `see` {0}, and `steps` has no such entry")]
    Missing(usize),
    #[error("the steps lead round in a circle, or on for more than {MAX_PLIES} plies")]
    Endless,
}

/// Reads the proofs of one result.
pub(crate) struct Reader<'a> {
    steps: &'a [Written],
    /// The steps that have been read, each with how deep it goes.
    done: HashMap<usize, (Arc<Proof>, usize)>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(steps: &'a [Written]) -> Self {
        Self { steps, done: HashMap::new() }
    }

    pub(crate) fn read(&mut self, written: &Written) -> Result<Proof, Dangling> {
        Ok(Arc::unwrap_or_clone(self.step(written, MAX_PLIES)?.0))
    }

    /// `room` is how many levels are left. A move of ours takes two at most: its step, and the `see` of it.
    fn step(&mut self, written: &Written, room: usize) -> Result<(Arc<Proof>, usize), Dangling> {
        let room = room.checked_sub(1).ok_or(Dangling::Endless)?;
        if let Some(place) = written.see {
            let (proof, depth) = match self.done.get(&place) {
                Some(known) => known.clone(),
                None => self.step(self.steps.get(place).ok_or(Dangling::Missing(place))?, room)?,
            };
            self.done.insert(place, (Arc::clone(&proof), depth));
            return if depth <= room { Ok((proof, depth + 1)) } else { Err(Dangling::Endless) };
        }
        let mut deepest = 0;
        let mut answer = |written| {
            let (proof, depth) = self.step(written, room)?;
            deepest = deepest.max(depth);
            Ok(proof)
        };
        let replies = written.replies.0.iter().map(|(reply, step)| Ok((*reply, answer(step)?)));
        let replies = replies.collect::<Result<_, Dangling>>()?;
        let otherwise = written.otherwise.as_deref().map(answer).transpose()?;
        Ok((Arc::new(Proof { play: written.play, replies, otherwise }), deepest + 1))
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut writer = Writer::default();
        let first = writer.write(self);
        Written { steps: writer.steps, ..first }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Proof {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Written::deserialize(deserializer)?;
        Reader::new(&written.steps).read(&written).map_err(D::Error::custom)
    }
}

/// A JSON object from moves to anything, which keeps its order.
#[derive(Debug)]
pub(crate) struct ByMove<T>(pub(crate) Vec<(Uci, T)>);

impl<T> ByMove<T> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for ByMove<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Serialize> Serialize for ByMove<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(play, value)| (play, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByMove<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for InOrder<T> {
            type Value = ByMove<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object from replies to their answers")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<ByMove<T>, A::Error> {
                let mut entries = Vec::new();
                while let Some((reply, answer)) = map.next_entry::<Uci, _>()? {
                    if entries.iter().any(|(listed, _)| *listed == reply) {
                        return Err(A::Error::custom(format!("the reply {} is listed twice", reply.0)));
                    }
                    entries.push((reply, answer));
                }
                Ok(ByMove(entries))
            }
        }

        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

/// One entry of a result's `others`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Other {
    pub(crate) claim: super::claim::Claim,
    pub(crate) proof: Written,
}

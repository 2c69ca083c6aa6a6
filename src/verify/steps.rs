//! Proofs as the verifier builds them: steps in one arena, shared wherever lines transpose.

use std::collections::HashMap;

use super::zone::Zone;
use crate::board::{Key, Move, Points};
use crate::plan::Origin;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct StepId(u32);

impl StepId {
    /// No step is known.
    pub(crate) const NONE: Self = Self(0);
    /// The claim already holds.
    pub(crate) const DONE: Self = Self(1);

    /// Whether it plays a move.
    pub(crate) fn plays(self) -> bool {
        self.0 > Self::DONE.0
    }
}

/// One of our moves with its answers to their replies.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) play: Move,
    pub(crate) origin: Origin,
    /// The position that it was found for.
    pub(super) from: Key,
    /// What would follow a pass, where that was asked and proved.
    pub(crate) threat: StepId,
    /// How many of our moves it takes, if every line ends in mate.
    pub(crate) mate_in: Option<u8>,
    /// The least balance at which a line stops. Only the goal's was tested against counterplay.
    pub(crate) floor: Points,
    /// How many steps the tree has when it is written out.
    pub(crate) size: u32,
    /// Whether every legal reply is among the answers.
    pub(crate) complete: bool,
    /// What it depends on, where it may serve as a threat.
    pub(super) zone: Zone,
    answers: std::ops::Range<u32>,
}

/// What a step is made from, beside its answers.
pub(super) struct Making {
    pub(super) from: Key,
    pub(super) play: Move,
    pub(super) origin: Origin,
    /// The balance after `play`, where the replies left out need no answer.
    pub(super) in_hand: Option<Points>,
    pub(super) threat: StepId,
    pub(super) zone: Zone,
}

pub(crate) struct Steps {
    steps: Vec<Step>,
    answers: Vec<(Move, StepId)>,
    /// The places of steps that were dropped.
    free: Vec<StepId>,
}

impl Default for Steps {
    fn default() -> Self {
        let empty = Step {
            play: Move::NONE,
            origin: Origin::Replay,
            from: Key(0),
            threat: StepId::NONE,
            mate_in: None,
            floor: Points::MAX,
            size: 0,
            complete: false,
            zone: Zone::default(),
            answers: 0..0,
        };
        Self { steps: vec![empty; 2], answers: Vec::new(), free: Vec::new() }
    }
}

impl std::ops::Index<StepId> for Steps {
    type Output = Step;

    fn index(&self, id: StepId) -> &Step {
        &self.steps[id.0 as usize]
    }
}

impl Steps {
    pub(super) fn clear(&mut self) {
        self.steps.truncate(2);
        self.answers.clear();
        self.free.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        (self.steps.len() - self.free.len()) * size_of::<Step>() + size_of_val(&self.answers[..])
    }

    /// Drops every step that `proofs` do not lead to. The others keep their ids.
    pub(super) fn keep_only(&mut self, mut proofs: Vec<StepId>) {
        let (mut is_kept, mut answers) = (vec![false; self.steps.len()], Vec::new());
        // NONE and DONE have no answers to move.
        is_kept[..2].fill(true);
        while let Some(id) = proofs.pop() {
            if !std::mem::replace(&mut is_kept[id.0 as usize], true) {
                let start = answers.len() as u32;
                answers.extend_from_slice(self.answers(id));
                proofs.extend(self.answers(id).iter().map(|&(_, answer)| answer).chain([self[id].threat]));
                self.steps[id.0 as usize].answers = start..answers.len() as u32;
            }
        }
        self.answers.splice(.., answers);
        self.free = (2..is_kept.len()).filter(|&id| !is_kept[id]).map(|id| StepId(id as u32)).collect();
    }

    pub(super) fn add(&mut self, making: Making, answers: impl Iterator<Item = (Move, StepId)>) -> StepId {
        let Making { from, play, origin, in_hand, threat, zone } = making;
        let start = self.answers.len();
        self.answers.extend(answers);
        let (mut mate_in, mut floor, mut size) =
            (Some(0).filter(|_| in_hand.is_none()), in_hand.unwrap_or(Points::MAX), 1_u32);
        let mut has_class = false;
        for &(reply, answer) in &self.answers[start..] {
            let step = &self[answer];
            mate_in = mate_in.zip(step.mate_in).map(|(longest, moves)| longest.max(moves));
            floor = floor.min(
                in_hand.filter(|_| !answer.plays()).map_or(step.floor, |balance| balance - reply.gain()),
            );
            // The class Other is written once.
            if answer != threat || !std::mem::replace(&mut has_class, true) {
                size = size.saturating_add(step.size);
            }
        }
        let (mate_in, answers) =
            (mate_in.and_then(|moves| moves.checked_add(1)), start as u32..self.answers.len() as u32);
        let step = Step {
            play,
            origin,
            from,
            threat,
            mate_in,
            floor,
            size,
            complete: in_hand.is_none(),
            zone,
            answers,
        };
        if let Some(id) = self.free.pop() {
            self.steps[id.0 as usize] = step;
            return id;
        }
        self.steps.push(step);
        StepId(self.steps.len() as u32 - 1)
    }

    /// A copy of a proof in which `answer` follows `line`, which starts with its move and ends with a reply.
    pub(super) fn graft(&mut self, id: StepId, line: &[Move], answer: StepId) -> StepId {
        let [_, reply, rest @ ..] = line else { return answer };
        let mut answers = self.answers(id).to_vec();
        let place = answers.iter().position(|(listed, _)| listed == reply).unwrap_or_else(|| {
            answers.push((*reply, StepId::DONE));
            answers.len() - 1
        });
        answers[place].1 = self.graft(answers[place].1, rest, answer);
        let start = self.answers.len() as u32;
        self.answers.extend(answers);
        self.steps.push(Step { answers: start..self.answers.len() as u32, ..self[id].clone() });
        StepId(self.steps.len() as u32 - 1)
    }

    /// How many moves the replay of a draw makes: if it shares the lines that mate, and if it shares none.
    pub(super) fn replayed(&self, id: StepId, known: &mut HashMap<StepId, [u32; 2]>) -> [u32; 2] {
        if let Some(&moves) = known.get(&id) {
            return moves;
        }
        let mut moves = [u32::from(id.plays()); 2];
        for &(_, answer) in self.answers(id) {
            let [shared, whole] = self.replayed(answer, known);
            let shared = if self[answer].mate_in.is_some() { 0 } else { shared };
            moves = [
                moves[0].saturating_add(shared).saturating_add(1),
                moves[1].saturating_add(whole).saturating_add(1),
            ];
        }
        known.insert(id, moves);
        moves
    }

    /// Their replies with our answers, the likeliest refutation first.
    pub(crate) fn answers(&self, id: StepId) -> &[(Move, StepId)] {
        let range = &self[id].answers;
        &self.answers[range.start as usize..range.end as usize]
    }

    /// How a step answered a reply from and to the same squares, or else its threat or last answer.
    pub(super) fn answer_like(&self, id: StepId, reply: Move) -> StepId {
        let answers = self.answers(id);
        let same =
            answers.iter().find(|(listed, _)| (listed.from(), listed.to()) == (reply.from(), reply.to()));
        let usual =
            || Some(self[id].threat).filter(|threat| threat.plays()).or(answers.last().map(|last| last.1));
        same.map(|&(_, answer)| answer).or_else(usual).unwrap_or(StepId::NONE)
    }
}

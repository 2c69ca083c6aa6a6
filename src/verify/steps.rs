//! Proofs as the verifier builds them: steps in one arena, shared wherever lines transpose.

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
    answers: std::ops::Range<u32>,
}

pub(crate) struct Steps {
    steps: Vec<Step>,
    answers: Vec<(Move, StepId)>,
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
            answers: 0..0,
        };
        Self { steps: vec![empty; 2], answers: Vec::new() }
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
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.steps[..]) + size_of_val(&self.answers[..])
    }

    /// Adds a step. `in_hand` is the balance after `play`, where the replies left out need no answer.
    pub(super) fn add(
        &mut self,
        (from, play, origin): (Key, Move, Origin),
        answers: impl Iterator<Item = (Move, StepId)>,
        in_hand: Option<Points>,
        threat: StepId,
    ) -> StepId {
        let start = self.answers.len();
        self.answers.extend(answers);
        let (mut mate_in, mut floor, mut size) =
            (Some(0).filter(|_| in_hand.is_none()), in_hand.unwrap_or(Points::MAX), 1_u32);
        for &(reply, answer) in &self.answers[start..] {
            let step = &self[answer];
            mate_in = mate_in.zip(step.mate_in).map(|(longest, moves)| longest.max(moves));
            floor = floor.min(
                in_hand.filter(|_| !answer.plays()).map_or(step.floor, |balance| balance - reply.gain()),
            );
            size = size.saturating_add(step.size);
        }
        let (mate_in, answers) =
            (mate_in.and_then(|moves| moves.checked_add(1)), start as u32..self.answers.len() as u32);
        self.steps.push(Step {
            play,
            origin,
            from,
            threat,
            mate_in,
            floor,
            size,
            complete: in_hand.is_none(),
            answers,
        });
        StepId(self.steps.len() as u32 - 1)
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

//! Our moves from the other side: the same plans run for the opponent, to see which of them lose.
//!
//! Their threat is proved first, after a pass. The defence rules then put the moves that meet it at the front,
//! and its proof is replayed against the rest.

use super::params::PARAMS;
use super::steps::StepId;
use super::tree::EntryId;
use super::verifier::{Attempt, Halt, Query, Verifier};
use crate::board::{Move, Points};
use crate::matcher::Question;
use crate::tree::{Cost, Goal};

/// One of our moves, with the opponent's best proof against it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootMove {
    pub(crate) play: Move,
    pub(crate) refuted: Option<(StepId, Goal)>,
}

/// What has been found out about our moves at the root.
pub(crate) struct OnlyMoveSearch {
    /// The likeliest to hold first.
    pub(crate) moves: Vec<RootMove>,
    /// What they would do after a pass.
    pub(crate) threat: Option<(StepId, Goal)>,
}

/// What a move must come to if it is to count as losing.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    /// Their goal.
    pub(super) goal: Goal,
    /// Whether a draw is a loss too.
    pub(super) minds_draw: bool,
    pub(super) budget: Cost,
}

impl Loss {
    /// Catches the moves that leave us a balance of at most `balance`.
    pub(super) fn leaving(balance: Points, budget: Cost) -> Self {
        Self { goal: Goal::Material(-balance), minds_draw: false, budget }
    }

    fn catches(self, goal: Goal) -> bool {
        if goal == Goal::Draw { self.minds_draw } else { goal >= self.goal }
    }
}

impl Verifier<'_> {
    /// Seeks the opponent's proof after one of our moves or, for no move, after a pass.
    pub(super) fn punish(&mut self, play: Move, query: Query, hints: [StepId; 2]) -> Result<Attempt, Halt> {
        self.side = !self.side;
        let attempt = self.at_root(query.goal, |verifier, root| {
            let child = verifier.child(root, play, EntryId::NONE, query.goal)?;
            verifier.our_turn(child, query, hints)
        });
        self.side = !self.side;
        attempt
    }

    /// Their proof after a move, with what it reaches.
    pub(super) fn refute(
        &mut self,
        play: Move,
        loss: Loss,
        hints: [StepId; 2],
    ) -> Result<Option<(StepId, Goal)>, Halt> {
        let query = Query { goal: loss.goal, budget: loss.budget, counterplay: PARAMS.audit };
        let draw = Query { goal: Goal::Draw, budget: Cost(query.budget.0 / 2), counterplay: Cost::FREE };
        for query in [query].into_iter().chain(loss.minds_draw.then_some(draw)) {
            if let Some(step) = self.punish(play, query, hints)?.ok().filter(|step| step.plays()) {
                let mates = self.work.steps[step].mate_in.is_some();
                return Ok(Some((step, if mates { Goal::Mate } else { query.goal })));
            }
        }
        Ok(None)
    }
}

impl OnlyMoveSearch {
    pub(super) fn new(verifier: &Verifier<'_>) -> Self {
        let moves = verifier
            .root
            .board
            .legal_moves()
            .into_iter()
            .map(|play| RootMove { play, refuted: None })
            .collect();
        Self { moves, threat: None }
    }

    /// Whether most of our moves may lose: we are in check, or threatened, or have few.
    pub(super) fn is_pressed(&mut self, verifier: &mut Verifier<'_>, loss: Loss) -> Result<bool, Halt> {
        let (in_check, was_pressed) = (verifier.root.board.in_check(), self.threat.is_some());
        if !in_check && !was_pressed {
            self.threat =
                verifier.refute(Move::NONE, Loss { minds_draw: false, ..loss }, Default::default())?;
        }
        let is_pressed = in_check || self.threat.is_some() || self.moves.len() <= PARAMS.few_moves;
        if is_pressed && !was_pressed && self.moves.iter().all(|it| it.refuted.is_none()) {
            self.rank(verifier);
        }
        Ok(is_pressed)
    }

    fn rank(&mut self, verifier: &mut Verifier<'_>) {
        let threat = self.threat.map_or(Move::NONE, |(step, _)| verifier.work.steps[step].play);
        let question = Question { threat, ..Question::open(&verifier.root.board) };
        let place = verifier.work.planner.rank_replies(&verifier.root, question);
        self.moves.sort_by_cached_key(|it| (place(it.play), it.play.tie_break()));
    }

    /// The moves against which nothing is proved. It stops once it has `enough` of them.
    pub(super) fn sift(
        &mut self,
        verifier: &mut Verifier<'_>,
        loss: Loss,
        enough: usize,
    ) -> Result<Vec<Move>, Halt> {
        let (mut survivors, mut latest) = (Vec::new(), StepId::NONE);
        let threat = self.threat.map_or(StepId::NONE, |(step, _)| step);
        for index in 0..self.moves.len() {
            let RootMove { play, refuted } = self.moves[index];
            if refuted.is_some_and(|(_, goal)| loss.catches(goal)) {
                continue;
            }
            let own = refuted.map_or(threat, |(step, _)| step);
            match verifier.refute(play, loss, [own, if latest == own { StepId::NONE } else { latest }])? {
                Some(found) => (self.moves[index].refuted, latest) = (Some(found), found.0),
                None => {
                    self.moves[survivors.len()..=index].rotate_right(1);
                    survivors.push(play);
                }
            }
            if survivors.len() == enough {
                break;
            }
        }
        Ok(survivors)
    }
}

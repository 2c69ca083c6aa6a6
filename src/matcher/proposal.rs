//! What plan and defence rules give: a move, its cost, and the follow-ups that make it a plan.

use std::ops::Range;

use shakmaty::Bitboard;

use crate::board::{Move, Points};
use crate::lang::code::ReplyClass;
use crate::lang::rules::{Aim, CostId, RuleId, SequelId};
use crate::tree::{Cost, Goal};

/// What a plan means to play after some of the replies.
///
/// A plan's follow-ups are a tree, kept as a list in which each is followed by its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FollowUp {
    pub(crate) replies: ReplyClass<u64>,
    pub(crate) aim: Aim,
    /// No move where it names plans instead.
    pub(crate) play: Move,
    pub(crate) plans: Option<SequelId>,
    /// The rule that foresaw it.
    pub(crate) rule: RuleId,
    pub(crate) price: CostId,
    /// What is added to the price, for belonging to a plan that was not the likeliest for its move.
    pub(crate) doubt: Cost,
    /// How many follow-ups it is inside.
    pub(crate) depth: u8,
}

impl FollowUp {
    pub(crate) fn names(&self, reply: Move) -> bool {
        match self.replies {
            // It was named before our move, when there may have been nothing on its square to take.
            ReplyClass::Move(named) => Move::from_bits(named).goes_like(reply),
            ReplyClass::By(men) => Bitboard(men).intersects(reply.origin()),
            ReplyClass::Other => false,
        }
    }

    pub(crate) fn serves(&self, goal: Goal) -> bool {
        match self.aim {
            Aim::Mate => true,
            Aim::Win => matches!(goal, Goal::Material(_)),
            Aim::Draw => goal == Goal::Draw,
        }
    }
}

/// The follow-ups at the top of a tree, each with those inside it.
pub(crate) fn outermost(tree: &[FollowUp]) -> impl Iterator<Item = (&FollowUp, &[FollowUp])> + Clone {
    let top = tree.first().map_or(0, |first| first.depth);
    tree.chunk_by(move |_, next| next.depth > top).map(|branch| (&branch[0], &branch[1..]))
}

/// A move that a rule puts forward.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub(crate) rule: RuleId,
    /// Legal in the position, unless its plan is waiting for a subgoal.
    pub(crate) play: Move,
    pub(crate) cost: Cost,
    /// The most that it could win, where its rule says.
    pub(crate) expects: Option<Points>,
    /// A range of the matcher's follow-ups.
    pub(crate) follow_ups: Range<u32>,
}

impl Proposal {
    pub(crate) fn follow_ups<'a>(&self, all: &'a [FollowUp]) -> &'a [FollowUp] {
        &all[self.follow_ups.start as usize..self.follow_ups.end as usize]
    }
}

/// A move of ours that was tried, and the reply that has not been answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Refuted {
    pub(crate) play: Move,
    pub(crate) reply: Move,
}

/// The failures that rules may learn from, the likeliest move first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lessons {
    pub(crate) here: Vec<Refuted>,
    /// In the position before our previous move.
    pub(crate) earlier: Vec<Refuted>,
}

impl Lessons {
    pub(crate) fn clear(&mut self) {
        self.here.clear();
        self.earlier.clear();
    }

    /// The reply that beat a move from and to the same squares.
    pub(super) fn refutation(among: &[Refuted], play: Move) -> Move {
        let is_same = |it: &&Refuted| (it.play.from(), it.play.to()) == (play.from(), play.to());
        among.iter().find(is_same).map_or(Move::NONE, |it| it.reply)
    }
}

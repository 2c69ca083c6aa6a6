//! Plans: what to play, and what to play next after each class of reply.

mod generator;
mod node;
mod notation;

pub(crate) use generator::{Planner, Stage, UNREMARKABLE};
pub(crate) use node::{Idea, Node, Origin, Reason, Weight};
pub(crate) use notation::notation;

use shakmaty::Bitboard;

use crate::board::Move;
use crate::lang::code::ReplyClass;
use crate::lang::rules::{Aim, RuleId};
use crate::matcher::FollowUp;
use crate::tree::{Cost, Goal};

/// All the plans that open with one move, merged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(crate) play: Move,
    pub(crate) cost: Cost,
    /// The cheapest of the rules that put it forward.
    pub(crate) rule: RuleId,
}

/// The follow-ups that a plan has for `reply`: those that name it, or else its `otherwise` branch.
pub(crate) fn follow_ups_for(branches: &[FollowUp], reply: Move, goal: Goal) -> impl Iterator<Item = Move> {
    let names_reply = move |branch: &FollowUp| match branch.replies {
        ReplyClass::Move(named) => named == reply.bits(),
        ReplyClass::By(men) => Bitboard(men).intersects(reply.origin()),
        ReplyClass::Other => false,
    };
    let is_named = branches.iter().any(names_reply);
    let serves_goal = move |branch: &&FollowUp| match branch.aim {
        Aim::Mate => true,
        Aim::Win => matches!(goal, Goal::Material(_)),
        Aim::Draw => goal == Goal::Draw,
    };
    let applies = move |branch: &&FollowUp| {
        if is_named { names_reply(branch) } else { branch.replies == ReplyClass::Other }
    };
    branches.iter().filter(applies).filter(serves_goal).map(|branch| branch.play)
}

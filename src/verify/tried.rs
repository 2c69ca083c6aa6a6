//! What the last search tried in a position, read from the tree that it left.

use std::cmp::Reverse;

use super::steps::StepId;
use super::tree::{Entry, EntryId, Try};
use super::verifier::Workspace;
use crate::board::{Board, Move};
use crate::tree::Goal;

/// One of our moves that a search played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tried {
    pub(crate) play: Move,
    /// The reply that was left without an answer; no move if none was.
    pub(crate) unanswered: Move,
    pub(crate) nodes: u64,
}

impl Workspace {
    /// The moves that were played on the way to such a goal, in a position with us to move, the most worked first.
    /// None if the search never planned there.
    pub(crate) fn tried(&self, board: &Board, goal: Goal) -> Option<Vec<Tried>> {
        // The search for a gain finds mates too.
        let serves = |asked: Goal| match goal {
            Goal::Draw => asked == goal,
            Goal::Material(_) => matches!(asked, Goal::Material(_)),
            _ => asked != Goal::Draw,
        };
        let key = board.key();
        let is_wanted = |entry: &Entry| {
            entry.key == key && entry.prover == board.turn() && entry.asked.is_some_and(|it| serves(it.0))
        };
        let mut nodes = self.tree.entries().filter(|(_, entry)| is_wanted(entry)).peekable();
        nodes.peek()?;
        let tries = nodes.flat_map(|(node, _)| self.tree.tries_of(node));
        let mut all: Vec<_> = tries.filter_map(|it| self.outcome(it)).collect();
        all.sort_by_key(|it| Reverse(it.nodes));
        let mut tried: Vec<Tried> = Vec::new();
        for next in all {
            match tried.iter_mut().find(|known| known.play == next.play) {
                Some(known) => known.nodes += next.nodes,
                None => tried.push(next),
            }
        }
        tried.sort_by_key(|it| Reverse(it.nodes));
        Some(tried)
    }

    /// The line on which the search worked most from a position, with the replies that held, for so many moves.
    pub(crate) fn main_try(&self, mut board: Board, goal: Goal, moves: usize) -> Vec<Move> {
        let mut line = Vec::new();
        while line.len() < 2 * moves
            && let Some(tried) = self.tried(&board, goal).and_then(|tried| tried.first().copied())
            && tried.unanswered.is_some()
        {
            line.extend([tried.play, tried.unanswered]);
            board = board.play_unchecked(tried.play).play_unchecked(tried.unanswered);
        }
        line
    }

    fn outcome(&self, tried: &Try) -> Option<Tried> {
        let (after, play) = (&self.tree[tried.child], tried.play);
        // A replay that fails leaves its refutation only on the node below.
        let open = self.tree.replies_of(tried.child).iter().filter(|reply| reply.answer == StepId::NONE);
        let below = open.map(|reply| reply.play).find(|&reply| reply == after.failed.1.refutation);
        let unanswered =
            if tried.refutation.is_some() { tried.refutation } else { below.unwrap_or(Move::NONE) };
        let was_played = tried.child != EntryId::NONE || unanswered.is_some();
        was_played.then_some(Tried { play, unanswered, nodes: u64::from(after.effort) + 1 })
    }
}

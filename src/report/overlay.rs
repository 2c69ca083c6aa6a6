//! The arrows and marks that show, on the board, the instances behind a move.

use shakmaty::{Color, Position as _, Square};

use crate::board::Move;
use crate::matcher::Value;
use crate::plan::Node;
use crate::reasoner::Solution;

/// More than these would hide the position.
const MAX_ARROWS: usize = 4;
const MAX_MARKS: usize = 4;

/// Whose an arrow or mark is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tint {
    /// The move to play.
    Key,
    /// What it prepares, and our men that take part.
    Ours,
    /// Their replies, and their men that it turns on.
    Theirs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arrow {
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) tint: Tint,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Overlay {
    /// The move to play is first.
    pub(super) arrows: Vec<Arrow>,
    pub(super) marks: Vec<(Square, Tint)>,
}

impl Overlay {
    /// The overlay for our move of this turn of the principal variation, counted from 0.
    pub(super) fn of(solution: &Solution, turn: usize) -> Self {
        let (solver, mut overlay) = (solution.position.turn(), Self::default());
        if let Some(&play) = solution.pv.get(2 * turn) {
            overlay.add_arrow(Move::from_chess(solver, play), Tint::Key);
        }
        if let Some(node) = solution.line.get(turn) {
            overlay.add_idea(node);
        }
        overlay
    }

    fn add_idea(&mut self, node: &Node) {
        let tint = |side: Color| if side == node.position.turn() { Tint::Ours } else { Tint::Theirs };
        self.add_arrow(node.threat, Tint::Ours);
        let Some(idea) = node.ideas.first() else { return };
        let instances = std::iter::once(&idea.instance).chain(&idea.instance.supports);
        for &value in instances.flat_map(|instance| &instance.values) {
            match value {
                Value::Move(play) => self.add_arrow(play, tint(play.side())),
                Value::Man(piece, square) if square != node.play.from() => {
                    self.add_mark(square, tint(piece.color));
                }
                _ => {}
            }
        }
    }

    fn add_arrow(&mut self, play: Move, tint: Tint) {
        let Some((from, to)) = play.origin().first().zip(play.landing().first()) else { return };
        let is_new = !self.arrows.iter().any(|arrow| (arrow.from, arrow.to) == (from, to));
        if is_new && from != to && self.arrows.len() < MAX_ARROWS {
            self.arrows.push(Arrow { from, to, tint });
        }
    }

    fn add_mark(&mut self, square: Square, tint: Tint) {
        if !self.marks.contains(&(square, tint)) && self.marks.len() < MAX_MARKS {
            self.marks.push((square, tint));
        }
    }
}

//! The arrows and marks that show, on the board, the instances behind a move.

use serde::{Serialize, Serializer};
use shakmaty::{Color, Position as _, Square};

use crate::board::Move;
use crate::matcher::Value;
use crate::plan::Node;
use crate::reasoner::Solution;

/// More than these would hide the position.
const MAX_ARROWS: usize = 4;
const MAX_MARKS: usize = 4;

/// Whose an arrow or mark is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tint {
    /// The move to play.
    Key,
    /// What it prepares, and our men that take part.
    Ours,
    /// Their replies, and their men that it turns on.
    Theirs,
    /// A move that was played in its place.
    Played,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Arrow {
    #[serde(serialize_with = "by_name")]
    pub(super) from: Square,
    #[serde(serialize_with = "by_name")]
    pub(super) to: Square,
    pub(super) tint: Tint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Ring {
    #[serde(serialize_with = "by_name")]
    pub(super) square: Square,
    pub(super) tint: Tint,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Overlay {
    /// The move to play is first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) arrows: Vec<Arrow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) marks: Vec<Ring>,
}

fn by_name<S: Serializer>(square: &Square, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(square)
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

    /// One arrow, for a move of `side`.
    pub(super) fn of_move(side: Color, play: shakmaty::Move, tint: Tint) -> Self {
        let mut overlay = Self::default();
        overlay.add_arrow(Move::from_chess(side, play), tint);
        overlay
    }

    /// The same, as the side that it is played against sees it.
    pub(super) fn opposed(mut self) -> Self {
        let arrows = self.arrows.iter_mut().map(|arrow| &mut arrow.tint);
        for tint in arrows.chain(self.marks.iter_mut().map(|mark| &mut mark.tint)) {
            *tint = if *tint == Tint::Theirs { Tint::Ours } else { Tint::Theirs };
        }
        self
    }

    /// Adds what another shows between other squares.
    pub(super) fn merge(&mut self, mut other: Self) {
        other.arrows.retain(|new| self.arrows.iter().all(|old| (old.from, old.to) != (new.from, new.to)));
        other.marks.retain(|new| self.marks.iter().all(|old| old.square != new.square));
        self.arrows.extend(other.arrows);
        self.marks.extend(other.marks);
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
        if !self.marks.contains(&Ring { square, tint }) && self.marks.len() < MAX_MARKS {
            self.marks.push(Ring { square, tint });
        }
    }
}

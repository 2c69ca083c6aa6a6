//! The arrows and marks that show, on the board, the facts behind a move.

use serde::{Serialize, Serializer};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, Position as _, Square};

use crate::board::Move;
use crate::explain::{Relation, Statement, replayed};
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
    /// What it prepares, and our pieces that take part.
    Ours,
    /// Their replies, and their pieces that it turns on.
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
        let mode = solution.position.castles().mode();
        let line: Vec<_> = solution.pv.iter().take(2 * turn + 1).map(|play| play.to_uci(mode)).collect();
        for statement in solution.statements().iter().filter(|it| it.is_central() && line.len() > 2 * turn) {
            overlay.add_facts(&solution.position, &line, statement);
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

    /// Adds what a statement shows just before or after the last move of `line`, and what that move threatens.
    fn add_facts(&mut self, start: &Chess, line: &[UciMove], statement: &Statement) {
        if let Some([UciMove::Null, UciMove::Normal { from, to, .. }, ..]) =
            statement.line().strip_prefix(line)
        {
            self.add_line(*from, *to, Tint::Ours);
        }
        let is_here = |after: &[UciMove]| {
            after == line || after == &line[..line.len() - 1] && statement.line().starts_with(line)
        };
        for fact in statement.facts().iter().filter(|fact| is_here(fact.after())) {
            let Some(position) = replayed(start, fact.after()) else { continue };
            self.add_relation(&position, start.turn(), fact.relation());
        }
    }

    /// Adds something that is so in a position, as the side `ours` sees it.
    pub(super) fn add_relation(&mut self, position: &Chess, ours: Color, relation: Relation) {
        let tint = |on| if position.board().color_at(on) == Some(ours) { Tint::Ours } else { Tint::Theirs };
        match relation {
            Relation::Attacks([from, to]) => {
                self.add_line(from, to, tint(from));
                if position.board().color_at(to) == Some(!ours) && tint(from) == Tint::Ours {
                    self.add_mark(to, Tint::Theirs);
                }
            }
            Relation::Aligned([from, front, back]) => {
                self.add_line(from, back, tint(from));
                self.add_mark(front, tint(front));
            }
            Relation::Undefended(on) | Relation::Stands(_, on) => self.add_mark(on, tint(on)),
        }
    }

    /// Adds a move of the side to move in a position, as the side `ours` sees it.
    pub(super) fn add_move(&mut self, position: &Chess, ours: Color, play: UciMove) {
        if let UciMove::Normal { from, to, .. } = play {
            self.add_line(from, to, if position.turn() == ours { Tint::Ours } else { Tint::Theirs });
        }
    }

    fn add_arrow(&mut self, play: Move, tint: Tint) {
        if let Some((from, to)) = play.origin().first().zip(play.landing().first()) {
            self.add_line(from, to, tint);
        }
    }

    fn add_line(&mut self, from: Square, to: Square, tint: Tint) {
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

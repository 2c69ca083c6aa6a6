//! The positions that a board can show, as a tree of moves.

use std::ops::{Index, IndexMut};

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position as _};

use crate::Position;
use crate::explain::numbered;
use crate::input::game::pass;
use crate::report::defences::played;
use crate::report::json::uci;
use crate::report::overlay::Overlay;

/// All that a board needs to draw a position, and to name the move that led to it.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    /// The position.
    pub fen: String,
    /// None for a pass, and where the last move is not known.
    #[serde(rename = "move")]
    pub uci: Option<String>,
    /// The same move in SAN.
    pub san: String,
    /// The move with its number, as in `1...Bf5`.
    pub label: String,
    /// The square of a king that is in check.
    pub check: Option<String>,
    #[serde(skip)]
    pub(crate) chess: Chess,
}

impl Frame {
    /// A position, with its last move if that is known.
    pub(crate) fn of(position: &Position) -> Self {
        match position.before().zip(position.last_move()) {
            Some((before, last)) => Self::after(before, last),
            None => Self::bare(position.chess().clone()),
        }
    }

    /// The position after a legal move.
    pub(crate) fn after(before: &Chess, play: Move) -> Self {
        Self {
            uci: Some(uci(before, play)),
            san: SanPlus::from_move(before.clone(), play).to_string(),
            label: numbered(before, [play]),
            ..Self::bare(played(before, play))
        }
    }

    /// The position after a pass, unless the side to move is in check.
    pub(crate) fn after_pass(before: &Chess) -> Option<Self> {
        Some(Self { san: "--".to_owned(), label: "a pass".to_owned(), ..Self::bare(pass(before)?) })
    }

    pub(crate) fn bare(chess: Chess) -> Self {
        let king = chess.board().king_of(chess.turn()).filter(|_| chess.is_check());
        Self {
            fen: Position::new(chess.clone()).to_string(),
            uci: None,
            san: String::new(),
            label: String::new(),
            check: king.map(|square| square.to_string()),
            chess,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(in crate::report::html) struct Step {
    pub(in crate::report::html) parent: Option<usize>,
    #[serde(flatten)]
    pub(in crate::report::html) frame: Frame,
    #[serde(flatten)]
    pub(in crate::report::html) overlay: Overlay,
    /// What each sentence that is about this position shows in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) facts: Vec<Overlay>,
}

impl Step {
    fn new(parent: Option<usize>, frame: Frame) -> Self {
        Self { parent, frame, overlay: Overlay::default(), facts: Vec::new() }
    }
}

/// Step 0 is the start. A step comes after its parent, and the first of a step's children goes on with its line.
#[derive(Clone, Debug, Serialize)]
pub(in crate::report::html) struct Steps(Vec<Step>);

impl Steps {
    pub(super) fn new(start: &Position) -> Self {
        Self(vec![Step::new(None, Frame::of(start))])
    }

    pub(super) fn chess(&self, step: usize) -> &Chess {
        &self[step].frame.chess
    }

    /// The step for a line from the start, if that is legal.
    pub(super) fn along(&mut self, line: &[UciMove]) -> Option<usize> {
        line.iter().try_fold(0, |step, &play| match play {
            UciMove::Null => self.pass(step),
            _ => Some(self.play(step, play.to_move(self.chess(step)).ok()?)),
        })
    }

    /// The step for a legal move, which is added if it is new.
    pub(super) fn play(&mut self, parent: usize, play: Move) -> usize {
        self.add(parent, Frame::after(self.chess(parent), play))
    }

    pub(super) fn pass(&mut self, parent: usize) -> Option<usize> {
        Some(self.add(parent, Frame::after_pass(self.chess(parent))?))
    }

    fn add(&mut self, parent: usize, frame: Frame) -> usize {
        let known = self.0.iter().position(|step| step.parent == Some(parent) && step.frame.uci == frame.uci);
        known.unwrap_or_else(|| {
            self.0.push(Step::new(Some(parent), frame));
            self.0.len() - 1
        })
    }
}

impl Index<usize> for Steps {
    type Output = Step;

    fn index(&self, step: usize) -> &Step {
        &self.0[step]
    }
}

impl IndexMut<usize> for Steps {
    fn index_mut(&mut self, step: usize) -> &mut Step {
        &mut self.0[step]
    }
}

//! An error of a reviewed game as the app keeps it: to count across games, and to try again.

use serde::Serialize;
use shakmaty::Position as _;

use super::reading::ListedPuzzle;
use crate::collection::{ErrorGrade, Misplay, Phase};
use crate::input::Key;
use crate::search::rounded;

#[derive(Debug, Serialize)]
pub(super) struct Lesson {
    ply: usize,
    side: &'static str,
    grade: ErrorGrade,
    phase: Phase,
    /// The name of the [`Weakness`](crate::collection::Weakness) that it counts toward, and what it adds to the cost.
    kind: Option<String>,
    cost: f64,
    motif: Option<String>,
    played: String,
    puzzle: ListedPuzzle,
}

impl Lesson {
    pub(super) fn of(error: &Misplay) -> Self {
        let key = Key { line: error.better_line(), avoid: vec![error.played()], ..Key::default() };
        Self {
            ply: error.ply(),
            side: error.position().chess().turn().fold_wb("white", "black"),
            grade: error.grade(),
            phase: error.phase(),
            kind: error.kind().map(str::to_owned),
            cost: rounded((error.chances()[0] - error.chances()[1]) / 2.0),
            motif: error.motif().map(str::to_owned),
            played: error.marked_move(),
            puzzle: ListedPuzzle::new(error.position(), &key),
        }
    }
}

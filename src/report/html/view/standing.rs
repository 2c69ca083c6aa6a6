//! Who stands better in a position, for the app's gauge.

use serde::Serialize;
use shakmaty::{Chess, Position as _};

use crate::explain::{side_name, standing};
use crate::reasoner::{Analysis, Stop};
use crate::search::{Evaluation, Opinion, rounded};
use crate::tree::Claim;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Standing {
    /// White's, from -1 to 1.
    chance: f64,
    /// A clause, as in `the game is level`.
    words: String,
    proved: bool,
}

impl Standing {
    /// A mate and the end of the game are proved. A gain is not the game, so the rest is the critic's opinion.
    pub(super) fn of(chess: &Chess, analysis: &Analysis) -> Option<Self> {
        let (side, solution) = (chess.turn(), analysis.solution());
        let (chance, words, proved) = match solution.and_then(|it| it.claim) {
            _ if analysis.stop == Stop::GameOver => {
                (if chess.is_checkmate() { -1.0 } else { 0.0 }, analysis.stop.cause(chess).to_owned(), true)
            }
            Some(Claim::Mate { moves }) => (1.0, format!("{} mates in {moves}", side_name(side)), true),
            _ => {
                let score = solution.and_then(|it| it.score).map(Evaluation::from);
                let evaluation = score.or(analysis.opinion().map(Opinion::evaluation))?;
                (evaluation.chance(), standing(side, evaluation), false)
            }
        };
        Some(Self { chance: rounded(side.fold_wb(chance, -chance)), words, proved })
    }
}

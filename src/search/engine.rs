//! A second opinion on a position, from a program that evaluates it.

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position as _};

use super::score::Score;
use crate::board::Position;

/// The slope of Lichess's curve from centipawns to winning chances.
const SLOPE: f64 = 0.001_841_04;

/// A chess engine that stands in for the built-in critic.
///
/// Its scores grade moves, and its moves are advice. It never makes a claim: whatever is called proved was
/// proved here. The library starts no process, so the caller supplies this; the command line speaks UCI.
pub trait Engine {
    /// The best of `moves`, which are legal and not empty, by a search of about `nodes`.
    ///
    /// # Errors
    /// When the engine has stopped, or takes too long. That ends the call which asked.
    fn assess(&mut self, position: &Position, moves: &[Move], nodes: u64) -> Result<Opinion, EngineError>;

    /// Forgets earlier positions, so that no result depends on another. Each game or record starts with this.
    fn forget(&mut self) {}
}

/// What the critic or an [`Engine`] makes of a position. None of it is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opinion {
    pub(crate) evaluation: Evaluation,
    pub(crate) line: Vec<Move>,
}

impl Opinion {
    /// The line starts with the best of the moves that were asked about.
    pub fn new(evaluation: Evaluation, line: Vec<Move>) -> Self {
        Self { evaluation, line }
    }

    /// The score for the side to move.
    pub fn evaluation(&self) -> Evaluation {
        self.evaluation
    }

    /// The line, which starts with the best move.
    pub fn moves(&self) -> &[Move] {
        &self.line
    }

    /// The winning chance of the side to move on Lichess's scale, from -1 to 1.
    pub fn chance(&self) -> f64 {
        self.evaluation.chance()
    }
}

/// An opinion's fields in JSON.
#[derive(Serialize)]
pub(crate) struct Opined {
    #[serde(rename = "move")]
    play: String,
    san: String,
    pv: Vec<String>,
    chance: f64,
}

impl Opined {
    pub(crate) fn new(chess: &Chess, opinion: &Opinion) -> Self {
        let uci = |play: &Move| play.to_uci(chess.castles().mode()).to_string();
        let (play, pv) = (opinion.line[0], opinion.line.iter().map(uci).collect());
        let san = SanPlus::from_move(chess.clone(), play).to_string();
        Self { play: uci(&play), san, pv, chance: rounded(opinion.chance()) }
    }
}

/// A chance to three places. Adding zero turns a negative zero into a plain one.
pub(crate) fn rounded(chance: f64) -> f64 {
    (1000.0 * chance).round() / 1000.0 + 0.0
}

/// A score for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// In hundredths of a pawn.
    Centipawns(i32),
    /// It mates in so many moves or, if that is not positive, is mated.
    Mate(i32),
}

impl Evaluation {
    /// The winning chance on Lichess's scale, from -1 to 1.
    pub fn chance(self) -> f64 {
        match self {
            Self::Centipawns(score) => (SLOPE * f64::from(score)).tanh(),
            Self::Mate(1..) => 1.0,
            Self::Mate(_) => -1.0,
        }
    }
}

impl From<Score> for Evaluation {
    fn from(score: Score) -> Self {
        score.mate_in_moves().map_or(Self::Centipawns(score.0), |moves| Self::Mate(moves.into()))
    }
}

impl From<Evaluation> for Score {
    fn from(evaluation: Evaluation) -> Self {
        match evaluation {
            Evaluation::Centipawns(score) => Self(score).clamp(-Self::WON, Self::WON),
            Evaluation::Mate(moves) => Self::mating_in(moves),
        }
    }
}

impl Score {
    pub(crate) fn chance(self) -> f64 {
        Evaluation::from(self).chance()
    }

    /// The score that has a chance, or nearly so where that is certain.
    pub(crate) fn with_chance(chance: f64) -> Self {
        Self((chance.clamp(-0.999, 0.999).atanh() / SLOPE).round() as i32)
    }
}

/// Why an [`Engine`] has no opinion.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(String);

impl EngineError {
    /// An error that displays as `message`.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

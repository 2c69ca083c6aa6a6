//! A second opinion on a position, from a program that evaluates it.

use shakmaty::Move;

use crate::board::Position;

/// The slope of Lichess's curve from centipawns to winning chances.
pub(super) const SLOPE: f64 = 0.001_841_04;

/// A chess engine that a review, the miner or an audit may consult.
///
/// Its scores grade moves, and its moves are tried first. It never makes a claim: whatever is called proved was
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

/// What an [`Engine`] makes of a position.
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

    pub(crate) fn chance(&self) -> f64 {
        self.evaluation.chance()
    }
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
            Self::Centipawns(score) => chance(score.into()),
            Self::Mate(1..) => 1.0,
            Self::Mate(_) => -1.0,
        }
    }
}

pub(super) fn chance(centipawns: f64) -> f64 {
    (SLOPE * centipawns).tanh()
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

//! Opinions on positions: an engine's where the caller has one, and else those of our own selective search.

use shakmaty::{Move, Position as _};

use super::solver::other_moves;
use crate::search::estimate::Estimator;
use crate::search::{Engine, EngineError, Opinion};
use crate::{Error, Options, Position};

/// The estimator's table has two to this power of positions.
const TABLE_BITS: u32 = 16;
/// An engine is asked where accuracy counts for more than time, so it gets so many times the nodes.
const ENGINE_EFFORT: u64 = 3;
/// The reasoner stops when it knows the answer, but a search uses what it is given. So its effort follows the
/// node limit only this far.
const MOST_EFFORT: u64 = 1_000_000;
/// Under a time limit, the effort is one node for so many microseconds.
const MICROS_A_NODE: u128 = 10;

/// It serves one game or record. Nothing that it says is proved.
pub(super) struct Counsel<'a> {
    engine: Option<&'a mut dyn Engine>,
    /// Made when it is first needed, since most records need none.
    estimator: Option<Estimator>,
    options: &'a Options,
}

impl<'a> Counsel<'a> {
    pub(super) fn new(mut engine: Option<&'a mut (dyn Engine + '_)>, options: &'a Options) -> Self {
        if let Some(engine) = &mut engine {
            engine.forget();
        }
        Self { engine: engine.map(|engine| engine as _), estimator: None, options }
    }

    pub(super) fn has_engine(&self) -> bool {
        self.engine.is_some()
    }

    /// Our own opinion of the best of some legal moves, if there are any, with `effort` times the node limit.
    pub(super) fn estimate(&mut self, position: &Position, moves: &[Move], effort: f64) -> Advised {
        Error::if_interrupted(self.options.is_interrupted())?;
        let nodes = self.nodes(effort);
        let estimator = self.estimator.get_or_insert_with(|| Estimator::new(TABLE_BITS));
        Ok((!moves.is_empty()).then(|| estimator.assess(position, moves, nodes)))
    }

    /// The same from the engine, if there is one. The line is legal, and starts with one of the moves.
    pub(super) fn assess(&mut self, position: &Position, moves: &[Move], effort: f64) -> Advised {
        let nodes = self.nodes(effort) * ENGINE_EFFORT;
        let Some(engine) = self.engine.as_mut().filter(|_| !moves.is_empty()) else {
            return self.estimate(position, moves, effort);
        };
        Error::if_interrupted(self.options.is_interrupted())?;
        let mut opinion = engine.assess(position, moves, nodes)?;
        let mut chess = position.chess().clone();
        let legal = opinion.line.iter().take_while(|&&play| {
            let is_legal = chess.is_legal(play);
            if is_legal {
                chess.play_unchecked(play);
            }
            is_legal
        });
        opinion.line.truncate(legal.count());
        if opinion.line.first().is_none_or(|first| !moves.contains(first)) {
            let message = format!("the engine named none of the moves that it was asked about in {position}");
            return Err(EngineError::new(message).into());
        }
        Ok(Some(opinion))
    }

    /// The opinion of the best legal move but those `known`.
    pub(super) fn assess_others(&mut self, position: &Position, known: &[Move], effort: f64) -> Advised {
        self.assess(position, &other_moves(position.chess(), known), effort)
    }

    fn nodes(&self, effort: f64) -> u64 {
        let timely = self.options.time.map(|time| time.limit.as_micros() / MICROS_A_NODE);
        let limit = timely.and_then(|nodes| nodes.try_into().ok()).unwrap_or(u64::MAX);
        (limit.min(self.options.nodes).min(MOST_EFFORT) as f64 * effort).ceil() as u64
    }
}

pub(super) type Advised = Result<Option<Opinion>, Error>;

//! The questions that work on a collection puts to the reasoner, within one set of limits.

use std::collections::HashMap;
use std::sync::Arc;

use shakmaty::{Chess, Move, Position as _};

use crate::board::{Board, Points};
use crate::reasoner::Guide;
use crate::tree::Goal;
use crate::{Claim, Error, Judgement, Options, Outcome, Position, Reasoner, Solution};

/// A search that tries every move for a mate has nodes this many times as cheap, and gets as many more.
const EXHAUSTIVE_NODES: u64 = 20;

pub(super) type Found = Result<Option<Solution>, Error>;

/// No answer depends on an earlier one.
pub(super) struct Solver<'a> {
    pub(super) reasoner: &'a mut Reasoner,
    options: &'a Options,
}

impl<'a> Solver<'a> {
    pub(super) fn new(reasoner: &'a mut Reasoner, options: &'a Options) -> Self {
        Self { reasoner, options }
    }

    /// Fails once the caller has interrupted.
    pub(super) fn go_on(&self) -> Result<(), Error> {
        Error::if_interrupted(self.options.is_interrupted())
    }

    pub(super) fn solve(&mut self, position: &Position) -> Found {
        self.ask(position, 1, self.options.clone())
    }

    /// Solves with one part in `share` of the limits, to see whether a position deserves more.
    pub(super) fn screen(&mut self, position: &Position, share: u32) -> Found {
        self.ask(position, share, Options { why_not: false, ..self.options.clone() })
    }

    /// What one move achieves.
    pub(super) fn prove(&mut self, position: &Position, play: Move) -> Found {
        let options = Options { root_moves: vec![play], ..self.options.clone() };
        if options.mate_in.is_some()
            && let Some(mate) = self.ask(position, 1, options.clone().mate_only(true))?
        {
            return Ok(Some(mate));
        }
        self.ask(position, 1, options)
    }

    /// What the first move of a legal line achieves, with one part in `share` of the limits. Its other moves are advice.
    pub(super) fn follow(&mut self, position: &Position, line: &[Move], share: u32) -> Found {
        let step = |chess: &mut Chess, &play: &Move| {
            let key = Board::from(&*chess).key();
            chess.play_unchecked(play);
            Some((key, play))
        };
        let advice: HashMap<_, _> = line.iter().scan(position.chess().clone(), step).collect();
        let guide =
            Some(Guide(Arc::new(move |chess: &Chess| advice.get(&Board::from(chess).key()).copied())));
        let root_moves = line.iter().copied().take(1).collect();
        self.ask(position, share, Options { root_moves, guide, why_not: false, ..self.options.clone() })
    }

    /// What the best move but those `known` achieves.
    pub(super) fn rival(&mut self, position: &Position, known: &[Move], mate_only: bool) -> Found {
        let root_moves = other_moves(position.chess(), known);
        if root_moves.is_empty() {
            return Ok(None);
        }
        let mate_only = mate_only || self.options.mate_only;
        self.ask(position, 1, Options { root_moves, mate_only, why_not: false, ..self.options.clone() })
    }

    /// The verdict of `why` on one move.
    pub(super) fn judge(&mut self, position: &Position, play: Move) -> Result<Judgement, Error> {
        self.reasoner.judge(position, play, self.options)
    }

    fn ask(&mut self, position: &Position, share: u32, options: Options) -> Found {
        let is_exhaustive = options.mate_only && options.mate_in.is_some();
        let nodes = options.nodes.saturating_mul(if is_exhaustive { EXHAUSTIVE_NODES } else { 1 });
        let options = options.nodes(nodes);
        let options = Options { seeks_save: false, ..options.divided_by(share) };
        Ok(self.reasoner.reason(position, &options)?.solution)
    }
}

pub(super) fn other_moves(chess: &Chess, known: &[Move]) -> Vec<Move> {
    chess.legal_moves().into_iter().filter(|legal| !known.contains(legal)).collect()
}

/// The goal that a claim reaches from this balance, by which claims can be ranked.
pub(crate) fn reach(claim: Claim, balance: Points) -> Option<Goal> {
    match claim {
        Claim::Mate { moves } => Some(Goal::mate_within(moves.try_into().unwrap_or(u8::MAX))),
        Claim::Material { gain, .. } | Claim::Save { gain, .. } => {
            Some(Goal::Material(balance.saturating_add(gain)))
        }
        Claim::Tablebase { result: Outcome::Win } => Some(Goal::Mate),
        Claim::Draw | Claim::Tablebase { result: Outcome::Draw } => Some(Goal::Draw),
        Claim::Tablebase { result: Outcome::Loss } => None,
    }
}

/// The goal that a solution reaches.
pub(super) fn reached(solution: &Solution) -> Option<Goal> {
    reach(solution.claim?, Board::from(&solution.position).balance(solution.position.turn()))
}

/// The position after some legal moves.
pub(super) fn after(position: &Position, moves: &[Move]) -> Position {
    let mut position = position.clone();
    moves.iter().for_each(|&play| position.play_unchecked(play));
    position
}

//! The questions that work on a collection puts to the reasoner, within one set of limits.

use shakmaty::{Chess, Move, Position as _};

use crate::board;
use crate::reasoner::{Guide, Session};
use crate::search::{Engine, Look};
use crate::{Error, Judgement, Options, Position, Reasoner, Solution};

/// A search that tries every move for a mate has nodes this many times as cheap, and gets as many more.
const EXHAUSTIVE_NODES: u64 = 20;
/// The longest look of the critic is about so many times the node limit.
const LONGEST_LOOK: u64 = 100;

pub(super) type Found = Result<Option<Solution>, Error>;

/// It serves one game or record.
pub(super) struct Solver<'a> {
    pub(super) session: Session<'a>,
    pub(super) options: &'a Options,
}

impl<'a> Solver<'a> {
    pub(super) fn new(
        reasoner: &'a mut Reasoner,
        engine: Option<&'a mut (dyn Engine + '_)>,
        options: &'a Options,
    ) -> Self {
        let longest = options.clone().nodes(options.effort() * LONGEST_LOOK / 10);
        Self { session: reasoner.session(engine, &longest), options }
    }

    /// Fails once the caller has interrupted.
    pub(super) fn go_on(&self) -> Result<(), Error> {
        self.session.check(self.options)
    }

    pub(super) fn solve(&mut self, position: &Position) -> Found {
        self.ask(position, self.options.clone())
    }

    /// What one move achieves.
    pub(super) fn prove(&mut self, position: &Position, play: Move) -> Found {
        let options = Options { root_moves: vec![play], ..self.options.clone() };
        if options.mate_in.is_some()
            && let Some(mate) = self.ask(position, options.clone().mate_only(true))?
        {
            return Ok(Some(mate));
        }
        self.ask(position, options)
    }

    /// What the first move of a legal line achieves, with a percentage of the limits. Its other moves are tried first.
    pub(super) fn follow(&mut self, position: &Position, line: &[Move], percent: u32) -> Found {
        let (root_moves, guide) = (line[..1].to_vec(), Some(Guide::along(position.chess(), line)));
        self.ask(position, Options { root_moves, guide, ..self.options.clone().percent(percent) })
    }

    /// What the best move but those `known` achieves, with a percentage of the limits.
    pub(super) fn rival(
        &mut self,
        position: &Position,
        known: &[Move],
        mate_only: bool,
        percent: u32,
    ) -> Found {
        let root_moves = other_moves(position.chess(), known);
        if root_moves.is_empty() {
            return Ok(None);
        }
        let mate_only = mate_only || self.options.mate_only;
        self.ask(
            position,
            Options { root_moves, mate_only, why_not: false, ..self.options.clone().percent(percent) },
        )
    }

    /// The assessment of one legal move.
    pub(super) fn assess(&mut self, position: &Position, play: Move) -> Result<Judgement, Error> {
        self.session.assess(position, own(position, play), self.options)
    }

    /// So many times the node limit, for a look.
    pub(super) fn nodes(&self, effort: f64) -> u64 {
        (self.options.effort() as f64 * effort).ceil() as u64
    }

    /// The critic's look at one legal move.
    pub(super) fn look_at(&mut self, position: &Position, play: Move, effort: f64) -> Result<Look, Error> {
        self.session.look_at(position, own(position, play), self.nodes(effort), self.options)
    }

    /// Its look at the best legal move but those `known`, if there is one.
    pub(super) fn look_at_others(
        &mut self,
        position: &Position,
        known: &[Move],
        effort: f64,
    ) -> Result<Option<Look>, Error> {
        let known: Vec<_> = known.iter().map(|&play| own(position, play)).collect();
        self.session.look_at_others(position, &known, self.nodes(effort), self.options)
    }

    fn ask(&mut self, position: &Position, options: Options) -> Found {
        let is_exhaustive = options.mate_only && options.mate_in.is_some();
        let nodes = options.nodes.saturating_mul(if is_exhaustive { EXHAUSTIVE_NODES } else { 1 });
        let options = Options { seeks_save: false, ..options.for_proof().nodes(nodes) };
        Ok(self.session.reason(position, &options)?.solution.filter(Solution::is_trusted))
    }
}

/// A move as the board has it.
pub(super) fn own(position: &Position, play: Move) -> board::Move {
    board::Move::from_chess(position.chess().turn(), play)
}

pub(super) fn other_moves(chess: &Chess, known: &[Move]) -> Vec<Move> {
    chess.legal_moves().into_iter().filter(|legal| !known.contains(legal)).collect()
}

/// The position after some legal moves.
pub(super) fn after(position: &Position, moves: &[Move]) -> Position {
    let mut position = position.clone();
    moves.iter().for_each(|&play| position.play_unchecked(play));
    position
}

//! The questions that work on a collection puts to the reasoner, within one set of limits.

use shakmaty::{Chess, Move, Position as _};

use crate::board::{Board, Points};
use crate::search::{Iteration, Score, Searcher, Table};
use crate::tree::Goal;
use crate::{Claim, Error, Judgement, Options, Outcome, Position, Reasoner, Solution};

pub(super) type Found = Result<Option<Solution>, Error>;

/// What conventional search makes of some moves. It proves nothing.
pub(super) struct Estimate {
    pub(super) best: Move,
    /// The lower and the higher score of the last two depths, which swing with who moves last.
    pub(super) low: Score,
    pub(super) high: Score,
}

/// No answer depends on an earlier one.
pub(super) struct Solver<'a> {
    pub(super) reasoner: &'a mut Reasoner,
    options: &'a Options,
    /// Made when it is first needed, since most records need none.
    table: Option<Table>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(reasoner: &'a mut Reasoner, options: &'a Options) -> Self {
        Self { reasoner, options, table: None }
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
        self.ask(position, 1, Options { root_moves: vec![play], ..self.options.clone() })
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

    /// Searches `moves` conventionally, if there are any.
    pub(super) fn estimate(&mut self, position: &Position, moves: Vec<Move>, nodes: u64) -> Option<Estimate> {
        if moves.is_empty() {
            return None;
        }
        let table = self.table.get_or_insert_with(|| Table::with_mebibytes(1));
        table.clear();
        let (search, mut scores) =
            (Searcher { nodes: Some(nodes), moves, ..Searcher::default() }, Vec::new());
        let Iteration { pv, score, .. } =
            search.run(position, table, || self.options.is_interrupted(), |done| scores.push(done.score));
        let earlier = scores.into_iter().nth_back(1).unwrap_or(score);
        Some(Estimate { best: *pv.first()?, low: score.min(earlier), high: score.max(earlier) })
    }

    fn ask(&mut self, position: &Position, share: u32, options: Options) -> Found {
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

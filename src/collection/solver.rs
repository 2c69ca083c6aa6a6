//! The questions that work on a collection puts to the reasoner, within one set of limits.

use std::time::{Duration, Instant};

use shakmaty::{Chess, Move, Position as _};

use crate::board::{Board, Points};
use crate::search::{Iteration, Score, Searcher, Table};
use crate::tree::Goal;
use crate::{Claim, Judgement, Options, Outcome, Patterns, Position, Reasoner, RunawayRule, Solution};

pub(super) type Answer = Result<Option<Solution>, RunawayRule>;

/// What conventional search makes of some moves. It proves nothing.
pub(super) struct Estimate {
    pub(super) best: Move,
    /// The lower and the higher score of the last two depths, which swing with who moves last.
    pub(super) low: Score,
    pub(super) high: Score,
}

/// One thread's reasoner. No answer depends on an earlier one.
pub(crate) struct Solver {
    pub(crate) reasoner: Reasoner,
    options: Options,
    time: Option<Duration>,
    table: Table,
}

impl Solver {
    pub(crate) fn new(patterns: &Patterns, options: &Options, time: Option<Duration>) -> Self {
        Self {
            reasoner: Reasoner::new(patterns),
            options: options.clone(),
            time,
            table: Table::with_mebibytes(1),
        }
    }

    pub(super) fn solve(&mut self, position: &Position) -> Answer {
        self.ask(position, 1, self.options.clone())
    }

    /// Solves with one part in `share` of the limits, to see whether a position deserves more.
    pub(super) fn screen(&mut self, position: &Position, share: u32) -> Answer {
        self.ask(position, share, Options { why_not: false, ..self.options.clone() })
    }

    /// What one move achieves.
    pub(super) fn prove(&mut self, position: &Position, play: Move) -> Answer {
        self.ask(position, 1, Options { root_moves: vec![play], ..self.options.clone() })
    }

    /// What the best move but those `known` achieves.
    pub(super) fn rival(&mut self, position: &Position, known: &[Move], mate_only: bool) -> Answer {
        let root_moves = other_moves(position.chess(), known);
        if root_moves.is_empty() {
            return Ok(None);
        }
        let mate_only = mate_only || self.options.mate_only;
        self.ask(position, 1, Options { root_moves, mate_only, why_not: false, ..self.options.clone() })
    }

    /// The verdict of `why` on one move.
    pub(super) fn judge(&mut self, position: &Position, play: Move) -> Result<Judgement, RunawayRule> {
        self.reasoner.judge(position, play, &self.options).map_err(|error| match error {
            crate::Error::Runaway(rule) => rule,
            other => unreachable!("the move is legal, and nothing interrupts: {other}"),
        })
    }

    /// Searches `moves` conventionally, if there are any.
    pub(super) fn estimate(&mut self, position: &Position, moves: Vec<Move>, nodes: u64) -> Option<Estimate> {
        if moves.is_empty() {
            return None;
        }
        self.table.clear();
        let (search, mut scores) =
            (Searcher { nodes: Some(nodes), moves, ..Searcher::default() }, Vec::new());
        let Iteration { pv, score, .. } =
            search.run(position, &mut self.table, || false, |done| scores.push(done.score));
        let earlier = scores.into_iter().nth_back(1).unwrap_or(score);
        Some(Estimate { best: *pv.first()?, low: score.min(earlier), high: score.max(earlier) })
    }

    fn ask(&mut self, position: &Position, share: u32, options: Options) -> Answer {
        let options = Options { nodes: options.nodes.div_ceil(share.into()), ..options };
        let clock = self.time.map(|time| (Instant::now(), time / share));
        let is_late = || clock.is_some_and(|(start, time)| start.elapsed() >= time);
        Ok(self.reasoner.solve_until(position, &options, &is_late)?.solution)
    }
}

pub(super) fn other_moves(chess: &Chess, known: &[Move]) -> Vec<Move> {
    chess.legal_moves().into_iter().filter(|legal| !known.contains(legal)).collect()
}

/// The goal that a claim reaches from this balance, by which claims can be ranked.
pub(super) fn reach(claim: Claim, balance: Points) -> Option<Goal> {
    match claim {
        Claim::Mate { moves } => Some(Goal::mate_within(moves.try_into().unwrap_or(u8::MAX))),
        Claim::Material { gain, .. } => Some(Goal::Material(balance.saturating_add(gain))),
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

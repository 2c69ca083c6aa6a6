//! The one conventional search and its evaluation: the critic, the classic drivers, and play. Nothing it finds is
//! called proved.
//!
//! ```
//! use wherefore::search::{Driver, Searcher, Table};
//!
//! let position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
//! let searcher = Searcher::default().driver(Driver::Mtdf).depth(4);
//! let found = searcher.run(&position, &mut Table::with_mebibytes(1), || false, |_| {});
//! assert_eq!(found.mate_in(), Some(1));
//! assert_eq!(found.moves()[0].to(), wherefore::shakmaty::Square::A8);
//! # Ok::<(), wherefore::PositionError>(())
//! ```

mod alphabeta;
mod critic;
mod driver;
mod endings;
mod engine;
mod history;
mod network;
mod ordering;
mod pages;
mod path;
mod quiescence;
mod root;
mod score;
mod selection;
mod split;
mod table;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod watch;

use std::cmp::Reverse;
use std::fmt;
use std::ops::AddAssign;
use std::sync::Arc;

use shakmaty::Move;

use self::alphabeta::Tree;
pub(crate) use self::critic::{Bench, Critic, Look};
pub use self::driver::Driver;
pub(crate) use self::endings::{TABLE_PIECES, Tables, king_and_pawn};
pub use self::engine::{Engine, EngineError, Evaluation, Opinion};
pub(crate) use self::engine::{Opined, rounded};
pub(crate) use self::path::FIFTY_MOVES;
use self::path::Path;
use self::root::Root;
use self::score::Ply;
pub(crate) use self::score::{Depth, Score};
pub use self::table::Table;
pub use self::watch::Crew;
use self::watch::{Member, Stopped, Team, Watch};
use crate::board::{self, Board, Key, Position};

/// How to search, and how far. The default goes on until it is stopped or finds a mate.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Searcher {
    pub(crate) driver: Driver,
    /// Start each depth with a narrow window, if the driver [can](Driver::can_aspire).
    pub(crate) aspiration: bool,
    /// Give the tree's minimax score whatever the driver: every move to the full depth, and table hits only at
    /// equal depth and with the same reversible past.
    pub(crate) exact: bool,
    pub(crate) depth: Option<Depth>,
    pub(crate) nodes: Option<u64>,
    /// The root moves to choose from, as UCI's `searchmoves`. All of them, if none of these is legal.
    pub(crate) moves: Vec<Move>,
    /// How many moves after the best get a line and a score of their own.
    pub(crate) runners_up: usize,
    /// Share the moves of any node between threads, to measure what sharing only those of ALL nodes saves.
    pub(crate) splits_anywhere: bool,
    /// Where the search is stopped after another move has proved better at the next depth, give that one.
    pub(crate) takes_late_news: bool,
    pub(crate) tables: Option<SharedTables>,
}

#[derive(Clone)]
pub(crate) struct SharedTables(pub(crate) Arc<Tables>);

impl fmt::Debug for SharedTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Tables")
    }
}

/// The work done, over all depths so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    /// Visits to positions, with quiescence and those that the table answers.
    pub(crate) nodes: u64,
    /// Visits at the horizon that had to be evaluated.
    pub(crate) leaves: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.leaves += other.leaves;
    }
}

/// A root move's score, and a legal line that starts with that move.
pub(crate) type Line = (Score, Vec<Move>);

/// The result of the deepest finished iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Iteration {
    /// Zero if none finished; the score is then the static evaluation.
    pub(crate) depth: Depth,
    pub(crate) score: Score,
    /// A legal line that starts with the best move. It is empty only in checkmate and stalemate.
    pub(crate) pv: Vec<Move>,
    /// The next best lines, as many as were asked for and there are moves.
    pub(crate) runners_up: Vec<Line>,
    pub(crate) counts: Counts,
}

impl Iteration {
    /// `lines` has the best first, and is not empty.
    fn new(depth: Depth, mut lines: Vec<Line>, counts: Counts) -> Self {
        let (score, pv) = lines.remove(0);
        Self { depth, score, pv, runners_up: lines, counts }
    }

    /// Every line, the best first.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Score, &[Move])> {
        let others = self.runners_up.iter().map(|(score, pv)| (*score, &pv[..]));
        [(self.score, &self.pv[..])].into_iter().chain(others)
    }

    /// The plies that were searched before quiescence; zero if no depth was finished.
    pub fn depth(&self) -> u32 {
        self.depth.plies()
    }

    /// In centipawns for the side to move. A mate is 32,000 less its length in plies.
    pub fn score(&self) -> i16 {
        self.score.value()
    }

    /// The moves to a mate that the search sees; negative where the side to move is mated.
    pub fn mate_in(&self) -> Option<i16> {
        self.score.mate_in_moves()
    }

    /// A legal line that starts with the best move. It is empty only in checkmate and stalemate.
    pub fn moves(&self) -> &[Move] {
        &self.pv
    }

    /// The visits to positions, over all depths.
    pub fn nodes(&self) -> u64 {
        self.counts.nodes
    }
}

impl Searcher {
    /// How the tree is searched.
    pub fn driver(self, driver: Driver) -> Self {
        Self { driver, ..self }
    }

    /// Whether to start each depth with a narrow window, if the driver [can](Driver::can_aspire).
    pub fn aspiration(self, aspiration: bool) -> Self {
        Self { aspiration, ..self }
    }

    /// Whether to search every move to the full depth, and so give the same score with every driver.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// The most plies before quiescence, up to 64.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(Depth::new(plies)), ..self }
    }

    /// The most nodes. The result is then that of the last finished depth.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Deepens a ply at a time until a limit is reached, a mate is certain, or `stop` returns true.
    ///
    /// `stop` is asked about every thousand nodes, and `on_iteration` hears of each finished depth.
    pub fn run(
        &self,
        position: &Position,
        table: &mut Table,
        mut stop: impl FnMut() -> bool,
        on_iteration: impl FnMut(&Iteration),
    ) -> Iteration {
        table.start_search();
        self.deepen(
            &Board::from(position.chess()),
            &position.past(),
            table,
            Watch::Alone(&mut stop),
            on_iteration,
        )
    }

    /// Like [`run`](Self::run), with the help of a crew's threads, any of which may ask `stop`.
    ///
    /// Results then vary from run to run, except for an [exact](Self::exact) score. A node limit may be passed by
    /// a few dozen nodes a thread.
    pub fn run_together(
        &self,
        position: &Position,
        table: &mut Table,
        crew: &dyn Crew,
        stop: impl Fn() -> bool + Sync,
        on_iteration: impl FnMut(&Iteration),
    ) -> Iteration {
        let team = Team::new(crew, &stop);
        let watch = Watch::Together(Member::new(&team, Arc::default()));
        table.start_search();
        self.deepen(&Board::from(position.chess()), &position.past(), table, watch, on_iteration)
    }

    fn deepen<'a>(
        &'a self,
        board: &'a Board,
        past: &[Key],
        table: &'a Table,
        watch: Watch<'a>,
        mut on_iteration: impl FnMut(&Iteration),
    ) -> Iteration {
        let wanted: Vec<_> =
            self.moves.iter().map(|&play| board::Move::from_chess(board.turn(), play)).collect();
        let mut root = Root::new(Tree::new(self, Path::new(past, board), table, watch), board, &wanted);
        if root.moves.is_empty() {
            let score = if board.in_check() { Score::mated_at(Ply(0)) } else { Score::DRAW };
            return Iteration::new(Depth::HORIZON, vec![(score, Vec::new())], Counts::default());
        }
        let (static_eval, count) = (root.tree.evaluate(board), self.runners_up.saturating_add(1));
        let unsearched = root.moves.iter().take(count).map(|play| (static_eval, vec![play.to_chess()]));
        let mut last = Iteration::new(Depth::HORIZON, unsearched.collect(), Counts::default());
        let line = |root: &mut Root<'_>, depth, score| -> Line {
            (score, root.principal_variation(depth, score).into_iter().map(board::Move::to_chess).collect())
        };
        for depth in (1..=self.depth.unwrap_or(Depth::MAX).plies()).map(Depth::new) {
            let search = |(rank, (guess, _))| {
                root.passed_over = rank;
                root.score_at(depth, guess).map(|score| line(&mut root, depth, score))
            };
            let lines: Result<Vec<Line>, Stopped> = last.lines().enumerate().map(search).collect();
            let Ok(mut lines) = lines else {
                if let Some(score) = root.latest.filter(|_| self.takes_late_news && self.runners_up == 0) {
                    (last.score, last.pv) = line(&mut root, depth, score);
                }
                break;
            };
            // The table may have taught a later line what an earlier one did not know.
            lines.sort_by_key(|&(score, _)| Reverse(score));
            last = Iteration::new(depth, lines, root.tree.counts);
            on_iteration(&last);
            if last.lines().all(|(score, _)| score.is_mate_within(depth)) {
                break;
            }
        }
        Iteration { counts: root.tree.counts, ..last }
    }
}

//! The root: its moves, and the windows that it is searched with to find its score at one depth.

use super::alphabeta::{NodeType, Progress, Tree};
use super::driver::Driver;
use super::ordering::{Picker, Wanted};
use super::score::{Bounds, Depth, Score, Window};
use super::watch::Stopped;
use crate::board::{Board, Move};

/// How far the first aspiration window reaches to each side of the last depth's score, in centipawns.
const ASPIRATION_MARGIN: i32 = 30;

pub(super) struct Root<'a> {
    pub(super) tree: Tree<'a>,
    board: &'a Board,
    /// The best so far stands first, after those that are passed over.
    pub(super) moves: Vec<Move>,
    /// Whether those are all the legal moves.
    is_whole: bool,
    /// How many moves head better lines than the one that is sought.
    pub(super) passed_over: usize,
    /// The score of the move that stands first, where a search of the present depth has raised alpha with it.
    pub(super) latest: Option<Score>,
}

impl<'a> Root<'a> {
    /// A root with those of the legal moves that are `wanted`, or with all of them if none is.
    pub(super) fn new(mut tree: Tree<'a>, board: &'a Board, wanted: &[Move]) -> Self {
        let table_move = tree.probe(board.key()).map_or(Move::NONE, |hit| board.expand(hit.best));
        let mut picker = Picker::new(table_move, Wanted::All, &tree.list);
        let next = || picker.next(board, &mut tree.list, &tree.table.history, &tree.path);
        let mut moves: Vec<_> = std::iter::from_fn(next).collect();
        picker.finish(&mut tree.list);
        let legal = moves.len();
        if moves.iter().any(|play| wanted.contains(play)) {
            moves.retain(|play| wanted.contains(play));
        }
        Self { tree, board, is_whole: moves.len() == legal, moves, passed_over: 0, latest: None }
    }

    /// The score at `depth`. The guess is the score one ply shallower.
    pub(super) fn score_at(&mut self, depth: Depth, guess: Score) -> Result<Score, Stopped> {
        (self.tree.root_depth, self.latest) = (depth, None);
        match self.tree.settings.driver {
            Driver::Mtdf => self.converge(depth, guess),
            Driver::Sss => self.converge(depth, Score::INFINITY),
            Driver::Dual => self.converge(depth, -Score::INFINITY),
            _ if self.tree.settings.aspiration && depth.plies() > 1 => self.aspire(depth, guess),
            _ => self.search(depth, Window::FULL),
        }
    }

    /// Plaat's MTD loop. Each probe moves a bound, so it ends even where the table makes probes disagree.
    ///
    /// The result is the lower bound, because that is what the best move was shown to reach.
    fn converge(&mut self, depth: Depth, mut guess: Score) -> Result<Score, Stopped> {
        let mut bounds = Bounds::UNKNOWN;
        while bounds.lower < bounds.upper {
            let window = Window::just_above((guess - 1).max(bounds.lower));
            guess = self.search(depth, window)?;
            bounds = bounds.intersect(Bounds::shown_by(guess, window));
        }
        Ok(bounds.lower)
    }

    /// Searches a narrow window, and widens the side that fails by a margin that doubles.
    fn aspire(&mut self, depth: Depth, guess: Score) -> Result<Score, Stopped> {
        // A large score swings by more.
        let mut margin = ASPIRATION_MARGIN + guess.0.abs() / 8;
        let (mut alpha, mut beta) = (guess - margin, guess + margin);
        loop {
            let window = Window { alpha: alpha.max(Window::FULL.alpha), beta: beta.min(Window::FULL.beta) };
            let score = self.search(depth, window)?;
            margin *= 2;
            if score <= window.alpha {
                alpha = score - margin;
            } else if score >= window.beta {
                beta = score + margin;
            } else {
                return Ok(score);
            }
        }
    }

    /// Searches the root once. The table never answers for it, as its moves may be restricted.
    pub(super) fn search(&mut self, depth: Depth, window: Window) -> Result<Score, Stopped> {
        let (tree, board, moves) = (&mut self.tree, self.board, &mut self.moves[self.passed_over..]);
        tree.count_node()?;
        let raw_eval = (!tree.settings.exact && !board.in_check()).then(|| tree.evaluate(board));
        let (node, mut progress) =
            (tree.node(board, depth, raw_eval, None), Progress::new(window, NodeType::Open));
        let mut index = 0;
        while index < moves.len() && !progress.is_cut() {
            if tree.may_share(&node, index, &progress) {
                progress = tree.share_moves(&node, &moves[index..], index, progress)?;
                index = moves.len();
            } else if let Some(score) = tree.search_move(&node, moves[index], index, &mut progress)? {
                progress.add(moves[index], score);
            }
            if let Some(place) = moves.iter().position(|&play| play == progress.best) {
                moves[..=place].rotate_right(1);
                self.latest = Some(progress.score);
            }
            index += 1;
        }
        if self.is_whole && self.passed_over == 0 && !tree.settings.exact {
            tree.store(
                tree.key(board, depth),
                depth,
                Bounds::shown_by(progress.score, window),
                progress.best,
                raw_eval,
            );
        }
        Ok(progress.score)
    }

    /// The best move, and then the table's moves for as far as the search saw.
    pub(super) fn principal_variation(&mut self, depth: Depth, score: Score) -> Vec<Move> {
        let (tree, mut line, mut board) = (&mut self.tree, Vec::new(), self.board.clone());
        let (plies, mut play) = (score.plies_to_mate().unwrap_or(depth.0), self.moves[self.passed_over]);
        while play.is_some() {
            line.push(play);
            board = board.play_unchecked(play);
            tree.path.push(play, board.key());
            let hit = tree.table.probe(tree.key(&board, depth - line.len() as i32));
            play = hit.map_or(Move::NONE, |hit| board.expand(hit.best));
            if line.len() as i32 + 1 == plies && score.plies_to_mate().is_some() {
                let mates = |&last: &Move| board.play_unchecked(last).is_checkmate();
                play = board.legal_moves().into_iter().find(mates).unwrap_or(play);
            }
            // It does not end in the middle of an exchange.
            let is_seen = (line.len() as i32) < plies || play.gain() > 0 && !tree.settings.exact;
            if !is_seen || line.len() >= Depth::MAX.0 as usize || tree.path.is_draw(&board) {
                break;
            }
        }
        line.iter().for_each(|_| tree.path.pop());
        line
    }
}

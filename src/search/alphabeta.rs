//! Fail-soft alpha-beta with memory: the one tree that every driver searches.

use super::network::Evaluator;
use super::ordering::{Picker, Ranked, Wanted};
use super::path::Path;
use super::score::{Bounds, Depth, Ply, Score, Window};
use super::table::Entry;
use super::watch::{Stopped, Watch};
use super::{Counts, Driver, Searcher, Table};
use crate::board::{Board, Key, Move};

/// How many of the moves that failed before a cutoff lose some history.
const BLAMED: usize = 24;

/// What a node expects of its next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeType {
    /// No move has set the score yet.
    Open,
    /// The first move should fail high.
    Cut,
    /// The remaining moves should all fail low.
    All,
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Node<'b> {
    pub(super) board: &'b Board,
    pub(super) depth: Depth,
    /// Whether its window was wider than zero.
    pub(super) is_pv: bool,
    pub(super) expects_cut: bool,
    /// None in check, and in an exact search.
    pub(super) static_eval: Option<Score>,
    /// Whether that has risen since the side's last turn.
    pub(super) is_improving: bool,
    pub(super) table_move: Move,
    /// The plies that the table's move gets beyond the others.
    pub(super) extension: i32,
}

/// How a node stands after some of its moves.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) window: Window,
    pub(super) node_type: NodeType,
    pub(super) score: Score,
    /// The move that earned the score; no move if every one has failed low.
    pub(super) best: Move,
}

impl Progress {
    pub(super) fn new(window: Window, node_type: NodeType) -> Self {
        Self { window, node_type, score: -Score::INFINITY, best: Move::NONE }
    }

    #[inline]
    pub(super) fn add(&mut self, play: Move, score: Score) {
        self.score = self.score.max(score);
        if score > self.window.alpha {
            (self.window.alpha, self.best) = (score, play);
        }
    }

    pub(super) fn is_cut(&self) -> bool {
        self.score >= self.window.beta
    }
}

/// One thread's part of a search in progress.
pub(super) struct Tree<'a> {
    pub(super) settings: &'a Searcher,
    pub(super) counts: Counts,
    pub(super) table: &'a Table,
    pub(super) watch: Watch<'a>,
    pub(super) path: Path,
    pub(super) evaluator: Evaluator,
    pub(super) list: Vec<Ranked>,
    /// The depth of the root. No line is extended to much more than twice that.
    pub(super) root_depth: Depth,
}

impl<'a> Tree<'a> {
    pub(super) fn new(settings: &'a Searcher, path: Path, table: &'a Table, watch: Watch<'a>) -> Self {
        let (counts, evaluator, list) = (Counts::default(), Evaluator::new(), Vec::with_capacity(512));
        Self { settings, counts, table, watch, path, evaluator, list, root_depth: Depth::HORIZON }
    }

    /// Searches the position after a move or a null move. The window and the score are the parent's.
    #[inline]
    pub(super) fn search_child(
        &mut self,
        (play, child): (Move, &Board),
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Result<Score, Stopped> {
        self.count_node()?;
        self.path.push(play, child.key());
        // The rules come before the table, which does not know how we got here.
        let score = match self.known_result(child) {
            Some(score) => Ok(score),
            None if depth == Depth::HORIZON || self.path.ply() == Ply::MAX => {
                self.counts.leaves += 1;
                self.quiesce(child, -window)
            }
            None => self.search_node(child, depth, -window, node_type),
        };
        self.path.pop();
        Ok(-score?)
    }

    fn search_node(
        &mut self,
        board: &Board,
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Result<Score, Stopped> {
        // 1. The table may know enough already. A selective search looks again on its principal variation.
        let (key, ply, is_exact) = (self.key(board, depth), self.path.ply(), self.settings.exact);
        let (hit, is_pv) = (self.probe(key), !window.is_zero());
        if let Some(hit) = &hit
            && (if is_exact { hit.depth == depth } else { hit.depth >= depth && !is_pv })
            && let Some(score) = hit.bounds.answer(window)
        {
            return Ok(score);
        }
        if let Some(score) = mate_distance(ply, window).filter(|_| !is_exact) {
            return Ok(score);
        }

        // 2. Evaluate. A selective search may stop at that, or change the depth.
        let raw_eval = (!is_exact && !board.in_check()).then(|| self.raw_eval(board, hit));
        let mut node = self.node(board, depth, raw_eval, hit);
        (node.is_pv, node.expects_cut) = (is_pv, node_type == NodeType::Cut);
        if !is_exact && let Some(score) = self.select(&mut node, window, hit)? {
            return Ok(score);
        }

        // 3. Try the moves.
        let Progress { score, best, .. } =
            self.search_moves(&node, Progress::new(window, node_type), Move::NONE)?;
        if score == -Score::INFINITY {
            return Ok(if board.in_check() { Score::mated_at(ply) } else { Score::DRAW });
        }

        // 4. Remember what was shown.
        self.store(key, node.depth, Bounds::shown_by(score, window), best, raw_eval);
        Ok(score)
    }

    #[inline]
    pub(super) fn node<'b>(
        &mut self,
        board: &'b Board,
        depth: Depth,
        raw_eval: Option<Score>,
        hit: Option<Entry>,
    ) -> Node<'b> {
        let static_eval = raw_eval.map(|score| self.faded(board, score));
        (self.path.frame_mut(0).static_eval, self.path.frame_mut(1).killer) = (static_eval, Move::NONE);
        Node {
            board,
            depth,
            is_pv: true,
            expects_cut: false,
            static_eval,
            is_improving: static_eval > self.path.frame(2).static_eval,
            table_move: hit.map_or(Move::NONE, |hit| board.expand(hit.best)),
            extension: 0,
        }
    }

    /// Searches every move but the `excluded` one. Where there is none, the score stays at minus infinity.
    pub(super) fn search_moves(
        &mut self,
        node: &Node<'_>,
        mut progress: Progress,
        excluded: Move,
    ) -> Result<Progress, Stopped> {
        let (board, table) = (node.board, self.table);
        let mut picker = Picker::new(node.table_move, Wanted::All, &self.list);
        let (mut failed, mut failures, mut index) = ([Move::NONE; BLAMED], 0, 0);
        while let Some(play) = picker.next(board, &mut self.list, &table.history, &self.path) {
            if play == excluded {
                continue;
            }
            if self.may_share(node, index, &progress) {
                let rest =
                    std::iter::from_fn(|| picker.next(board, &mut self.list, &table.history, &self.path));
                let rest: Vec<_> = std::iter::once(play).chain(rest).filter(|&it| it != excluded).collect();
                progress = self.share_moves(node, &rest, index, progress)?;
                break;
            }
            if let Some(score) = self.search_move(node, play, index, &mut progress)? {
                progress.add(play, score);
                if progress.is_cut() {
                    break;
                }
                failed[failures.min(BLAMED - 1)] = play;
                failures += 1;
            }
            index += 1;
            if self.are_quiet_moves_futile(node, index, &progress) {
                picker.skip_quiet(&mut self.list);
            }
        }
        picker.finish(&mut self.list);
        if progress.is_cut() {
            self.reward(progress.best, &failed[..failures.min(BLAMED)], node.depth);
        }
        Ok(progress)
    }

    /// Searches a node's move number `index` as the driver would, unless it is pruned. That may change the node's type.
    #[inline]
    pub(super) fn search_move(
        &mut self,
        node: &Node<'_>,
        play: Move,
        index: usize,
        progress: &mut Progress,
    ) -> Result<Option<Score>, Stopped> {
        self.table.prefetch(node.board.likely_key_after(play));
        let Some((depth, reduced)) = self.depths(node, play, index, progress) else { return Ok(None) };
        let board = node.board.play_unchecked(play);
        let (child, window) = ((play, &board), progress.window);
        let scout = Window::just_above(window.alpha);
        if reduced < depth {
            let score = self.search_child(child, reduced, scout, NodeType::Cut)?;
            if score <= window.alpha {
                return Ok(Some(score));
            }
        }
        let is_scouted = match self.settings.driver {
            Driver::Pvs => index > 0,
            Driver::PvsOpen => progress.node_type == NodeType::All,
            _ => false,
        };
        if window.is_zero() {
            // A fail high ends the node, so a second move is reached only after a fail low.
            let was_cut = std::mem::replace(&mut progress.node_type, NodeType::All) == NodeType::Cut;
            return self
                .search_child(child, depth, window, if was_cut { NodeType::All } else { NodeType::Cut })
                .map(Some);
        }
        let mut again = window;
        if is_scouted {
            let score = self.search_child(child, depth, scout, NodeType::Cut)?;
            if !window.contains(score) {
                return Ok(Some(score));
            }
            if self.settings.driver == Driver::PvsOpen {
                again.alpha = score - 1;
            }
        }
        let score = self.search_child(child, depth, again, NodeType::Open)?;
        progress.node_type = if score > window.alpha { NodeType::All } else { NodeType::Open };
        Ok(Some(score))
    }

    fn reward(&mut self, cutter: Move, failed: &[Move], depth: Depth) {
        let (history, bonus) = (&self.table.history, (160 * depth.0 - 60).min(1_500));
        let quiet = history.quiet(&self.path);
        for (&play, bonus) in failed.iter().map(|play| (play, -bonus)).chain([(&cutter, bonus)]) {
            if play.gain() > 0 {
                history.reward_noisy(play, bonus);
            } else if cutter.gain() == 0 {
                quiet.reward(play, bonus);
            }
        }
        if cutter.gain() == 0 {
            self.path.frame_mut(0).killer = cutter;
        }
    }

    /// The network's score, from the table if it is there.
    #[inline]
    pub(super) fn raw_eval(&mut self, board: &Board, hit: Option<Entry>) -> Score {
        hit.and_then(|hit| hit.static_eval).unwrap_or_else(|| self.evaluate(board))
    }

    /// An advantage is worth less, the longer nothing has been made of it.
    #[inline]
    pub(super) fn faded(&self, board: &Board, score: Score) -> Score {
        let idle = if self.settings.exact { 0 } else { board.clock().saturating_sub(12).min(100) };
        Score(score.0 * (128 - i32::from(idle)) / 128)
    }

    #[inline]
    pub(super) fn key(&self, board: &Board, depth: Depth) -> Key {
        if self.settings.exact { self.path.exact_key(board, depth) } else { self.path.key(board, depth) }
    }

    /// The table's entry, with its mates counted from the root.
    #[inline]
    pub(super) fn probe(&self, key: Key) -> Option<Entry> {
        let (hit, ply) = (self.table.probe(key)?, self.path.ply());
        Some(Entry { bounds: hit.bounds.map(|bound| bound.counted_from_root(ply)), ..hit })
    }

    #[inline]
    pub(super) fn store(
        &self,
        key: Key,
        depth: Depth,
        bounds: Bounds,
        best: Move,
        static_eval: Option<Score>,
    ) {
        let bounds = bounds.map(|bound| bound.counted_from(self.path.ply()));
        self.table.store(key, Entry { bounds, best: best.brief(), depth, static_eval });
    }

    #[inline]
    pub(super) fn count_node(&mut self) -> Result<(), Stopped> {
        if !self.watch.allows_node(self.counts.nodes, self.settings.nodes) {
            return Err(Stopped);
        }
        self.counts.nodes += 1;
        Ok(())
    }
}

/// A bound that ends a node at which no mate could be as quick as one that is known.
#[inline]
fn mate_distance(ply: Ply, window: Window) -> Option<Score> {
    Bounds { lower: Score::mated_at(ply), upper: -Score::mated_at(ply) - 1 }.answer(window)
}

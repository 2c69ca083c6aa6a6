//! Fail-soft alpha-beta with memory: the one tree that every driver searches.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, Move, Position as _, Role};

use super::evaluation::{evaluate, worth};
use super::ordering::{Ordering, gain};
use super::path::Path;
use super::score::{Bounds, Depth, Ply, Score, Window};
use super::watch::{Stopped, Watch};
use super::{Counts, Driver, PackedMove, Searcher, Table};
use crate::Position;

/// The most that a capture is assumed to improve the evaluation, beyond the material it wins.
const DELTA_MARGIN: Score = Score::centipawns(200);

/// What a node expects of its next move. Only [`Driver::PvsOpen`] acts on all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeType {
    /// No move has set the score yet.
    Open,
    /// The first move should fail high.
    Cut,
    /// The remaining moves should all fail low.
    All,
}

/// How a node stands after some of its moves.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) window: Window,
    pub(super) node_type: NodeType,
    score: Score,
    /// The move that earned the score, unless every move has failed low.
    best: Option<Move>,
}

impl Progress {
    fn new(window: Window, node_type: NodeType) -> Self {
        Self { window, node_type, score: -Score::INFINITY, best: None }
    }

    pub(super) fn add(&mut self, candidate: Move, score: Score) {
        self.score = self.score.max(score);
        if score > self.window.alpha {
            (self.window.alpha, self.best) = (score, Some(candidate));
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
    pub(super) root: &'a Chess,
    /// The best so far stands first, after those that are passed over.
    pub(super) root_moves: Vec<Move>,
    /// How many root moves head better lines than the one that is sought.
    pub(super) passed_over: usize,
    pub(super) table: &'a Table,
    pub(super) watch: Watch<'a>,
    pub(super) path: Path,
    pub(super) ordering: Ordering,
}

impl<'a> Tree<'a> {
    pub(super) fn new(
        settings: &'a Searcher,
        position: &'a Position,
        mut root_moves: Vec<Move>,
        table: &'a mut Table,
        watch: Watch<'a>,
    ) -> Self {
        let (root, path, ordering) = (position.chess(), Path::new(position), Ordering::new());
        table.start_search();
        ordering.sort(&mut root_moves, root.turn(), path.ply(), None);
        let counts = Counts::default();
        Self { settings, counts, root, root_moves, passed_over: 0, table, watch, path, ordering }
    }

    /// Searches the root once. The table never answers for it, as its moves may be restricted.
    pub(super) fn search_root(&mut self, depth: Depth, window: Window) -> Result<Score, Stopped> {
        self.count_node()?;
        let moves = self.root_moves[self.passed_over..].to_vec();
        let Progress { score, best, .. } =
            self.search_moves(self.root, &moves, depth, window, NodeType::Open)?;
        if let Some(index) = moves.iter().position(|&candidate| Some(candidate) == best) {
            self.root_moves[self.passed_over..][..=index].rotate_right(1);
        }
        Ok(score)
    }

    /// The best root move, and then the table's moves for as long as the game goes on.
    pub(super) fn principal_variation(&mut self, mut depth: Depth) -> Vec<Move> {
        let (mut line, mut chess) = (Vec::new(), self.root.clone());
        let mut next = self.root_moves.get(self.passed_over).copied();
        while let Some(played) = next.take() {
            line.push(played);
            chess.play_unchecked(played);
            self.path.push(&chess);
            if depth.plies() > 1 && !self.path.is_draw(&chess) {
                depth = depth.shallower();
                next = self.table.probe(self.key(&chess, depth)).and_then(|hit| hit.best.legal_in(&chess));
            }
        }
        line.iter().for_each(|_| self.path.pop());
        line
    }

    /// Searches the position after a move. Window, score and depth are the parent's.
    fn search_child(
        &mut self,
        child: &Chess,
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Result<Score, Stopped> {
        self.path.push(child);
        let score = self.search_node(child, depth.shallower(), -window, node_type);
        self.path.pop();
        Ok(-score?)
    }

    fn search_node(
        &mut self,
        chess: &Chess,
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Result<Score, Stopped> {
        // 1. The rules come before the table, which does not know how we got here.
        self.count_node()?;
        if self.path.is_draw(chess) {
            return Ok(Score::DRAW);
        }

        // 2. The table may know enough already.
        let (key, ply) = (self.key(chess, depth), self.path.ply());
        let hit = self.table.probe(key);
        if let Some(hit) = &hit
            && (hit.depth == depth || (hit.depth > depth && !self.settings.exact))
            && let Some(score) = hit.bounds.map(|bound| bound.counted_from_root(ply)).answer(window)
        {
            return Ok(score);
        }

        // 3. Evaluate a leaf, or try the moves.
        let (score, best) = if depth == Depth::HORIZON {
            self.counts.leaves += 1;
            (self.quiesce(chess, ply, window)?, None)
        } else {
            let mut moves = chess.legal_moves();
            if moves.is_empty() {
                return Ok(final_score(chess, ply));
            }
            self.ordering.sort(&mut moves, chess.turn(), ply, hit.map(|hit| hit.best));
            let Progress { score, best, .. } = self.search_moves(chess, &moves, depth, window, node_type)?;
            (score, best)
        };

        // 4. Remember what was shown.
        let bounds = Bounds::shown_by(score, window).map(|bound| bound.counted_from(ply));
        self.table.store(key, depth, bounds, best.map(PackedMove::new));
        Ok(score)
    }

    fn search_moves(
        &mut self,
        chess: &Chess,
        moves: &[Move],
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Result<Progress, Stopped> {
        let mut node = Progress::new(window, node_type);
        for (index, &candidate) in moves.iter().enumerate() {
            if let Some(shared) = self.share_moves(chess, moves, index, depth, &node) {
                node = shared?;
                break;
            }
            let score = self.search_move(chess, candidate, index, depth, &mut node)?;
            node.add(candidate, score);
            if node.is_cut() {
                break;
            }
        }
        if let Some(cutter) = node.best.filter(|_| node.is_cut()) {
            self.ordering.reward_cutoff(cutter, chess.turn(), self.path.ply(), depth);
        }
        Ok(node)
    }

    /// Searches a node's move number `index` as the driver would. That may change the node's type.
    pub(super) fn search_move(
        &mut self,
        chess: &Chess,
        candidate: Move,
        index: usize,
        depth: Depth,
        node: &mut Progress,
    ) -> Result<Score, Stopped> {
        let child = after(chess, candidate);
        match self.settings.driver {
            Driver::PvsOpen => self.search_by_type(&child, depth, node.window, &mut node.node_type),
            Driver::Pvs if index > 0 => self.scout_then_search(&child, depth, node.window),
            _ => self.search_child(&child, depth, node.window, NodeType::Open),
        }
    }

    /// Plain PVS, for every move but the first.
    fn scout_then_search(&mut self, child: &Chess, depth: Depth, window: Window) -> Result<Score, Stopped> {
        let scouted = self.search_child(child, depth, Window::just_above(window.alpha), NodeType::Cut)?;
        if window.contains(scouted) {
            self.search_child(child, depth, window, NodeType::Open)
        } else {
            Ok(scouted)
        }
    }

    /// PVS with typed nodes: scouting starts only once a move has raised alpha.
    fn search_by_type(
        &mut self,
        child: &Chess,
        depth: Depth,
        mut window: Window,
        node_type: &mut NodeType,
    ) -> Result<Score, Stopped> {
        let alpha = window.alpha;
        match node_type {
            NodeType::Open => {}
            NodeType::Cut => {
                // A fail high ends the node, so a second move is reached only after a fail low.
                *node_type = NodeType::All;
                return self.search_child(child, depth, window, NodeType::All);
            }
            NodeType::All => {
                let scouted = self.search_child(child, depth, Window::just_above(alpha), NodeType::Cut)?;
                if !window.contains(scouted) {
                    return Ok(scouted);
                }
                window.alpha = scouted - Score::GRAIN;
            }
        }
        let score = self.search_child(child, depth, window, NodeType::Open)?;
        *node_type = if score > alpha { NodeType::All } else { NodeType::Open };
        Ok(score)
    }

    /// Plays out captures, promotions and answers to check. The caller has counted this node.
    fn quiesce(&mut self, chess: &Chess, ply: Ply, mut window: Window) -> Result<Score, Stopped> {
        // Stalemate is looked for before standing pat, or the score would depend on the window.
        let mut moves = chess.legal_moves();
        if moves.is_empty() || chess.is_insufficient_material() {
            return Ok(final_score(chess, ply));
        }
        if ply == Ply::MAX {
            return Ok(evaluate(chess));
        }
        let standing = (!chess.is_check()).then(|| evaluate(chess));
        let mut best = standing.unwrap_or(-Score::INFINITY);
        if best >= window.beta {
            return Ok(best);
        }
        if standing.is_some() {
            moves.retain(|candidate| is_promising(chess, *candidate));
        }
        self.ordering.sort(&mut moves, chess.turn(), ply, None);
        for candidate in moves {
            window.alpha = window.alpha.max(best);
            let hope = standing.map(|standing| standing + gain(candidate) + DELTA_MARGIN);
            best = best.max(match hope {
                Some(hope) if hope <= window.alpha && !self.settings.exact => hope,
                _ => {
                    self.count_node()?;
                    -self.quiesce(&after(chess, candidate), Ply(ply.0 + 1), -window)?
                }
            });
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    fn key(&self, chess: &Chess, depth: Depth) -> Zobrist64 {
        if self.settings.exact { self.path.exact_key(chess, depth) } else { self.path.key(chess, depth) }
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        if !self.watch.allows_node(self.counts.nodes, self.settings.nodes) {
            return Err(Stopped);
        }
        self.counts.nodes += 1;
        Ok(())
    }
}

/// The score of a position in which the game has ended.
pub(super) fn final_score(chess: &Chess, ply: Ply) -> Score {
    if chess.is_checkmate() { Score::mated_at(ply) } else { Score::DRAW }
}

fn after(chess: &Chess, legal: Move) -> Chess {
    let mut child = chess.clone();
    child.play_unchecked(legal);
    child
}

/// Whether quiescence tries a move: queening, or any capture but that of a guarded, lesser man.
fn is_promising(chess: &Chess, candidate: Move) -> bool {
    if let Some(role) = candidate.promotion() {
        return role == Role::Queen;
    }
    let (board, them) = (chess.board(), !chess.turn());
    candidate.capture().is_some_and(|victim| {
        worth(victim) + worth(Role::Pawn) > worth(candidate.role())
            || board.attacks_to(candidate.to(), them, board.occupied()).is_empty()
    })
}

//! Fail-soft alpha-beta with memory: the one tree that every driver searches.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, Move, MoveList, Position as _, Role};

use super::evaluation::{evaluate, worth};
use super::ordering::{Ordering, gain};
use super::path::Path;
use super::score::{Bounds, Depth, Ply, Score, Window};
use super::{Counts, Driver, PackedMove, Searcher, Table};
use crate::Position;

/// How many nodes pass between two questions to the caller's stop callback.
const POLL_INTERVAL: u64 = 1024;
/// The most that a capture is assumed to improve the evaluation, beyond the material it wins.
const DELTA_MARGIN: Score = Score::centipawns(200);

/// The search ran into its node limit, or the caller stopped it.
pub(super) struct Stopped;

/// What a node expects of its next move. Only [`Driver::PvsOpen`] acts on all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NodeType {
    /// No move has set the score yet.
    Open,
    /// The first move should fail high.
    Cut,
    /// The remaining moves should all fail low.
    All,
}

/// A node's score, and the move that earned it unless every move failed low.
type Best = (Score, Option<Move>);

/// One search in progress.
pub(super) struct Tree<'a> {
    pub(super) settings: &'a Searcher,
    pub(super) counts: Counts,
    root: &'a Chess,
    /// The best so far stands first.
    root_moves: MoveList,
    table: &'a mut Table,
    stop: &'a mut dyn FnMut() -> bool,
    path: Path,
    ordering: Ordering,
}

impl<'a> Tree<'a> {
    pub(super) fn new(
        settings: &'a Searcher,
        position: &'a Position,
        mut root_moves: MoveList,
        table: &'a mut Table,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let (root, path, ordering) = (position.chess(), Path::new(position), Ordering::new());
        table.start_search();
        ordering.sort(&mut root_moves, root.turn(), path.ply(), None);
        Self { settings, counts: Counts::default(), root, root_moves, table, stop, path, ordering }
    }

    /// Searches the root once. The table never answers for it, as its moves may be restricted.
    pub(super) fn search_root(&mut self, depth: Depth, window: Window) -> Result<Score, Stopped> {
        self.count_node()?;
        let moves = self.root_moves.clone();
        let (score, best) = self.search_moves(self.root, &moves, depth, window, NodeType::Open)?;
        if let Some(index) = moves.iter().position(|&candidate| Some(candidate) == best) {
            self.root_moves[..=index].rotate_right(1);
        }
        Ok(score)
    }

    /// The best root move, and then the table's moves for as long as the game goes on.
    pub(super) fn principal_variation(&mut self, mut depth: Depth) -> Vec<Move> {
        let (mut line, mut chess) = (Vec::new(), self.root.clone());
        let mut next = self.root_moves.first().copied();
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
            self.search_moves(chess, &moves, depth, window, node_type)?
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
        mut window: Window,
        mut node_type: NodeType,
    ) -> Result<Best, Stopped> {
        let (mut best_score, mut best_move) = (-Score::INFINITY, None);
        for (index, &candidate) in moves.iter().enumerate() {
            let child = after(chess, candidate);
            let score = match self.settings.driver {
                Driver::PvsOpen => self.search_by_type(&child, depth, window, &mut node_type)?,
                Driver::Pvs if index > 0 => self.scout_then_search(&child, depth, window)?,
                _ => self.search_child(&child, depth, window, NodeType::Open)?,
            };
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(candidate));
            }
            if score >= window.beta {
                self.ordering.reward_cutoff(candidate, chess.turn(), self.path.ply(), depth);
                break;
            }
        }
        Ok((best_score, best_move))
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
        let nodes = self.counts.nodes;
        if self.settings.nodes == Some(nodes) || (nodes % POLL_INTERVAL == POLL_INTERVAL - 1 && (self.stop)())
        {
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

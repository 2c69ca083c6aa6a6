//! What makes the search selective: which nodes and moves are pruned, reduced or extended.
//!
//! An exact search does none of this.

use std::sync::LazyLock;

use shakmaty::Role;

use super::alphabeta::{Node, NodeType, Progress, Tree};
use super::score::{Depth, Score, Window};
use super::table::Entry;
use super::watch::Stopped;
use crate::board::{Board, Move};

/// In centipawns: how much the evaluation may be expected to change.
pub(super) struct Margins {
    /// For each point of material that a capture wins, and beyond that.
    pub(super) point: i32,
    pub(super) capture: i32,
    /// For each ply, against a side that is ahead.
    reverse_futility: i32,
    /// How much less where its evaluation has been rising.
    improving: i32,
    /// For each ply of a quiet move's search, and beyond that.
    futility: i32,
    quiet_move: i32,
    /// For each ply, by which a move must beat the others to be extended.
    singular: i32,
}

pub(super) const MARGINS: Margins = Margins {
    point: 140,
    capture: 200,
    reverse_futility: 110,
    improving: 60,
    futility: 110,
    quiet_move: 120,
    singular: 3,
};

/// The least depths for a reduction for want of a table move, and for the test of a singular move.
const UNGUIDED_DEPTH: i32 = 4;
const SINGULAR_DEPTH: i32 = 7;
/// The greatest depth at which anything is pruned by a margin.
const PRUNING_DEPTH: i32 = 7;
/// So much history is worth a ply.
const HISTORY_A_PLY: i32 = 8_000;

/// A hundred times the natural logarithm, in integers so that every machine reduces alike.
static LOGARITHMS: LazyLock<[i32; 64]> = LazyLock::new(|| {
    std::array::from_fn(|number| (1..number as i32).map(|term| 200_000 / (2 * term + 1)).sum::<i32>() / 1_000)
});

impl Tree<'_> {
    /// A score that ends the node before its moves are tried. Otherwise it settles the node's depth.
    #[inline]
    pub(super) fn select(
        &mut self,
        node: &mut Node<'_>,
        window: Window,
        hit: Option<Entry>,
    ) -> Result<Option<Score>, Stopped> {
        let (depth, beta) = (node.depth.0, window.beta);
        if let Some(static_eval) = node.static_eval.filter(|_| !node.is_pv && !beta.is_decisive()) {
            // The table's score must not prune here: a wrong one, from a shallow search, would never be corrected.
            let margin = MARGINS.reverse_futility * depth - MARGINS.improving * i32::from(node.is_improving);
            if depth <= PRUNING_DEPTH && static_eval - margin >= beta {
                return Ok(Some(Score(static_eval.0.midpoint(beta.0))));
            }
            if static_eval >= beta
                && let Some(score) = self.null_move(node, static_eval, window)?
            {
                return Ok(Some(score));
            }
        }
        if !node.table_move.is_some() {
            node.depth = node.depth - i32::from(depth >= UNGUIDED_DEPTH && (node.is_pv || node.expects_cut));
        } else if let Some(hit) = hit
            && depth >= SINGULAR_DEPTH
            && hit.depth >= node.depth - 3
            && !hit.bounds.lower.is_decisive()
            && self.may_extend()
        {
            // The table's move is singular if no other comes near it.
            let bar = Window::just_above(hit.bounds.lower - MARGINS.singular * depth);
            let others = Node { depth: Depth((depth - 1) / 2), is_pv: false, ..*node };
            let score = self.search_moves(&others, Progress::new(bar, NodeType::All), node.table_move)?.score;
            if score > bar.alpha && bar.beta >= beta {
                return Ok(Some(bar.beta));
            }
            node.extension = i32::from(score <= bar.alpha);
        }
        Ok(None)
    }

    /// A score of at least beta, where the side to move has it even without moving.
    fn null_move(
        &mut self,
        node: &Node<'_>,
        static_eval: Score,
        window: Window,
    ) -> Result<Option<Score>, Stopped> {
        // With only pawns to move, a pass is too often what a side would like best.
        let (board, depth) = (node.board, node.depth);
        let pieces = (board.men(board.turn()) & !board.all(Role::Pawn)).count() - 1;
        let is_allowed = depth.0 >= 2 && pieces > 0 && self.path.frame(0).played.is_some();
        let Some(passed) = is_allowed.then(|| board.pass()).flatten() else { return Ok(None) };
        let reduced = depth - (3 + depth.0 / 4 + ((static_eval.0 - window.beta.0) / 250).min(2));
        let mut score = self.search_child((Move::NONE, &passed), reduced, window, NodeType::All)?;
        if score >= window.beta && pieces == 1 && depth.0 > 3 {
            // With one piece it may still be zugzwang, so a real move must do as well.
            let node = Node { depth: reduced.max(Depth(1)), ..*node };
            score =
                score.min(self.search_moves(&node, Progress::new(window, NodeType::Cut), Move::NONE)?.score);
        }
        Ok((score >= window.beta).then(|| if score.is_decisive() { window.beta } else { score }))
    }

    fn may_extend(&self) -> bool {
        i32::from(self.path.ply().0) < 2 * self.root_depth.0 + 2
    }

    /// Whether moves may be left out: the node has a move that is not mated, and is not the root.
    #[inline]
    fn may_prune(&self, node: &Node<'_>, progress: &Progress) -> bool {
        node.depth.0 <= PRUNING_DEPTH && progress.score > -Score::WON + 256 && self.path.ply().0 > 0
    }

    /// Whether, after so many moves, the quiet ones that are left are too late or too slow to matter.
    #[inline]
    pub(super) fn are_quiet_moves_futile(&self, node: &Node<'_>, tried: usize, progress: &Progress) -> bool {
        let Some(static_eval) = node.static_eval.filter(|_| self.may_prune(node, progress)) else {
            return false;
        };
        let depth = node.depth.0;
        tried as i32 > (4 + depth * depth) / (2 - i32::from(node.is_improving))
            || static_eval + MARGINS.quiet_move + MARGINS.futility * depth <= progress.window.alpha
    }

    /// The depth of the search after a move, and that of a first, reduced one. None if the move is pruned.
    #[inline]
    pub(super) fn depths(
        &self,
        node: &Node<'_>,
        play: Move,
        index: usize,
        progress: &Progress,
    ) -> Option<(Depth, Depth)> {
        let (board, depth) = (node.board, node.depth.0);
        if self.settings.exact {
            return Some((node.depth - 1, node.depth - 1));
        }
        let (is_quiet, checks) = (play.gain() == 0, board.gives_check(play));
        let mut reduction = 0;
        if index > 0 && depth >= 2 {
            let history = if is_quiet { self.table.history.quiet(&self.path).of(play) } else { 0 };
            let hundredths = 70
                + LOGARITHMS[depth.min(63) as usize] * LOGARITHMS[(index + 1).min(63)] / 240
                + 80 * i32::from(node.expects_cut)
                + 40 * i32::from(!node.is_improving)
                - 100 * i32::from(node.is_pv)
                - 100 * i32::from(checks)
                - 100 * i32::from(!is_quiet)
                - 100 * i32::from(board.in_check())
                - 100 * history / HISTORY_A_PLY;
            reduction = (hundredths / 100).clamp(0, depth - 2);
        }
        if index > 0 && self.may_prune(node, progress) {
            let allowance = match (is_quiet, checks) {
                (true, false) => depth - reduction - 1,
                (false, false) => depth * 3 / 2,
                (_, true) => depth * 3,
            };
            if loses_more_than(board, play, allowance)
                || is_quiet && !checks && self.are_quiet_moves_futile(node, index, progress)
            {
                return None;
            }
        }
        let extension = match () {
            () if play == node.table_move && node.extension > 0 => node.extension,
            () if checks && self.may_extend() => i32::from(!loses_more_than(board, play, 0)),
            () => 0,
        };
        let full = node.depth - (1 - extension);
        Some((full, full - reduction))
    }
}

/// Whether a static exchange on the move's square costs more than so many points.
#[inline]
fn loses_more_than(board: &Board, play: Move, points: i32) -> bool {
    let at_stake = i32::from(crate::board::points(play.arriving()) - play.gain());
    at_stake > points && i32::from(board.profit(play)) < -points
}

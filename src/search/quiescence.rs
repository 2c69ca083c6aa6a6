//! Beyond the horizon, only captures, promotions and answers to check are played.

use shakmaty::Role;

use super::alphabeta::{NodeType, Progress, Tree};
use super::ordering::{Picker, Wanted};
use super::score::{Bounds, Depth, Ply, Score, Window};
use super::selection::MARGINS;
use super::watch::Stopped;
use crate::board::{Board, Move};

/// So many quiet ways out of check are tried, once one is known that is not mated.
const QUIET_EVASIONS: usize = 2;

impl Tree<'_> {
    /// The caller has counted this node, and put it on the path.
    pub(super) fn quiesce(&mut self, board: &Board, window: Window) -> Result<Score, Stopped> {
        // An exact score must not come from a deeper search.
        let (ply, is_exact, table) = (self.path.ply(), self.settings.exact, self.table);
        // Evaluating first gives the table's entry time to arrive.
        let raw_eval = (!board.in_check() || ply == Ply::MAX).then(|| self.evaluate(board));
        let key = self.path.key(board, Depth::HORIZON);
        let hit = if is_exact { None } else { self.probe(key) };
        if let Some(score) = hit.and_then(|hit| hit.bounds.answer(window)) {
            return Ok(score);
        }
        let has_few_pieces =
            !(board.men(board.turn()) & !board.all(Role::Pawn) & !board.all(Role::King)).more_than_one();
        if has_few_pieces && !board.in_check() && !board.can_move() {
            return Ok(Score::DRAW);
        }

        // Stand pat.
        let static_eval = raw_eval.map(|score| self.faded(board, score));
        let mut progress = Progress::new(window, NodeType::Open);
        progress.add(Move::NONE, static_eval.unwrap_or(Score::mated_at(ply)));

        if !(progress.is_cut() && static_eval.is_some() || ply == Ply::MAX) {
            let wanted = if board.in_check() { Wanted::All } else { Wanted::GoodNoisy };
            let table_move = hit.map_or(Move::NONE, |hit| board.expand(hit.best));
            let table_move = if table_move.gain() > 0 || board.in_check() { table_move } else { Move::NONE };
            let (mut picker, mut quiet) = (Picker::new(table_move, wanted, &self.list), 0);
            while !progress.is_cut()
                && let Some(play) = picker.next(board, &mut self.list, &table.history, &self.path)
            {
                let hope =
                    static_eval.map(|score| score + MARGINS.point * i32::from(play.gain()) + MARGINS.capture);
                match hope.filter(|&hope| hope <= progress.window.alpha && !is_exact) {
                    Some(hope) if !board.gives_check(play) => progress.add(play, hope),
                    _ => progress.add(play, self.quiesce_child(play, board, progress.window)?),
                }
                quiet += usize::from(play.gain() == 0 && !progress.score.is_decisive());
                if quiet == QUIET_EVASIONS && !is_exact {
                    break;
                }
            }
            picker.finish(&mut self.list);
        }
        if !is_exact {
            self.store(
                key,
                Depth::HORIZON,
                Bounds::shown_by(progress.score, window),
                progress.best,
                raw_eval,
            );
        }
        Ok(progress.score)
    }

    #[inline]
    fn quiesce_child(&mut self, play: Move, board: &Board, window: Window) -> Result<Score, Stopped> {
        self.count_node()?;
        self.table.prefetch(board.likely_key_after(play));
        let child = board.play_unchecked(play);
        self.path.push(play, child.key());
        let score = self.known_result(&child).map_or_else(|| self.quiesce(&child, -window), Ok);
        self.path.pop();
        Ok(-score?)
    }
}

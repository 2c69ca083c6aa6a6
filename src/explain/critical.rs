//! The critical defence: a reply after which only one move keeps the win.

use shakmaty::Color;

use super::explainer::{Explainer, for_side};
use super::line::Line;
use crate::board::Move;
use crate::search::{Look, Score};

/// An answer is the only one if the next best loses so much of the winning chance, and keeps less than the second.
const ONLY_ANSWER: [f64; 2] = [0.28, 0.3];
/// How many replies are tried beside the best, and how many centipawns worse than it they may be.
const OTHER_REPLIES: usize = 2;
const NEAR_BEST: i32 = 120;

impl Explainer<'_, '_> {
    /// Whether a line ends in a reply that has only one answer, which is not simply to take back.
    pub(super) fn is_test(&mut self, line: &Line) -> bool {
        self.only_answer(line).is_some()
    }

    /// That answer.
    fn only_answer(&mut self, line: &Line) -> Option<Move> {
        let (board, reply) = (line.board(), line.last());
        if let Some(&known) = self.only_answers.get(&board.key()) {
            return known;
        }
        let is_plain = |look: &Look| look.play().to() == reply.to() && (reply.gain() > 0 || board.in_check());
        let first = (board.legal_moves().len() > 1).then(|| self.look(line, &[])).flatten();
        let best = first.filter(|it| !is_plain(it)).and_then(|_| self.weigh(line, &[], line.turn()));
        let found = best.filter(|best| {
            let others = board.moves_but(&[best.play()]);
            let is_far = |second: &Look| {
                best.chance() - second.chance() >= ONLY_ANSWER[0] && second.chance() < ONLY_ANSWER[1]
            };
            !is_plain(best)
                && self
                    .look(line, &others)
                    .filter(is_far)
                    .and_then(|_| self.look_closer(line, &others))
                    .is_some_and(|it| is_far(&it))
        });
        *self.only_answers.entry(board.key()).or_insert(found.map(|best| best.play()))
    }

    /// A reply that is about as good as `best` and leaves only one answer, unless `best` does so itself.
    pub(super) fn more_testing(&mut self, line: &Line, best: Move, side: Color) -> Option<Move> {
        let mut others = line.board().moves_but(&[best]);
        if others.is_empty() || self.is_test(&line.then(best)) {
            return None;
        }
        let worth = self.standing(&line.then(best), side).filter(|worth| !worth.is_decisive())?;
        let most = Score(worth.0 + NEAR_BEST + worth.0.max(0) / 8);
        for _ in 0..OTHER_REPLIES {
            let reply = (!others.is_empty()).then(|| self.look(line, &others))??;
            if for_side(&reply, side) > most {
                break;
            } else if self.is_test(&line.then(reply.play())) {
                return Some(reply.play());
            }
            others.retain(|&other| other != reply.play());
        }
        None
    }

    /// The best sound check or capture but those `told`, with its answer, if it has only one.
    pub(super) fn forcing_try(&mut self, line: &Line, told: &[Move]) -> Option<Line> {
        let (board, mut tries) = (line.board(), line.board().legal_moves());
        tries.retain(|&it| {
            !told.contains(&it) && board.profit(it) >= 0 && (board.gives_check(it) || it.gain() > 1)
        });
        let tried = line.then((!tries.is_empty()).then(|| self.look(line, &tries))??.play());
        self.only_answer(&tried).map(|answer| tried.then(answer))
    }
}

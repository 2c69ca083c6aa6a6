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
    /// The one move that keeps the win at the end of a line, where there is a choice.
    pub(super) fn only_answer(&mut self, line: &Line) -> Option<Move> {
        let key = line.board().key();
        if let Some(&known) = self.only_answers.get(&key) {
            return known;
        }
        let mut others = line.board().legal_moves();
        let best = (others.len() > 1).then(|| self.weigh(line, &[], line.turn())).flatten();
        let found = best.filter(|best| {
            others.retain(|&other| other != best.play());
            let is_far = |second: &Look| {
                best.chance() - second.chance() >= ONLY_ANSWER[0] && second.chance() < ONLY_ANSWER[1]
            };
            self.look(line, &others)
                .filter(is_far)
                .and_then(|_| self.look_closer(line, &others))
                .is_some_and(|it| is_far(&it))
        });
        *self.only_answers.entry(key).or_insert(found.map(|best| best.play()))
    }

    /// Whether a line ends in a reply whose one answer is not simply to take back.
    pub(super) fn is_test(&mut self, line: &Line) -> bool {
        let reply = line.last();
        self.only_answer(line)
            .is_some_and(|answer| answer.to() != reply.to() || reply.gain() == 0 && !line.board().in_check())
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
        self.is_test(&tried).then(|| self.only_answer(&tried))?.map(|answer| tried.then(answer))
    }
}

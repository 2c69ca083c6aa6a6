//! The experiments that decide whether an idea is the reason. None of them knows a motif.

use shakmaty::{Bitboard, Square};

use super::explainer::{Explainer, for_side};
use super::line::Line;
use super::variation::holdings;
use crate::board::{Board, Move, Points, points};
use crate::lang::evidence::Experiment;
use crate::matcher::Value;
use crate::search::Score;

/// A change in the winning chance that tells, one that only shows, and one in centipawns that tells.
const TELLING: f64 = 0.2;
const SLIGHT: f64 = 0.08;
const TELLING_SCORE: i32 = 200;
/// A trapped piece may have so many squares that are safe at first sight. The defences then show how each fails.
const MOST_FLIGHTS: usize = 1;

/// Why an idea is dropped.
pub(super) type Failure = &'static str;

const UNTESTED: Failure = "no nodes are left to test it";

impl Explainer<'_, '_> {
    /// Puts the move of this ply to an experiment.
    pub(super) fn test(
        &mut self,
        line: &Line,
        ply: usize,
        what: Experiment,
        about: Option<Value>,
    ) -> Result<(), Failure> {
        match (what, about) {
            (Experiment::Prepares, Some(Value::Move(blow))) => self.prepares(line, ply, blow),
            (Experiment::Matters, Some(Value::Squares(men))) => self.matters(line, ply, men),
            (Experiment::Traps, Some(Value::Squares(man))) => {
                traps(line.board_at(ply + 1), man.first().ok_or("it names no piece")?)
            }
            (Experiment::Waits, _) => self.waits(line, ply),
            _ => self.hurries(line, ply),
        }
    }

    /// Plays a later move at once. The first has prepared it only if it then does less.
    fn prepares(&mut self, line: &Line, ply: usize, blow: Move) -> Result<(), Failure> {
        let board = line.board_at(ply);
        let Some(now) = board.adopt(blow) else { return Ok(()) };
        let later =
            (ply + 1..line.len()).find(|&later| line.at(later) == blow).ok_or("the line never plays it")?;
        let mates = |after: &Board| after.is_checkmate();
        if mates(line.board_at(later + 1)) || board.profit(now) < line.board_at(later).profit(blow) {
            return Ok(());
        }
        let hasty = self.look(&line.first(ply), &[now]).ok_or(UNTESTED)?.score;
        let prepared = self.standing(line, blow.side()).ok_or(UNTESTED)?;
        is_worse(hasty, prepared).then_some(()).ok_or("the later move works as well at once")
    }

    /// Takes some men off after the move. They matter only if the rest of the line is then not to be had.
    fn matters(&mut self, line: &Line, ply: usize, men: Bitboard) -> Result<(), Failure> {
        let (after, side) = (line.board_at(ply + 1), line.at(ply).side());
        let Some(board) = after.without(men).filter(|_| men.any()) else { return Ok(()) };
        let look = self.look_at_board(&board).ok_or(UNTESTED)?;
        let survives = if line.board().is_checkmate() {
            for_side(&look, side) >= Score::mating_in(line.len() as i32 - ply as i32)
        } else {
            let turns = (line.len() - ply) / 2;
            let held = holdings(&board, &look.line, side).take(turns).last();
            let won = held_by(line.board(), line.turn() != side) - after.balance(side);
            held.is_some_and(|held| won > 0 && held - board.balance(side) >= won)
        };
        (!survives).then_some(()).ok_or("the win survives without it")
    }

    /// Lets the defender pass. The move waits only if that would serve better than any move.
    fn waits(&mut self, line: &Line, ply: usize) -> Result<(), Failure> {
        let (after, side) = (line.first(ply + 1), line.at(ply).side());
        let passed = after.pass().ok_or("it gives check")?;
        let spared = self.look_closer(&passed, &[]).ok_or(UNTESTED)?;
        let forced = for_side(&self.look_closer(&after, &[]).ok_or(UNTESTED)?, side);
        let is_needed = match line.board().is_checkmate() {
            true => forced > Score::WON && spared.score < Score::mating_in((line.len() - ply) as i32 / 2),
            false => {
                // With a move to spare the win may only be put off, so it is enough that the next move needs theirs.
                let next = line.get(ply + 2).filter(|next| next.to() != line.at(ply + 1).to());
                let is_barred = next.is_some_and(|next| passed.board().adopt(next).is_none());
                spared.chance() + SLIGHT <= forced.chance()
                    || is_barred && spared.play().gain() == 0 && spared.score <= forced
            }
        };
        is_needed.then_some(()).ok_or("a pass would not help the defender")
    }

    /// Gives the defender one more move. It is a race only if the win is then gone.
    fn hurries(&mut self, line: &Line, ply: usize) -> Result<(), Failure> {
        let passed = line.first(ply).pass().ok_or("it answers a check")?;
        let late = -self.look_closer(&passed, &[]).ok_or(UNTESTED)?.score;
        (late.chance() < TELLING).then_some(()).ok_or("it still wins with a move less")
    }
}

/// Plays each move of the man, and sees whether it is lost there. A king has no move at all.
fn traps(board: &Board, man: Square) -> Result<(), Failure> {
    let (worth, mut flights) = (board.role_at(man).map_or(0, points), 0);
    board.each_move(man.into(), Bitboard::FULL, |flight| {
        flights += usize::from(board.profit(flight) >= 0);
    });
    (flights <= if worth == 0 { 0 } else { MOST_FLIGHTS })
        .then_some(())
        .ok_or("the piece has squares to go to")
}

fn is_worse(score: Score, than: Score) -> bool {
    than.chance() - score.chance() >= TELLING || score + TELLING_SCORE <= than && score <= Score::WON
}

/// What the side that has just moved, or else the side to move, has in hand.
fn held_by(board: &Board, has_moved: bool) -> Points {
    if has_moved { board.in_hand() } else { -board.in_hand() }
}

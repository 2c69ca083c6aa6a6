//! The order in which moves are tried. They are listed a class at a time, since the first one often cuts off.

use std::cell::Cell;

use shakmaty::{Bitboard, Rank, Role};

use super::history::{History, MOST_HISTORY};
use super::path::Path;
use crate::board::geometry::{beside, forward};
use crate::board::{Board, Move};

/// A move with its rank among its class. The tree keeps those of every node on the path in one list.
#[derive(Clone, Copy)]
pub(super) struct Ranked {
    rank: i32,
    play: Move,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TableMove,
    ListNoisy,
    GoodNoisy,
    Killer,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// Which moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// Of the quiet moves, only the checks.
    Forcing,
    /// The captures and promotions that lose nothing.
    GoodNoisy,
}

/// Gives the legal moves of one node, the likeliest to cut off first.
pub(super) struct Picker {
    stage: Stage,
    table_move: Move,
    killer: Move,
    pub(super) wanted: Wanted,
    /// Its part of the list: from `start` the losing captures that are put off, and from `next` the unseen moves.
    start: usize,
    put_off: usize,
    next: usize,
}

impl Picker {
    /// `table_move` is legal, or no move.
    #[inline]
    pub(super) fn new(table_move: Move, wanted: Wanted, list: &[Ranked]) -> Self {
        let start = list.len();
        Self {
            stage: Stage::TableMove,
            table_move,
            killer: Move::NONE,
            wanted,
            start,
            put_off: start,
            next: start,
        }
    }

    /// Gives its part of the list back.
    #[inline]
    pub(super) fn finish(self, list: &mut Vec<Ranked>) {
        list.truncate(self.start);
    }

    #[inline]
    pub(super) fn next(
        &mut self,
        board: &Board,
        list: &mut Vec<Ranked>,
        history: &History,
        path: &Path,
    ) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListNoisy;
                    if self.table_move.is_some() {
                        return Some(self.table_move);
                    }
                }
                Stage::ListNoisy => {
                    list_noisy(board, list, history);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.pick(list) {
                    Some(play) if is_good(board, play) => return Some(play),
                    Some(play) => {
                        list[self.put_off].play = play;
                        self.put_off += 1;
                    }
                    None if self.wanted == Wanted::GoodNoisy => return None,
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer => {
                    self.stage = Stage::ListQuiet;
                    let killer = path.frame(0).killer;
                    if killer.is_some() && killer != self.table_move && board.expand(killer.brief()) == killer
                    {
                        self.killer = killer;
                        return Some(killer);
                    }
                }
                Stage::ListQuiet => {
                    list_quiet(board, list, history, path, self.wanted);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.pick(list) {
                    Some(play) => return Some(play),
                    None => (self.stage, self.next) = (Stage::BadNoisy, self.start),
                },
                Stage::BadNoisy => {
                    self.next += 1;
                    return (self.next <= self.put_off).then(|| list[self.next - 1].play);
                }
            }
        }
    }

    /// From now on, the only quiet moves are checks.
    pub(super) fn skip_quiet(&mut self, list: &mut Vec<Ranked>) {
        if std::mem::replace(&mut self.wanted, Wanted::Forcing) == Wanted::All && self.stage == Stage::Quiet {
            let mut end = self.next;
            for index in self.next..list.len() {
                list[end] = list[index];
                end += (list[index].rank & 1) as usize;
            }
            list.truncate(end);
        }
    }

    /// The best of the unseen moves, but for those that were given out of turn.
    #[inline]
    fn pick(&mut self, list: &mut [Ranked]) -> Option<Move> {
        loop {
            let rest = list.get_mut(self.next..).filter(|rest| !rest.is_empty())?;
            // The index rides in the low bits, so that the loop has no branch.
            let best =
                rest.iter().zip(0..).fold(i32::MIN, |best, (it, index)| best.max(it.rank << 8 | index));
            rest.swap(0, best as usize & 255);
            let play = rest[0].play;
            self.next += 1;
            if play != self.table_move && play != self.killer {
                return Some(play);
            }
        }
    }
}

/// Whether a capture or promotion loses nothing by static exchange, and makes nothing less than a queen.
#[inline]
pub(super) fn is_good(board: &Board, play: Move) -> bool {
    match play.promotion() {
        Some(role) => role == Role::Queen && board.profit(play) >= 0,
        None => play.victim() >= play.mover() || play.role() == Role::King || board.profit(play) >= 0,
    }
}

fn promoters(board: &Board) -> Bitboard {
    board.all(Role::Pawn) & board.men(board.turn()) & board.turn().relative_rank(Rank::Seventh)
}

fn list_noisy(board: &Board, list: &mut Vec<Ranked>, history: &History) {
    let mut add = |play: Move| {
        list.push(Ranked { rank: 2048 * i32::from(play.gain()) + history.noisy(play) / 2, play })
    };
    let (side, pawns, promoters) = (board.turn(), board.all(Role::Pawn), promoters(board));
    let targets = board.capturing_squares();
    board.each_move(pawns & beside(forward(!side, targets)) & !promoters, targets, &mut add);
    if promoters.any() {
        board.each_move(promoters, Bitboard::FULL, &mut add);
    }
    board.each_piece_move(|_| board.men(!side), add);
}

/// A move that may check has an odd rank.
fn list_quiet(board: &Board, list: &mut Vec<Ranked>, history: &History, path: &Path, wanted: Wanted) {
    let (side, history, pawns) = (board.turn(), history.quiet(path), board.all(Role::Pawn));
    let pawn_attacks = beside(forward(!side, pawns & board.men(!side)));
    let mut add = |play: Move, checks: bool, risk: i32| {
        let rank = history.of(play) + MOST_HISTORY * (i32::from(checks) - risk);
        list.push(Ranked { rank: rank & !1 | i32::from(checks), play });
    };
    let pawn_checks = beside(forward(!side, board.king(!side).into()));
    let unveilers = board.shields(!side);
    let (empty, movers) = (!board.occupied(), pawns & board.men(side) & !promoters(board));
    let pushers = if wanted == Wanted::All {
        movers
    } else {
        board.within_range(movers, pawn_checks) | movers & unveilers
    };
    board.each_push(pushers, |play| {
        let checks = pawn_checks.contains(play.to()) || unveilers.contains(play.from());
        if checks || wanted == Wanted::All {
            add(play, checks, 0);
        }
    });
    let (checking, castles) = (Cell::new(Bitboard::EMPTY), board.men(side));
    let targets = |from| {
        checking.set(board.checking_squares(from) & empty);
        if wanted == Wanted::All { empty | castles } else { checking.get() }
    };
    board.each_piece_move(targets, |play| {
        let risk =
            i32::from(pawn_attacks.contains(play.to())) - i32::from(pawn_attacks.contains(play.from()));
        add(play, checking.get().contains(play.to()), risk);
    });
}

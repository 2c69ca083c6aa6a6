//! What each primitive of the language computes.

use std::hint::select_unpredictable;

use shakmaty::attacks::ray;
use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

use super::{Frame, Lessons, Matcher, PROBE_FUEL, Scene};
use crate::board::geometry::{ahead, around, beside, between_all, beyond, forward, reach};
use crate::board::{Board, Move, Points, points};
use crate::lang::code::Code;
use crate::tree::Goal;

/// What a king is worth to `value` and `cheapest`: more than any gain but mate.
pub(crate) const KING_VALUE: i64 = 50;

pub(super) fn role(word: u64) -> Option<Role> {
    Role::ALL.get(word.wrapping_sub(1) as usize).copied()
}

fn role_word(role: Option<Role>) -> u64 {
    role.map_or(0, |role| role as u64)
}

fn worth(role: Role) -> i64 {
    if role == Role::King { KING_VALUE } else { points(role).into() }
}

/// The index of a rank or file that is counted from one.
fn line_index(number: u64) -> Option<u32> {
    (1..=8).contains(&number).then(|| number as u32 - 1)
}

/// The worth of the last of `roles` that is among `men`, or else `default`.
#[inline(always)]
fn last_worth(board: &Board, men: Bitboard, roles: impl Iterator<Item = Role>, default: i64) -> u64 {
    let choose = |found, role| select_unpredictable(men.intersects(board.all(role)), worth(role), found);
    roles.fold(default, choose) as u64
}

impl Matcher {
    #[inline(always)]
    pub(super) fn board(&self) -> &Board {
        &self.frames[self.frame].scene.board
    }

    /// Counts a what-if position.
    pub(super) fn probe(&mut self) {
        self.probes += 1;
        self.burn(PROBE_FUEL);
    }

    fn mates(&mut self, candidate: Move) -> bool {
        let Some(legal) = self.frames[self.frame].adopt(candidate) else { return false };
        let board = self.board();
        if !board.gives_check(legal) || !board.may_mate(legal) {
            return false;
        }
        let mated = board.play_unchecked(legal).is_checkmate();
        self.probe();
        mated
    }

    /// Rule after rule asks this of the same few moves.
    #[inline(always)]
    fn profit(&mut self, play: Move) -> Points {
        let frame = &self.frames[self.frame];
        let key = frame.stamp << 24 ^ play.bits();
        let known = &mut self.profits[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
        if known.0 != key {
            *known = (key, frame.scene.board.profit(play));
        }
        known.1
    }

    fn played(&self, ply: u64) -> Move {
        self.line.get(ply.wrapping_add(1) as usize).map_or(Move::NONE, |scene| scene.last)
    }

    /// The value of a primitive. It is inlined so that its `match` merges with the machine's.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, code: Code, a: u64, b: u64, c: u64) -> u64 {
        let (side, set, other, play) = (self.side, Bitboard(a), Bitboard(b), Move::from_bits(a));
        let (x, y) = (a as i64, b as i64);
        let pair = || set.first().zip(other.first());
        match code {
            Code::Us => self.board().men(side).0,
            Code::Them => self.board().men(!side).0,
            Code::Occupied => self.board().occupied().0,
            Code::Empty => !self.board().occupied().0,
            Code::Pawns => self.board().all(Role::Pawn).0,
            Code::Knights => self.board().all(Role::Knight).0,
            Code::Bishops => self.board().all(Role::Bishop).0,
            Code::Rooks => self.board().all(Role::Rook).0,
            Code::Queens => self.board().all(Role::Queen).0,
            Code::Kings => self.board().all(Role::King).0,
            Code::OurKing => (self.board().all(Role::King) & self.board().men(side)).0,
            Code::TheirKing => (self.board().all(Role::King) & self.board().men(!side)).0,
            Code::Pinned => self.board().pinned().0,
            Code::Checkers => self.board().checkers().0,
            Code::InCheck => self.board().in_check().into(),
            Code::Balance => i64::from(self.board().balance(side)) as u64,
            Code::Need => i64::from(self.need) as u64,
            Code::Budget => i64::from(self.question.budget.0) as u64,
            Code::Ply => self.question.ply as u64,
            Code::Plies => self.line.len().saturating_sub(1) as u64,
            Code::SeekingMate => self.question.goal.is_mate().into(),
            Code::SeekingDraw => (self.question.goal == Goal::Draw).into(),
            Code::Last => self.frames[self.frame].scene.last.bits(),
            Code::Previous => self.frames[self.frame].scene.previous.bits(),
            Code::Threat => self.question.threat.bits(),

            Code::Attacks => self.board().attacks(set, other).0,
            Code::Attackers => {
                set.into_iter().fold(0, |all, square| all | self.board().attackers(square, other).0)
            }
            Code::Reach => role(a).map_or(0, |role| reach(role.of(side), other, Bitboard(c)).0),
            Code::Approach => role(a).map_or(0, |role| reach(role.of(!side), other, Bitboard(c)).0),
            Code::Destinations => {
                let Frame { scene: Scene { board, .. }, mobility, .. } = &mut self.frames[self.frame];
                let movers = (set & board.men(board.turn())).into_iter();
                movers.fold(0, |all, from| all | mobility.destinations(board, from, Bitboard::FULL).0)
            }
            Code::Between => set.first().map_or(0, |from| between_all(from, other).0),
            Code::Beyond => pair().map_or(0, |(from, through)| beyond(from, through).0),
            Code::Line => pair().map_or(0, |(from, through)| ray(from, through).0),
            Code::Around => around(set).0,
            Code::Beside => beside(set).0,
            Code::Forward => forward(side, set).0,
            Code::Backward => forward(!side, set).0,
            Code::Ahead => ahead(side, set).0,
            Code::Behind => ahead(!side, set).0,
            Code::Rank => {
                line_index(a).map_or(0, |index| Bitboard::from(side.relative_rank(Rank::new(index))).0)
            }
            Code::File => line_index(a).map_or(0, |index| Bitboard::from(File::new(index)).0),
            Code::Colour => set.first().map_or(0, |square| {
                if square.is_dark() { Bitboard::DARK_SQUARES.0 } else { Bitboard::LIGHT_SQUARES.0 }
            }),
            Code::Distance => pair().map_or(0, |(from, to)| from.distance(to).into()),
            Code::Any => (a != 0).into(),
            Code::None => (a == 0).into(),
            Code::Count => a.count_ones().into(),
            Code::Only => {
                if set.more_than_one() {
                    0
                } else {
                    a
                }
            }
            Code::Men => role(a).map_or(0, |role| self.board().all(role).0),
            Code::Worth => Role::ALL.into_iter().fold(0, |all, role| {
                all | select_unpredictable(worth(role) >= x, self.board().all(role).0, 0)
            }),
            Code::Value => last_worth(self.board(), set, Role::ALL.into_iter(), 0),
            Code::RoleValue => role(a).map_or(0, |role| worth(role) as u64),
            Code::Cheapest => last_worth(self.board(), set, Role::ALL.into_iter().rev(), 2 * KING_VALUE),
            Code::Danger => set.first().map_or(0, |square| self.board().danger(square) as u64),
            Code::Min => x.min(y) as u64,
            Code::Max => x.max(y) as u64,

            Code::Compose => pair().map_or(0, |(from, to)| self.board().sketch(from, to).bits()),
            Code::Played => self.played(a).bits(),
            Code::Legal => self.frames[self.frame].adopt(play).is_some().into(),
            Code::GivesCheck => (play.is_some() && self.board().gives_check(play)).into(),
            Code::Mates => self.mates(play).into(),
            Code::Hits => self.board().hits(play).0,
            Code::Profit => i64::from(self.profit(play)) as u64,
            Code::Failed => self.lessons.here.get(a.wrapping_sub(1) as usize).map_or(0, |it| it.play.bits()),
            Code::Refutation => Lessons::refutation(&self.lessons.here, play).bits(),
            Code::EarlierRefutation => Lessons::refutation(&self.lessons.earlier, play).bits(),

            Code::RoleAt => role_word(set.first().and_then(|square| self.board().role_at(square))),
            Code::RankOf => set.first().map_or(0, |square| rank_number(side, square)),
            Code::FileOf => set.first().map_or(0, |square| u64::from(square.file()) + 1),
            Code::From => play.origin().0,
            Code::To => play.landing().0,
            Code::Mover => role_word(play.mover()),
            Code::Arriving => role_word(play.promotion().or(play.mover())),
            Code::Victim => role_word(play.victim()),
            Code::Promotion => role_word(play.promotion()),
            Code::Gain => play.gain() as u64,
            Code::Castles => play.is_castling().into(),
            Code::EnPassant => play.is_en_passant().into(),

            Code::Copy => a,
            Code::Union => a | b,
            Code::Intersect => a & b,
            Code::Remove => a & !b,
            Code::Add => a.wrapping_add(b),
            Code::Subtract => a.wrapping_sub(b),
            Code::Multiply => a.wrapping_mul(b),
            Code::Meets => (a & b != 0).into(),
            Code::Equal => (a == b).into(),
            Code::Less => (x < y).into(),
            _ => unreachable!("the machine runs the control codes itself"),
        }
    }
}

fn rank_number(side: Color, square: Square) -> u64 {
    u64::from(side.relative_rank(square.rank())) + 1
}

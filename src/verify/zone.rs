//! The men and squares that a threat depends on. The replies that touch none of them are the class Other.
//!
//! Whatever answers a pass answers those too, so they are not searched. The checker still tries each one.

use shakmaty::attacks::{attacks, between, king_attacks};
use shakmaty::{Bitboard, Color, Rank, Role, Square};

use crate::board::geometry::{between_all, forward};
use crate::board::{Board, Move, Points, points};

/// With so few men, a capture may leave too little to mate with.
const FEW_MEN: usize = 6;
/// If this many of their men can move, one quiet move does not make it stalemate.
const MOBILE_MEN: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Zone {
    /// The squares that must stay as they are, empty or occupied.
    touched: Bitboard,
    /// The squares that no further man of theirs may attack.
    watched: Bitboard,
}

impl Zone {
    pub(super) const EVERYWHERE: Self = Self { touched: Bitboard::FULL, watched: Bitboard::FULL };

    /// What one of our moves depends on, given the position after it.
    /// `surplus` is what may be lost without losing the goal, where that is met.
    pub(super) fn of_move(play: Move, after: &Board, surplus: Option<Points>) -> Self {
        let (us, occupied) = (play.side(), after.occupied());
        let (ours, theirs, king) = (after.men(us), after.men(!us), after.king(!us));
        let is_leap = play.role() == Role::Pawn && play.from().distance(play.to()) == 2;
        let is_odd = is_leap || play.is_castling() || play.is_en_passant() || occupied.count() <= FEW_MEN;
        let mobile = || theirs.into_iter().filter(|&man| after.destinations(man, Bitboard::FULL).any());
        if is_odd || !after.in_check() && (surplus.is_none() || mobile().nth(MOBILE_MEN - 1).is_none()) {
            return Self::EVERYWHERE;
        }
        let (ring, shelter) = (king_attacks(king), king_attacks(after.king(us)));
        let line = between_all(king, after.checkers());
        let mut touched =
            path(play) | forward(!us, theirs & after.all(Role::Pawn) & us.relative_rank(Rank::Second));
        let mut watched = Bitboard::from(after.king(us));
        let mut held = ring & ours | king;
        if after.in_check() {
            touched |= ring | line | forward(us, line);
            watched |= after.checkers() | line;
            held |= ring;
        } else if let Some(surplus) = surplus {
            let dear = Role::ALL.into_iter().filter(|&role| points(role) > surplus);
            watched |= dear.fold(Bitboard::EMPTY, |men, role| men | after.all(role)) & ours;
            let mating = mating_squares(after, us);
            watched |= mating | shelter;
            held |= mating | between_all(after.king(us), mating);
        }
        // A man that leaves or enters a line changes what its slider attacks, guards or pins.
        for slider in occupied & !(after.all(Role::Pawn) | after.all(Role::Knight) | after.all(Role::King)) {
            let Some(piece) = after.piece_at(slider) else { continue };
            let ends = if piece.color == us {
                attacks(slider, piece, Bitboard::EMPTY) & held
            } else {
                attacks(slider, piece, occupied & !(attacks(slider, piece, occupied) & theirs)) & watched
            };
            touched |= between_all(slider, ends);
        }
        // Counterplay starts with a man that comes to bear on our king.
        Self { touched, watched: watched | shelter }
    }

    /// With a reply that is answered, and the zone of that answer.
    pub(super) fn with(self, reply: Move, answer: Self) -> Self {
        Self { touched: self.touched | path(reply) | answer.touched, watched: self.watched | answer.watched }
    }

    /// Whether a reply in the position of `board` leaves everything that the threat depends on as it is.
    pub(super) fn ignores(self, board: &Board, reply: Move) -> bool {
        let (side, to) = (reply.side(), reply.to());
        let is_plain = reply.gain() == 0 && reply.role() != Role::King;
        if !is_plain || self.touched.intersects(reply.origin() | to) {
            return false;
        }
        // It may also act from behind a slider of its own side.
        let steppers = board.all(Role::Pawn) | board.all(Role::Knight) | board.all(Role::King);
        let blockers = (board.men(!side) | steppers) & !self.touched & !reply.origin();
        let mut reach = attacks(to, reply.role().of(side), blockers);
        if reply.role() == Role::Pawn {
            if side.relative_rank(to.rank()) == Rank::Seventh {
                return false;
            }
            reach |= forward(side, to.into());
        }
        reach.is_disjoint(self.watched) && !board.gives_check(reply)
    }
}

/// The squares from which a check would leave the king of `side` no flight.
fn mating_squares(board: &Board, side: Color) -> Bitboard {
    let king = board.king(side);
    let occupied = board.occupied().without(king);
    let is_safe = |&square: &Square| board.attackers(square, occupied).is_disjoint(board.men(!side));
    let flights: Bitboard = (king_attacks(king) & !board.men(side)).into_iter().filter(is_safe).collect();
    let mates = |piece| {
        let posts = attacks(king, piece, occupied).into_iter();
        posts.filter(move |&post| flights.is_subset(attacks(post, piece, occupied).with(post)))
    };
    mates(side.queen()).chain(mates(side.knight())).collect()
}

fn path(play: Move) -> Bitboard {
    between(play.from(), play.to()).with(play.from()).with(play.to())
}

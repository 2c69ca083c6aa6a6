//! What men are worth, and who profits from a run of captures on one square.

use shakmaty::attacks::{between, ray};
use shakmaty::{Bitboard, Color, Role, Square};

use super::{Board, Move};

/// Material, in pawns.
pub(crate) type Points = i16;

/// A king is never captured, so it counts for nothing in the balance.
pub(crate) const fn points(role: Role) -> Points {
    [0, 1, 3, 3, 5, 9, 0][role as usize]
}

impl Move {
    /// How far the move raises its side's balance, by capture and promotion.
    pub(crate) fn gain(self) -> Points {
        self.victim().map_or(0, points) + self.promotion().map_or(0, |role| points(role) - 1)
    }
}

impl Board {
    /// What a move nets if both sides then capture on its square for as long as it pays.
    pub(crate) fn profit(&self, candidate: Move) -> Points {
        if !candidate.is_some() || candidate.is_castling() {
            return 0;
        }
        let occupied = self.occupancy_after(candidate);
        candidate.gain() - self.best_take(candidate.to(), candidate.arriving(), !candidate.side(), occupied)
    }

    /// What the other side nets by starting to capture the man on `square`: zero if it is safe.
    pub(crate) fn danger(&self, square: Square) -> Points {
        self.piece_at(square).map_or(0, |man| self.best_take(square, man.role, !man.color, self.occupied()))
    }

    /// The balance of the side that has just moved, less the best that an exchange could take back.
    pub(crate) fn in_hand(&self) -> Points {
        let mut loss = 0;
        self.each_move(self.occupied(), self.capturing_squares(), |take| loss = loss.max(self.profit(take)));
        self.balance(!self.turn()) - loss
    }

    /// Most squares are not attacked at all, which is quickly seen.
    #[inline(always)]
    fn best_take(&self, square: Square, victim: Role, side: Color, occupied: Bitboard) -> Points {
        let attackers = self.attackers(square, occupied) & occupied.without(square);
        if attackers.is_disjoint(self.men(side)) {
            0
        } else {
            self.take(square, victim, side, occupied, attackers)
        }
    }

    fn take(
        &self,
        square: Square,
        victim: Role,
        side: Color,
        occupied: Bitboard,
        attackers: Bitboard,
    ) -> Points {
        let mut takers = attackers & self.men(side);
        for shield in takers & self.shields(side) {
            if self.is_held(shield, side, square, occupied) {
                takers.discard(shield);
            }
        }
        let cheaper = |found: Bitboard, role| {
            let men = takers & self.all(role);
            std::hint::select_unpredictable(men.any(), men, found)
        };
        let cheapest = Role::ALL.into_iter().rev().fold(Bitboard::EMPTY, cheaper).first();
        match cheapest.and_then(|from| Some((self.role_at(from)?, from))) {
            Some((Role::King, _)) if attackers.intersects(self.men(!side)) => 0,
            Some((Role::King, _)) => points(victim),
            Some((role, from)) => {
                (points(victim) - self.best_take(square, role, !side, occupied.without(from))).max(0)
            }
            None => 0,
        }
    }

    /// Whether a pinned man's pinner is still there, and keeps it from capturing on `square`.
    fn is_held(&self, shield: Square, side: Color, square: Square, occupied: Bitboard) -> bool {
        let king = self.king(side);
        let line = ray(king, shield);
        let sliders = (self.diagonal_sliders() | self.straight_sliders()) & self.men(!side) & occupied;
        !line.contains(square)
            && (sliders & line).into_iter().any(|pinner| between(king, pinner).contains(shield))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::chess;

    fn profit(fen: &str, from: Square, to: Square) -> Points {
        let board = Board::from(&chess(fen));
        board.profit(board.compose(from, to, Role::Queen))
    }

    #[test]
    fn counts_batteries_pins_and_kings() {
        assert_eq!(profit("3r3k/8/8/3p4/8/8/3R4/7K w - -", Square::D2, Square::D5), -4);
        assert_eq!(profit("3r3k/8/8/3p4/8/8/3R4/3R3K w - -", Square::D2, Square::D5), 1);
        assert_eq!(profit("7k/8/5n2/3p4/8/8/1B1R4/7K w - -", Square::D2, Square::D5), 1);
        assert_eq!(profit("7k/6p1/5n2/8/8/8/8/K5Q1 w - -", Square::G1, Square::G7), -8);
        assert_eq!(profit("7k/6p1/8/8/8/8/1B6/K5Q1 w - -", Square::G1, Square::G7), 1);
    }
}

//! A move packed into one word, so that a pattern can hold it in a register.

use shakmaty::{Bitboard, CastlingSide, Color, Role, Square};

/// A move with the men that it involves. Castling is the king taking its own rook.
///
/// | Bits | 0-5 | 6-11 | 12-14 | 15-17 | 18-20 | 21 | 22 | 23 |
/// |---|---|---|---|---|---|---|---|---|
/// | | from | to | promotion | mover | victim | en passant | castling | White moves |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Move(u32);

const EN_PASSANT: u32 = 1 << 21;
const CASTLING: u32 = 1 << 22;
const WHITE: u32 = 1 << 23;

const ROLES: [Option<Role>; 8] = [
    None,
    Some(Role::Pawn),
    Some(Role::Knight),
    Some(Role::Bishop),
    Some(Role::Rook),
    Some(Role::Queen),
    Some(Role::King),
    None,
];

fn role_bits(role: Option<Role>) -> u32 {
    role.map_or(0, |role| role as u32)
}

impl Move {
    /// No move: a pass, or a move that is not known.
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const PROMOTION_SHIFT: i8 = 12;
    pub(crate) const MOVER_SHIFT: i8 = 15;

    pub(super) fn new(
        side: Color,
        role: Role,
        from: Square,
        to: Square,
        victim: Option<Role>,
        promotion: Option<Role>,
    ) -> Self {
        let men = role_bits(promotion) << 12 | (role as u32) << 15 | role_bits(victim) << 18;
        Self(from.to_u32() | to.to_u32() << 6 | men | side.fold_wb(WHITE, 0))
    }

    pub(super) fn en_passant(side: Color, from: Square, to: Square) -> Self {
        Self(Self::new(side, Role::Pawn, from, to, Some(Role::Pawn), None).0 | EN_PASSANT)
    }

    pub(super) fn castling(side: Color, king: Square, rook: Square) -> Self {
        Self(Self::new(side, Role::King, king, rook, None, None).0 | CASTLING)
    }

    /// The same move as shakmaty's, played by `side`.
    pub(crate) fn from_chess(side: Color, played: shakmaty::Move) -> Self {
        match played {
            shakmaty::Move::Normal { role, from, capture, to, promotion } => {
                Self::new(side, role, from, to, capture, promotion)
            }
            shakmaty::Move::EnPassant { from, to } => Self::en_passant(side, from, to),
            shakmaty::Move::Castle { king, rook } => Self::castling(side, king, rook),
            shakmaty::Move::Put { .. } => Self::NONE,
        }
    }

    pub(crate) fn to_chess(self) -> shakmaty::Move {
        let (from, to) = (self.from(), self.to());
        if self.is_castling() {
            shakmaty::Move::Castle { king: from, rook: to }
        } else if self.is_en_passant() {
            shakmaty::Move::EnPassant { from, to }
        } else {
            let (role, capture, promotion) = (self.role(), self.victim(), self.promotion());
            shakmaty::Move::Normal { role, from, capture, to, promotion }
        }
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(bits as u32)
    }

    pub(crate) fn bits(self) -> u64 {
        u64::from(self.0)
    }

    /// The squares and the promotion, which [`Board::expand`](super::Board::expand) makes a move of again.
    pub(crate) fn brief(self) -> u16 {
        self.0 as u16 & 0x7fff
    }

    pub(crate) fn is_some(self) -> bool {
        self != Self::NONE
    }

    /// Whether both are moves, between the same squares and with the same promotion, whatever they take.
    pub(crate) fn goes_like(self, other: Self) -> bool {
        let path = |play: Self| (play.origin(), play.to(), play.promotion());
        self.is_some() && path(self) == path(other)
    }

    pub(crate) fn from(self) -> Square {
        Square::new(self.0 & 63)
    }

    pub(crate) fn to(self) -> Square {
        Square::new(self.0 >> 6 & 63)
    }

    /// The square that the mover leaves; empty for no move.
    pub(crate) fn origin(self) -> Bitboard {
        Bitboard(u64::from(self.is_some()) << (self.0 & 63))
    }

    /// The square on which the mover ends, also in castling; empty for no move.
    pub(crate) fn landing(self) -> Bitboard {
        if self.is_castling() {
            return self.castling_side().king_to(self.side()).into();
        }
        Bitboard(u64::from(self.is_some()) << (self.0 >> 6 & 63))
    }

    pub(crate) fn promotion(self) -> Option<Role> {
        ROLES[(self.0 >> Self::PROMOTION_SHIFT & 7) as usize]
    }

    pub(crate) fn mover(self) -> Option<Role> {
        ROLES[(self.0 >> Self::MOVER_SHIFT & 7) as usize]
    }

    pub(crate) fn role(self) -> Role {
        self.mover().unwrap_or(Role::Pawn)
    }

    /// What stands on the landing square afterwards.
    pub(crate) fn arriving(self) -> Role {
        self.promotion().unwrap_or(self.role())
    }

    pub(crate) fn victim(self) -> Option<Role> {
        ROLES[(self.0 >> 18 & 7) as usize]
    }

    pub(crate) fn side(self) -> Color {
        Color::from_white(self.0 & WHITE != 0)
    }

    pub(crate) fn is_en_passant(self) -> bool {
        self.0 & EN_PASSANT != 0
    }

    pub(crate) fn is_castling(self) -> bool {
        self.0 & CASTLING != 0
    }

    pub(super) fn castling_side(self) -> CastlingSide {
        CastlingSide::from_queen_side(self.to() < self.from())
    }

    /// Where the victim stands, which en passant is not where the mover lands.
    pub(crate) fn victim_square(self) -> Square {
        if self.is_en_passant() {
            Square::from_coords(self.to().file(), self.from().rank())
        } else {
            self.to()
        }
    }

    /// A rank among moves that is the same with the colours exchanged, to break ties.
    pub(crate) fn tie_break(self) -> u16 {
        const MIRROR: u32 = 56 | 56 << 6;
        let queen_first = (7 - (self.0 >> 12 & 7)) << 12;
        ((self.0 & 0xfff ^ self.side().fold_wb(MIRROR, 0)) | queen_first) as u16
    }
}

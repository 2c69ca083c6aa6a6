//! A move in sixteen bits.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Role, Square};

/// A move in Polyglot's layout, which books and memory files hold, so it can never change.
///
/// Bits 0 to 5 are the target, 6 to 11 the origin, and 12 to 14 the promotion, from 1 for a knight
/// to 4 for a queen. Castling is the king taking its rook. Zero is no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PackedMove(pub(crate) u16);

impl PackedMove {
    const PROMOTIONS: [Option<Role>; 5] =
        [None, Some(Role::Knight), Some(Role::Bishop), Some(Role::Rook), Some(Role::Queen)];
    const SQUARES: u16 = 0o7777;

    pub(crate) fn new(played: Move) -> Self {
        let promotion = played.promotion().map_or(0, |role| role as u16 - 1);
        Self(promotion << 12 | played.from().map_or(0, u16::from) << 6 | u16::from(played.to()))
    }

    /// The move, if it is legal here. Any bits are safe, so they may come from a file.
    pub(crate) fn legal_in(self, chess: &Chess) -> Option<Move> {
        let promotion = *Self::PROMOTIONS.get(usize::from(self.0 >> 12))?;
        UciMove::Normal { from: self.origin(), to: self.target(), promotion }.to_move(chess).ok()
    }

    pub(crate) fn map_squares(self, map: impl Fn(Square) -> Square) -> Self {
        Self(self.0 & !Self::SQUARES | u16::from(map(self.origin())) << 6 | u16::from(map(self.target())))
    }

    fn origin(self) -> Square {
        Square::new(u32::from(self.0 >> 6 & 0o77))
    }

    fn target(self) -> Square {
        Square::new(u32::from(self.0 & 0o77))
    }
}

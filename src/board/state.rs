//! The board that patterns and the verifier work on, and the three ways to change it.

use shakmaty::attacks::between;
use shakmaty::zobrist::{Zobrist64, ZobristValue};
use shakmaty::{
    Bitboard, ByColor, CastlingMode, Chess, Color, Piece, Position, PositionError, Role, Setup, Square,
};

use super::attacks::{diagonals, range, straights};
use super::{Move, Points, points};

/// A full 64-bit hash of everything that makes two positions a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub(crate) u64);

/// A legal position. Moves are made on a copy.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    by_color: ByColor<Bitboard>,
    by_role: [Bitboard; 7],
    roles: [Option<Role>; 64],
    /// For each king, the men of either colour that stand alone between it and an enemy slider.
    shields: ByColor<Bitboard>,
    checkers: Bitboard,
    /// The rooks that may still castle.
    pub(super) castling: Bitboard,
    /// Set only while the capture is legal.
    pub(super) en_passant: Option<Square>,
    turn: Color,
    clock: u16,
    white_lead: Points,
    men_hash: u64,
}

impl Default for Board {
    fn default() -> Self {
        Self::from(&Chess::default())
    }
}

impl From<&Chess> for Board {
    fn from(chess: &Chess) -> Self {
        let mut board = Self {
            by_color: ByColor::default(),
            by_role: [Bitboard::EMPTY; 7],
            roles: [None; 64],
            shields: ByColor::default(),
            checkers: Bitboard::EMPTY,
            castling: chess.castles().castling_rights(),
            en_passant: chess.legal_ep_square(),
            turn: chess.turn(),
            clock: chess.halfmoves().min(1000) as u16,
            white_lead: 0,
            men_hash: 0,
        };
        for (square, piece) in chess.board() {
            board.put(square, piece);
        }
        board.look_at_kings();
        board
    }
}

impl Board {
    /// The same position as shakmaty's, at move one.
    pub(crate) fn to_chess(&self) -> Option<Chess> {
        let board =
            self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?))).collect();
        let (turn, castling_rights, ep_square) = (self.turn, self.castling, self.en_passant);
        let setup =
            Setup { board, turn, castling_rights, ep_square, halfmoves: self.clock.into(), ..Setup::empty() };
        let position =
            setup.position(CastlingMode::Chess960).or_else(PositionError::ignore_too_much_material);
        position.or_else(PositionError::ignore_impossible_check).ok()
    }

    pub(crate) fn turn(&self) -> Color {
        self.turn
    }

    /// Plies since the last capture or pawn move.
    pub(crate) fn clock(&self) -> u16 {
        self.clock
    }

    #[inline]
    pub(crate) fn key(&self) -> Key {
        // The castling rooks stand on the back ranks and the en passant square never does.
        let rights = self.castling.0 | self.en_passant.map_or(0, |square| Bitboard::from(square).0);
        let rights = (rights ^ rights >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Key(self.men_hash ^ rights ^ self.turn.fold_wb(Zobrist64::zobrist_for_white_turn().0, 0))
    }

    /// The key after a move, sooner than the move could be made. It is wrong if the move changes the rights.
    #[inline]
    pub(crate) fn likely_key_after(&self, play: Move) -> Key {
        let (side, hash) = (self.turn, |square, piece| Zobrist64::zobrist_for_piece(square, piece).0);
        let taken = play.victim().map_or(0, |victim| hash(play.to(), victim.of(!side)));
        let moved = hash(play.from(), play.role().of(side)) ^ hash(play.to(), play.role().of(side));
        Key(self.key().0 ^ taken ^ moved ^ Zobrist64::zobrist_for_white_turn().0)
    }

    pub(crate) fn men(&self, side: Color) -> Bitboard {
        self.by_color[side]
    }

    pub(crate) fn all(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color.white | self.by_color.black
    }

    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        self.roles[square as usize]
    }

    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::from_white(self.by_color.white.contains(square));
        self.role_at(square).map(|role| role.of(color))
    }

    pub(crate) fn king(&self, side: Color) -> Square {
        Square::new((self.all(Role::King) & self.men(side)).0.trailing_zeros() & 63)
    }

    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    pub(crate) fn in_check(&self) -> bool {
        self.checkers.any()
    }

    pub(crate) fn shields(&self, king: Color) -> Bitboard {
        self.shields[king]
    }

    /// The men of both sides that are pinned to their own king.
    pub(crate) fn pinned(&self) -> Bitboard {
        self.shields.white & self.by_color.white | self.shields.black & self.by_color.black
    }

    /// How far `side` is ahead in material.
    pub(crate) fn balance(&self, side: Color) -> Points {
        side.fold_wb(self.white_lead, -self.white_lead)
    }

    /// Whether a rook or a queen is on the board.
    pub(crate) fn has_heavy_piece(&self) -> bool {
        self.straight_sliders().any()
    }

    pub(super) fn diagonal_sliders(&self) -> Bitboard {
        self.all(Role::Bishop) | self.all(Role::Queen)
    }

    pub(super) fn straight_sliders(&self) -> Bitboard {
        self.all(Role::Rook) | self.all(Role::Queen)
    }

    /// The men of both sides that attack `square` when only `occupied` blocks a line.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let pawns = range(square, Color::White.pawn()) & self.by_color.black
            | range(square, Color::Black.pawn()) & self.by_color.white;
        straights(square, occupied) & self.straight_sliders()
            | diagonals(square, occupied) & self.diagonal_sliders()
            | range(square, Color::White.knight()) & self.all(Role::Knight)
            | range(square, Color::White.king()) & self.all(Role::King)
            | pawns & self.all(Role::Pawn)
    }

    /// Whether no sequence of legal moves can end in mate for want of material.
    #[inline]
    pub(crate) fn is_bare(&self) -> bool {
        if (self.all(Role::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.all(Role::Knight), self.all(Role::Bishop));
        let one_colour =
            bishops.is_disjoint(Bitboard::DARK_SQUARES) || bishops.is_subset(Bitboard::DARK_SQUARES);
        !(knights | bishops).more_than_one() || knights.is_empty() && one_colour
    }

    /// The position after a move that the caller knows to be legal.
    pub(crate) fn play_unchecked(&self, legal: Move) -> Self {
        let mut next = self.clone();
        let (side, from, to) = (self.turn, legal.from(), legal.to());
        next.lift(from, legal.role().of(side));
        next.clock += 1;
        if legal.is_castling() {
            next.lift(to, side.rook());
            next.put(legal.castling_side().king_to(side), side.king());
            next.put(legal.castling_side().rook_to(side), side.rook());
        } else {
            if let Some(victim) = legal.victim() {
                next.lift(legal.victim_square(), victim.of(!side));
                next.clock = 0;
            }
            next.put(to, legal.arriving().of(side));
        }
        next.castling = next.castling.without(from).without(to);
        next.turn = !side;
        next.en_passant = None;
        next.look_at_kings();
        match legal.role() {
            Role::King => next.castling.discard(side.backrank()),
            Role::Pawn => {
                next.clock = 0;
                if from.abs_diff(to) == 16 {
                    next.offer_en_passant(Square::new(u32::midpoint(from.to_u32(), to.to_u32())));
                }
            }
            _ => {}
        }
        next
    }

    /// The same position with the other side to move; none when in check. No repetition spans a pass.
    pub(crate) fn pass(&self) -> Option<Self> {
        (!self.in_check()).then(|| Self { turn: !self.turn, en_passant: None, clock: 0, ..self.clone() })
    }

    /// The position with some men lifted off; none if that takes a king or leaves one to be taken.
    pub(crate) fn without(&self, men: Bitboard) -> Option<Self> {
        if men.intersects(self.all(Role::King)) {
            return None;
        }
        let mut next = self.clone();
        for square in men & self.occupied() {
            next.lift(square, self.piece_at(square)?);
        }
        next.castling.discard(men);
        next.look_at_kings();
        if let Some(square) = next.en_passant.take() {
            next.offer_en_passant(square);
        }
        let exposed = next.attackers(next.king(!next.turn), next.occupied()).intersects(next.men(next.turn));
        (!exposed).then_some(next)
    }

    fn offer_en_passant(&mut self, square: Square) {
        let takers = range(square, (!self.turn).pawn()) & self.all(Role::Pawn) & self.men(self.turn);
        if takers.into_iter().any(|from| self.en_passant_is_legal(from, square)) {
            self.en_passant = Some(square);
        }
    }

    fn put(&mut self, square: Square, piece: Piece) {
        self.toggle(square, piece);
        self.roles[square as usize] = Some(piece.role);
        self.white_lead += piece.color.fold_wb(1, -1) * points(piece.role);
    }

    fn lift(&mut self, square: Square, piece: Piece) {
        self.toggle(square, piece);
        self.roles[square as usize] = None;
        self.white_lead -= piece.color.fold_wb(1, -1) * points(piece.role);
    }

    fn toggle(&mut self, square: Square, piece: Piece) {
        self.by_color[piece.color].toggle(square);
        self.by_role[piece.role as usize].toggle(square);
        self.men_hash ^= Zobrist64::zobrist_for_piece(square, piece).0;
    }

    /// Finds the checks and the pins.
    fn look_at_kings(&mut self) {
        let (occupied, king) = (self.occupied(), self.king(self.turn));
        let steppers = range(king, Color::White.knight()) & self.all(Role::Knight)
            | range(king, self.turn.pawn()) & self.all(Role::Pawn);
        self.checkers = steppers & self.men(!self.turn);
        for side in Color::ALL {
            let king = self.king(side);
            let snipers = range(king, side.rook()) & self.straight_sliders()
                | range(king, side.bishop()) & self.diagonal_sliders();
            self.shields[side] = Bitboard::EMPTY;
            for sniper in snipers & self.men(!side) {
                let blockers = between(king, sniper) & occupied;
                if blockers.is_empty() && side == self.turn {
                    self.checkers.add(sniper);
                } else if !blockers.more_than_one() {
                    self.shields[side].add(blockers);
                }
            }
        }
    }
}

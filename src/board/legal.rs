//! Legal moves, checks and mate, a whole bitboard at a time.

use shakmaty::attacks::{between, ray};
use shakmaty::{Bitboard, Color, Rank, Role, Square};

use super::attacks::{attacks, diagonals, range, straights};
use super::geometry::{beside, forward};
use super::{Board, Move};

/// What a pawn may become, the likeliest first.
pub(crate) const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

impl Board {
    /// Where the man on `from`, which is the side to move's, may go among `wanted`.
    /// Castling shows as the rook's square.
    #[inline(always)]
    pub(crate) fn destinations(&self, from: Square, wanted: Bitboard) -> Bitboard {
        let (side, occupied) = (self.turn(), self.occupied());
        let reach = match self.role_at(from) {
            None => return Bitboard::EMPTY,
            Some(Role::King) => return self.king_destinations(from, wanted),
            Some(Role::Pawn) => {
                let step = forward(side, from.into()) & !occupied;
                let leap = forward(side, step) & !occupied & side.relative_rank(Rank::Fourth);
                step | leap | range(from, side.pawn()) & self.men(!side)
            }
            Some(role) => attacks(from, role.of(side), occupied) & !self.men(side),
        };
        let mut legal = reach & wanted;
        if self.in_check() {
            legal &= self
                .checkers()
                .single_square()
                .map_or(Bitboard::EMPTY, |checker| between(self.king(side), checker).with(checker));
        }
        if self.shields(side).contains(from) {
            legal &= ray(self.king(side), from);
        }
        if let Some(square) = self.en_passant
            && self.all(Role::Pawn).contains(from)
            && (range(from, side.pawn()) & wanted).contains(square)
            && self.en_passant_is_legal(from, square)
        {
            legal.add(square);
        }
        legal
    }

    fn king_destinations(&self, king: Square, wanted: Bitboard) -> Bitboard {
        let (ours, lifted) = (self.men(self.turn()), self.occupied().without(king));
        let mut legal = range(king, Color::White.king()) & wanted & !ours;
        for to in legal {
            legal.set(to, self.is_safe(to, lifted));
        }
        for rook in self.castling & ours & wanted {
            legal.set(rook, self.may_castle(king, rook));
        }
        legal
    }

    #[inline(always)]
    fn is_safe(&self, square: Square, occupied: Bitboard) -> bool {
        self.attackers(square, occupied).is_disjoint(self.men(!self.turn()) & occupied)
    }

    fn may_castle(&self, king: Square, rook: Square) -> bool {
        let wing = Move::castling(self.turn(), king, rook).castling_side();
        let (king_to, rook_to) = (wing.king_to(self.turn()), wing.rook_to(self.turn()));
        let others = self.occupied().without(king).without(rook);
        let walk = between(king, king_to).with(king_to);
        !self.in_check()
            && others.is_disjoint(walk | between(rook, rook_to).with(rook_to))
            && walk.into_iter().all(|square| self.is_safe(square, others.with(rook)))
            && self.is_safe(king_to, others.with(rook_to))
    }

    pub(super) fn en_passant_is_legal(&self, from: Square, to: Square) -> bool {
        let victim = Square::from_coords(to.file(), from.rank());
        self.all(Role::Pawn).contains(victim)
            && self.is_safe(self.king(self.turn()), self.occupied().without(from).without(victim).with(to))
    }

    /// The move of whichever man stands on `from`, legal or not; no move from an empty square.
    /// `promotion` counts only when a pawn reaches the last rank.
    #[inline(always)]
    pub(crate) fn compose(&self, from: Square, to: Square, promotion: Role) -> Move {
        let Some(piece) = self.piece_at(from) else { return Move::NONE };
        let victim = self.role_at(to).filter(|_| self.men(!piece.color).contains(to));
        match piece.role {
            Role::King if (self.castling & self.men(piece.color)).contains(to) => {
                Move::castling(piece.color, from, to)
            }
            Role::Pawn if self.en_passant == Some(to) && piece.color == self.turn() => {
                Move::en_passant(piece.color, from, to)
            }
            role => {
                let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
                Move::new(piece.color, role, from, to, victim, promotes.then_some(promotion))
            }
        }
    }

    /// Like [`compose`](Self::compose), but from an empty square it keeps the squares, for [`sequel`](Self::sequel).
    pub(crate) fn sketch(&self, from: Square, to: Square) -> Move {
        match self.compose(from, to, Role::Queen) {
            Move::NONE => Move::from_bits(u64::from(from) | u64::from(to) << 6),
            composed => composed,
        }
    }

    /// A move meant to follow `first`. If it starts where `first` lands, the same man makes it.
    pub(crate) fn sequel(&self, first: Move, next: Move) -> Move {
        if !next.is_some() || next.from() != first.to() {
            return if next.mover().is_some() { next } else { Move::NONE };
        }
        let (side, role, to) = (first.side(), first.arriving(), next.to());
        let victim = self.role_at(to).filter(|_| self.men(!side).contains(to));
        let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
        Move::new(side, role, first.to(), to, victim, promotes.then_some(Role::Queen))
    }

    /// A move from some other position, as it would be played here, if it is legal here.
    pub(crate) fn adopt(&self, foreign: Move) -> Option<Move> {
        self.adopt_if(foreign, |from, to| self.destinations(from, to.into()).any())
    }

    /// The legal move with these [brief](Move::brief) bits, or no move. Any bits are safe.
    #[inline]
    pub(crate) fn expand(&self, brief: u16) -> Move {
        let bare = Move::from_bits(brief.into());
        let (from, to) = (bare.from(), bare.to());
        if !self.men(self.turn()).contains(from) || self.destinations(from, to.into()).is_empty() {
            return Move::NONE;
        }
        self.compose(from, to, bare.promotion().filter(|it| PROMOTIONS.contains(it)).unwrap_or(Role::Queen))
    }

    #[inline(always)]
    pub(super) fn adopt_if(
        &self,
        foreign: Move,
        can_go: impl FnOnce(Square, Square) -> bool,
    ) -> Option<Move> {
        let (from, to) = (foreign.from(), foreign.to());
        let same_man = foreign.is_some() && self.piece_at(from) == Some(foreign.role().of(self.turn()));
        (same_man && foreign.side() == self.turn() && can_go(from, to))
            .then(|| self.compose(from, to, foreign.promotion().unwrap_or(Role::Queen)))
    }

    /// Calls `visit` with each legal move from among `origins` to among `targets`.
    #[inline]
    pub(crate) fn each_move(&self, origins: Bitboard, targets: Bitboard, mut visit: impl FnMut(Move)) {
        for from in origins & self.men(self.turn()) {
            for to in self.destinations(from, targets) {
                let first = self.compose(from, to, PROMOTIONS[0]);
                visit(first);
                if first.promotion().is_some() {
                    PROMOTIONS[1..].iter().for_each(|&role| visit(self.compose(from, to, role)));
                }
            }
        }
    }

    /// The same for the steps straight ahead of some of the side to move's pawns, none of which may promote.
    #[inline(always)]
    pub(crate) fn each_push(&self, pawns: Bitboard, mut visit: impl FnMut(Move)) {
        let (side, empty, king) = (self.turn(), !self.occupied(), self.king(self.turn()));
        let unpinned = !self.shields(side) | Bitboard::from_file(king.file());
        let steps = forward(side, pawns & unpinned) & empty;
        let leaps = forward(side, steps) & empty & side.relative_rank(Rank::Fourth);
        for (targets, distance) in [(steps, 8), (leaps, 16)] {
            for to in targets & self.parrying_squares() {
                let from =
                    Square::new(to.to_u32().wrapping_add_signed(side.fold_wb(-distance, distance)) & 63);
                visit(Move::new(side, Role::Pawn, from, to, None, None));
            }
        }
    }

    /// Where a move by any piece but the king must end.
    #[inline(always)]
    fn parrying_squares(&self) -> Bitboard {
        match self.checkers().single_square() {
            _ if !self.in_check() => !self.men(self.turn()),
            Some(checker) => between(self.king(self.turn()), checker).with(checker),
            None => Bitboard::EMPTY,
        }
    }

    /// The same for every piece but the pawns, with the targets of each. A role at a time is quicker.
    #[inline(always)]
    pub(crate) fn each_piece_move(&self, targets: impl Fn(Square) -> Bitboard, mut visit: impl FnMut(Move)) {
        let (side, king, occupied) = (self.turn(), self.king(self.turn()), self.occupied());
        let allowed = self.parrying_squares();
        macro_rules! each {
            ($role:expr, |$from:ident| $reach:expr) => {
                for $from in self.all($role) & self.men(side) {
                    let line =
                        if self.shields(side).contains($from) { ray(king, $from) } else { Bitboard::FULL };
                    for to in $reach & allowed & line & targets($from) {
                        visit(Move::new(side, $role, $from, to, self.role_at(to), None));
                    }
                }
            };
        }
        each!(Role::Knight, |from| range(from, Color::White.knight()));
        each!(Role::Bishop, |from| diagonals(from, occupied));
        each!(Role::Rook, |from| straights(from, occupied));
        each!(Role::Queen, |from| diagonals(from, occupied) | straights(from, occupied));
        for to in self.king_destinations(king, targets(king)) {
            visit(self.compose(king, to, Role::Queen));
        }
    }

    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(48);
        self.each_move(Bitboard::FULL, Bitboard::FULL, |legal| moves.push(legal));
        moves
    }

    /// The legal moves but those `known`.
    pub(crate) fn moves_but(&self, known: &[Move]) -> Vec<Move> {
        let mut moves = self.legal_moves();
        moves.retain(|legal| !known.contains(legal));
        moves
    }

    pub(crate) fn can_move(&self) -> bool {
        let king = self.king(self.turn());
        let can_go = |from| self.destinations(from, Bitboard::FULL).any();
        if self.in_check() && can_go(king) {
            return true;
        }
        self.men(self.turn()).without(king).into_iter().any(can_go) || !self.in_check() && can_go(king)
    }

    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check() && !self.can_move()
    }

    /// Men that include every one of the side to move's that could give check. Few pawns can.
    #[inline(always)]
    pub(crate) fn possible_checkers(&self) -> Bitboard {
        let enemy = !self.turn();
        let odd = self.en_passant.map_or(Bitboard::BACKRANKS, |square| Bitboard::BACKRANKS.with(square));
        let kings = if self.castling.any() { Bitboard::EMPTY } else { self.all(Role::King) };
        self.within_range(!kings, range(self.king(enemy), enemy.pawn()) | odd) | self.shields(enemy)
    }

    /// Squares that include every one on which the man on `from` would give check.
    #[inline]
    pub(crate) fn checking_squares(&self, from: Square) -> Bitboard {
        let enemy = !self.turn();
        if self.shields(enemy).contains(from) {
            return Bitboard::FULL;
        }
        match self.role_at(from) {
            None => Bitboard::EMPTY,
            Some(Role::King) => self.castling,
            Some(Role::Pawn) => {
                let odd =
                    self.en_passant.map_or(Bitboard::BACKRANKS, |square| Bitboard::BACKRANKS.with(square));
                range(self.king(enemy), enemy.pawn()) | odd
            }
            Some(role) => attacks(self.king(enemy), role.of(enemy), self.occupied()),
        }
    }

    /// Squares that include every one on which the side to move could capture.
    pub(crate) fn capturing_squares(&self) -> Bitboard {
        self.men(!self.turn()) | self.en_passant.map_or(Bitboard::EMPTY, Bitboard::from)
    }

    /// Those of `men` that are the side to move's, less the pawns that are too far from every one of `targets`.
    #[inline(always)]
    pub(crate) fn within_range(&self, men: Bitboard, targets: Bitboard) -> Bitboard {
        let (side, pawns) = (self.turn(), self.all(Role::Pawn));
        let behind = forward(!side, targets);
        men & self.men(side) & (!pawns | behind | beside(behind) | forward(!side, behind))
    }

    /// Whether a move, by either side, would attack the other side's king.
    #[inline]
    pub(crate) fn gives_check(&self, candidate: Move) -> bool {
        let side = candidate.side();
        let (king, from) = (self.king(!side), candidate.from());
        let may_unveil = self.shields(!side).contains(from) || candidate.is_en_passant();
        if !may_unveil && !candidate.is_castling() && candidate.is_some() {
            let is_in_range = range(candidate.to(), candidate.arriving().of(side)).contains(king);
            return is_in_range & between(king, candidate.to()).is_disjoint(self.occupied().without(from));
        }
        let occupied = self.occupancy_after(candidate);
        self.sweep(candidate, occupied).contains(king)
            || may_unveil && self.attackers(king, occupied).without(from).intersects(self.men(side))
    }

    /// The squares that the mover attacks from where it lands; in castling, those of the rook.
    #[inline]
    pub(crate) fn hits(&self, candidate: Move) -> Bitboard {
        self.sweep(candidate, self.occupancy_after(candidate))
    }

    #[inline(always)]
    fn sweep(&self, candidate: Move, occupied: Bitboard) -> Bitboard {
        let side = candidate.side();
        if candidate.is_castling() {
            attacks(candidate.castling_side().rook_to(side), side.rook(), occupied)
        } else if candidate.is_some() {
            attacks(candidate.to(), candidate.arriving().of(side), occupied)
        } else {
            Bitboard::EMPTY
        }
    }

    #[inline(always)]
    pub(super) fn occupancy_after(&self, candidate: Move) -> Bitboard {
        let cleared = self.occupied().without(candidate.from()).without(candidate.victim_square());
        if candidate.is_castling() {
            return cleared.with(candidate.castling_side().rook_to(candidate.side())) | candidate.landing();
        }
        cleared.with(candidate.to())
    }

    /// False only where a legal check is sure not to mate, because the king can step away.
    pub(crate) fn may_mate(&self, check: Move) -> bool {
        let side: Color = check.side();
        let king = self.king(!side);
        let occupied = self.occupancy_after(check).without(king);
        let others = self.men(side).without(check.from());
        let room = range(king, Color::White.king()) & !self.men(!side).without(check.victim_square());
        let mut flights = (room & !self.sweep(check, occupied)).into_iter();
        check.is_castling() || flights.all(|flight| self.attackers(flight, occupied).intersects(others))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use shakmaty::{EnPassantMode, Position};

    use super::*;
    use crate::board::testing::{chess, playout};

    const STARTS: [&str; 5] = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
        "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
        "rk4r1/1p1p1p2/8/2P1P3/2p1p3/8/1P1P1P2/RK4R1 w GAga - 0 1",
        "8/8/6pp/6pk/7p/7P/6PK/8 w - - 0 1",
    ];

    #[test]
    fn agrees_with_shakmaty_along_random_games() {
        for (seed, start) in (0..200).zip(STARTS.iter().cycle()) {
            for position in playout(chess(start), seed, 80) {
                let board = Board::from(&position);
                let ours: HashSet<_> = board.legal_moves().into_iter().map(Move::to_chess).collect();
                assert_eq!(ours, position.legal_moves().into_iter().collect(), "{position:?}");
                let mut by_role = HashSet::new();
                let pawns = board.all(Role::Pawn) & board.men(board.turn());
                by_role.extend(
                    ours.iter()
                        .filter(|it| it.role() == Role::Pawn && (it.is_capture() || it.is_promotion())),
                );
                let pushers = pawns & !Bitboard::from(board.turn().relative_rank(Rank::Seventh));
                board.each_push(pushers, |it| assert!(by_role.insert(it.to_chess())));
                board.each_piece_move(|_| Bitboard::FULL, |it| assert!(by_role.insert(it.to_chess())));
                assert_eq!(by_role, ours, "{position:?}");
                assert_eq!(board.is_bare(), position.is_insufficient_material());
                for legal in board.legal_moves() {
                    let after = position.clone().play(legal.to_chess()).unwrap();
                    let played = board.play_unchecked(legal);
                    assert_eq!(format!("{played:?}"), format!("{:?}", Board::from(&after)));
                    assert_eq!(played.en_passant, after.ep_square(EnPassantMode::Legal));
                    assert_eq!(played.can_move(), !after.legal_moves().is_empty());
                    assert_eq!(board.gives_check(legal), after.is_check(), "{legal:?} in {position:?}");
                    assert!(!after.is_check() || board.checking_squares(legal.from()).contains(legal.to()));
                    assert!(!after.is_checkmate() || board.may_mate(legal));
                    assert_eq!((board.adopt(legal), board.expand(legal.brief())), (Some(legal), legal));
                }
            }
        }
    }

    #[test]
    fn lifting_a_man_never_leaves_an_illegal_position() {
        let board = Board::from(&chess("4k3/4n3/8/8/8/8/4R3/4K3 w - - 0 1"));
        assert!(board.without(Square::E7.into()).is_none());
        assert!(board.without(Square::E8.into()).is_none());
        assert_eq!(board.without(Square::E2.into()).unwrap().balance(Color::White), -3);
    }
}

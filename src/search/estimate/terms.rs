//! The estimator's evaluation: things to count on a board, and a fitted weight for each.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use shakmaty::attacks::{bishop_attacks, king_attacks, knight_attacks, rook_attacks};
use shakmaty::{Bitboard, ByColor, Color, File, Role, Square};

use crate::board::geometry::{ahead, beside, forward};
use crate::board::{Board, points};

/// The weight of all the pieces at the start of a game.
const OPENING: i32 = 24;
const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

macro_rules! terms {
    ($($name:ident $size:literal,)*) => {
        /// A row of weights. Which of them applies depends on a role, a rank or a count.
        #[derive(Clone, Copy)]
        enum Term { $($name,)* }
        const TERMS: &[(&str, usize)] = &[$((stringify!($name), $size),)*];
    };
}

terms! {
    Material 5, Turn 1, Rank 48, File 24, Mobility 32, BishopPair 1, OpenFile 2, Outpost 2,
    Isolated 1, Doubled 1, Connected 8, Passed 8, PassedFree 8, PassedOwnKing 8, PassedEnemyKing 8, Unstoppable 1,
    Shelter 4, BareFile 1, KingAttackers 12, KingSquares 12, SafeCheck 8, Flights 4, Castling 1,
    Harried 8, Hanging 4, Pinned 2, Lead 7,
}

/// Where each term's weights start, and then their number.
const STARTS: [usize; TERMS.len() + 1] = {
    let (mut starts, mut index) = ([0; TERMS.len() + 1], 0);
    while index < TERMS.len() {
        starts[index + 1] = starts[index] + TERMS[index].1;
        index += 1;
    }
    starts
};
/// The weights of material come first.
pub(super) const MATERIAL_COUNT: usize = STARTS[1];
pub(super) const WEIGHT_COUNT: usize = STARTS[TERMS.len()];

/// In centipawns: with every piece on the board, and with none.
pub(super) type Weights = [[i32; 2]; WEIGHT_COUNT];

pub(super) static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let rows: BTreeMap<&str, Vec<[i32; 2]>> =
        serde_json::from_str(include_str!("../../../models/evaluation.json")).expect("a test reads it");
    // A term that was added since the last fit counts for nothing.
    let mut weights = [[0; 2]; WEIGHT_COUNT];
    for (&(name, size), start) in TERMS.iter().zip(STARTS) {
        let row = rows.get(name).into_iter().flatten();
        weights[start..start + size].iter_mut().zip(row).for_each(|(weight, stored)| *weight = *stored);
    }
    weights
});

/// The text of `models/evaluation.json`.
pub(super) fn written(weights: &Weights) -> String {
    let row = |(&(name, size), start): (&(&str, usize), usize)| {
        format!("  {name:?}: {:?}", &weights[start..start + size])
    };
    format!("{{\n{}\n}}\n", TERMS.iter().zip(STARTS).map(row).collect::<Vec<_>>().join(",\n"))
}

/// In centipawns for the side to move.
pub(super) fn evaluate(board: &Board, weights: &Weights) -> i32 {
    let (mut opening, mut ending) = (0, 0);
    count(board, |index, times| {
        opening += weights[index][0] * times;
        ending += weights[index][1] * times;
    });
    let phase = phase(board);
    let score = (opening * phase + ending * (OPENING - phase)) / OPENING;
    score / discount(board, if score > 0 { board.turn() } else { !board.turn() })
}

fn phase(board: &Board) -> i32 {
    let minors = board.all(Role::Knight) | board.all(Role::Bishop);
    ((minors.count() + 2 * board.all(Role::Rook).count() + 4 * board.all(Role::Queen).count()) as i32)
        .min(OPENING)
}

/// From 1 with every piece on the board to 0 with none.
pub(super) fn fullness(board: &Board) -> f64 {
    f64::from(phase(board)) / f64::from(OPENING)
}

/// What a side's advantage is divided by, in the endings where a lead seldom wins.
pub(super) fn discount(board: &Board, side: Color) -> i32 {
    let (ours, bishops) = (board.men(side) & !board.all(Role::King), board.all(Role::Bishop));
    let pawns = ours & board.all(Role::Pawn);
    if pawns.is_empty() {
        let lead = board.balance(side) + points(Role::Pawn) * board.all(Role::Pawn).count() as i16;
        let has_only_knights = ours.is_subset(board.all(Role::Knight)) && ours.count() <= 2;
        return if lead <= points(Role::Bishop) || has_only_knights { 8 } else { 1 };
    }
    if !ours.is_subset(pawns | bishops) {
        return 1;
    }
    let colour =
        |square: Square| if square.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
    let is_held = |file| {
        let corner = Square::from_coords(file, (!side).backrank());
        pawns.is_subset(file)
            && (ours & bishops).is_disjoint(colour(corner))
            && board.king(!side).distance(corner) <= 1
    };
    let pieces = board.occupied() & !board.all(Role::Pawn) & !board.all(Role::King);
    let is_split = |men: Bitboard| (pieces & men).count() == 1;
    if is_held(File::A) || is_held(File::H) {
        16
    } else if pieces == bishops && pieces.count() == 2 && is_split(ours) && is_split(Bitboard::LIGHT_SQUARES)
    {
        2
    } else {
        1
    }
}

/// Tells each weight that applies, and how many times: for the side to move, less for the other.
#[inline(always)]
pub(super) fn count(board: &Board, mut add: impl FnMut(usize, i32)) {
    let mut reach = ByColor::<Reach>::default();
    for side in Color::ALL {
        let mut counter = Counter { board, side, add: &mut add };
        reach[side] = counter.men();
    }
    for side in Color::ALL {
        let mut counter = Counter { board, side, add: &mut add };
        counter.pawns(&reach[!side]);
        counter.king_hunt(&reach[side], &reach[!side]);
        counter.threats(&reach[side], &reach[!side]);
    }
    add(STARTS[Term::Turn as usize], 1);
}

/// What one side attacks.
#[derive(Default)]
struct Reach {
    pawns: Bitboard,
    pieces: [Bitboard; 4],
    all: Bitboard,
    twice: Bitboard,
    /// How many pieces bear on the enemy king.
    hunters: usize,
}

struct Counter<'a, F> {
    board: &'a Board,
    side: Color,
    add: &'a mut F,
}

impl<F: FnMut(usize, i32)> Counter<'_, F> {
    #[inline(always)]
    fn add(&mut self, term: Term, place: usize, times: usize) {
        let sign = if self.side == self.board.turn() { 1 } else { -1 };
        (self.add)(STARTS[term as usize] + place.min(TERMS[term as usize].1 - 1), sign * times as i32);
    }

    #[inline(always)]
    fn ours(&self, role: Role) -> Bitboard {
        self.board.all(role) & self.board.men(self.side)
    }

    #[inline(always)]
    fn theirs(&self, role: Role) -> Bitboard {
        self.board.all(role) & self.board.men(!self.side)
    }

    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        self.side.relative_rank(square.rank()) as usize
    }

    #[inline(always)]
    fn place(&mut self, role: Role, square: Square) {
        let (row, file) = (role as usize - 1, square.file() as usize);
        self.add(Term::Rank, 8 * row + self.rank(square), 1);
        self.add(Term::File, 4 * row + file.min(7 - file), 1);
    }

    #[inline(always)]
    fn men(&mut self) -> Reach {
        let (board, side) = (self.board, self.side);
        let (pawns, their_pawns, king) = (self.ours(Role::Pawn), self.theirs(Role::Pawn), board.king(side));
        let guarded = beside(forward(side, pawns));
        let (all, twice) = (guarded | king_attacks(king), guarded & king_attacks(king));
        let mut reach = Reach { pawns: guarded, all, twice, ..Reach::default() };
        let open = !(pawns | Bitboard::from(king) | beside(forward(!side, their_pawns)));
        let air = king_attacks(board.king(!side));
        let zone = air | forward(!side, air);
        self.place(Role::King, king);
        self.add(Term::Material, 0, pawns.count());
        for (index, role) in PIECES.into_iter().enumerate() {
            for square in self.ours(role) {
                let attacks = moves_of(role, square, board.occupied());
                reach.twice |= reach.all & attacks;
                reach.all |= attacks;
                reach.pieces[index] |= attacks;
                reach.hunters += usize::from(attacks.intersects(zone));
                self.add(Term::Material, index + 1, 1);
                self.place(role, square);
                let room = (attacks & open).count() * [4, 3, 3, 2][index] / 4;
                self.add(Term::Mobility, 8 * index + room.min(7), 1);
                if role == Role::Rook && !pawns.intersects(square.file()) {
                    self.add(Term::OpenFile, usize::from(their_pawns.intersects(square.file())), 1);
                } else if index < 2 && guarded.contains(square) {
                    let is_secure = beside(ahead(side, square.into())).is_disjoint(their_pawns);
                    self.add(Term::Outpost, index, is_secure.into());
                }
            }
        }
        self.add(Term::BishopPair, 0, self.ours(Role::Bishop).more_than_one().into());
        self.add(Term::Castling, 0, board.can_castle(side).into());
        if let Ok(lead @ 1..) = usize::try_from(board.balance(side)) {
            self.add(Term::Lead, lead - 1, 1);
        }
        reach
    }

    #[inline(always)]
    fn pawns(&mut self, theirs: &Reach) {
        let (board, side) = (self.board, self.side);
        let (pawns, their_pawns) = (self.ours(Role::Pawn), self.theirs(Role::Pawn));
        let (behind, opposed) = (ahead(!side, pawns), ahead(!side, their_pawns));
        let files = pawns | behind | ahead(side, pawns);
        self.add(Term::Isolated, 0, (pawns & !beside(files)).count());
        self.add(Term::Doubled, 0, (pawns & behind).count());
        let connected = beside(pawns | forward(side, pawns));
        let is_unattended = (board.men(!side) & !their_pawns).count() == 1;
        for pawn in pawns {
            let rank = self.rank(pawn);
            self.place(Role::Pawn, pawn);
            self.add(Term::Connected, rank, connected.contains(pawn).into());
            if (opposed | beside(opposed) | behind).contains(pawn) {
                continue;
            }
            let (step, path) = (forward(side, pawn.into()), ahead(side, pawn.into()));
            let distance =
                |side, to: Option<Square>| to.map_or(0, |to| board.king(side).distance(to) as usize);
            self.add(Term::Passed, rank, 1);
            self.add(Term::PassedFree, rank, step.is_disjoint(board.occupied() | theirs.all).into());
            self.add(Term::PassedOwnKing, rank, distance(side, step.first()));
            self.add(Term::PassedEnemyKing, rank, distance(!side, step.first()));
            if is_unattended && path.is_disjoint(board.occupied()) {
                let chase = distance(!side, (path & Bitboard::BACKRANKS).first());
                let run = (7 - rank).min(5) + usize::from(board.turn() != side);
                self.add(Term::Unstoppable, 0, (run < chase).into());
            }
        }
        let king = Bitboard::from(board.king(side));
        let front = forward(side, king | beside(king));
        self.add(Term::Shelter, (pawns & (front | forward(side, front) | beside(king))).count(), 1);
        self.add(Term::BareFile, 0, ((king | beside(king)) & !files).count());
    }

    #[inline(always)]
    fn king_hunt(&mut self, ours: &Reach, theirs: &Reach) {
        let (board, king) = (self.board, self.board.king(!self.side));
        let (air, queen) = (king_attacks(king), usize::from(self.ours(Role::Queen).any()));
        self.add(Term::KingAttackers, 6 * queen + ours.hunters.min(5), 1);
        let weak = air & ours.all & !theirs.twice;
        self.add(Term::KingSquares, 6 * queen + (weak.count() + (air & ours.twice).count()).min(5), 1);
        self.add(Term::Flights, (air & !ours.all & !board.men(!self.side)).count(), 1);
        let safe = (!theirs.all | weak & ours.twice) & !board.men(self.side);
        for (index, role) in PIECES.into_iter().enumerate() {
            let can_check = moves_of(role, king, board.occupied()).intersects(ours.pieces[index] & safe);
            self.add(Term::SafeCheck, 4 * usize::from(board.turn() == self.side) + index, can_check.into());
        }
    }

    #[inline(always)]
    fn threats(&mut self, ours: &Reach, theirs: &Reach) {
        let (board, to_move) = (self.board, usize::from(self.board.turn() == self.side));
        let (pawns, queens) = (self.theirs(Role::Pawn), self.theirs(Role::Queen));
        let pieces = board.men(!self.side) & !pawns & !board.all(Role::King);
        let by_minor = (ours.pieces[0] | ours.pieces[1]) & (self.theirs(Role::Rook) | queens);
        let harried = ours.pawns & pieces | by_minor | ours.pieces[2] & queens;
        let loose = ours.all & !theirs.all;
        self.add(Term::Harried, 4 * to_move + (harried | loose & pieces).count().min(3), 1);
        self.add(Term::Hanging, 2 * to_move, (loose & pawns).count());
        self.add(
            Term::Hanging,
            2 * to_move + 1,
            (ours.twice & !theirs.twice & !theirs.pawns & pieces).count(),
        );
        let pinned = board.shields(!self.side) & pieces;
        self.add(Term::Pinned, 0, pinned.count());
        self.add(Term::Pinned, 1, (pinned & (harried | ours.twice)).count());
    }
}

#[inline(always)]
fn moves_of(piece: Role, square: Square, occupied: Bitboard) -> Bitboard {
    match piece {
        Role::Knight => knight_attacks(square),
        Role::Bishop => bishop_attacks(square, occupied),
        Role::Rook => rook_attacks(square, occupied),
        _ => bishop_attacks(square, occupied) | rook_attacks(square, occupied),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::chess;

    #[test]
    fn the_stored_weights_are_those_of_todays_terms() {
        assert_eq!(written(&WEIGHTS), include_str!("../../../models/evaluation.json"));
    }

    #[test]
    fn exchanging_the_colours_changes_nothing() {
        let score = |fen| evaluate(&Board::from(&chess(fen)), &WEIGHTS);
        let white = score("2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -");
        assert_eq!(white, score("r4rk1/ppb4p/2p3q1/2Pp4/3Pn3/1NNQBn1P/PP3PP1/2RR3K b - -"));
        assert!(score("4k3/pp6/8/8/8/8/PP6/3QK3 w - -") > 500);
    }
}

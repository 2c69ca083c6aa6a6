//! Results that need no search: draws by the rules, the smallest endings, and the caller's tablebases.

use std::sync::LazyLock;

use shakmaty::attacks::{king_attacks, pawn_attacks, queen_attacks, rook_attacks};
use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

use super::alphabeta::Tree;
use super::score::Score;
use crate::board::geometry::around;
use crate::board::{Board, Points};
use crate::tree::Outcome;

/// The most pieces in any tablebase.
pub(crate) const TABLE_PIECES: usize = 7;
/// The evaluation of a won ending of king and pawn, and what each step of the pawn adds.
const WON_PAWN: i32 = 500;
const PAWN_STEP: i32 = 30;

/// Tells the result for the side to move, where it is known.
pub(crate) type Tables = dyn Fn(&shakmaty::Chess) -> Option<Outcome> + Send + Sync;

/// For a white pawn and king on any squares: where the black king loses, with Black to move and with White.
static LOSING_SQUARES: LazyLock<Vec<[[Bitboard; 2]; 64]>> = LazyLock::new(work_backwards);

/// Each pawn's wins follow from those of the pawn a step further on, and then from each other until none is new.
fn work_backwards() -> Vec<[[Bitboard; 2]; 64]> {
    let mut table = vec![[[Bitboard::EMPTY; 2]; 64]; 64];
    for pawn in (!Bitboard::BACKRANKS).into_iter().rev() {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for king in !Bitboard::from(pawn) {
                let free = !king_attacks(king).with(king).with(pawn);
                let pushed = |steps: i32| pawn.offset(8 * steps).filter(|&to| to != king);
                let mut white = (king_attacks(king).without(pawn).into_iter())
                    .fold(Bitboard::EMPTY, |won, to| won | table[pawn as usize][to as usize][0]);
                match pushed(1) {
                    Some(to) if to.rank() == Rank::Eighth => white |= lost_to_promotion(king, to),
                    Some(to) => {
                        let leap = pushed(2).filter(|_| pawn.rank() == Rank::Second);
                        white |= table[to as usize][king as usize][0];
                        white |= leap
                            .map_or(Bitboard::EMPTY, |end| table[end as usize][king as usize][0].without(to));
                    }
                    None => {}
                }
                let attacked = pawn_attacks(Color::White, pawn) | king_attacks(king).with(king);
                white &= free & !attacked;
                // Black loses where it has a move, and every move goes to such a square. Taking the pawn is a move too.
                let black = free & around(!attacked) & !around(!attacked & !white);
                has_grown |= std::mem::replace(&mut table[pawn as usize][king as usize], [black, white])
                    != [black, white];
            }
        }
    }
    table
}

/// Where the black king loses to a new queen or rook on `square`: it neither takes that nor is stalemated.
fn lost_to_promotion(king: Square, square: Square) -> Bitboard {
    let guarded = king_attacks(king).with(king);
    let taken = if guarded.contains(square) { Bitboard::EMPTY } else { king_attacks(square) };
    let plays_on = |attacks: Bitboard| attacks | around(!(attacks | guarded));
    (plays_on(queen_attacks(square, king.into())) | plays_on(rook_attacks(square, king.into())))
        & !taken.with(square)
}

/// The exact result for the side to move, where the board has two kings and a pawn. The clock is left aside.
#[inline]
pub(crate) fn king_and_pawn(board: &Board) -> Option<Outcome> {
    let pawn = (board.occupied() & !board.all(Role::King))
        .single_square()
        .filter(|&it| board.all(Role::Pawn).contains(it))?;
    let side = Color::from_white(board.men(Color::White).contains(pawn));
    let (turned, is_to_move) =
        (|square: Square| side.fold_wb(square, square.flip_vertical()), board.turn() == side);
    let lost =
        LOSING_SQUARES[turned(pawn) as usize][turned(board.king(side)) as usize][usize::from(is_to_move)];
    Some(match (lost.contains(turned(board.king(!side))), is_to_move) {
        (false, _) => Outcome::Draw,
        (true, true) => Outcome::Win,
        (true, false) => Outcome::Loss,
    })
}

/// Whether a lone king is at the corner where all the other side's pawns queen, and no piece can drive it out.
#[inline]
fn is_corner_held(board: &Board) -> bool {
    let Some(side) = Color::ALL.into_iter().find(|&side| !board.men(!side).more_than_one()) else {
        return false;
    };
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::from_coords(file, (!side).backrank());
        let blind = if corner.is_light() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
        let harmless = board.all(Role::King) | board.all(Role::Pawn) & file | board.all(Role::Bishop) & blind;
        board.occupied() == harmless && board.king(!side).distance(corner) <= 1
    })
}

/// With no pawn or queen, a lead of a minor piece or less seldom wins.
#[inline]
fn damped(board: &Board, score: Score) -> Score {
    let leader = if score > Score::DRAW { board.turn() } else { !board.turn() };
    let (pawns, queens) = (board.all(Role::Pawn), board.all(Role::Queen));
    let is_short = (board.men(leader) & (pawns | queens)).is_empty()
        && board.balance(leader) + pawns.count() as Points <= 3;
    if is_short { Score(score.0 / 4) } else { score }
}

impl Tree<'_> {
    /// The score of the path's last position, if it is known without a search.
    #[inline]
    pub(super) fn known_result(&self, board: &Board) -> Option<Score> {
        if self.path.is_draw(board) || king_and_pawn(board) == Some(Outcome::Draw) || is_corner_held(board) {
            return Some(Score::DRAW);
        }
        // The tables take the clock to be at zero. After the root's moves that is worth the risk, while it is low.
        let is_timely = board.clock() == 0 || self.path.ply().0 == 1 && board.clock() < 50;
        let tables = self.settings.tables.as_ref().filter(|_| is_timely)?;
        let won = Score::WON - self.path.ply().0.into();
        (board.occupied().count() <= TABLE_PIECES && board.can_move()).then_some(())?;
        Some(match tables.0(&board.to_chess()?)? {
            Outcome::Win => won,
            Outcome::Draw => Score::DRAW,
            Outcome::Loss => -won,
        })
    }

    /// The network's score, unless the ending is known to be won.
    #[inline]
    pub(super) fn evaluate(&mut self, board: &Board) -> Score {
        let won = |side: Color| {
            let pawn =
                board.all(Role::Pawn).first().map_or(Rank::First, |pawn| side.relative_rank(pawn.rank()));
            Score(WON_PAWN + PAWN_STEP * pawn as i32)
        };
        match king_and_pawn(board) {
            None => damped(board, self.evaluator.evaluate(board)),
            Some(Outcome::Win) => won(board.turn()),
            Some(Outcome::Draw) => Score::DRAW,
            Some(Outcome::Loss) => -won(!board.turn()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::chess;

    #[test]
    fn king_and_pawn_knows_the_opposition_the_rook_pawn_and_the_stalemate() {
        let result = |fen| king_and_pawn(&Board::from(&chess(fen)));
        assert_eq!(result("8/8/4k3/8/4K3/4P3/8/8 w - -"), Some(Outcome::Draw));
        assert_eq!(result("8/8/4k3/8/4K3/4P3/8/8 b - -"), Some(Outcome::Loss));
        assert_eq!(result("8/8/4p3/4k3/8/4K3/8/8 w - -"), Some(Outcome::Loss));
        assert_eq!(result("k7/8/1K6/P7/8/8/8/8 w - -"), Some(Outcome::Draw));
        assert_eq!(result("8/k1P5/2K5/8/8/8/8/8 w - -"), Some(Outcome::Win));
        assert_eq!(result("8/8/4k3/8/4K3/4N3/8/8 w - -"), None);
    }

    #[test]
    #[cfg(feature = "syzygy")]
    #[ignore = "needs ../shared/data"]
    fn king_and_pawn_agrees_with_the_tablebases_in_every_position() {
        use shakmaty::{CastlingMode, Chess, Setup};
        let mut tables = shakmaty_syzygy::Tablebase::<Chess>::new();
        tables.add_directory(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/syzygy")).unwrap();
        let mut count = 0;
        for number in 0..2 << 18 {
            let pieces = [Color::White.pawn(), Color::White.king(), Color::Black.king()];
            let board =
                (0..3).map(|index| (Square::new(number >> (6 * index) & 63), pieces[index])).collect();
            let setup = Setup { board, turn: Color::from_white(number >> 18 == 0), ..Setup::empty() };
            let Ok(position) = setup.position::<Chess>(CastlingMode::Standard) else { continue };
            let Some(ours) = king_and_pawn(&Board::from(&position)) else { continue };
            let theirs = tables.probe_wdl_after_zeroing(&position).unwrap().signum();
            assert_eq!(1 - ours as i32, theirs, "{position:?}");
            count += 1;
        }
        assert!(count > 330_000);
    }
}

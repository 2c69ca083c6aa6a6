//! A simple evaluation: material, and where each man stands.

use shakmaty::{Board, Chess, Color, Position as _, Role, Square};

use super::score::Score;

/// The weight of the pieces at the start of a game; see [`phase`].
const OPENING_PHASE: i32 = 24;
/// A pawn's bonus by its rank, counted from its own side.
const PAWN_ADVANCE: [i32; 8] = [0, 0, 2, 6, 14, 35, 70, 0];
/// The king's bonus by its file, while there are pieces to hide from.
const KING_SHELTER: [i32; 8] = [15, 25, 15, -5, 0, 0, 25, 15];
/// What each step up the board costs the king, while there are pieces to hide from.
const KING_EXPOSURE: i32 = 25;

pub(super) const fn worth(role: Role) -> Score {
    Score::centipawns(match role {
        Role::Pawn => 100,
        Role::Knight => 310,
        Role::Bishop => 325,
        Role::Rook => 500,
        Role::Queen => 925,
        Role::King => 0,
    })
}

/// The bonus for each step towards the centre. The king earns it only in an ending.
const fn centre_bonus(role: Role) -> i32 {
    match role {
        Role::Rook | Role::Queen => 2,
        Role::Pawn => 4,
        Role::Bishop => 5,
        Role::Knight | Role::King => 9,
    }
}

/// The value of a quiet position for the side to move.
pub(super) fn evaluate(chess: &Chess) -> Score {
    let (board, us) = (chess.board(), chess.turn());
    let phase = phase(board);
    Score::centipawns((side(board, us, phase) - side(board, !us, phase)) as i16)
}

/// From [`OPENING_PHASE`] with all pieces on the board down to zero in a pawn ending.
fn phase(board: &Board) -> i32 {
    let minors = board.knights() | board.bishops();
    let weight = minors.count() + 2 * board.rooks().count() + 4 * board.queens().count();
    (weight as i32).min(OPENING_PHASE)
}

fn side(board: &Board, color: Color, phase: i32) -> i32 {
    let mut total = 0;
    for role in Role::ALL {
        for square in board.by_piece(role.of(color)) {
            let own_view = color.fold_wb(square, square.flip_vertical());
            total += i32::from(worth(role).value()) + placement(role, own_view, phase);
        }
    }
    total
}

fn placement(role: Role, square: Square, phase: i32) -> i32 {
    let (file, rank) = (square.file() as usize, square.rank() as usize);
    let centre = centre_bonus(role) * (file.min(7 - file) + rank.min(7 - rank)) as i32;
    let blend = |opening, ending| (opening * phase + ending * (OPENING_PHASE - phase)) / OPENING_PHASE;
    match role {
        Role::Pawn => blend(centre + PAWN_ADVANCE[rank], 2 * PAWN_ADVANCE[rank]),
        Role::King => blend(KING_SHELTER[file] - KING_EXPOSURE * rank as i32, centre),
        _ => centre,
    }
}

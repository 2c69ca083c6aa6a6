//! Reads a FEN's castling field: standard, Shredder-FEN or X-FEN.

use shakmaty::{Bitboard, Board, CastlingMode, CastlingSide, Color, File, Rank, Role, Square};

use super::warning::FenWarning;

/// Whether `word` is made of castling letters, as no EPD opcode that matters is.
pub(super) fn is_field(word: &str) -> bool {
    let letter = |c: u8| matches!(c.to_ascii_lowercase(), b'k' | b'q' | b'a'..=b'h' | b'-');
    (1..=8).contains(&word.len()) && word.bytes().all(letter) && word != "ce" && word != "acd"
}

/// The rooks that may castle. `K` and `Q` mean the corner rooks unless the game is known to be Chess960:
/// a stale right in an ordinary position is far more common than X-FEN, and must not add a move.
pub(super) fn read(
    field: &str,
    board: &Board,
    mode: CastlingMode,
    warnings: &mut Vec<FenWarning>,
) -> Bitboard {
    let names_files = field.contains(|c: char| matches!(c.to_ascii_lowercase(), 'a'..='h'));
    let shuffled = mode.is_chess960() || names_files || (field == "KQkq" && is_shuffled_array(board));
    let mut rooks = Bitboard::EMPTY;
    let mut granted = [[false; 2]; 2];
    for letter in field.chars().filter(|&letter| letter != '-') {
        let color = Color::from_white(letter.is_ascii_uppercase());
        match rook_of(letter, color, board, shuffled) {
            None => warnings.push(FenWarning::CastlingImpossible(letter)),
            Some((_, side)) if granted[color as usize][side as usize] => {
                warnings.push(FenWarning::CastlingRepeated(letter));
            }
            Some((rook, side)) => {
                granted[color as usize][side as usize] = true;
                rooks.add(rook);
            }
        }
    }
    rooks
}

fn rook_of(letter: char, color: Color, board: &Board, shuffled: bool) -> Option<(Square, CastlingSide)> {
    let home = color.backrank();
    let king = board.king_of(color).filter(|king| king.rank() == home)?;
    let rooks = board.by_piece(Role::Rook.of(color)) & home;
    let on = |file| Some(Square::from_coords(file, home)).filter(|&square| rooks.contains(square));
    let rook = match letter.to_ascii_lowercase() {
        'k' if shuffled => rooks.last().filter(|&rook| rook > king),
        'q' if shuffled => rooks.first().filter(|&rook| rook < king),
        'k' | 'q' if king.file() != File::E => None,
        'k' => on(File::H),
        'q' => on(File::A),
        file => on(File::from_char(file)?),
    }?;
    Some((rook, CastlingSide::from_king_side(rook > king)))
}

/// Whether both kings stand between mirrored rooks in a way that ordinary chess hardly reaches.
fn is_shuffled_array(board: &Board) -> bool {
    let mirrored = |men: Bitboard| {
        (men & board.white() & Rank::First).flip_vertical() == men & board.black() & Rank::Eighth
    };
    let Some(king) = board.king_of(Color::White) else { return false };
    let rooks = board.rooks() & board.white() & Rank::First;
    let between =
        rooks.first().is_some_and(|rook| rook < king) && rooks.last().is_some_and(|rook| rook > king);
    let untouched = Bitboard::BACKRANKS.is_subset(board.occupied());
    between && mirrored(board.kings()) && mirrored(board.rooks()) && (untouched || king.file() != File::E)
}

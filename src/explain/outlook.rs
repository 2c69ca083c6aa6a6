//! What a won ending comes to, beyond the moves that are quoted.

use shakmaty::{Bitboard, Color, Role, Square};

use super::explainer::{Explainer, for_side};
use super::line::Line;
use super::statement::{Statement, StatementKind};
use super::words::{WINNING, side_name};

/// The critic plays on for at most so many plies, of which each look gives so many.
const MOST_PLIES: usize = 24;
const PLIES_A_LOOK: usize = 4;
/// A pawn that is at most so many steps from queening is in the race.
const RACE: u32 = 3;

impl Explainer<'_, '_> {
    /// Which pawn of `side` queens when the critic plays on from the end of a line, and how it fares in a race.
    pub(super) fn outlook(&mut self, told: &Line, side: Color) -> Option<Statement> {
        let queens = |line: &Line, side: Color| {
            (0..line.len()).find(|&ply| line.at(ply).side() == side && line.at(ply).promotion().is_some())
        };
        let pieces = told.board().men(side) & !told.board().all(Role::Pawn) & !told.board().all(Role::King);
        if queens(told, side).is_some() || pieces.any() {
            return None;
        }
        let mut line = told.clone();
        let ply = loop {
            if let Some(ply) = queens(&line, side) {
                break ply;
            } else if line.len() >= told.len() + MOST_PLIES {
                return None;
            }
            let look = self.look_closer(&line, &[]).filter(|it| for_side(it, side).chance() >= WINNING)?;
            line = line.along(&look.line[..look.line.len().min(PLIES_A_LOOK)]);
        };
        // The pawn is named by where it stands when the quoted moves end.
        let start = (told.len()..ply).rev().fold(line.at(ply).from(), |square, earlier| {
            if line.at(earlier).to() == square { line.at(earlier).from() } else { square }
        });
        let steps = |square: Square| square.rank().distance(side.backrank());
        let (board, file) = (line.board_at(ply), start.file());
        // A pawn that is not passed yet queens by a way that the reader cannot see.
        let bars = |other: Square| other.file().distance(file) <= 1 && steps(other) > steps(start);
        if (told.board().men(!side) & told.board().all(Role::Pawn)).into_iter().any(bars) {
            return None;
        }
        let rival = (board.men(!side) & board.all(Role::Pawn)).into_iter().filter(|&pawn| {
            let file = board.occupied() & Bitboard::from_file(pawn.file());
            steps(pawn) <= RACE && file.into_iter().all(|other| steps(other) >= steps(pawn))
        });
        let (file, them) = (file.char(), side_name(!side));
        let words = match (queens(&line.first(ply), !side), rival.min_by_key(|&pawn| steps(pawn))) {
            (Some(_), _) => return None,
            (None, Some(pawn)) => {
                format!("The {file}-pawn should then win the race with {them}'s {}-pawn", pawn.file().char())
            }
            (None, None) => format!("The {file}-pawn should then go on to queen"),
        };
        Some(Statement::new(StatementKind::Line, words, told, side))
    }
}

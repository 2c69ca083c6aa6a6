//! The answer key of a puzzle or test position.

use shakmaty::{Chess, Move, Position as _};

use super::warning::{Oddity, Warning};
use crate::board::text::read_move;

/// The answer that the input gives. The reasoner must never see it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// `bm`: any of these is right.
    pub best: Vec<Move>,
    /// `am`: none of these is.
    pub avoid: Vec<Move>,
    /// `dm`: the side to move mates in so many moves or, if it is negative, is mated.
    pub mate: Option<i32>,
    /// The given line, from the position to solve.
    pub line: Vec<Move>,
}

impl Key {
    /// The key of a puzzle whose solution is the legal `line`.
    pub(crate) fn from_solution(start: &Chess, line: Vec<Move>) -> Self {
        let mut end = start.clone();
        line.iter().for_each(|&played| end.play_unchecked(played));
        let we_mate = line.len() % 2 == 1 && end.is_checkmate();
        let mate = i32::try_from(line.len().div_ceil(2)).ok().filter(|_| we_mate);
        let mut best: Vec<Move> = line.first().copied().into_iter().collect();
        if mate == Some(1) {
            best.extend(
                start.legal_moves().into_iter().filter(|&other| other != line[0] && mates(start, other)),
            );
        }
        Self { best, avoid: Vec::new(), mate, line }
    }

    /// Whether `played` is right by `bm` and `am`, if the key has either. A mate in one is as good as any `bm`.
    #[must_use]
    pub fn accepts(&self, start: &Chess, played: Move) -> Option<bool> {
        let good = self.best.is_empty()
            || self.best.contains(&played)
            || (start.is_legal(played) && mates(start, played));
        (!self.best.is_empty() || !self.avoid.is_empty()).then(|| good && !self.avoid.contains(&played))
    }
}

fn mates(start: &Chess, played: Move) -> bool {
    let mut after = start.clone();
    after.play_unchecked(played);
    after.is_checkmate()
}

/// Reads a line of play as far as it is legal, and warns of the move that ends it early.
pub(super) fn read_line<'t>(
    start: &Chess,
    words: impl Iterator<Item = &'t str>,
    field: &'static str,
    warnings: &mut Vec<Warning>,
) -> Vec<Move> {
    let mut chess = start.clone();
    let mut line = Vec::new();
    for word in words {
        match read_move(&chess, word) {
            Ok(played) => {
                chess.play_unchecked(played);
                line.push(played);
            }
            Err(error) => {
                warnings.push(Oddity::KeyMove { field, error }.into());
                break;
            }
        }
    }
    line
}

//! A place in a game, named by its move number.

use std::fmt;
use std::str::FromStr;

use shakmaty::{Color, Move, Position as _};

use super::game::Game;
use super::record::Record;
use crate::board::Position;

/// A place in a game's main line. It is read from `12` or `12.` for White's move, `12...` for Black's, or `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// Before the move of this number by this side.
    Before(u32, Color),
    /// After the last move.
    End,
}

/// Why a game has no such position.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MomentError {
    /// The text is no move number.
    #[error("write 12 for White's twelfth move, 12... for Black's, or `end`")]
    Unreadable,
    /// The game starts later, or ends sooner.
    #[error("the game has no move {wanted}; its positions run from move {first} to move {last}")]
    #[non_exhaustive]
    Outside {
        /// What was asked for.
        wanted: Moment,
        /// Its first position.
        first: Moment,
        /// Its last.
        last: Moment,
    },
}

impl Moment {
    pub(crate) fn of(position: &Position) -> Self {
        Self::Before(position.chess().fullmoves().get(), position.chess().turn())
    }

    /// The number that a move such as `4...dxc6` is written with.
    pub(crate) fn leading(play: &str) -> Option<Self> {
        let end = play.find(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | '…' | ' '))?;
        play[..end].parse().ok().filter(|_| play[..end].contains(['.', '…']))
    }
}

impl FromStr for Moment {
    type Err = MomentError;

    fn from_str(text: &str) -> Result<Self, MomentError> {
        let text = text.replace(' ', "").to_lowercase();
        let (number, side) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        match (number.parse(), side) {
            (Ok(number), "" | "." | "w") => Ok(Self::Before(number, Color::White)),
            (Ok(number), ".." | "..." | "...." | "…" | ".…" | "b") => {
                Ok(Self::Before(number, Color::Black))
            }
            _ if text == "end" => Ok(Self::End),
            _ => Err(MomentError::Unreadable),
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Before(number, side) => write!(f, "{number}{}", side.fold_wb("", "...")),
            Self::End => f.write_str("end"),
        }
    }
}

impl Game {
    /// A position of the main line, which knows the moves that led to it, and the move that was played there.
    ///
    /// # Errors
    /// When the game does not reach it.
    pub fn at(&self, wanted: Moment) -> Result<(Record, Option<Move>), MomentError> {
        let mut position = Position::new(self.start.clone());
        let (first, mut plies) = (Moment::of(&position), self.main_line.plies.iter());
        let played = loop {
            let ply = plies.next();
            if Moment::of(&position) == wanted || ply.is_none() && wanted == Moment::End {
                break ply.and_then(|ply| ply.played);
            }
            let outside = MomentError::Outside { wanted, first, last: Moment::of(&position) };
            match ply.ok_or_else(|| outside.clone())?.played {
                Some(play) => position.play_unchecked(play),
                None => position = position.pass().ok_or(outside)?,
            }
        };
        let (origin, warnings) = (self.origin.clone(), self.warnings.clone());
        Ok((Record { origin, warnings, ..Record::from(position) }, played))
    }
}

//! A line of play with its score, as a GUI is told it.

use std::fmt;

use shakmaty::{Move, Position as _};

use crate::board::Board;
use crate::search::{self, FIFTY_MOVES};
use crate::{Claim, Outcome, Position, Solution};

const CENTIPAWNS_A_POINT: i32 = 100;
/// The score of a won game with no proof of mate.
const WON: i32 = 10_000;
/// The lead that is taken to win half of the games, and how many centipawns more multiply the odds by e.
const EVEN_ODDS: f64 = 200.0;
const ODDS_SCALE: f64 = 100.0;

/// A score as UCI writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Score {
    Centipawns(i32),
    /// By proof or by the tablebases, unlike a score of zero.
    Draw,
    /// Negative where we are mated.
    Mate(i32),
}

impl Score {
    /// A mate is only a large number.
    pub(super) fn centipawns(self) -> i32 {
        match self {
            Self::Centipawns(score) => score,
            Self::Draw => 0,
            Self::Mate(moves) => moves.signum() * WON,
        }
    }

    /// The wins, draws and losses in a thousand games.
    pub(super) fn chances(self) -> [u32; 3] {
        let wins = |lead: i32| (1000.0 / (1.0 + ((EVEN_ODDS - f64::from(lead)) / ODDS_SCALE).exp())) as u32;
        let lead = self.centipawns();
        let [wins, losses] = if self == Self::Draw { [0, 0] } else { [wins(lead), wins(-lead)] };
        [wins, 1000 - wins - losses, losses]
    }
}

/// We announce a mate only with a proof, but need none to admit one.
impl From<search::Score> for Score {
    fn from(score: search::Score) -> Self {
        match score.mate_in_moves() {
            Some(moves) if moves < 0 => Self::Mate(moves.into()),
            _ => Self::Centipawns(i32::from(score.value()).clamp(-WON, WON)),
        }
    }
}

impl From<&Solution> for Score {
    fn from(solution: &Solution) -> Self {
        let balance = Board::from(&solution.position).balance(solution.position.turn());
        match solution.claim {
            Some(Claim::Mate { moves }) => Self::Mate(moves.into()),
            Some(Claim::Material { gain, .. } | Claim::Save { gain, .. }) => {
                Self::Centipawns(CENTIPAWNS_A_POINT * i32::from(balance + gain))
            }
            Some(Claim::Tablebase { result: Outcome::Win }) => Self::Centipawns(WON),
            Some(Claim::Tablebase { result: Outcome::Loss }) => Self::Centipawns(-WON),
            Some(Claim::Draw | Claim::Tablebase { result: Outcome::Draw }) => Self::Draw,
            None => Self::Centipawns(0),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mate(moves) => write!(f, "mate {moves}"),
            _ => write!(f, "cp {}", self.centipawns()),
        }
    }
}

pub(super) struct Line {
    pub(super) score: Score,
    /// Never empty.
    pub(super) pv: Vec<Move>,
}

impl Line {
    /// The moves are cut where the rules end the game, which a proof of a draw does not look at.
    pub(super) fn new(position: &Position, score: impl Into<Score>, moves: &[Move]) -> Self {
        let (mut position, mut pv) = (position.clone(), Vec::new());
        for &play in moves {
            pv.push(play);
            position.play_unchecked(play);
            let chess = position.chess();
            if position.is_threefold() || chess.halfmoves() >= FIFTY_MOVES || chess.is_insufficient_material()
            {
                break;
            }
        }
        Self { score: score.into(), pv }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_mirror_each_other_and_grow_with_the_score() {
        let chances = |lead| Score::Centipawns(lead).chances();
        for lead in -WON..WON {
            let [wins, draws, losses] = chances(lead);
            assert_eq!(chances(-lead), [losses, draws, wins]);
            assert!(chances(lead + 1)[0] >= wins);
        }
        let certain = [Score::Mate(3), Score::Draw, Score::Mate(-3)].map(Score::chances);
        assert_eq!(certain, [[1000, 0, 0], [0, 1000, 0], [0, 0, 1000]]);
    }
}

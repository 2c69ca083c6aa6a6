//! A tempting move, and how it fails.

use shakmaty::{Chess, Position as _};

use super::outcome::Trade;
use super::{Detail, numbered_moves};
use crate::board::Move;
use crate::tree::Claim;

/// A refutation that takes more plies than this would bury the point.
const MAX_PLIES: usize = 5;

/// How many of a problem's tries are told.
const CHIEF_TRIES: usize = 2;

/// A move that was not played, with what the opponent proves after it.
pub(crate) struct WhyNot {
    pub(crate) play: Move,
    /// Whether it is the right idea, a move too soon.
    pub(crate) is_too_soon: bool,
    /// Empty where the move stalemates.
    pub(crate) line: Vec<Move>,
    pub(crate) claim: Claim,
}

impl WhyNot {
    pub(super) fn tell(&self, position: &Chess) -> Option<String> {
        let mut after = position.clone();
        after.play_unchecked(self.play.to_chess());
        let moves = numbered_moves(&after, &self.line);
        let answer = match self.claim {
            _ if self.line.len() > MAX_PLIES => return None,
            Claim::Draw => "That is stalemate".to_owned(),
            Claim::Mate { .. } => format!("That allows {moves}"),
            _ => match Trade::new(!self.play.side(), [self.play].iter().chain(&self.line)).words() {
                Some(words) => format!("Then {moves} {words}"),
                None => format!("Then {moves} spoils it"),
            },
        };
        let when = if self.is_too_soon { " first" } else { "" };
        Some(format!("Why not {}{when}? {answer}.", numbered_moves(position, &[self.play])))
    }
}

/// A problem's tries, each with its one refutation.
pub(super) fn tries(position: &Chess, tries: &[(Move, Move)], detail: Detail) -> Option<String> {
    let sentence = |&(play, reply): &(Move, Move)| {
        let mut after = position.clone();
        after.play_unchecked(play.to_chess());
        format!(
            "The try {}? fails only to {}.",
            numbered_moves(position, &[play]),
            numbered_moves(&after, &[reply])
        )
    };
    let most = if detail == Detail::EveryLine { tries.len() } else { CHIEF_TRIES };
    (!tries.is_empty()).then(|| tries.iter().take(most).map(sentence).collect::<Vec<_>>().join(" "))
}

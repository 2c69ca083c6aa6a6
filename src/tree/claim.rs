//! What is claimed for a move.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::goal::Goal;

/// By how many points every other move must be worse than one that saves.
pub(crate) const SAVE_MARGIN: i16 = 2;

/// What a move achieves against every legal defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Claim {
    /// Every defence is mated. This is exact, though a shorter mate may exist.
    #[non_exhaustive]
    Mate {
        /// The most moves that it takes, counting the first.
        moves: u16,
    },
    /// The balance (1, 3, 3, 5, 9) rises, and no reply takes the gain straight back. That much is exact.
    #[non_exhaustive]
    Material {
        /// The least that it rises by.
        gain: i16,
        /// For how many plies after the gain the opponent's forcing plans were refuted.
        #[serde(default)]
        horizon: u16,
    },
    /// In a position otherwise lost, every defence ends in repetition, stalemate or bare material.
    Draw,
    /// The verdict of an endgame tablebase.
    #[non_exhaustive]
    Tablebase {
        /// For the side to move.
        result: Outcome,
    },
    /// The only move that holds: every other is mated, or loses at least two points more, or allows a draw
    /// where this one stays two points ahead.
    #[non_exhaustive]
    Save {
        /// The least that the balance changes by: zero, or less where something must be given up.
        gain: i16,
        /// For how many plies the opponent's forcing plans were refuted.
        #[serde(default)]
        horizon: u16,
    },
}

impl Claim {
    /// The goal that it reaches from this balance. That is the one order of claims; a lost ending has none.
    pub(crate) fn goal(self, balance: i16) -> Option<Goal> {
        match self {
            Self::Mate { moves } => Some(Goal::mate_within(moves.try_into().unwrap_or(u8::MAX))),
            Self::Material { gain, .. } | Self::Save { gain, .. } => {
                Some(Goal::Material(balance.saturating_add(gain)))
            }
            Self::Tablebase { result: Outcome::Win } => Some(Goal::Mate),
            Self::Draw | Self::Tablebase { result: Outcome::Draw } => Some(Goal::Draw),
            Self::Tablebase { result: Outcome::Loss } => None,
        }
    }

    /// The change in the balance that is assured, where the claim is about material.
    pub(crate) fn gain(self) -> Option<i16> {
        match self {
            Self::Material { gain, .. } | Self::Save { gain, .. } => Some(gain),
            _ => None,
        }
    }
}

/// How a game ends for one side, with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It mates.
    Win,
    /// Neither side mates.
    Draw,
    /// It is mated.
    Loss,
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mate { moves } => write!(f, "mate in {moves}"),
            Self::Material { gain: 1, .. } => f.write_str("wins 1 point"),
            Self::Material { gain, .. } => write!(f, "wins {gain} points"),
            Self::Draw => f.write_str("draws"),
            Self::Save { gain: 0, .. } => f.write_str("only move"),
            Self::Save { gain: -1, .. } => f.write_str("only move, for 1 point"),
            Self::Save { gain, .. } => write!(f, "only move, for {} points", gain.unsigned_abs()),
            Self::Tablebase { result: Outcome::Win } => f.write_str("tablebase win"),
            Self::Tablebase { result: Outcome::Draw } => f.write_str("tablebase draw"),
            Self::Tablebase { result: Outcome::Loss } => f.write_str("tablebase loss"),
        }
    }
}

//! The question that one test of the verifier asks, and the budget that it may spend.

use std::fmt;
use std::ops::{Add, Sub};

use crate::board::Points;

/// What the solving side must reach against every defence. Later goals are harder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Goal {
    Draw,
    /// A balance of at least this much, or mate.
    Material(Points),
    Mate,
    /// Mate with at most this many more moves of ours.
    MateWithin(std::cmp::Reverse<u8>),
}

impl Goal {
    pub(crate) fn mate_within(moves: u8) -> Self {
        Self::MateWithin(std::cmp::Reverse(moves))
    }

    pub(crate) fn is_mate(self) -> bool {
        self >= Self::Mate
    }

    pub(crate) fn moves_left(self) -> Option<u8> {
        match self {
            Self::MateWithin(moves) => Some(moves.0),
            _ => None,
        }
    }

    /// The same goal once we have made a move.
    pub(crate) fn after_move(self) -> Self {
        self.moves_left().map_or(self, |moves| Self::mate_within(moves.saturating_sub(1)))
    }

    /// What the other side must reach to spoil a gain. Other goals are left as they are.
    pub(crate) fn for_opponent(self) -> Self {
        match self {
            Self::Material(target) => Self::Material(1 - target),
            _ => self,
        }
    }

    /// How far a balance is above a goal of material.
    pub(crate) fn surplus(self, balance: Points) -> Option<Points> {
        match self {
            Self::Material(target) => Some(balance - target),
            _ => None,
        }
    }

    pub(crate) fn is_met_by(self, balance: Points) -> bool {
        matches!(self, Self::Material(target) if balance >= target)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draw => f.write_str("a draw"),
            Self::Material(target) => write!(f, "a balance of {target:+}"),
            Self::Mate => f.write_str("mate"),
            Self::MateWithin(moves) => write!(f, "mate in {}", moves.0),
        }
    }
}

/// How unlikely a move or a line is to be the right one: ten more is half as likely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub(crate) i16);

impl Cost {
    pub(crate) const FREE: Self = Self(0);
    /// Too little for any plan. As counterplay, it is enough to see past our own checks.
    pub(crate) const LEAST: Self = Self(1);
    /// A budget that affords everything.
    pub(crate) const UNLIMITED: Self = Self(10_000);
    /// More than any budget.
    pub(crate) const NEVER: Self = Self(i16::MAX);

    /// A sum from a pattern file, kept within what `UNLIMITED` affords along any line.
    pub(crate) fn clamped(sum: i64) -> Self {
        Self(sum.clamp(-250, 250) as i16)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        if self == Self::NEVER { self } else { Self(self.0.saturating_sub(other.0)) }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self >= Self::UNLIMITED { f.write_str("unlimited") } else { self.0.fmt(f) }
    }
}

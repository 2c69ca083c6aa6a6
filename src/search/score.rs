//! The quantities of a search: scores, windows, depths and plies.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// How many plies are left before the horizon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(pub(super) i32);

impl Depth {
    pub(crate) const HORIZON: Self = Self(0);
    pub(crate) const MAX: Self = Self(64);

    /// A depth of so many plies, or the greatest there is.
    pub(crate) fn new(plies: u32) -> Self {
        Self(plies.min(Self::MAX.plies()) as i32)
    }

    pub(crate) const fn plies(self) -> u32 {
        self.0.unsigned_abs()
    }
}

/// So many plies shallower, as far as the horizon.
impl Sub<i32> for Depth {
    type Output = Self;

    fn sub(self, plies: i32) -> Self {
        Self((self.0 - plies).max(0))
    }
}

/// How many plies a position lies below the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ply(pub(super) u8);

impl Ply {
    /// Where even quiescence stops.
    pub(super) const MAX: Self = Self(127);
}

/// A value for the side to move: centipawns, or a mate so many plies from the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub(crate) i32);

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    /// A win by the tablebases.
    pub(crate) const WON: Self = Self(10_000);
    pub(super) const INFINITY: Self = Self(Self::MATE + 1);
    const MATE: i32 = 32_000;
    const LONGEST_MATE: i32 = Self::MATE - 2 * Ply::MAX.0 as i32;

    pub(super) fn mated_at(ply: Ply) -> Self {
        Self(-Self::MATE + i32::from(ply.0))
    }

    /// The score of mating in so many moves or, if that is not positive, of being mated.
    pub(crate) fn mating_in(moves: i32) -> Self {
        let moves = moves.clamp(-i32::from(Ply::MAX.0), Ply::MAX.0.into());
        Self(if moves > 0 { Self::MATE - (2 * moves - 1) } else { -Self::MATE - 2 * moves })
    }

    /// Centipawns; a mate is 32,000 less its length in plies.
    pub(crate) fn value(self) -> i16 {
        self.0 as i16
    }

    /// Moves to mate, counted as UCI does: negative when mated, and zero when mated already.
    pub(crate) fn mate_in_moves(self) -> Option<i16> {
        self.plies_to_mate().map(|plies| (self.0.signum() * ((plies + 1) / 2)) as i16)
    }

    /// Whether it is a mate, a tablebase result or an infinity, and so no guess.
    pub(crate) fn is_decisive(self) -> bool {
        self.0.abs() >= Self::WON.0 - i32::from(Ply::MAX.0)
    }

    pub(super) fn is_mate_within(self, depth: Depth) -> bool {
        self.plies_to_mate().is_some_and(|plies| plies <= depth.0)
    }

    pub(super) fn plies_to_mate(self) -> Option<i32> {
        (Self::LONGEST_MATE..=Self::MATE).contains(&self.0.abs()).then(|| Self::MATE - self.0.abs())
    }

    /// Counts a mate from the position at `ply`, so that it stays true wherever that position recurs.
    pub(super) fn counted_from(self, ply: Ply) -> Self {
        self.with_mate_nearer_by(ply.0.into())
    }

    /// Undoes [`Self::counted_from`] for a position met at `ply`.
    pub(super) fn counted_from_root(self, ply: Ply) -> Self {
        self.with_mate_nearer_by(-i32::from(ply.0))
    }

    /// The same value as seen by the side that has just moved.
    pub(crate) fn before_move(self) -> Self {
        -self.with_mate_nearer_by(-1)
    }

    fn with_mate_nearer_by(self, plies: i32) -> Self {
        if self.plies_to_mate().is_some() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// So many centipawns more.
impl Add<i32> for Score {
    type Output = Self;

    fn add(self, centipawns: i32) -> Self {
        Self(self.0 + centipawns)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, centipawns: i32) -> Self {
        Self(self.0 - centipawns)
    }
}

/// As in a chess book: `+0.35`, `#3`, `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate_in_moves() {
            Some(moves) => write!(f, "#{moves}"),
            None => write!(f, "{:+.2}", f64::from(self.0) / 100.0),
        }
    }
}

/// The open interval in which a search must give the exact score. Outside it, a bound will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: Score(-Score::INFINITY.0), beta: Score::INFINITY };

    /// The zero window that asks whether the score is above `alpha`.
    pub(super) fn just_above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    pub(super) fn is_zero(self) -> bool {
        self.alpha + 1 == self.beta
    }

    pub(super) fn contains(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }
}

/// The same window, as the opponent sees it.
impl Neg for Window {
    type Output = Self;

    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// The closed interval in which a score is known to lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) lower: Score,
    pub(super) upper: Score,
}

impl Bounds {
    pub(super) const UNKNOWN: Self = Self { lower: Window::FULL.alpha, upper: Window::FULL.beta };

    /// What a fail-soft search in `window` has shown by returning `score`.
    pub(super) fn shown_by(score: Score, window: Window) -> Self {
        Self {
            lower: if score > window.alpha { score } else { -Score::INFINITY },
            upper: if score < window.beta { score } else { Score::INFINITY },
        }
    }

    /// The result of a search in `window`, if these bounds make the search needless.
    pub(super) fn answer(self, window: Window) -> Option<Score> {
        if self.lower >= window.beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= window.alpha).then_some(self.upper)
        }
    }

    /// Empty, with `lower` above `upper`, where the two contradict each other.
    pub(super) fn intersect(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    pub(super) fn map(self, change: impl Fn(Score) -> Score) -> Self {
        Self { lower: change(self.lower), upper: change(self.upper) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_read_as_in_a_book() {
        let scores = [-Score::mated_at(Ply(3)), Score::mated_at(Ply(4)), Score(35), Score(-120)];
        assert_eq!(scores.map(|score| score.to_string()), ["#2", "#-2", "+0.35", "-1.20"]);
    }

    #[test]
    fn a_mate_met_again_deeper_is_longer_and_infinity_stays() {
        let moved = |score: Score| score.counted_from(Ply(2)).counted_from_root(Ply(4));
        assert_eq!(moved(Score::mated_at(Ply(6))), Score::mated_at(Ply(8)));
        assert_eq!(moved(Score::INFINITY), Score::INFINITY);
        assert_eq!(moved(Score(900)), Score(900));
    }
}

//! Whether a difference between two runs of the same puzzles is more than noise.
//!
//! Any change to the rules shifts the order of the search, which wins some puzzles and loses others. So each test
//! asks how often chance would do as much, if every change were as likely to go one way as the other.

use serde::Serialize;

/// A difference counts where chance would give it less often than this.
const LEVEL: f64 = 0.05;
/// The same level, in standard deviations.
const DEVIATIONS: f64 = 1.96;
/// With fewer changes, even all in one direction are likelier than [`LEVEL`].
pub(super) const FEWEST_CHANGES: u64 = 6;

/// What some rules do to a run. Solutions count first, and nodes only where those are within noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// More puzzles are solved.
    Helps,
    /// Fewer are.
    Hurts,
    /// Proofs come in fewer nodes.
    Quickens,
    /// They come in more.
    Slows,
    /// Something changed, but no more than chance would explain.
    Noise,
    /// The same puzzles are solved, each in the same nodes.
    Nothing,
}

/// The changes over many puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Evidence {
    pub(super) gained: u64,
    pub(super) lost: u64,
    /// Of the puzzles that both runs solve.
    pub(super) both: u64,
    pub(super) sooner: u64,
    pub(super) later: u64,
    /// Of the logarithms of their ratios of nodes.
    sum: f64,
    squares: f64,
}

impl Evidence {
    /// Counts a puzzle, by the nodes to its first proof in each run that solved it.
    pub(super) fn add(&mut self, with: Option<u64>, without: Option<u64>) {
        match (with, without) {
            (Some(with), Some(without)) => {
                let change = (with.max(1) as f64 / without.max(1) as f64).ln();
                self.both += 1;
                self.sooner += u64::from(change < 0.0);
                self.later += u64::from(change > 0.0);
                self.sum += change;
                self.squares += change * change;
            }
            (Some(_), None) => self.gained += 1,
            (None, Some(_)) => self.lost += 1,
            (None, None) => {}
        }
    }

    /// How often chance would split the gains and losses so unevenly: the exact sign test, two-sided.
    pub(super) fn chance(&self) -> f64 {
        let changes = (self.gained + self.lost) as f64;
        // The terms are kept as logarithms, since the first underflows in a large run.
        let (mut term, mut tail) = (-changes * std::f64::consts::LN_2, 0.0);
        for count in (0..=self.gained.min(self.lost)).map(|count| count as f64) {
            tail += term.exp();
            term += ((changes - count) / (count + 1.0)).ln();
        }
        (2.0 * tail).min(1.0)
    }

    /// The geometric mean of the nodes with the rules over those without.
    pub(super) fn node_ratio(&self) -> f64 {
        (self.sum / self.both.max(1) as f64).exp()
    }

    pub(super) fn effect(&self) -> Effect {
        let moved = self.sooner + self.later;
        if self.chance() < LEVEL {
            if self.gained > self.lost { Effect::Helps } else { Effect::Hurts }
        } else if moved >= FEWEST_CHANGES && self.sum.abs() > DEVIATIONS * self.squares.sqrt() {
            if self.sum < 0.0 { Effect::Quickens } else { Effect::Slows }
        } else if self.gained + self.lost + moved > 0 {
            Effect::Noise
        } else {
            Effect::Nothing
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(gained: u64, lost: u64) -> Evidence {
        Evidence { gained, lost, ..Evidence::default() }
    }

    fn timed(nodes: impl IntoIterator<Item = (u64, u64)>) -> Evidence {
        let mut evidence = Evidence::default();
        nodes.into_iter().for_each(|(with, without)| evidence.add(Some(with), Some(without)));
        evidence
    }

    #[test]
    fn the_sign_test_agrees_with_the_binomial_distribution() {
        for (gained, lost, chance) in [(0, 0, 1.0), (5, 0, 0.0625), (2, 8, 112.0 / 1024.0), (7, 7, 1.0)] {
            assert!((split(gained, lost).chance() - chance).abs() < 1e-12, "{gained} to {lost}");
        }
        assert!((split(1050, 950).chance() - 0.0268).abs() < 1e-4);
    }

    #[test]
    fn solutions_count_only_beyond_chance() {
        let effects =
            [(0, 0), (5, 0), (FEWEST_CHANGES, 0), (12, 9), (1, 9)].map(|(up, down)| split(up, down).effect());
        assert_eq!(effects, [Effect::Nothing, Effect::Noise, Effect::Helps, Effect::Noise, Effect::Hurts]);
    }

    #[test]
    fn nodes_count_only_where_many_puzzles_agree() {
        assert_eq!(timed([(50, 100); 6]).effect(), Effect::Quickens);
        assert_eq!(timed([(110, 100); 6]).effect(), Effect::Slows);
        assert_eq!(timed([(50, 100); 5]).effect(), Effect::Noise);
        assert_eq!(timed([(99, 100); 20].into_iter().chain([(1, 9_000)])).effect(), Effect::Noise);
        assert!((timed([(50, 100), (100, 100), (25, 100)]).node_ratio() - 0.5).abs() < 1e-12);
    }
}

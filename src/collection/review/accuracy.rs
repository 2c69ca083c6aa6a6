//! How well each side played, by the formula that Lichess publishes.

use serde::Serialize;
use shakmaty::Color;

/// A move that gives away so many points of winning percentage scores `SCALE * exp(-DECAY * points) - OFFSET`.
/// Lichess adds one for what its analysis does not see.
const SCALE: f64 = 103.1668;
const DECAY: f64 = 0.04354;
const OFFSET: f64 = 3.1669 - 1.0;
/// A move's weight is the spread of the winning percentage in a window of a tenth of the game, within these bounds.
const WINDOW: [usize; 2] = [2, 8];
const WEIGHT: [f64; 2] = [0.5, 12.0];

/// Each side's accuracy, from 0 to 100. A side that made no move has none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Accuracy {
    /// White's.
    pub white: Option<f64>,
    /// Black's.
    pub black: Option<f64>,
}

/// A move, with the winning chance that it gave away.
pub(super) struct Cost {
    pub(super) ply: usize,
    pub(super) side: Color,
    pub(super) loss: f64,
}

impl Accuracy {
    /// `chances` are White's at each ply.
    pub(super) fn new(moves: &[Cost], chances: &[f64]) -> Self {
        let window = (moves.len() / 10).clamp(WINDOW[0], WINDOW[1]).min(chances.len());
        let weight = |ply: usize| {
            spread(&chances[(ply + 2).saturating_sub(window)..][..window]).clamp(WEIGHT[0], WEIGHT[1])
        };
        let of = |side: Color| {
            let score = |it: &Cost| (SCALE * (-DECAY * 50.0 * it.loss).exp() - OFFSET).clamp(0.0, 100.0);
            let own: Vec<_> =
                moves.iter().filter(|it| it.side == side).map(|it| (score(it), weight(it.ply))).collect();
            let sum = |term: fn(&(f64, f64)) -> f64| own.iter().map(term).sum::<f64>();
            let weighted = sum(|(score, weight)| score * weight) / sum(|it| it.1);
            let harmonic = own.len() as f64 / sum(|it| 1.0 / it.0.max(1.0));
            (!own.is_empty()).then(|| (5.0 * (weighted + harmonic)).round() / 10.0)
        };
        Self { white: of(Color::White), black: of(Color::Black) }
    }

    /// As in `Accuracy: White 92%, Black 71%.`
    pub(super) fn sentence(self) -> Option<String> {
        Some(format!("Accuracy: White {:.0}%, Black {:.0}%.", self.white?, self.black?))
    }
}

/// The standard deviation of some chances, in points of winning percentage.
fn spread(chances: &[f64]) -> f64 {
    let mean = chances.iter().sum::<f64>() / chances.len() as f64;
    50.0 * (chances.iter().map(|chance| (chance - mean).powi(2)).sum::<f64>() / chances.len() as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_blunder_counts_by_its_weight_and_by_the_harmonic_mean() {
        // Black's second move gives away 30 points, which scores 25.8 and has the greatest weight.
        let cost = |ply: usize| Cost {
            ply,
            side: Color::from_white(ply.is_multiple_of(2)),
            loss: if ply == 3 { 0.6 } else { 0.0 },
        };
        let accuracy = Accuracy::new(&[0, 1, 2, 3].map(cost), &[0.0, 0.0, 0.0, 0.0, 0.6]);
        assert_eq!((accuracy.white, accuracy.black), (Some(100.0), Some(34.9)));
        assert_eq!(Accuracy::new(&[cost(0)], &[0.0, 0.0]).black, None);
    }
}

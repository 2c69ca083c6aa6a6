//! Fits the evaluation's weights to an engine's scores of quiet positions.

use shakmaty::Position as _;

use super::terms::{MATERIAL_COUNT, WEIGHT_COUNT, WEIGHTS, Weights, count, discount, fullness, written};
use crate::board::{Board, Position};
use crate::search::engine::{Evaluation, Opinion, SLOPE, chance};

const ROUNDS: usize = 400;
/// The first step of each weight, in centipawns. The steps shrink to nothing.
const STEP: f64 = 8.0;
/// How hard each weight but those of material is drawn to zero, so that one which seldom applies stays small.
const SHRINKAGE: f64 = 5e-5;

/// A position as the evaluation sees it, and what it should say.
pub(crate) struct Sample {
    counts: Vec<(u16, i8)>,
    fullness: f64,
    /// For the side to move, and for the other.
    discounts: [i32; 2],
    chance: f64,
}

impl Sample {
    /// The first quiet position of an opinion's line. A mate teaches an evaluation nothing.
    pub(crate) fn of(position: &Position, opinion: &Opinion) -> Option<Self> {
        let Evaluation::Centipawns(mut score) = opinion.evaluation else { return None };
        let (mut chess, mut line) = (position.chess().clone(), opinion.line.iter());
        while let Some(&play) =
            Some(line.next()?).filter(|it| it.is_capture() || it.is_promotion() || chess.is_check())
        {
            chess.play_unchecked(play);
            score = score.saturating_neg();
        }
        let (board, mut sums) = (Board::from(&chess), [0; WEIGHT_COUNT]);
        count(&board, |index, times| sums[index] += times);
        Some(Self {
            counts: (0..)
                .zip(sums)
                .filter(|&(_, sum)| sum != 0)
                .map(|(index, sum)| (index, sum as i8))
                .collect(),
            fullness: fullness(&board),
            discounts: [board.turn(), !board.turn()].map(|side| discount(&board, side)),
            chance: chance(score.into()),
        })
    }
}

/// The text of `models/evaluation.json`, and the root of the mean squared error in winning chance.
pub(crate) fn fit(samples: &[Sample]) -> (String, f64) {
    let mut weights = WEIGHTS.map(|pair| pair.map(f64::from));
    let (mut moments, mut error) = ([[(0.0, 0.0); 2]; WEIGHT_COUNT], 0.0);
    for round in 0..ROUNDS {
        let mut slopes = weights.map(|pair| pair.map(|weight| SHRINKAGE * weight));
        slopes[..MATERIAL_COUNT].fill([0.0; 2]);
        error = 0.0;
        for sample in samples {
            let shares = [sample.fullness, 1.0 - sample.fullness];
            let terms = sample.counts.iter().map(|&(index, times)| (usize::from(index), f64::from(times)));
            let worth = |(index, times): (usize, f64)| {
                (weights[index][0] * shares[0] + weights[index][1] * shares[1]) * times
            };
            let score: f64 = terms.clone().map(worth).sum();
            let discount = f64::from(sample.discounts[usize::from(score <= 0.0)]);
            let guess = chance(score / discount);
            error += (guess - sample.chance).powi(2);
            let slope = (guess - sample.chance) * (1.0 - guess * guess) * SLOPE / discount;
            for (index, times) in terms {
                slopes[index][0] += slope * times * shares[0];
                slopes[index][1] += slope * times * shares[1];
            }
        }
        // Adam: each weight moves by the running mean of its slope over the running size of it.
        let step = STEP * (1.0 - round as f64 / ROUNDS as f64);
        let states = weights.as_flattened_mut().iter_mut().zip(moments.as_flattened_mut());
        for ((weight, (mean, square)), slope) in states.zip(slopes.as_flattened()) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= step * *mean / (square.sqrt() + f64::EPSILON);
        }
    }
    let rounded: Weights = weights.map(|pair| pair.map(|weight| weight.round() as i32));
    (written(&rounded), (error / samples.len() as f64).sqrt())
}

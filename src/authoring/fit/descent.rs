//! Gradient descent on the likelihood of the key moves.

use std::f32::consts::LN_2;

use super::sample::{Charges, Sample};
use crate::matcher::Compiled;

/// From a cost to the natural logarithm of odds.
const SCALE: f32 = -LN_2 / 10.0;
const EPOCHS: usize = 6;
const BATCH: usize = 4096;
/// How far a cost may move in one step at the start. The rate falls to nothing by the end.
const RATE: f32 = 0.8;
/// How strongly each `cost` line is drawn to zero, and each heading to [`USUAL_HEADING`], so that a rule
/// that the puzzles seldom show gets no extreme number.
const SHRINKAGE: f32 = 0.01;
const USUAL_HEADING: f32 = 40.0;

pub(crate) struct Fit {
    /// One for each price of the rulebook.
    pub(crate) costs: Vec<i32>,
    /// The mean surprise for each key move, in bits, before and after.
    pub(crate) surprise: [f32; 2],
}

fn total(charges: &Charges, costs: &[f32]) -> f32 {
    charges.iter().map(|&(cost, times)| costs[cost.index()] * f32::from(times)).sum()
}

/// The sample's loss. Its slope in each cost is added to `gradient`.
fn accumulate(sample: &Sample, costs: &[f32], gradient: &mut [f32]) -> f32 {
    // As in the planner, each rule counts once with its best offer, and the odds of the rules add up.
    let best_offers = sample.offers.chunk_by(|a, b| a.0 == b.0).filter_map(|offers| {
        offers
            .iter()
            .map(|(_, charges)| ((SCALE * total(charges, costs)).exp(), charges))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    });
    let best_offers: Vec<_> = best_offers.collect();
    let sum: f32 = best_offers.iter().map(|(odds, _)| odds).sum();
    let odds = sum * (SCALE * total(&sample.tolls, costs)).exp();
    let chance = odds / (1.0 + odds);
    let slope = sample.weight * SCALE * (chance - f32::from(sample.is_key));
    for (share, charges) in
        best_offers.iter().map(|&(odds, charges)| (odds / sum, charges)).chain([(1.0, &sample.tolls)])
    {
        for &(cost, times) in charges {
            gradient[cost.index()] += slope * share * f32::from(times);
        }
    }
    -sample.weight * if sample.is_key { chance } else { 1.0 - chance }.max(1e-9).log2()
}

/// Starts from the written costs, and moves those in the user's files that some sample is charged.
pub(crate) fn fit(patterns: &Compiled, samples: &[Sample]) -> Fit {
    let book = &patterns.book;
    let mut costs: Vec<_> = book.prices.iter().map(|price| price.amount as f32).collect();
    let mut usual = vec![0.0; costs.len()];
    book.rules.iter().filter_map(|rule| rule.cost).for_each(|heading| usual[heading.index()] = USUAL_HEADING);
    let keys: f32 = samples.iter().filter(|sample| sample.is_key).map(|sample| sample.weight).sum();
    let surprise = |costs: &[f32], gradient: &mut [f32]| {
        (samples.iter().map(|sample| f64::from(accumulate(sample, costs, gradient))).sum::<f64>() as f32)
            / keys
    };
    let mut gradient = vec![0.0; costs.len()];
    let before = surprise(&costs, &mut gradient);
    let is_editable = |index: usize| !patterns.sources[book.prices[index].span.source].is_built_in;
    let charged: Vec<_> =
        (0..costs.len()).filter(|&index| gradient[index] != 0.0 && is_editable(index)).collect();

    // Adam: each cost moves by its mean slope over the typical size of that slope.
    let (mut mean, mut square) = (vec![0.0_f32; costs.len()], vec![0.0_f32; costs.len()]);
    let batches = samples.len().div_ceil(BATCH);
    let steps = (EPOCHS * batches).max(300);
    for (step, batch) in samples.chunks(BATCH).cycle().take(steps).enumerate() {
        gradient.fill(0.0);
        for sample in batch {
            accumulate(sample, &costs, &mut gradient);
        }
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        for &index in &charged {
            let slope = gradient[index] + SHRINKAGE * (costs[index] - usual[index]) / batches as f32;
            mean[index] += 0.1 * (slope - mean[index]);
            square[index] += (1.0 / (step + 1) as f32).max(0.002) * (slope * slope - square[index]);
            costs[index] -= rate * mean[index] / (square[index].sqrt() + 1e-6);
        }
    }
    costs.iter_mut().for_each(|cost| *cost = cost.round());
    Fit {
        surprise: [before, surprise(&costs, &mut gradient)],
        costs: costs.iter().map(|&cost| cost as i32).collect(),
    }
}

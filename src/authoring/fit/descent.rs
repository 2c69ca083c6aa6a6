//! Gradient descent on the likelihood of the key moves.

use std::f32::consts::LN_2;

use super::sample::{Charges, Offer, Sample};
use crate::lang::weights::USUAL_HEADING;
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
    let best_offers = sample.offers.chunk_by(|a, b| a.voice == b.voice).filter_map(|offers| {
        let odds = |offer: &Offer| (SCALE * (total(&offer.charges, costs) + f32::from(offer.fixed.0))).exp();
        offers.iter().map(|offer| (odds(offer), &offer.charges)).max_by(|a, b| a.0.total_cmp(&b.0))
    });
    let best_offers: Vec<_> = best_offers.collect();
    let sum: f32 = best_offers.iter().map(|(odds, _)| odds).sum();
    let odds = sum * (SCALE * total(&sample.tolls, costs)).exp();
    let chance = 1.0 / (1.0 + 1.0 / odds);
    let slope = sample.weight * SCALE * (chance - f32::from(sample.is_key));
    for (share, charges) in
        best_offers.iter().map(|&(odds, charges)| (odds / sum, charges)).chain([(1.0, &sample.tolls)])
    {
        for &(cost, times) in charges {
            gradient[cost.index()] += slope * share * f32::from(times);
        }
    }
    -sample.weight * if sample.is_key { chance } else { 1.0 - chance }.max(1e-7).log2()
}

/// The user's file `weights.pat`, which is written afresh with every named weight.
pub(super) fn generated(patterns: &Compiled) -> Option<usize> {
    patterns
        .sources
        .iter()
        .position(|it| !it.is_built_in && std::path::Path::new(&*it.name).ends_with("weights.pat"))
}

/// Starts from the written costs, and moves those in the user's files that some sample is charged.
pub(crate) fn fit(patterns: &Compiled, samples: &[Sample]) -> Fit {
    let book = &patterns.book;
    let mut costs: Vec<_> = book.prices.iter().map(|price| price.amount as f32).collect();
    let mut usual = vec![0.0; costs.len()];
    for heading in book.rules.iter().filter_map(|rule| rule.cost) {
        usual[heading.index()] = USUAL_HEADING as f32;
    }
    let keys: f32 = samples.iter().filter(|sample| sample.is_key).map(|sample| sample.weight).sum();
    let surprise = |costs: &[f32], gradient: &mut [f32]| {
        (samples.iter().map(|sample| f64::from(accumulate(sample, costs, gradient))).sum::<f64>() as f32)
            / keys
    };
    let mut gradient = vec![0.0; costs.len()];
    let before = surprise(&costs, &mut gradient);
    // Beside a file of fitted weights, a number in a rule is its author's, and stays.
    let is_editable = |index: usize| {
        let price = &book.prices[index];
        !patterns.sources[price.span.source].is_built_in
            && (price.feature.is_some() || generated(patterns).is_none())
    };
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
            // A feature may come to nothing, but never to the opposite of what its rule says.
            let leaning = book.prices[index].feature.as_ref().and_then(|feature| feature.leaning);
            if leaning.is_some_and(|leaning| costs[index] * (leaning.sign() as f32) < 0.0) {
                costs[index] = 0.0;
            }
        }
    }
    costs.iter_mut().for_each(|cost| *cost = cost.round());
    Fit {
        surprise: [before, surprise(&costs, &mut gradient)],
        costs: costs.iter().map(|&cost| cost as i32).collect(),
    }
}

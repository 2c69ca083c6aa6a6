//! A network with one hidden layer, from features to a rating, and its fitting.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::features::Features;

const HIDDEN: usize = 32;
/// The ratings of Lichess's puzzles: their mean, their standard deviation and their range.
const MEAN: f32 = 1500.0;
const SPREAD: f32 = 550.0;
const RANGE: (f32, f32) = (400.0, 3200.0);
/// Weights are stored as whole numbers of so many parts.
const PARTS: f32 = 1000.0;

/// A feature that fewer puzzles have is left out.
const LEAST_SEEN: usize = 30;
/// Puzzles are weighted so that each band of so many points counts as it does on Lichess, within a bound.
const BAND: f32 = 200.0;
const MOST_WEIGHT: f32 = 4.0;
const EPOCHS: usize = 40;
const BATCH: usize = 64;
const STEP: f32 = 0.004;
const DECAY: f32 = 0.15;

type Row = [f32; HIDDEN];

/// As `models/rating.json` has it.
#[derive(Deserialize)]
pub(super) struct Model {
    bias: [i32; HIDDEN],
    output: [i32; HIDDEN],
    /// Each feature's mean, its standard deviation, and its weight in each hidden unit.
    inputs: BTreeMap<String, (f32, f32, [i32; HIDDEN])>,
}

/// A smooth ramp, and its slope.
fn ramp(sum: f32) -> (f32, f32) {
    let root = (sum * sum + 1.0).sqrt();
    ((sum + root - 1.0) / 2.0, (1.0 + sum / root) / 2.0)
}

impl Model {
    pub(super) fn rate(&self, features: &Features) -> u16 {
        let mut sums = self.bias.map(|bias| bias as f32);
        for (name, (mean, deviation, weights)) in &self.inputs {
            let value = (features.get(name).unwrap_or(&0.0) - mean) / deviation;
            sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum += value * weight as f32);
        }
        let score: f32 =
            sums.iter().zip(self.output).map(|(sum, weight)| ramp(sum / PARTS).0 * weight as f32).sum();
        (MEAN + SPREAD * score / PARTS).clamp(RANGE.0, RANGE.1).round() as u16
    }

    /// The model that fits some puzzles and their ratings. The same puzzles give the same model.
    pub(super) fn fit(puzzles: &[(Features, u16)]) -> Self {
        let scales = scales(puzzles);
        let scaled = |(features, _): &(Features, u16)| {
            let value = |(name, mean, deviation): &(&str, f32, f32)| {
                (features.get(*name).unwrap_or(&0.0) - mean) / deviation
            };
            scales.iter().map(value).chain([1.0]).collect()
        };
        let inputs: Vec<Vec<f32>> = puzzles.iter().map(scaled).collect();
        let targets: Vec<_> =
            puzzles.iter().map(|&(_, rating)| (f32::from(rating) - MEAN) / SPREAD).collect();
        let rows = descend(&inputs, &targets, &weights(&targets));
        let whole = |row: &Row| row.map(|weight| (weight * PARTS).round() as i32);
        let input = |(&(name, mean, deviation), row): (&(&str, f32, f32), _)| {
            (name.to_owned(), (mean, deviation, whole(row)))
        };
        let inputs = scales.iter().zip(&rows).map(input).collect();
        Self { bias: whole(&rows[scales.len()]), output: whole(&rows[scales.len() + 1]), inputs }
    }

    /// The text of `models/rating.json`.
    pub(super) fn written(&self) -> String {
        let row = |(name, input): (&String, _)| {
            let (name, input) =
                (serde_json::json!(name), serde_json::to_string::<(f32, f32, [i32; HIDDEN])>(input));
            format!("    {name}: {}", input.expect("numbers can be written"))
        };
        let inputs = self.inputs.iter().map(row).collect::<Vec<_>>().join(",\n");
        format!(
            "{{\n  \"bias\": {:?},\n  \"output\": {:?},\n  \"inputs\": {{\n{inputs}\n  }}\n}}\n",
            self.bias, self.output
        )
    }
}

/// Each feature that is worth a weight, with its mean and standard deviation.
fn scales(puzzles: &[(Features, u16)]) -> Vec<(&str, f32, f32)> {
    let mut totals = BTreeMap::<&str, (usize, f32, f32)>::new();
    for (name, &value) in
        puzzles.iter().flat_map(|(features, _)| features).filter(|(_, value)| **value != 0.0)
    {
        let (seen, sum, squares) = totals.entry(name).or_default();
        (*seen, *sum, *squares) = (*seen + 1, *sum + value, *squares + value * value);
    }
    let (count, rounded) = (puzzles.len() as f32, |value: f32| (value * PARTS).round() / PARTS);
    let scale = |(name, (seen, sum, squares)): (_, (usize, f32, f32))| {
        // A floor keeps a rare feature from counting as a huge one.
        let deviation = (squares / count - (sum / count).powi(2)).max(0.1).sqrt();
        (seen >= LEAST_SEEN).then(|| (name, rounded(sum / count), rounded(deviation)))
    };
    totals.into_iter().filter_map(scale).collect()
}

/// How much each puzzle counts, so that a sample of hard puzzles does not make every puzzle seem hard.
fn weights(targets: &[f32]) -> Vec<f32> {
    let band = |target: f32| (target * SPREAD / BAND).round() as i32;
    let mut counts = BTreeMap::<i32, f32>::new();
    targets.iter().for_each(|&target| *counts.entry(band(target)).or_default() += 1.0);
    let share = |target: f32| BAND / SPREAD * (-target * target / 2.0).exp() / std::f32::consts::TAU.sqrt();
    targets
        .iter()
        .map(|&it| (share(it) * targets.len() as f32 / counts[&band(it)]).min(MOST_WEIGHT))
        .collect()
}

/// Adam with weight decay. It gives a row of weights for each input, and then the row of the output.
fn descend(inputs: &[Vec<f32>], targets: &[f32], weights: &[f32]) -> Vec<Row> {
    let (width, mut seed) = (inputs[0].len(), 1_u64);
    let mut random = move || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 40) as usize
    };
    let mut small = || (random() % 2001) as f32 / 10_000.0 - 0.1;
    let mut rows: Vec<Row> = (0..=width).map(|_| std::array::from_fn(|_| small())).collect();
    let (mut moments, steps) = (vec![(0.0, 0.0); rows.len() * HIDDEN], EPOCHS * inputs.len().div_ceil(BATCH));
    for done in 0..steps {
        let mut slopes = vec![[0.0; HIDDEN]; rows.len()];
        for index in std::iter::repeat_with(|| random() % inputs.len()).take(BATCH) {
            let mut sums = [0.0; HIDDEN];
            inputs[index].iter().zip(&rows).for_each(|(&value, row)| add_scaled(&mut sums, row, value));
            let (units, output) = (sums.map(ramp), &rows[width]);
            let guess: f32 = units.iter().zip(output).map(|(unit, weight)| unit.0 * weight).sum();
            let error = (guess - targets[index]) * weights[index];
            let blame: Row = std::array::from_fn(|unit| error * output[unit] * units[unit].1);
            inputs[index]
                .iter()
                .zip(&mut slopes)
                .for_each(|(&value, slope)| add_scaled(slope, &blame, value));
            add_scaled(&mut slopes[width], &units.map(|unit| unit.0), error);
        }
        let step = STEP * (1.0 - done as f32 / steps as f32);
        let states = rows.as_flattened_mut().iter_mut().zip(&mut moments);
        for ((weight, (mean, square)), slope) in states.zip(slopes.as_flattened()) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= step * (*mean / (square.sqrt() + 1e-6) + DECAY * *weight);
        }
    }
    rows
}

fn add_scaled(sum: &mut Row, row: &Row, scale: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += scale * weight);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fitted_model_learns_and_reads_back() {
        let puzzle = |index: u16| {
            (Features::from([("a \"b\"".into(), f32::from(index % 7))]), 900 + 200 * (index % 7))
        };
        let puzzles: Vec<_> = (0..1400).map(puzzle).collect();
        let model: Model = serde_json::from_str(&Model::fit(&puzzles).written()).unwrap();
        for (features, rating) in &puzzles[..7] {
            assert!(model.rate(features).abs_diff(*rating) < 60, "{} for {rating}", model.rate(features));
        }
    }
}

//! `cargo xtask rating`: fits the estimate of a puzzle's difficulty to puzzles that have a rating.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use wherefore::collection::training::{Features, HIDDEN, MEAN, Model, PARTS, SPREAD, example, ramp};
use wherefore::input::Reader;
use wherefore::{Patterns, Reasoner};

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

#[derive(clap::Args)]
pub struct Args {
    /// Puzzle files with a Rating column
    #[arg(required = true)]
    puzzles: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, default_value = "models/rating.json")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut reasoner, mut puzzles) = (Reasoner::new(&Patterns::built_in()), Vec::new());
    for path in &args.puzzles {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        for record in Reader::new(&path.display().to_string(), file).records() {
            puzzles.extend(example(&mut reasoner, &record?)?);
        }
    }
    ensure!(!puzzles.is_empty(), "there is nothing to learn from; give puzzles with a Rating column");
    let model = fit(&puzzles);
    let miss =
        |(features, rating): &(Features, u16)| f64::from(model.rate(features).abs_diff(*rating)).powi(2);
    let error = (puzzles.iter().map(miss).sum::<f64>() / puzzles.len() as f64).sqrt();
    eprintln!("{} puzzles: an error of {error:.0} points", puzzles.len());
    fs::write(&args.output, written(&model))
        .with_context(|| format!("cannot write {}", args.output.display()))
}

/// The model that fits some puzzles and their ratings. The same puzzles give the same model.
fn fit(puzzles: &[(Features, u16)]) -> Model {
    let scales = scales(puzzles);
    let scaled = |(features, _): &(Features, u16)| {
        let value = |(name, mean, deviation): &(&str, f32, f32)| {
            (features.get(*name).unwrap_or(&0.0) - mean) / deviation
        };
        scales.iter().map(value).chain([1.0]).collect()
    };
    let inputs: Vec<Vec<f32>> = puzzles.iter().map(scaled).collect();
    let targets: Vec<_> = puzzles.iter().map(|&(_, rating)| (f32::from(rating) - MEAN) / SPREAD).collect();
    let rows = descend(&inputs, &targets, &weights(&targets));
    let whole = |row: &Row| row.map(|weight| (weight * PARTS).round() as i32);
    let input = |(&(name, mean, deviation), row): (&(&str, f32, f32), _)| {
        (name.to_owned(), (mean, deviation, whole(row)))
    };
    let inputs = scales.iter().zip(&rows).map(input).collect();
    Model { bias: whole(&rows[scales.len()]), output: whole(&rows[scales.len() + 1]), inputs }
}

/// The text of `models/rating.json`.
fn written(model: &Model) -> String {
    let row = |(name, input): (&String, _)| {
        let (name, input) =
            (serde_json::json!(name), serde_json::to_string::<(f32, f32, [i32; HIDDEN])>(input));
        format!("    {name}: {}", input.expect("numbers can be written"))
    };
    let inputs = model.inputs.iter().map(row).collect::<Vec<_>>().join(",\n");
    format!(
        "{{\n  \"bias\": {:?},\n  \"output\": {:?},\n  \"inputs\": {{\n{inputs}\n  }}\n}}\n",
        model.bias, model.output
    )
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
        let model: Model = serde_json::from_str(&written(&fit(&puzzles))).unwrap();
        for (features, rating) in &puzzles[..7] {
            assert!(model.rate(features).abs_diff(*rating) < 60, "{} for {rating}", model.rate(features));
        }
    }
}

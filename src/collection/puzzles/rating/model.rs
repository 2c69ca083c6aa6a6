//! A network with one hidden layer, from features to a rating. `cargo xtask rating` fits it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::features::Features;

/// The hidden units.
pub const HIDDEN: usize = 32;
/// The mean of the ratings of Lichess's puzzles.
pub const MEAN: f32 = 1500.0;
/// Their standard deviation.
pub const SPREAD: f32 = 550.0;
const RANGE: (f32, f32) = (400.0, 3200.0);
/// Weights are stored as whole numbers of so many parts.
pub const PARTS: f32 = 1000.0;

/// As `models/rating.json` has it.
#[derive(Deserialize)]
pub struct Model {
    /// Of each hidden unit.
    pub bias: [i32; HIDDEN],
    /// The weight of each hidden unit.
    pub output: [i32; HIDDEN],
    /// Each feature's mean, its standard deviation, and its weight in each hidden unit.
    pub inputs: BTreeMap<String, (f32, f32, [i32; HIDDEN])>,
}

/// A smooth ramp, and its slope.
pub fn ramp(sum: f32) -> (f32, f32) {
    let root = (sum * sum + 1.0).sqrt();
    ((sum + root - 1.0) / 2.0, (1.0 + sum / root) / 2.0)
}

impl Model {
    /// The rating of a puzzle with these features.
    pub fn rate(&self, features: &Features) -> u16 {
        let mut sums = self.bias.map(|bias| bias as f32);
        for (name, (mean, deviation, weights)) in &self.inputs {
            let value = (features.get(name).unwrap_or(&0.0) - mean) / deviation;
            sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum += value * weight as f32);
        }
        let score: f32 =
            sums.iter().zip(self.output).map(|(sum, weight)| ramp(sum / PARTS).0 * weight as f32).sum();
        (MEAN + SPREAD * score / PARTS).clamp(RANGE.0, RANGE.1).round() as u16
    }
}

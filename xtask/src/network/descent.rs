//! Fits the weights to the samples, by Adam.
//!
//! The first layer runs on its rounded weights, as it does in the product, so rounding them costs nothing. Each
//! of its weights is the sum of one for its king zone and one that all zones share, which learns sooner.

use fastrand::Rng;
use multiversion::multiversion;
use shakmaty::{Color, Role, Square};

use super::layout::{HIDDEN, INPUTS, OUTPUT_UNIT, OUTPUTS, UNIT, View, ZONE_INPUTS, ZONES, output};
use super::sample::Sample;

const BATCH: usize = 16_384;
/// The samples that go back through the first layer together, and the units that do. Both suit the caches.
const CHUNK: usize = 512;
const TILE: usize = 64;
const TILES: usize = HIDDEN / TILE;
/// The teacher's score for an output of one.
const SCALE: f32 = 700.0;
const FIRST_STEP: f32 = 1.5e-3;
const LAST_STEP: f32 = 1e-5;
const WARM_UP: f32 = 200.0;
const DECAY: f32 = 0.01;
/// The largest output weight, so that a clipped unit times its weight fits in 16 bits.
const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / UNIT;
const ONE: f32 = UNIT as f32;

type Row = [f32; HIDDEN];
type Tile = [f32; TILE];

/// Some weights, with their gradient and Adam's running means of it and of its square.
struct Tensor {
    weights: Vec<f32>,
    gradient: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
    most: f32,
}

impl Tensor {
    fn new(count: usize, spread: f32, most: f32, random: &mut Rng) -> Self {
        let weights = std::iter::repeat_with(|| (2.0 * random.f32() - 1.0) * spread).take(count).collect();
        Self { weights, gradient: vec![0.0; count], mean: vec![0.0; count], square: vec![0.0; count], most }
    }

    #[inline(always)]
    fn descend(&mut self, step: f32) {
        let means = self.mean.iter_mut().zip(&mut self.square);
        for ((weight, gradient), (mean, square)) in self.weights.iter_mut().zip(&mut self.gradient).zip(means)
        {
            // The tiny terms keep an input that never occurs from decaying into slow, subnormal numbers.
            *mean += 0.1 * (*gradient + 1e-12 - *mean);
            *square += 0.002 * (*gradient * *gradient + 1e-12 - *square);
            let change = *mean / (square.sqrt() + 1e-3) + DECAY * *weight;
            (*weight, *gradient) = ((*weight - step * change).max(-self.most).min(self.most), 0.0);
        }
    }
}

/// A sample's inputs from each side's view, the side to move's first.
struct Inputs {
    views: [[u16; 32]; 2],
    count: usize,
}

impl Inputs {
    #[inline(always)]
    fn of(sample: &Sample) -> Self {
        let (mut pieces, mut kings, mut count) =
            ([(Square::A1, Color::White.king()); 32], [Square::A1; 2], 0);
        for (square, piece) in sample.pieces() {
            pieces[count] = (square, piece);
            count += 1;
            if piece.role == Role::King {
                kings[piece.color as usize] = square;
            }
        }
        let views = [Color::White, Color::Black].map(|side| View::new(side, kings[side as usize]));
        Self {
            views: views.map(|view| pieces.map(|(square, piece)| view.input(piece, square) as u16)),
            count,
        }
    }
}

pub struct Model {
    zoned: Tensor,
    shared: Tensor,
    biases: Tensor,
    outputs: Tensor,
    output_biases: Tensor,
    rounded: Vec<[i8; HIDDEN]>,
    /// The first layer's gradient, a tile after another.
    tiled: Vec<Tile>,
}

impl Model {
    pub fn new(random: &mut Rng) -> Self {
        let most_output = f32::from(MAX_OUTPUT_WEIGHT) / f32::from(OUTPUT_UNIT);
        let mut model = Self {
            zoned: Tensor::new(INPUTS * HIDDEN, 0.0, 1.0, random),
            shared: Tensor::new(ZONE_INPUTS * HIDDEN, 0.06, 1.0, random),
            biases: Tensor::new(HIDDEN, 0.05, 8.0, random),
            outputs: Tensor::new(2 * HIDDEN, 0.06, most_output, random),
            output_biases: Tensor::new(OUTPUTS, 0.0, 8.0, random),
            rounded: vec![[0; HIDDEN]; INPUTS],
            tiled: vec![[0.0; TILE]; TILES * INPUTS],
        };
        // The outputs start alike, so that they agree on what each unit is for.
        let first = model.outputs.weights.repeat(OUTPUTS);
        model.outputs =
            Tensor { weights: first, ..Tensor::new(OUTPUTS * 2 * HIDDEN, 0.0, most_output, random) };
        model.round();
        model
    }

    /// Learns from `total` samples, going round them in random order. `report` hears the share that is done.
    pub fn fit(
        &mut self,
        samples: &mut [Sample],
        total: usize,
        random: &mut Rng,
        report: impl Fn(&Self, f32),
    ) {
        let (steps, mut done) = (total / BATCH, 0);
        while done < steps && samples.len() >= BATCH {
            random.shuffle(samples);
            for batch in samples.chunks_exact(BATCH).take(steps - done) {
                done += 1;
                let share = done as f32 / steps as f32;
                let step = (FIRST_STEP + (LAST_STEP - FIRST_STEP) * share) * (done as f32 / WARM_UP).min(1.0);
                learn(self, batch, step);
                if done % steps.div_ceil(20) == 0 {
                    report(self, share);
                }
            }
        }
    }

    /// The root of the mean squared error, on a scale from -1 to 1 that is near to Lichess's.
    pub fn error(&self, samples: &[Sample]) -> f32 {
        let miss = |sample: &Sample| {
            let guess = self.forward(&Inputs::of(sample), &mut [[0.0; HIDDEN]; 2]);
            f64::from(2.0 * (sigmoid(guess) - sigmoid(f32::from(sample.score()) / SCALE))).powi(2)
        };
        (samples.iter().map(miss).sum::<f64>() / samples.len() as f64).sqrt() as f32
    }

    /// The network's file, with this many centipawns for each output of one.
    pub fn file(&self, centipawns: i32) -> Vec<u8> {
        let whole = |tensor: &Tensor, one: f32| -> Vec<i32> {
            tensor.weights.iter().map(|weight| (weight * one).round() as i32).collect()
        };
        let mut bytes: Vec<u8> = self.rounded.as_flattened().iter().map(|&weight| weight as u8).collect();
        let short = [whole(&self.biases, ONE), whole(&self.outputs, OUTPUT_UNIT.into())].concat();
        bytes.extend(short.into_iter().flat_map(|number| (number as i16).to_le_bytes()));
        let long =
            [whole(&self.output_biases, ONE * ONE * f32::from(OUTPUT_UNIT)), vec![centipawns; OUTPUTS]];
        bytes.extend(long.concat().into_iter().flat_map(i32::to_le_bytes));
        bytes
    }

    /// The output, and each view's clipped units.
    #[inline(always)]
    fn forward(&self, inputs: &Inputs, units: &mut [Row; 2]) -> f32 {
        let (bucket, mut lanes) = (output(inputs.count), [0.0; 32]);
        let (weights, biases) = (rows(&self.outputs.weights), &rows(&self.biases.weights)[0]);
        for (view, units) in units.iter_mut().enumerate() {
            for (half, units) in units.as_chunks_mut::<{ HIDDEN / 2 }>().0.iter_mut().enumerate() {
                let mut sums = [0_i16; HIDDEN / 2];
                for &input in &inputs.views[view][..inputs.count] {
                    let row = &self.rounded[usize::from(input)].as_chunks::<{ HIDDEN / 2 }>().0[half];
                    (0..HIDDEN / 2).for_each(|unit| sums[unit] += i16::from(row[unit]));
                }
                let biases = &biases.as_chunks::<{ HIDDEN / 2 }>().0[half];
                for unit in 0..HIDDEN / 2 {
                    units[unit] = (f32::from(sums[unit]) * (1.0 / ONE) + biases[unit]).clamp(0.0, 1.0);
                }
            }
            let weights = weights[2 * bucket + view].as_chunks::<32>().0;
            for (units, weights) in units.as_chunks::<32>().0.iter().zip(weights) {
                (0..32).for_each(|lane| lanes[lane] += units[lane] * units[lane] * weights[lane]);
            }
        }
        lanes.iter().sum::<f32>() + self.output_biases.weights[bucket]
    }

    /// Adds a sample's gradient to the last layers. It leaves that of the hidden units in the place of the units.
    #[inline(always)]
    fn backward(&mut self, bucket: usize, slope: f32, units: &mut [Row; 2]) {
        self.output_biases.gradient[bucket] += slope;
        for (view, units) in units.iter_mut().enumerate() {
            let weights = &rows(&self.outputs.weights)[2 * bucket + view];
            let gradient = &mut rows_mut(&mut self.outputs.gradient)[2 * bucket + view];
            let biases = &mut rows_mut(&mut self.biases.gradient)[0];
            for index in 0..HIDDEN {
                let unit = units[index];
                gradient[index] += slope * unit * unit;
                units[index] = 2.0 * slope * weights[index] * if unit < 1.0 { unit } else { 0.0 };
                biases[index] += units[index];
            }
        }
    }

    #[inline(always)]
    fn round(&mut self) {
        let shared = rows(&self.shared.weights).iter().cycle();
        for ((rounded, zoned), shared) in
            self.rounded.iter_mut().zip(rows_mut(&mut self.zoned.weights)).zip(shared)
        {
            for unit in 0..HIDDEN {
                let sum = (zoned[unit] + shared[unit]).clamp(-1.0, 1.0);
                zoned[unit] = sum - shared[unit];
                // Adding 1.5 times 2 to the 23rd rounds, and leaves the integer in the low bits.
                rounded[unit] = (sum * ONE + 12_582_912.0).to_bits() as i8;
            }
        }
    }
}

/// One step of descent.
#[multiversion(targets("x86_64+avx2"))]
fn learn(model: &mut Model, batch: &[Sample], step: f32) {
    let (mut inputs, mut slopes) = (Vec::with_capacity(CHUNK), vec![[0.0; TILE]; TILES * 2 * CHUNK]);
    let (mut users, mut units) = (vec![0_u16; 2 * 32 * CHUNK], [[0.0; HIDDEN]; 2]);
    for chunk in batch.chunks(CHUNK) {
        let mut ends = [0_u16; INPUTS + 1];
        inputs.clear();
        for (index, sample) in chunk.iter().enumerate() {
            let own = Inputs::of(sample);
            let (guess, target) = (model.forward(&own, &mut units), f32::from(sample.score()) / SCALE);
            model.backward(output(own.count), slope(guess, target), &mut units);
            for (view, units) in units.iter().enumerate() {
                for (tile, units) in units.as_chunks().0.iter().enumerate() {
                    slopes[tile * 2 * CHUNK + 2 * index + view] = *units;
                }
                own.views[view][..own.count].iter().for_each(|&input| ends[usize::from(input) + 1] += 1);
            }
            inputs.push(own);
        }

        // A counting sort gives each input the views that have it, so that its sum stays in registers.
        (1..=INPUTS).for_each(|input| ends[input] += ends[input - 1]);
        for (user, view) in
            inputs.iter().flat_map(|own| own.views.iter().map(|it| &it[..own.count])).enumerate()
        {
            for &input in view {
                users[usize::from(ends[usize::from(input)])] = user as u16;
                ends[usize::from(input)] += 1;
            }
        }
        for (gradients, slopes) in model.tiled.chunks_mut(INPUTS).zip(slopes.chunks(2 * CHUNK)) {
            let mut start = 0;
            for (gradient, end) in gradients.iter_mut().zip(ends.map(usize::from)) {
                if start < end {
                    let mut sum = *gradient;
                    for &user in &users[start..end] {
                        let slope = &slopes[usize::from(user)];
                        for unit in 0..TILE {
                            sum[unit] += slope[unit];
                        }
                    }
                    (*gradient, start) = (sum, end);
                }
            }
        }
    }

    for (index, tile) in model.tiled.iter_mut().enumerate() {
        let (input, start, tile) =
            (index % INPUTS, index / INPUTS * TILE, std::mem::replace(tile, [0.0; TILE]));
        model.zoned.gradient[input * HIDDEN + start..][..TILE].copy_from_slice(&tile);
        let shared = &mut model.shared.gradient[input % (INPUTS / ZONES) * HIDDEN + start..][..TILE];
        shared.iter_mut().zip(tile).for_each(|(sum, part)| *sum += part);
    }
    model.zoned.descend(step / 2.0);
    for tensor in [&mut model.shared, &mut model.biases, &mut model.outputs, &mut model.output_biases] {
        tensor.descend(step);
    }
    model.round();
}

/// The slope of the squared error in chance, with a little more so that a huge lead still outranks a large one.
#[inline(always)]
fn slope(guess: f32, target: f32) -> f32 {
    let chance = sigmoid(guess);
    (chance - sigmoid(target)) * (chance * (1.0 - chance) + 0.02) + 5e-4 * (guess - target).clamp(-1.0, 1.0)
}

#[inline(always)]
fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

#[inline(always)]
fn rows(weights: &[f32]) -> &[Row] {
    weights.as_chunks().0
}

#[inline(always)]
fn rows_mut(weights: &mut [f32]) -> &mut [Row] {
    weights.as_chunks_mut().0
}

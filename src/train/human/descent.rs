//! Gradient descent on the policy: it raises the likelihood of the moves that people played.

use bytemuck::{cast_slice, cast_slice_mut};
use std::slice::{from_mut, from_ref};

use crate::cpu::{Simd, weighted_sum};
use crate::engine::human::inputs::{self, AMOUNTS, PolicyInputs};
use crate::engine::human::policy::{MoveActivations, NARROW, Policy, PolicyHead, WIDE, softmax};
use crate::random::{Draw, Random};
use crate::train::learn::{Adam, add_outer_products, vectorized};

/// The positions of one step.
pub(super) const BATCH: usize = 512;
const PEAK_RATE: f32 = 0.003;
/// The share of the run over which the rate rises to its peak. It then falls to zero.
const WARM_UP: f32 = 0.02;
/// The games are few for so many weights, so strong decay is what keeps the network general.
const ROW_DECAY: f32 = 0.45;
const HEAD_DECAY: f32 = 0.02;
/// The share of the first layer's neurons that are left out for each position, to the same end.
const DROPOUT: f32 = 0.05;
/// The file cannot hold a larger weight in the first layer.
const LARGEST_WEIGHT: f32 = 1.98;
/// A move whose chance is this close to its target has little to teach. Only a random few of those
/// are learnt from, each counting for more, which halves the work.
const SMALL_ERROR: f32 = 0.02;

/// A position, and which of its moves a person played.
pub(super) struct Example {
    pub inputs: PolicyInputs,
    pub played: usize,
}

/// A policy that is being fitted.
pub(super) struct Descent {
    policy: Policy,
    gradient: Policy,
    row_moments: Vec<u32>,
    head_moments: Vec<u32>,
    random: Random,
}

impl Descent {
    pub fn new(mut random: Random) -> Self {
        let (mut policy, gradient) =
            (Policy::zeroed(inputs::count()), Policy::zeroed(inputs::count()));
        let mut scatter = |weights: &mut [f32], size: f32| {
            weights.iter_mut().for_each(|weight| *weight = size * random.signed_unit());
        };
        scatter(cast_slice_mut(&mut policy.rows), 0.03);
        scatter(policy.head.hidden.as_flattened_mut(), 0.2);
        scatter(&mut policy.head.output, 0.2);
        let row_moments = vec![0; policy.rows.len() * WIDE];
        let head_moments = vec![0; size_of::<PolicyHead>() / size_of::<f32>()];
        Self { policy, gradient, row_moments, head_moments, random }
    }

    /// The fitted policy. It has all its neurons at once, so each counts for less than in training.
    pub fn finish(mut self) -> Policy {
        self.policy.head.hidden.as_flattened_mut().iter_mut().for_each(|it| *it *= 1.0 - DROPOUT);
        self.policy
    }

    /// Takes one step, when the share `done` of the run is over. Returns the batch's summed loss.
    pub fn step(&mut self, batch: &[&Example], done: f32) -> f32 {
        let rate = PEAK_RATE * (done / WARM_UP).min(1.0 - done);
        let adam = |weight_decay| Adam { rate, weight_decay, limit: LARGEST_WEIGHT };
        vectorized!(|simd| {
            let mut transposed = [[0.0; WIDE]; NARROW];
            for at in 0..WIDE * NARROW {
                transposed[at % NARROW][at / NARROW] =
                    self.policy.head.hidden[at / NARROW][at % NARROW];
            }
            let mut loss = 0.0;
            for example in batch {
                loss += self.learn(simd, example, &transposed);
            }
            let (policy, gradient) = (&mut self.policy, &mut self.gradient);
            let slopes: &[f32] = cast_slice(&gradient.rows);
            adam(ROW_DECAY)
                .step(cast_slice_mut(&mut policy.rows), &mut self.row_moments, |at| slopes[at]);
            let slopes: &[f32] = cast_slice(from_ref(&*gradient.head));
            let head = cast_slice_mut(from_mut(&mut *policy.head));
            adam(HEAD_DECAY).step(head, &mut self.head_moments, |at| slopes[at]);
            bytemuck::fill_zeroes(&mut gradient.rows);
            bytemuck::write_zeroes(&mut *gradient.head);
            loss
        })
    }

    /// Adds the gradient of one example, and returns its loss. `transposed` is the second layer.
    #[inline(always)]
    fn learn(
        &mut self,
        simd: impl Simd,
        example: &Example,
        transposed: &[[f32; WIDE]; NARROW],
    ) -> f32 {
        let (policy, inputs) = (&self.policy, &example.inputs);
        let mut context = policy.add_list(simd, [0.0; WIDE], inputs, 0);
        // Dropout: with such a sum the rectifier silences a neuron for every move.
        for sum in &mut context {
            *sum = if self.random.signed_unit().abs() < DROPOUT { f32::MIN } else { *sum };
        }
        let mut moves: Vec<MoveActivations> = Vec::with_capacity(inputs.lists());
        for list in 1..inputs.lists() {
            moves.push(policy.forward(simd, context, inputs, list));
        }
        let chances = softmax(moves.iter().map(|it| it.logit));

        let (mut wides, mut narrow_slopes) =
            (Vec::with_capacity(moves.len()), Vec::with_capacity(moves.len()));
        let mut context_slopes = [0.0; WIDE];
        for (index, (values, chance)) in moves.iter().zip(&chances).enumerate() {
            let mut error = chance - f32::from(index == example.played);
            if error.abs() < SMALL_ERROR {
                if self.random.signed_unit().abs() * SMALL_ERROR >= error.abs() {
                    continue;
                }
                error = SMALL_ERROR.copysign(error);
            }
            let head = &mut *self.gradient.head;
            let mut narrow = [0.0; NARROW];
            add_scaled(&mut narrow, error, &policy.head.output);
            keep_active(&mut narrow, &values.narrow);
            add_scaled(&mut head.output, error, &values.narrow);
            add_scaled(&mut head.biases, 1.0, &narrow);
            let mut wide = weighted_sum(simd, [0.0; WIDE], narrow.iter().copied().zip(transposed));
            keep_active(&mut wide, &values.wide);
            add_scaled(&mut context_slopes, 1.0, &wide);
            spread(&mut self.gradient, inputs.list(index + 1), &wide);
            wides.push(values.wide);
            narrow_slopes.push(narrow);
        }
        spread(&mut self.gradient, inputs.list(0), &context_slopes);
        add_outer_products(simd, &wides, &narrow_slopes, &mut self.gradient.head.hidden);
        -chances[example.played].max(f32::MIN_POSITIVE).ln()
    }
}

/// Adds the `slopes` of the first layer's sums to the gradient of each row that a list uses.
#[inline(always)]
fn spread(
    gradient: &mut Policy,
    (amounts, active): ([f32; AMOUNTS], &[u16]),
    slopes: &[f32; WIDE],
) {
    for (row, amount) in gradient.rows.iter_mut().zip(amounts) {
        add_scaled(&mut row.0, amount, slopes);
    }
    for &input in active {
        add_scaled(&mut gradient.rows[usize::from(input)].0, 1.0, slopes);
    }
}

#[inline(always)]
fn add_scaled<const LEN: usize>(sums: &mut [f32; LEN], factor: f32, terms: &[f32; LEN]) {
    for at in 0..LEN {
        sums[at] += factor * terms[at];
    }
}

/// Clears the slopes of the neurons whose value the rectifier cut off.
#[inline(always)]
fn keep_active<const LEN: usize>(slopes: &mut [f32; LEN], values: &[f32; LEN]) {
    for at in 0..LEN {
        slopes[at] = if values[at] > 0.0 { slopes[at] } else { 0.0 };
    }
}

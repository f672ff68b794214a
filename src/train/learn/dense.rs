//! The backward pass through L3 and L2. It starts from a sample's slope, which is the derivative of
//! its loss by the network's output, and ends with the derivatives by the sums of L1.

use rayon::prelude::*;

use super::adam::Adam;
use super::chunk::{CHUNK, Chunk};
use super::forward::Forward;
use super::model::Model;
use super::quantised::Quantised;
use super::scales::DENSE_SCALE;
use super::{matrix, vectorized};
use crate::cpu::Simd;
use crate::eval::nnue::*;
use crate::memory::prefetch;

/// The number of samples that are processed together. Their intermediate values fit in the
/// first-level cache.
const RUN: usize = 32;

/// The derivatives of a sample's loss by the sums of L1.
pub(super) type Deltas = [f32; L1_SIZE];

/// Takes an optimiser step on the dense layers. It also fills `deltas` for each sample whose slope
/// is not zero.
pub(super) fn step(
    model: &mut Model,
    network: &Quantised,
    forward: &Forward,
    adam: Adam,
    deltas: &mut Vec<Deltas>,
) {
    deltas.resize(forward.slopes.len(), [0.0; L1_SIZE]);
    let tensor = &mut model.dense;
    let buckets: Vec<_> = tensor.weights.chunks(DENSE_LEN).map(Weights::new).collect();
    let jobs = (&forward.chunks, forward.slopes.par_chunks(CHUNK), deltas.par_chunks_mut(CHUNK));
    let by_chunk: Vec<Vec<f32>> = jobs
        .into_par_iter()
        .map(|(chunk, slopes, deltas)| {
            let mut gradient = Vec::with_capacity(buckets.len() * DENSE_LEN);
            let mut members = vec![Vec::new(); buckets.len() + 1];
            for (sample, (&bucket, &slope)) in chunk.buckets.iter().zip(slopes).enumerate() {
                // Samples with a slope of zero go to an extra list that is ignored. A branch that
                // skipped them would be mispredicted half of the time.
                members[if slope == 0.0 { buckets.len() } else { bucket.into() }].push(sample);
            }
            for ((weights, packed), samples) in buckets.iter().zip(&network.dense).zip(&members) {
                let mut pass = Pass::new(weights, packed);
                vectorized!(|simd| pass.run(simd, chunk, samples, slopes, deltas));
                gradient.extend(pass.gradient.numbers());
            }
            gradient
        })
        .collect();
    let gradient = matrix::total(&by_chunk);
    adam.step(&mut tensor.weights, &mut tensor.moments, |index| gradient[index]);
}

/// The dense layers of one output bucket.
#[repr(C, align(64))]
struct Weights {
    /// The weights of L2, indexed by neuron: first those of the clipped inputs, and then those of
    /// the squared ones.
    by_neuron: [[f32; 2 * L1_SIZE]; L2_SIZE],
    dense: Dense<f32>,
}

impl Weights {
    fn new(numbers: &[f32]) -> Self {
        let dense = Dense::from_numbers(numbers.iter().copied());
        let by_neuron = std::array::from_fn(|neuron| {
            std::array::from_fn(|at| dense.l2_weights[at % L1_SIZE * 2 + at / L1_SIZE][neuron])
        });
        Self { by_neuron, dense }
    }
}

/// The backward pass of one output bucket, which accumulates the gradient of its samples.
#[repr(C, align(64))]
struct Pass<'a> {
    /// For each sample of the run, the inputs of L2 and the derivatives by its sums.
    inputs: [[f32; 2 * L1_SIZE]; RUN],
    l2_deltas: [[f32; L2_SIZE]; RUN],
    gradient: Dense<f32>,
    weights: &'a Weights,
    packed: &'a PackedDense,
}

impl<'a> Pass<'a> {
    fn new(weights: &'a Weights, packed: &'a PackedDense) -> Self {
        let (inputs, l2_deltas, gradient) = Default::default();
        Self { inputs, l2_deltas, gradient, weights, packed }
    }

    #[inline(always)]
    fn run(
        &mut self,
        simd: impl Simd,
        chunk: &Chunk,
        samples: &[usize],
        slopes: &[f32],
        deltas: &mut [Deltas],
    ) {
        for run in samples.chunks(RUN) {
            run.iter().for_each(|&sample| prefetch(&chunk.sums[sample]));
            for (place, &sample) in run.iter().enumerate() {
                let trace = self.packed.run(simd, &chunk.sums[sample]);
                deltas[sample] = self.through_l2(simd, place, &trace, slopes[sample]);
            }
            let (inputs, gradient) = (&self.inputs[..run.len()], &mut self.gradient.l2_weights);
            matrix::add_outer_products(simd, inputs, &self.l2_deltas, gradient);
        }
    }

    /// Adds the gradient of the sample at `place` in the run, and returns the derivatives of its
    /// loss by the sums of L1.
    #[inline(always)]
    fn through_l2(&mut self, simd: impl Simd, place: usize, trace: &Trace, slope: f32) -> Deltas {
        self.l2_deltas[place] = self.through_l3(trace, slope);
        for (slots, pair) in self.inputs[place].as_chunks_mut().0.iter_mut().zip(trace.inputs) {
            *slots = [real(pair & 0xffff), real(pair >> 16)];
        }
        let by_input = matrix::combine(simd, &self.l2_deltas[place], &self.weights.by_neuron);

        let (mut deltas, skip_weights) = ([0.0; L1_SIZE], self.weights.dense.skip_weights);
        for (at, delta) in deltas.iter_mut().enumerate() {
            let (l1, skip) = (trace.l1[at], skip_weights[at]);
            let by_l2 = by_input[at] + 2.0 * real(l1) * by_input[L1_SIZE + at];
            *delta = between(l1, [0, DENSE_ONE], by_l2)
                + between(l1, [-MAX_L1_OUTPUT, MAX_L1_OUTPUT], slope * skip);
            self.gradient.skip_weights[at] += slope * real(l1);
            self.gradient.l1_biases[at] += *delta;
        }
        deltas
    }

    /// The derivatives by the sums of L2.
    #[inline(always)]
    fn through_l3(&mut self, trace: &Trace, slope: f32) -> [f32; L2_SIZE] {
        self.gradient.l3_bias += slope;
        let (mut deltas, weights) = ([0.0; L2_SIZE], self.weights.dense.l3_weights);
        for (at, delta) in deltas.iter_mut().enumerate() {
            *delta = between(trace.l2[at], [0, DENSE_ONE], slope * weights[at]);
            self.gradient.l3_weights[at] += slope * real(trace.l2[at]);
            self.gradient.l2_biases[at] += *delta;
        }
        deltas
    }
}

#[inline(always)]
fn real(value: i32) -> f32 {
    value as f32 / DENSE_SCALE
}

/// Passes `gradient` back through a clip: it is unchanged if `value` is strictly between `low` and
/// `high`, and zero otherwise.
#[inline(always)]
fn between(value: i32, [low, high]: [i32; 2], gradient: f32) -> f32 {
    // This uses a mask, because a branch would stop the compiler from vectorising the loops around
    // it.
    let mask = ((low - value) & (value - high)) >> 31;
    f32::from_bits(gradient.to_bits() & mask as u32)
}

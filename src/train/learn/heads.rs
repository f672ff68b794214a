//! The backward pass through the heads: from a sample's slope to its mixer's sums.

use super::adam::Adam;
use super::dense;
use super::forward::Forward;
use super::kernels::{HEAD_SCALE, Mixed};
use super::model::Model;
use crate::cpu::Simd;
use crate::eval::network::{HEAD_LEN, HEAD_ONE, HIDDEN, Head, MAX_MIXED, MIXED, Trace};
use crate::memory::prefetch;
use crate::train::parallel;
use crate::with_simd;

/// The samples whose hidden layers are held at once, in the first-level cache.
const RUN: usize = 32;

/// The samples of one output bucket that have a slope.
#[derive(Default)]
struct Bucket {
    samples: Vec<u32>,
    deltas: Vec<Mixed>,
    /// The root of the mean square of each neuron's deltas.
    spread: Mixed,
}

/// The derivatives of each sample's loss by its mixer's sums.
#[derive(Default)]
pub(super) struct Deltas {
    buckets: Vec<Bucket>,
    /// Each sample's place in its bucket.
    places: Vec<u32>,
}

impl Deltas {
    /// The deltas of a sample that has a slope.
    pub fn of(&self, sample: u32, bucket: usize) -> &Mixed {
        &self.buckets[bucket].deltas[self.places[sample as usize] as usize]
    }

    /// The usual size of each neuron's deltas in an output bucket.
    pub fn spread(&self, bucket: usize) -> &Mixed {
        &self.buckets[bucket].spread
    }

    /// Finds the deltas of the batch that `forward` has run, and takes a step on the heads.
    pub fn step_heads(&mut self, model: &mut Model, forward: &Forward, adam: Adam, threads: usize) {
        self.buckets.resize_with(model.shape.output_buckets, Bucket::default);
        self.buckets.iter_mut().for_each(|bucket| bucket.samples.clear());
        self.places.clear();
        for ((sample, &slope), &bucket) in (0..).zip(&forward.slopes).zip(&forward.batch.buckets) {
            let samples = &mut self.buckets[usize::from(bucket)].samples;
            let place = samples.len();
            self.places.push(place as u32);
            // A branch on the slope would be a coin toss.
            samples.push(sample);
            samples.truncate(place + usize::from(slope != 0.0));
        }

        let heads = &mut model.heads;
        let heads = heads.weights.chunks_mut(HEAD_LEN).zip(heads.moments.chunks_mut(HEAD_LEN));
        let jobs = self.buckets.iter_mut().zip(&forward.heads).zip(heads);
        parallel::for_each(
            &mut vec![(); threads],
            jobs,
            |(), ((bucket, packed), (weights, moments))| {
                let mut pass = Pass::new(Head::from_numbers(weights.iter().copied()));
                bucket.deltas.clear();
                with_simd!(|simd| simd.vectorize(
                    #[inline(always)]
                    || for run in bucket.samples.chunks(RUN) {
                        let sums = |&sample: &u32| &forward.sums()[sample as usize];
                        run.iter().map(sums).for_each(prefetch);
                        for (at, sample) in run.iter().enumerate() {
                            let (trace, slope) =
                                (packed.run(simd, sums(sample)), forward.slopes[*sample as usize]);
                            bucket.deltas.push(pass.learn(simd, at, &trace, slope));
                        }
                        pass.end_run(simd, run.len());
                    }
                ));
                let count = bucket.samples.len().max(1) as f32;
                bucket.spread = pass.squares.map(|squares| (squares / count).sqrt());
                let gradient = pass.gradient.numbers();
                adam.step(weights, moments, |index| gradient[index]);
            },
        );
    }
}

/// One head's way through its samples.
#[repr(C, align(64))]
struct Pass {
    /// The hidden weights by neuron: those of the clipped inputs, then those of the squared ones.
    by_neuron: [[f32; 2 * MIXED]; HIDDEN],
    /// For each sample of the run, the hidden layer's inputs and the derivatives by its sums.
    inputs: [[f32; 2 * MIXED]; RUN],
    hidden_deltas: [[f32; HIDDEN]; RUN],
    squares: Mixed,
    gradient: Head<f32>,
    head: Head<f32>,
}

impl Pass {
    fn new(head: Head<f32>) -> Self {
        let by_neuron = std::array::from_fn(|neuron| {
            std::array::from_fn(|at| head.hidden_weights[at % MIXED * 2 + at / MIXED][neuron])
        });
        Self {
            by_neuron,
            inputs: Default::default(),
            hidden_deltas: Default::default(),
            squares: [0.0; MIXED],
            gradient: Head::default(),
            head,
        }
    }

    /// Takes in the sample at `place` in the run, and returns its deltas.
    #[inline(always)]
    fn learn(&mut self, simd: impl Simd, place: usize, trace: &Trace, slope: f32) -> Mixed {
        self.hidden_deltas[place] = self.through_output(trace, slope);
        for (slot, &input) in self.inputs[place].iter_mut().zip(trace.inputs.as_flattened()) {
            *slot = real(input.into());
        }
        let by_input = dense::combine(simd, &self.hidden_deltas[place], &self.by_neuron);

        let mut deltas = [0.0; MIXED];
        for (at, delta) in deltas.iter_mut().enumerate() {
            let mixed = trace.mixed[at];
            let by_hidden = by_input[at] + 2.0 * real(mixed) * by_input[MIXED + at];
            *delta = between(mixed, [0, HEAD_ONE], by_hidden)
                + between(mixed, [-MAX_MIXED, MAX_MIXED], slope * self.head.skip_weights[at]);
            self.gradient.skip_weights[at] += slope * real(mixed);
            self.gradient.mixer_biases[at] += *delta;
            self.squares[at] += *delta * *delta;
        }
        deltas
    }

    /// Adds the run's `len` samples to the gradient of the hidden weights.
    #[inline(always)]
    fn end_run(&mut self, simd: impl Simd, len: usize) {
        let gradient = &mut self.gradient.hidden_weights;
        dense::add_outer_products(simd, &self.inputs[..len], &self.hidden_deltas, gradient);
    }

    /// The derivatives by the hidden layer's sums.
    #[inline(always)]
    fn through_output(&mut self, trace: &Trace, slope: f32) -> [f32; HIDDEN] {
        self.gradient.output_bias += slope;
        let mut deltas = [0.0; HIDDEN];
        for (at, delta) in deltas.iter_mut().enumerate() {
            *delta = between(trace.hidden[at], [0, HEAD_ONE], slope * self.head.output_weights[at]);
            self.gradient.output_weights[at] += slope * real(trace.hidden[at]);
            self.gradient.hidden_biases[at] += *delta;
        }
        deltas
    }
}

#[inline(always)]
fn real(value: i32) -> f32 {
    value as f32 / HEAD_SCALE
}

/// What is left of `gradient` behind a value that is clipped at `low` and `high`.
#[inline(always)]
fn between(value: i32, [low, high]: [i32; 2], gradient: f32) -> f32 {
    if low < value && value < high { gradient } else { 0.0 }
}

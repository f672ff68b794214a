//! From a batch's loss to better weights.
//!
//! Threads share the work by patch, not by sample. Gradients meet only in integer sums or in a fixed
//! order, so the result is the same for any number of threads.

use std::sync::Mutex;

use super::adam::Adam;
use super::dense;
use super::forward::Forward;
use super::heads::Deltas;
use super::kernels::{self, *};
use super::lessons::{CHUNK, Lesson, Lessons};
use super::model::Model;
use crate::cpu::Simd;
use crate::eval::network::{FEATURES, MAX_HEAD_WEIGHT, MAX_MIXER_WEIGHT, MIXED, PRODUCTS};
use crate::memory::Pages;
use crate::train::parallel;
use crate::train::sample::KING;
use crate::with_simd;

const PATCH_WEIGHTS: usize = FEATURES * BLOCK;
const WEIGHT_DECAY: f32 = 0.01;
/// A king bucket's own weights see the fewest games, and would be the first to learn them by heart.
const OWN_WEIGHT_DECAY: f32 = 0.08;
/// Weights are clipped to what the engine allows.
const LIMIT: f32 = FEATURE_LIMIT as f32 / FEATURE_SCALE;
const MIXER_LIMIT: f32 = MAX_MIXER_WEIGHT as f32 / MIXER_SCALE;
const HEAD_LIMIT: f32 = MAX_HEAD_WEIGHT as f32 / HEAD_SCALE;
/// A gradient row has room for this many times its usual size. What is larger is clipped.
const HEADROOM: f32 = 6.0;
/// The lessons whose products are held at once, in the first-level cache.
const RUN: usize = 32;

/// The learning rates of one step.
#[derive(Clone, Copy)]
pub(in crate::train) struct Rates {
    /// For each king bucket's own part of the feature weights.
    pub own: f32,
    pub shared: f32,
    pub mixer: f32,
    pub head: f32,
}

/// A thread's working memory.
struct Scratch {
    rows: Pages<i16>,
    products: Pages<[f32; PRODUCTS]>,
    gradients: Pages<i32>,
}

/// What the patches of one block have in common.
struct Block {
    /// For each half of a mixer, its weights in the units of a gradient row.
    gains: Vec<Aligned>,
    /// The gradient for which a one in a gradient row stands. Each product has its own, so that
    /// one with small weights keeps its precision.
    units: Row<f32>,
}

#[derive(Clone)]
#[repr(align(64))]
struct Aligned(Matrix);

impl Block {
    fn new(mixers: &[Matrix], deltas: &Deltas) -> Self {
        let mut units = [1e-12; PRODUCTS];
        for (half, weights) in mixers.iter().enumerate() {
            let mut usual = [0.0; PRODUCTS];
            for (spread, weights) in deltas.spread(half / 2).iter().zip(weights) {
                usual
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(sum, weight)| *sum += spread * weight.abs());
            }
            for (unit, usual) in units.iter_mut().zip(usual) {
                *unit = f32::max(*unit, HEADROOM * usual / GRADIENT_LIMIT);
            }
        }
        let factors = units.map(|unit| 1.0 / (FEATURE_SCALE * unit));
        let gain = |weights: &Matrix| {
            Aligned(weights.map(|weights| std::array::from_fn(|at| weights[at] * factors[at])))
        };
        let units = std::array::from_fn(|lane| units[lane % PRODUCTS]);
        Self { gains: mixers.iter().map(gain).collect(), units }
    }
}

/// The room to compute gradients in.
pub(in crate::train) struct Backward {
    scratch: Vec<Scratch>,
    deltas: Deltas,
    /// For each king bucket.
    lessons: Vec<Lessons>,
    /// For each block, the gradient of the shared weights. It is zero between steps.
    shared: Vec<Mutex<Pages<i32>>>,
}

impl Backward {
    pub fn new(model: &Model, threads: usize) -> Self {
        let scratch = |_| Scratch {
            rows: Pages::zeroed(CHUNK * BLOCK),
            products: Pages::zeroed(RUN),
            gradients: Pages::zeroed(PATCH_WEIGHTS),
        };
        Self {
            scratch: (0..threads).map(scratch).collect(),
            deltas: Deltas::default(),
            lessons: (0..model.shape.king_bucket_count()).map(|_| Lessons::default()).collect(),
            shared: (0..model.block_count())
                .map(|_| Mutex::new(Pages::zeroed(PATCH_WEIGHTS)))
                .collect(),
        }
    }

    /// Takes one optimiser step on the batch that `forward` has just run through `model`.
    pub fn run(&mut self, model: &mut Model, forward: &Forward, rates: Rates) {
        let adam = |rate| Adam { rate, limit: LIMIT, weight_decay: WEIGHT_DECAY };
        let head = Adam { limit: HEAD_LIMIT, ..adam(rates.head) };
        self.deltas.step_heads(model, forward, head, self.scratch.len());
        let block = |block| Block::new(model.mixers_of(block), &self.deltas);
        let blocks: Vec<_> = (0..model.block_count()).map(block).collect();

        let groups = self.lessons.iter_mut().zip(&forward.batch.groups);
        parallel::for_each(&mut self.scratch, groups, |_, (lessons, group)| {
            lessons.fill(group, &forward.slopes, &self.deltas)
        });
        // An own part may have to carry a weight from one limit to the other.
        let own = Adam { rate: rates.own, limit: 2.0 * LIMIT, weight_decay: OWN_WEIGHT_DECAY };
        let mixer_gradients = self.step_patches(model, forward, &blocks, own);
        self.step_shared(model, &blocks, adam(rates.shared));
        step_mixers(model, &mixer_gradients, Adam { limit: MIXER_LIMIT, ..adam(rates.mixer) });
    }

    /// Returns the gradient of the mixers, by block, king bucket and half.
    fn step_patches(
        &mut self,
        model: &mut Model,
        forward: &Forward,
        blocks: &[Block],
        adam: Adam,
    ) -> Vec<Aligned> {
        let (groups, halves) = (&forward.batch.groups, model.mixer_halves());
        let mut mixer_gradients =
            vec![Aligned([[0.0; PRODUCTS]; MIXED]); blocks.len() * groups.len() * halves];
        let mut activations = forward.activations.as_chunks().0;
        let own = model
            .own
            .weights
            .chunks_mut(PATCH_WEIGHTS)
            .zip(model.own.moments.chunks_mut(PATCH_WEIGHTS));
        let patches = own.zip(mixer_gradients.chunks_mut(halves)).enumerate().filter_map(
            |(index, ((weights, moments), mixer_gradients))| {
                let (block, bucket) = (index / groups.len(), index % groups.len());
                Some(Patch {
                    lessons: &self.lessons[bucket],
                    block: &blocks[block],
                    activations: activations.split_off(..groups[bucket].views.len())?,
                    weights: weights.as_chunks_mut().0,
                    moments: moments.as_chunks_mut().0,
                    mixer_gradients,
                    shared: &self.shared[block],
                })
            },
        );
        parallel::for_each(&mut self.scratch, patches, |scratch, patch| {
            with_simd!(|simd| simd.vectorize(
                #[inline(always)]
                || patch.run(simd, scratch, adam)
            ));
        });
        mixer_gradients
    }

    fn step_shared(&mut self, model: &mut Model, blocks: &[Block], adam: Adam) {
        let shared = model
            .shared
            .weights
            .chunks_mut(PATCH_WEIGHTS)
            .zip(model.shared.moments.chunks_mut(PATCH_WEIGHTS));
        let biases =
            model.biases.weights.chunks_mut(BLOCK).zip(model.biases.moments.chunks_mut(BLOCK));
        let jobs = shared.zip(biases).zip(self.shared.iter_mut().zip(blocks));
        parallel::for_each(&mut self.scratch, jobs, |_, ((shared, biases), (gradients, block))| {
            let gradients: &mut [Row<i32>] =
                gradients.get_mut().expect("no patch panicked").as_chunks_mut().0;
            // Every view has its own king exactly once, as it has the bias.
            let kings = &gradients[usize::from(KING) * 64..][..64];
            adam.step(biases.0, biases.1, |lane| {
                kings.iter().map(|king| king[lane]).sum::<i32>() as f32 * block.units[lane]
            });
            let rows = shared.0.as_chunks_mut().0.iter_mut().zip(shared.1.as_chunks_mut().0);
            with_simd!(|simd| simd.vectorize(
                #[inline(always)]
                || for ((weights, moments), gradient) in rows.zip(gradients) {
                    step_row(adam, weights, moments, gradient, &block.units);
                }
            ));
        });
    }
}

/// Spends `gradient`, which is left zero.
#[inline(always)]
fn step_row(
    adam: Adam,
    weights: &mut Row<f32>,
    moments: &mut Row<u32>,
    gradient: &mut Row<i32>,
    units: &Row<f32>,
) {
    adam.step(
        weights,
        moments,
        #[inline(always)]
        |lane| gradient[lane] as f32 * units[lane],
    );
    *gradient = [0; BLOCK];
}

fn step_mixers(model: &mut Model, by_patch: &[Aligned], adam: Adam) {
    const SIZE: usize = MIXED * PRODUCTS;
    let (halves, buckets) = (model.mixer_halves(), model.shape.king_bucket_count());
    let mixers = model.mixers.weights.chunks_mut(SIZE).zip(model.mixers.moments.chunks_mut(SIZE));
    with_simd!(|simd| simd.vectorize(
        #[inline(always)]
        || for (index, (weights, moments)) in mixers.enumerate() {
            let (block, half) = (index / halves, index % halves);
            let mut sums = [0.0; SIZE];
            for bucket in 0..buckets {
                let part = by_patch[(block * buckets + bucket) * halves + half].0.as_flattened();
                sums.iter_mut().zip(part).for_each(|(sum, part)| *sum += part);
            }
            adam.step(weights, moments, |at| sums[at % SIZE] / (FEATURE_SCALE * FEATURE_SCALE));
        }
    ));
}

/// One block of neurons, for the views of one king bucket.
struct Patch<'a> {
    lessons: &'a Lessons,
    block: &'a Block,
    activations: &'a [Row<u8>],
    weights: &'a mut [Row<f32>],
    moments: &'a mut [Row<u32>],
    mixer_gradients: &'a mut [Aligned],
    shared: &'a Mutex<Pages<i32>>,
}

impl Patch<'_> {
    #[inline(always)]
    fn run(mut self, simd: impl Simd, scratch: &mut Scratch, adam: Adam) {
        let rows = scratch.rows.as_chunks_mut().0;
        let gradients = scratch.gradients.as_chunks_mut().0;
        let (lessons, mut start) = (self.lessons, 0);
        for (chunk, holders) in lessons.list.chunks(CHUNK).zip(&lessons.holders) {
            let runs = chunk.chunk_by(|a, b| a.mixer == b.mixer).flat_map(|run| run.chunks(RUN));
            for run in runs {
                self.learn(simd, start, run, &mut scratch.products, &mut rows[start % CHUNK..]);
                start += run.len();
            }
            kernels::gather(holders, rows, gradients);
        }

        let mut shared = self.shared.lock().expect("no patch panicked");
        let totals: &mut [Row<i32>] = shared.as_chunks_mut().0;
        for &feature in &self.lessons.present {
            kernels::accumulate(&mut totals[feature], &gradients[feature]);
        }
        drop(shared);

        // A feature that this batch lacks is left alone, momentum and all.
        for &feature in &self.lessons.present {
            let (weights, moments) = (&mut self.weights[feature], &mut self.moments[feature]);
            step_row(adam, weights, moments, &mut gradients[feature], &self.block.units);
        }
    }

    /// Fills the gradient rows of `run`, the lessons from `start` on, which share their mixer.
    #[inline(always)]
    fn learn(
        &mut self,
        simd: impl Simd,
        start: usize,
        run: &[Lesson],
        products: &mut [[f32; PRODUCTS]],
        rows: &mut [Row<i16>],
    ) {
        let (mixer, deltas) =
            (usize::from(run[0].mixer), &self.lessons.deltas[start..][..run.len()]);
        let gains = &self.block.gains[mixer].0;
        for (at, lesson) in run.iter().enumerate() {
            let later = self.lessons.list.get(start + at + LOOK_AHEAD);
            kernels::fetch(later.map(|lesson| &self.activations[lesson.view as usize]));
            let activations = &self.activations[lesson.view as usize];
            kernels::backward(
                simd,
                &deltas[at],
                activations,
                gains,
                &mut products[at],
                &mut rows[at],
            );
        }
        dense::add_outer_products(simd, deltas, products, &mut self.mixer_gradients[mixer].0);
    }
}

//! From a batch's loss to better weights.
//!
//! Threads share the work by tile, not by sample. Gradients meet only in integer sums, so the
//! result is the same for any number of threads.

use std::sync::Mutex;

use super::adam::Adam;
use super::forward::Forward;
use super::kernels::{self, FEATURE_SCALE, GRADIENT_LIMIT, LANES, LOOK_AHEAD, OUTPUT_SCALE, Row};
use super::lessons::{CHUNK, Lessons};
use super::model::Model;
use crate::cpu::Simd;
use crate::eval::network::{FEATURES, MAX_OUTPUT_WEIGHT};
use crate::memory::Pages;
use crate::train::parallel;
use crate::train::sample::KING;
use crate::with_simd;

const TILE: usize = FEATURES * LANES;
const WEIGHT_DECAY: f32 = 0.01;
/// Weights are clipped to the largest output weight that the engine allows.
const LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_SCALE;

/// The learning rates of one step.
#[derive(Clone, Copy)]
pub(in crate::train) struct Rates {
    /// For each king bucket's own part of the feature weights.
    pub own: f32,
    pub shared: f32,
    pub output: f32,
}

/// A thread's working memory.
struct Scratch {
    rows: Pages<i16>,
    gradients: Pages<i32>,
}

/// What the tiles of one block have in common.
struct Block {
    /// For each head, its weights in the units of a gradient row.
    gains: Vec<Row<f32>>,
    /// The gradient for which a one in a gradient row stands. Each lane has its own, so that a
    /// neuron with small output weights keeps its precision.
    units: Row<f32>,
}

impl Block {
    fn new(heads: &[Row<f32>], steepest: f32) -> Self {
        let units: Row<f32> = std::array::from_fn(|lane| {
            let largest = heads.iter().fold(1e-4, |largest, head| head[lane].abs().max(largest));
            2.0 * steepest * largest / GRADIENT_LIMIT
        });
        let gain = |head: &Row<f32>| {
            std::array::from_fn(|lane| 2.0 * head[lane] / FEATURE_SCALE / units[lane])
        };
        Self { gains: heads.iter().map(gain).collect(), units }
    }
}

/// The room to compute gradients in.
pub(in crate::train) struct Backward {
    scratch: Vec<Scratch>,
    /// For each king bucket.
    lessons: Vec<Lessons>,
    /// For each block, the gradient of the shared weights. It is zero between steps.
    shared: Vec<Mutex<Pages<i32>>>,
}

impl Backward {
    pub fn new(model: &Model, threads: usize) -> Self {
        let scratch =
            |_| Scratch { rows: Pages::zeroed(CHUNK * LANES), gradients: Pages::zeroed(TILE) };
        Self {
            scratch: (0..threads).map(scratch).collect(),
            lessons: (0..model.shape.king_bucket_count()).map(|_| Lessons::default()).collect(),
            shared: (0..model.block_count()).map(|_| Mutex::new(Pages::zeroed(TILE))).collect(),
        }
    }

    /// Takes one optimiser step on the batch that `forward` has just run through `model`.
    pub fn run(&mut self, model: &mut Model, forward: &Forward, rates: Rates) {
        let adam = |rate| Adam { rate, limit: LIMIT, weight_decay: WEIGHT_DECAY };
        let steepest =
            forward.slopes.iter().fold(1e-9, |steepest, slope| slope.abs().max(steepest));
        let heads = model.heads.rows().chunks(model.head_count());
        let blocks: Vec<_> = heads.map(|heads| Block::new(heads, steepest)).collect();

        let groups = self.lessons.iter_mut().zip(&forward.batch.groups);
        parallel::for_each(&mut self.scratch, groups, |_, (lessons, group)| {
            lessons.fill(group, &forward.slopes)
        });
        // An own part may have to carry a weight from one limit to the other.
        let own = Adam { limit: 2.0 * LIMIT, ..adam(rates.own) };
        let head_gradients = self.step_tiles(model, forward, &blocks, own);
        self.step_shared(model, &blocks, adam(rates.shared));
        step_heads(model, &head_gradients, adam(rates.output));
        step_output_biases(model, &self.lessons, adam(rates.shared));
    }

    /// Returns the gradient of the output weights, by block, king bucket, head and lane.
    fn step_tiles(
        &mut self,
        model: &mut Model,
        forward: &Forward,
        blocks: &[Block],
        adam: Adam,
    ) -> Vec<Row<f32>> {
        let (groups, heads) = (&forward.batch.groups, model.head_count());
        let mut head_gradients = vec![[0.0; LANES]; blocks.len() * groups.len() * heads];
        let mut activations = forward.activations.as_chunks().0;
        let own = model.own.weights.chunks_mut(TILE).zip(model.own.moments.chunks_mut(TILE));
        let tiles = own.zip(head_gradients.chunks_mut(heads)).enumerate().filter_map(
            |(index, ((weights, moments), head_gradients))| {
                let (block, bucket) = (index / groups.len(), index % groups.len());
                Some(Tile {
                    lessons: &self.lessons[bucket],
                    block: &blocks[block],
                    activations: activations.split_off(..groups[bucket].views.len())?,
                    weights: weights.as_chunks_mut().0,
                    moments: moments.as_chunks_mut().0,
                    head_gradients,
                    shared: &self.shared[block],
                })
            },
        );
        parallel::for_each(&mut self.scratch, tiles, |scratch, tile| {
            with_simd!(|simd| simd.vectorize(
                #[inline(always)]
                || tile.run(scratch, adam)
            ));
        });
        head_gradients
    }

    fn step_shared(&mut self, model: &mut Model, blocks: &[Block], adam: Adam) {
        let shared =
            model.shared.weights.chunks_mut(TILE).zip(model.shared.moments.chunks_mut(TILE));
        let biases =
            model.biases.weights.chunks_mut(LANES).zip(model.biases.moments.chunks_mut(LANES));
        let jobs = shared.zip(biases).zip(self.shared.iter_mut().zip(blocks));
        parallel::for_each(&mut self.scratch, jobs, |_, ((shared, biases), (gradients, block))| {
            let gradients: &mut [Row<i32>] =
                gradients.get_mut().expect("no tile panicked").as_chunks_mut().0;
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
    *gradient = [0; LANES];
}

fn step_heads(model: &mut Model, by_tile: &[Row<f32>], adam: Adam) {
    let size = model.head_count() * LANES;
    let blocks = model.heads.weights.chunks_mut(size).zip(model.heads.moments.chunks_mut(size));
    let tiles = by_tile.as_flattened().chunks(size * model.shape.king_bucket_count());
    for ((weights, moments), tiles) in blocks.zip(tiles) {
        let mut sums = vec![0.0; size];
        for tile in tiles.chunks(size) {
            sums.iter_mut().zip(tile).for_each(|(sum, part)| *sum += part);
        }
        adam.step(weights, moments, |index| sums[index] / (FEATURE_SCALE * FEATURE_SCALE));
    }
}

fn step_output_biases(model: &mut Model, lessons: &[Lessons], adam: Adam) {
    let mut by_head = vec![0.0; model.head_count()];
    for lesson in lessons.iter().flat_map(|lessons| &lessons.list) {
        by_head[usize::from(lesson.head)] += lesson.slope;
    }
    let biases = &mut model.output_biases;
    adam.step(&mut biases.weights, &mut biases.moments, |bucket| by_head[2 * bucket]);
}

/// One block of neurons, for the views of one king bucket.
struct Tile<'a> {
    lessons: &'a Lessons,
    block: &'a Block,
    activations: &'a [Row<u8>],
    weights: &'a mut [Row<f32>],
    moments: &'a mut [Row<u32>],
    head_gradients: &'a mut [Row<f32>],
    shared: &'a Mutex<Pages<i32>>,
}

impl Tile<'_> {
    #[inline(always)]
    fn run(self, scratch: &mut Scratch, adam: Adam) {
        let rows = scratch.rows.as_chunks_mut().0;
        let gradients = scratch.gradients.as_chunks_mut().0;
        for (chunk, holders) in self.lessons.list.chunks(CHUNK).zip(&self.lessons.holders) {
            for (index, (lesson, row)) in chunk.iter().zip(&mut *rows).enumerate() {
                let later = chunk.get(index + LOOK_AHEAD);
                kernels::fetch(later.map(|lesson| &self.activations[lesson.view as usize]));
                let (activations, head) =
                    (&self.activations[lesson.view as usize], usize::from(lesson.head));
                kernels::backward(
                    lesson.slope,
                    activations,
                    &self.block.gains[head],
                    &mut self.head_gradients[head],
                    row,
                );
            }
            kernels::gather(holders, rows, gradients);
        }

        let mut shared = self.shared.lock().expect("no tile panicked");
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
}

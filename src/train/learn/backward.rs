//! The backward pass and the optimiser's step for one batch.
//!
//! Gradients are added either as integers or in a fixed order, so the result is the same for any
//! number of threads and on every level.

use rayon::prelude::*;

use super::adam::Adam;
use super::dense::{self, Deltas};
use super::forward::Forward;
use super::holders::{GradientRow, Holders};
use super::l1::{L1Pass, Partial};
use super::model::{Model, Row};
use super::quantised::Quantised;
use super::scales::{DENSE_SCALE, FEATURE_SCALE, L1_SCALE, MAX_PIECE_WEIGHT};
use super::sources::{Sources, delta_unit};
use super::transformer::{PieceGradient, TileStep};
use super::vectorized;
use crate::eval::nnue::features::PIECE_INPUTS;
use crate::eval::nnue::{L1_SIZE, MAX_DENSE_WEIGHT, MAX_L1_WEIGHT, PRODUCTS, Shape};
use crate::memory::Pages;

const WEIGHT_DECAY: f32 = 0.01;
/// The weight decay of the relations, and of each king bucket's own part of the piece weights.
/// These are used by the fewest games, so they would overfit first.
const SPARSE_WEIGHT_DECAY: f32 = 0.08;
/// Weights are clipped to what the engine allows.
const PIECE_LIMIT: f32 = MAX_PIECE_WEIGHT as f32 / FEATURE_SCALE;
const RELATION_LIMIT: f32 = i8::MAX as f32 / FEATURE_SCALE;
const L1_LIMIT: f32 = MAX_L1_WEIGHT as f32 / L1_SCALE;
const DENSE_LIMIT: f32 = MAX_DENSE_WEIGHT as f32 / DENSE_SCALE;

/// The learning rates of one step.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    /// For each king bucket's own part of the piece weights.
    pub own: f32,
    pub shared: f32,
    pub relations: f32,
    pub l1: f32,
    pub dense: f32,
}

/// The buffers of the backward pass.
pub(super) struct Backward {
    deltas: Vec<Deltas>,
    /// One for each king bucket.
    sources: Vec<Sources>,
    /// For each relation, the indices in `rows` of the sources that have it as an input.
    relations: Holders,
    /// For each source, the gradient of one tile of its accumulator.
    rows: Pages<GradientRow>,
    /// For each piece input, the sum of the gradient rows of the sources that have it.
    piece_sums: Pages<Row<i32>>,
}

impl Backward {
    /// Allocates the buffers for batches of up to `batch` samples.
    pub fn new(shape: &Shape, batch: usize) -> Self {
        let buckets = shape.king_bucket_count();
        Self {
            deltas: Vec::new(),
            sources: (0..buckets).map(|_| Sources::default()).collect(),
            relations: Holders::default(),
            rows: Pages::zeroed(2 * batch),
            piece_sums: Pages::zeroed(buckets * PIECE_INPUTS),
        }
    }

    /// Takes one optimiser step on `model`, for the batch that `forward` has just run through
    /// `network`. `network` is the quantised form of `model`, and is updated with it.
    pub fn run(
        &mut self,
        model: &mut Model,
        network: &mut Quantised,
        forward: &Forward,
        rates: Rates,
    ) {
        let adam = |rate, limit| Adam { rate, limit, weight_decay: WEIGHT_DECAY };
        let sparse = |rate, limit| Adam { rate, limit, weight_decay: SPARSE_WEIGHT_DECAY };
        // A bucket's own part has twice the limit, because it may have to offset a shared part that
        // is at the opposite limit.
        let pieces = [sparse(rates.own, 2.0 * PIECE_LIMIT), adam(rates.shared, PIECE_LIMIT)];
        let relations = sparse(rates.relations, RELATION_LIMIT);

        dense::step(model, network, forward, adam(rates.dense, DENSE_LIMIT), &mut self.deltas);
        let unit = delta_unit(&forward.slopes, &self.deltas);
        self.find_sources(model, forward, unit);

        let mut l1 = vec![[[0.0; PRODUCTS]; L1_SIZE]; model.shape.tiles() * model.halves()];
        for (tile, l1) in l1.chunks_mut(model.halves()).enumerate() {
            let (activations, weights) = (forward.activations(tile), model.l1_of(tile));
            let pass =
                vectorized!(|simd| L1Pass::new(simd, activations, weights, &self.sources, unit));
            for parts in self.sum_pieces(&pass) {
                vectorized!(|simd| pass.add_up(&parts, l1));
            }
            let step = TileStep { tile, units: &pass.units };
            step.step_relations(model, network, &self.relations, &self.rows, relations);
            let gradient = PieceGradient { buckets: &self.sources, sums: &self.piece_sums };
            step.step_pieces(model, network, gradient, pieces);
        }
        let (l1, gradient) = (&mut model.l1, l1.as_flattened().as_flattened());
        let adam = adam(rates.l1, L1_LIMIT);
        vectorized!(|simd| adam.step(&mut l1.weights, &mut l1.moments, |at| gradient[at]));
        network.update_small_layers(model);
    }

    fn find_sources(&mut self, model: &Model, forward: &Forward, unit: f32) {
        let (chunks, halves) = (&forward.chunks, model.halves());
        self.sources.par_iter_mut().enumerate().for_each(|(bucket, sources)| {
            vectorized!(|simd| sources.fill(bucket, halves, forward, &self.deltas, unit));
            let lists: Vec<_> =
                sources.perspectives(bucket, chunks).map(|(group, at)| group.pieces(at)).collect();
            sources.pieces.fill((bucket + 1) * PIECE_INPUTS, &lists);
        });
        if model.shape.has_relations {
            let buckets = self.sources.iter().enumerate();
            let all = buckets.flat_map(|(bucket, sources)| sources.perspectives(bucket, chunks));
            let lists: Vec<_> = all.map(|(group, at)| group.relations(at)).collect();
            self.relations.fill(model.shape.relation_inputs(), &lists);
        }
    }

    /// Computes the gradient row of each source. The rows of each king bucket are then summed by
    /// piece input, while they are still in the cache.
    fn sum_pieces(&mut self, pass: &L1Pass) -> Vec<Vec<Partial>> {
        let mut rows = &mut *self.rows;
        let rows: Vec<_> = self
            .sources
            .iter()
            .filter_map(|sources| rows.split_off_mut(..sources.list.len()))
            .collect();
        let jobs = (&self.sources, rows, self.piece_sums.par_chunks_mut(PIECE_INPUTS));
        let run = |(bucket, (sources, rows, sums)): (usize, (&Sources, &mut [_], &mut [_]))| {
            let (parts, holders) = (pass.run(&sources.list, rows), &sources.pieces);
            sums.par_chunks_mut(64).enumerate().for_each(|(kind, sums)| {
                vectorized!(|simd| for (input, sum) in
                    (bucket * PIECE_INPUTS + 64 * kind..).zip(sums)
                {
                    if holders.has(input) {
                        *sum = holders.sum(simd, input, rows);
                    }
                });
            });
            parts
        };
        jobs.into_par_iter().enumerate().map(run).collect()
    }
}

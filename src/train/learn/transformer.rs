//! The optimiser's step on one tile of the feature transformer. If no sample of the batch uses a
//! relation, or a king bucket's own row, then neither its weights nor its moments change.

use rayon::prelude::*;

use super::adam::Adam;
use super::holders::{GradientRow, Holders};
use super::model::{Model, Row, Tensor};
use super::quantised::{Quantised, quantise_piece, quantise_relation};
use super::sources::Sources;
use super::vectorized;
use crate::eval::nnue::features::PIECE_INPUTS;
use crate::eval::nnue::{TILE, Tile};
use crate::types::Role;

/// The number of inputs in one thread's job. For pieces, that is one kind of piece on all squares.
const JOB: usize = 64;

/// The tile to step, and the scale of its gradients.
#[derive(Clone, Copy)]
pub(super) struct TileStep<'a> {
    pub tile: usize,
    /// The quantisation scale of each lane's gradient.
    pub units: &'a Row<f32>,
}

/// The gradient of a tile's piece weights.
#[derive(Clone, Copy)]
pub(super) struct PieceGradient<'a> {
    pub buckets: &'a [Sources],
    /// The gradient of each piece input. The entry of an input that no source has is stale.
    pub sums: &'a [Row<i32>],
}

/// The weights and moments of some inputs.
struct RowRange<'a> {
    weights: &'a mut [Row<f32>],
    moments: &'a mut [Row<u32>],
}

impl RowRange<'_> {
    #[inline(always)]
    fn step(&mut self, at: usize, adam: Adam, gradient: &Row<i32>, units: &Row<f32>) {
        adam.step(
            &mut self.weights[at],
            &mut self.moments[at],
            #[inline(always)]
            |lane| gradient[lane] as f32 * units[lane],
        );
    }
}

/// The `inputs` rows that `tensor` has for `tile`, cut into jobs.
fn parts(tensor: &mut Tensor, tile: usize, inputs: usize) -> impl Iterator<Item = RowRange<'_>> {
    let weights = tensor.weights.as_chunks_mut().0[tile * inputs..][..inputs].chunks_mut(JOB);
    let moments = tensor.moments.as_chunks_mut().0[tile * inputs..][..inputs].chunks_mut(JOB);
    weights.zip(moments).map(|(weights, moments)| RowRange { weights, moments })
}

/// One thread's job: the weights of one kind of piece on all squares.
struct PieceJob<'a> {
    first: usize,
    shared: RowRange<'a>,
    /// For each king bucket, its own part of the weights, and the quantised sum of the own and the
    /// shared part.
    buckets: Vec<(RowRange<'a>, &'a mut [Tile])>,
}

impl TileStep<'_> {
    /// Steps the pieces' weights and the biases.
    pub fn step_pieces(
        self,
        model: &mut Model,
        network: &mut Quantised,
        gradient: PieceGradient,
        [own, shared]: [Adam; 2],
    ) {
        let inputs = model.shape.king_bucket_count() * PIECE_INPUTS;
        let job = |(kind, shared)| PieceJob { first: kind * JOB, shared, buckets: Vec::new() };
        let mut jobs: Vec<_> =
            parts(&mut model.shared, self.tile, PIECE_INPUTS).enumerate().map(job).collect();
        let quantised = network.pieces[self.tile * inputs..][..inputs].chunks_mut(JOB);
        for (index, bucket) in parts(&mut model.own, self.tile, inputs).zip(quantised).enumerate() {
            jobs[index % (PIECE_INPUTS / JOB)].buckets.push(bucket);
        }
        let totals: Vec<_> = jobs
            .into_par_iter()
            .map(|mut job| vectorized!(|simd| self.run(&mut job, gradient, [own, shared])))
            .collect();
        // Every perspective has exactly one input for its own king, so the gradients of those
        // inputs add up to the gradient of the biases.
        for mut biases in parts(&mut model.biases, self.tile, 1) {
            biases.step(0, shared, &totals[Role::King.index()], self.units);
        }
    }

    /// Steps the job's weights, and returns the sum of their gradients over all squares.
    #[inline(always)]
    fn run(
        self,
        job: &mut PieceJob,
        gradient: PieceGradient,
        [own, shared]: [Adam; 2],
    ) -> Row<i32> {
        let (mut total, mut by_square) = ([0; TILE], [[0; TILE]; JOB]);
        for (bucket, (part, _)) in job.buckets.iter_mut().enumerate() {
            for (square, sum) in by_square.iter_mut().enumerate() {
                let input = bucket * PIECE_INPUTS + job.first + square;
                if gradient.buckets[bucket].pieces.has(input) {
                    part.step(square, own, &gradient.sums[input], self.units);
                    add(sum, &gradient.sums[input]);
                }
            }
        }
        for (square, gradient) in by_square.iter().enumerate() {
            job.shared.step(square, shared, gradient, self.units);
            add(&mut total, gradient);
        }
        for (part, quantised) in &mut job.buckets {
            for (square, tile) in quantised.iter_mut().enumerate() {
                quantise_piece(&part.weights[square], &job.shared.weights[square], tile);
            }
        }
        total
    }

    /// Steps the weights of the threats and pawn pairs.
    pub fn step_relations(
        self,
        model: &mut Model,
        network: &mut Quantised,
        holders: &Holders,
        rows: &[GradientRow],
        adam: Adam,
    ) {
        let inputs = model.shape.relation_inputs();
        let quantised = network.relations[self.tile * inputs..][..inputs].chunks_mut(JOB);
        let jobs: Vec<_> = parts(&mut model.relations, self.tile, inputs).zip(quantised).collect();
        jobs.into_par_iter().enumerate().for_each(|(job, (mut part, quantised))| {
            vectorized!(|simd| for (at, tile) in quantised.iter_mut().enumerate() {
                if holders.has(job * JOB + at) {
                    let gradient = holders.sum(simd, job * JOB + at, rows);
                    part.step(at, adam, &gradient, self.units);
                    quantise_relation(&part.weights[at], tile);
                }
            });
        });
    }
}

#[inline(always)]
fn add(total: &mut Row<i32>, part: &Row<i32>) {
    total.iter_mut().zip(part).for_each(|(total, part)| *total += part);
}

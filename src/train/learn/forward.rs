//! The forward pass: runs a batch of samples through a subnet, and computes their loss.

use rayon::prelude::*;

use super::chunk::{CHUNK, Chunk};
use super::group::Activations;
use super::quantised::Quantised;
use super::vectorized;
use crate::eval::nnue::Shape;
use crate::memory::Pages;
use crate::random::Draw;
use crate::train::data::sample::Sample;
use crate::train::data::squash_slope;

/// [`thin`] rounds the slopes that are smaller than this many times the batch's mean slope.
const GENTLE: f32 = 2.0;

/// The buffers of the forward pass for one shape, which hold the results for the last batch.
pub(super) struct Forward {
    pub chunks: Vec<Chunk>,
    /// The clipped accumulators, ordered by tile, king bucket, chunk and perspective.
    activations: Pages<Activations>,
    /// The network's answer for each sample.
    pub logits: Vec<f32>,
    /// How far each answer is above its label, once both are squashed.
    pub errors: Vec<f32>,
    /// The derivative of each sample's loss by its logit.
    pub slopes: Vec<f32>,
}

impl Forward {
    /// Allocates the buffers for batches of up to `batch` samples.
    pub fn new(shape: &Shape, batch: usize) -> Self {
        let (chunks, logits, errors, slopes) = Default::default();
        let activations = Pages::zeroed(shape.tiles() * 2 * batch);
        Self { chunks, activations, logits, errors, slopes }
    }

    /// The activations of `tile` for every perspective of the last batch.
    pub fn activations(&self, tile: usize) -> &[Activations] {
        &self.activations[tile * 2 * self.logits.len()..]
    }

    /// The total loss of `samples`: the squared differences between squashed logits.
    pub fn run(&mut self, network: &Quantised, samples: &[Sample]) -> f64 {
        self.chunks.resize_with(samples.len().div_ceil(CHUNK), Chunk::default);
        (&mut self.chunks, samples.par_chunks(CHUNK)).into_par_iter().for_each(
            |(chunk, samples)| {
                vectorized!(|simd| chunk.fill(simd, &network.shape, samples));
            },
        );
        self.run_groups(network);
        self.logits.resize(samples.len(), 0.0);
        (&mut self.chunks, self.logits.par_chunks_mut(CHUNK)).into_par_iter().for_each(
            |(chunk, logits)| {
                vectorized!(|simd| chunk.finish(simd, network, logits));
            },
        );

        self.errors.clear();
        self.errors.extend(samples.iter().zip(&self.logits).map(|(it, &logit)| it.error(logit)));
        self.errors.iter().map(|error| f64::from(error * error)).sum()
    }

    /// Finds the slopes from the errors.
    pub fn find_slopes(&mut self) {
        let slope = |(error, &logit): (&f32, &f32)| 2.0 * error * squash_slope(logit);
        self.slopes.clear();
        self.slopes.extend(self.errors.iter().zip(&self.logits).map(slope));
    }

    /// Runs the feature transformer and L1. It goes tile by tile and king bucket by king bucket, so
    /// that the weights in use fit in the second-level cache.
    fn run_groups(&mut self, network: &Quantised) {
        let groups = self.chunks.iter_mut().flat_map(|chunk| chunk.groups.iter_mut().enumerate());
        let (mut groups, mut count): (Vec<_>, _) = (groups.collect(), 0);
        groups.sort_by_key(|&(bucket, _)| bucket);
        for (_, group) in &mut groups {
            group.first = count;
            count += group.perspectives.len();
        }
        let mut room = &mut *self.activations;
        for tile in 0..network.shape.tiles() {
            let jobs = groups.iter_mut().filter_map(|(_, group)| {
                Some((room.split_off_mut(..group.perspectives.len())?, group))
            });
            jobs.collect::<Vec<_>>().into_par_iter().with_max_len(4).for_each(
                |(activations, group)| {
                    vectorized!(|simd| group.run(simd, network, tile, activations));
                },
            );
        }
    }
}

/// Rounds each small slope at random, either to zero or up to a threshold, so that its expected
/// value is unchanged. The gradient gets a little noisier, but more than half of the samples can
/// skip the backward pass.
pub(super) fn thin(slopes: &mut [f32], random: &mut impl Draw) {
    let total: f32 = slopes.iter().map(|slope| slope.abs()).sum();
    let threshold = GENTLE * total / slopes.len() as f32;
    for slope in slopes {
        let is_kept = slope.abs() > threshold * random.signed_unit().abs();
        *slope = slope.abs().max(threshold).copysign(*slope) * f32::from(is_kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_the_mean_of_every_slope() {
        const ROUNDS: usize = 20_000;
        let slopes = [0.0, 0.1, -0.1, 0.5, -1.0, 4.0];
        let mut random = crate::random::stream(1, 0);
        let (mut sums, mut kept) = ([0.0; 6], 0);
        for _ in 0..ROUNDS {
            let mut thinned = slopes;
            thin(&mut thinned, &mut random);
            kept += thinned.iter().filter(|&&slope| slope != 0.0).count();
            sums.iter_mut().zip(thinned).for_each(|(sum, slope)| *sum += slope);
        }
        assert!(kept < 3 * ROUNDS);
        for (sum, slope) in sums.into_iter().zip(slopes) {
            assert!((sum / ROUNDS as f32 - slope).abs() < 0.02, "{slope}");
        }
    }
}

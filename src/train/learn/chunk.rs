//! A chunk is one thread's share of a batch. This file does the first and the last stage of its
//! forward pass: finding the inputs, and running the layers after L1.

use super::group::Group;
use super::quantised::Quantised;
use super::scales::DENSE_SCALE;
use crate::cpu::Simd;
use crate::eval::nnue::features::Inputs;
use crate::eval::nnue::{L1_SIZE, Shape};
use crate::train::data::sample::Sample;

/// The samples in a chunk.
pub(super) const CHUNK: usize = 2048;

/// A part of a batch, with the network's intermediate values for it.
#[derive(Default)]
pub(super) struct Chunk {
    /// One for each king bucket.
    pub groups: Vec<Group>,
    /// The sums of L1 for each sample.
    pub sums: Vec<[i32; L1_SIZE]>,
    /// The output bucket of each sample.
    pub buckets: Vec<u8>,
}

impl Chunk {
    /// Finds the inputs of `samples`. Taking them in order of piece count makes loops predictable.
    #[inline(always)]
    pub fn fill(&mut self, simd: impl Simd, shape: &Shape, samples: &[Sample]) {
        self.groups.resize_with(shape.king_bucket_count(), Group::default);
        self.groups.iter_mut().for_each(Group::clear);
        self.buckets.clear();
        self.buckets.extend(
            samples.iter().map(|sample| shape.output_bucket(sample.piece_count() as u32) as u8),
        );
        let key = |(index, sample): (usize, &Sample)| (sample.piece_count() * CHUNK + index) as u32;
        let mut keys: Vec<_> = samples.iter().enumerate().map(key).collect();
        keys.sort_unstable();

        let mut inputs = Inputs::default();
        for index in keys.into_iter().map(|key| key as usize % CHUNK) {
            let views = samples[index].views(shape);
            inputs.set_to_all(simd, shape, &samples[index].board(), views);
            for (side, view) in (0..).zip(views) {
                self.groups[view.bucket()].push(
                    &inputs,
                    index as u16,
                    2 * self.buckets[index] + side,
                );
            }
        }
        self.groups.iter_mut().for_each(Group::close);
    }

    /// Finds the network's answer for each sample, once the groups have run.
    #[inline(always)]
    pub fn finish(&mut self, simd: impl Simd, network: &Quantised, logits: &mut [f32]) {
        self.sums.clear();
        self.sums.resize(logits.len(), [0; L1_SIZE]);
        for group in &self.groups {
            for (perspective, sums) in group.perspectives.iter().zip(&group.sums) {
                let totals = &mut self.sums[usize::from(perspective.sample)];
                *totals = std::array::from_fn(|neuron| totals[neuron] + sums[neuron]);
            }
        }
        for (logit, (sums, &bucket)) in logits.iter_mut().zip(self.sums.iter().zip(&self.buckets)) {
            let output = network.dense[usize::from(bucket)].run(simd, sums).output;
            *logit = output as f32 / (DENSE_SCALE * DENSE_SCALE);
        }
    }
}

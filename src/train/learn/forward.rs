//! From samples to their loss.

use super::batch::{Batch, Group};
use super::kernels::{self, BLOCK, FEATURE_SCALE, HEAD_SCALE, LOOK_AHEAD, MIXER_SCALE, Row, round};
use super::lessons;
use super::model::Model;
use crate::cpu::Simd;
use crate::eval::network::mixer::{self, MixerTile};
use crate::eval::network::{FEATURES, MIXED, PackedHead};
use crate::memory::{Pages, prefetch};
use crate::train::parallel;
use crate::train::random::Draw;
use crate::train::sample::Sample;
use crate::with_simd;

/// The samples whose heads one thread runs at a time.
const HEADS_PER_JOB: usize = 2048;

/// The logit that is squashed to one half.
const SQUASH: f32 = 2.0;

/// A thread's working memory.
struct Scratch {
    /// The integer weights of the patch that it works on.
    table: Pages<i16>,
    /// For each sample, what its patches have added to the mixer's sums.
    sums: Pages<[i32; MIXED]>,
}

/// The result of running a batch through the quantised model, and the room to compute it in.
pub(in crate::train) struct Forward {
    pub(super) batch: Batch,
    scratch: Vec<Scratch>,
    /// By block, king bucket, view and lane.
    pub(super) activations: Pages<u8>,
    /// By output bucket.
    pub(super) heads: Vec<PackedHead>,
    /// The network's answer for each sample.
    pub logits: Vec<f32>,
    /// The derivative of each sample's loss by its logit.
    pub(super) slopes: Vec<f32>,
}

impl Forward {
    pub fn new(threads: usize) -> Self {
        let scratch =
            |_| Scratch { table: Pages::zeroed(FEATURES * BLOCK), sums: Pages::zeroed(1) };
        Self {
            batch: Batch::default(),
            scratch: (0..threads).map(scratch).collect(),
            activations: Pages::zeroed(BLOCK),
            heads: Vec::new(),
            logits: Vec::new(),
            slopes: Vec::new(),
        }
    }

    /// The total loss of `samples`: the squared differences between squashed logits.
    pub fn run(&mut self, model: &Model, samples: &[Sample]) -> f64 {
        self.batch.fill(&model.shape, samples, self.scratch.len());
        self.make_room(model, samples.len());
        self.run_patches(model);
        self.run_heads(model, samples.len());
        let mut loss = 0.0;
        self.slopes.clear();
        for (&logit, sample) in self.logits.iter().zip(samples) {
            let error = squash(logit) - squash(sample.logit());
            loss += f64::from(error * error);
            self.slopes.push(2.0 * error * SQUASH / (SQUASH + logit.abs()).powi(2));
        }
        loss
    }

    /// Lets the backward pass skip most of the samples that have little to teach.
    pub fn thin(&mut self, random: &mut impl Draw) {
        lessons::thin(&mut self.slopes, random);
    }

    /// The mixer's sums for each sample.
    pub(super) fn sums(&self) -> &[[i32; MIXED]] {
        &self.scratch[0].sums
    }

    fn make_room(&mut self, model: &Model, samples: usize) {
        if self.activations.len() < 2 * samples * model.shape.width {
            self.activations = Pages::zeroed(2 * samples * model.shape.width);
        }
        for scratch in &mut self.scratch {
            match scratch.sums.get_mut(..samples) {
                Some(sums) => sums.fill([0; MIXED]),
                None => scratch.sums = Pages::zeroed(samples),
            }
        }
    }

    fn run_patches(&mut self, model: &Model) {
        let pack = |weights: &kernels::Matrix| {
            mixer::pack(|product, neuron| round(weights[neuron][product] * MIXER_SCALE) as i8)
        };
        let mixers: Vec<Vec<_>> = (0..model.block_count())
            .map(|block| model.mixers_of(block).iter().map(pack).collect())
            .collect();
        let mut activations = self.activations.as_chunks_mut().0;
        let groups = &self.batch.groups;
        let patches = (0..model.block_count() * groups.len()).filter_map(|index| {
            let (block, group) = (index / groups.len(), &groups[index % groups.len()]);
            let activations = activations.split_off_mut(..group.views.len())?;
            Some(Patch { index, block, group, mixers: &mixers[block], activations })
        });
        parallel::for_each(&mut self.scratch, patches, |scratch, patch| {
            with_simd!(|simd| simd.vectorize(
                #[inline(always)]
                || patch.run(simd, model, scratch)
            ));
        });
        let (first, others) = self.scratch.split_first_mut().expect("there is a thread");
        for other in others {
            let parts = other.sums.as_flattened();
            first
                .sums
                .as_flattened_mut()
                .iter_mut()
                .zip(parts)
                .for_each(|(sum, part)| *sum += part);
        }
    }

    fn run_heads(&mut self, model: &Model, samples: usize) {
        self.heads = model.quantised_heads().map(|head| PackedHead::new(&head)).collect();
        self.logits.resize(samples, 0.0);
        let inputs = self.scratch[0]
            .sums
            .chunks(HEADS_PER_JOB)
            .zip(self.batch.buckets.chunks(HEADS_PER_JOB));
        let jobs = self.logits.chunks_mut(HEADS_PER_JOB).zip(inputs);
        parallel::for_each(
            &mut vec![(); self.scratch.len()],
            jobs,
            |(), (logits, (sums, buckets))| {
                with_simd!(|simd| simd.vectorize(
                    #[inline(always)]
                    || for (logit, (sums, &bucket)) in
                        logits.iter_mut().zip(sums.iter().zip(buckets))
                    {
                        let output = self.heads[usize::from(bucket)].run(simd, sums).output;
                        *logit = output as f32 / (HEAD_SCALE * HEAD_SCALE);
                    }
                ));
            },
        );
    }
}

/// Steepest where games are decided, near zero. Unlike a sigmoid it is never flat, so large
/// advantages keep their order.
pub fn squash(logit: f32) -> f32 {
    logit / (SQUASH + logit.abs())
}

/// The logit that [`squash`] turns into `value`.
pub fn unsquash(value: f32) -> f32 {
    SQUASH * value / (1.0 - value.abs())
}

/// One block of neurons, for the views of one king bucket.
struct Patch<'a> {
    index: usize,
    block: usize,
    group: &'a Group,
    mixers: &'a [MixerTile],
    activations: &'a mut [Row<u8>],
}

impl Patch<'_> {
    #[inline(always)]
    fn run(self, simd: impl Simd, model: &Model, scratch: &mut Scratch) {
        let (table, totals) = (scratch.table.as_chunks_mut().0, &mut *scratch.sums);
        let own = &model.own.rows()[self.index * FEATURES..];
        let shared = &model.shared.rows()[self.block * FEATURES..];
        for feature in 0..FEATURES {
            kernels::merge(&own[feature], &shared[feature], &mut table[feature]);
        }
        let biases = model.biases.rows()[self.block].map(|bias| round(bias * FEATURE_SCALE));
        let views = &self.group.views;
        for (index, (view, activations)) in views.iter().zip(self.activations).enumerate() {
            if let Some(later) = views.get(index + LOOK_AHEAD) {
                prefetch(&totals[later.sample as usize]);
            }
            let mixer = &self.mixers[usize::from(view.mixer)];
            let sums = kernels::forward(simd, view, table, &biases, mixer, activations);
            kernels::accumulate(&mut totals[view.sample as usize], &sums);
        }
    }
}

//! From samples to their loss.

use super::batch::{Batch, Group};
use super::kernels::{self, FEATURE_SCALE, LANES, OUTPUT_SCALE, Row, round};
use super::lessons;
use super::model::{Model, quantise_output_bias};
use crate::cpu::Simd;
use crate::eval::network::FEATURES;
use crate::memory::Pages;
use crate::train::parallel;
use crate::train::random::Draw;
use crate::train::sample::Sample;
use crate::with_simd;

/// The result of running a batch through the quantised model, and the room to compute it in.
pub(in crate::train) struct Forward {
    pub(super) batch: Batch,
    /// For each thread, the integer weights of the tile that it works on.
    tables: Vec<Pages<i16>>,
    /// By block, king bucket, view and lane.
    pub(super) activations: Pages<u8>,
    /// What each view adds to the output, by block, king bucket and view.
    outputs: Vec<i32>,
    /// The network's answer for each sample.
    pub logits: Vec<f32>,
    /// The derivative of each sample's loss by its logit.
    pub(super) slopes: Vec<f32>,
}

impl Forward {
    pub fn new(threads: usize) -> Self {
        Self {
            batch: Batch::default(),
            tables: (0..threads).map(|_| Pages::zeroed(FEATURES * LANES)).collect(),
            activations: Pages::zeroed(LANES),
            outputs: Vec::new(),
            logits: Vec::new(),
            slopes: Vec::new(),
        }
    }

    /// The total loss of `samples`: the squared differences between expected scores.
    pub fn run(&mut self, model: &Model, samples: &[Sample]) -> f64 {
        self.batch.fill(&model.shape, samples, self.tables.len());
        self.run_tiles(model, 2 * samples.len() * model.block_count());
        self.sum_outputs(model, samples);
        let mut loss = 0.0;
        self.slopes.clear();
        for (&logit, sample) in self.logits.iter().zip(samples) {
            let expected = sigmoid(logit);
            let error = expected - sigmoid(sample.logit());
            loss += f64::from(error * error);
            self.slopes.push(2.0 * error * expected * (1.0 - expected));
        }
        loss
    }

    /// Lets the backward pass skip most of the samples that have little to teach.
    pub fn thin(&mut self, random: &mut impl Draw) {
        lessons::thin(&mut self.slopes, random);
    }

    fn run_tiles(&mut self, model: &Model, rows: usize) {
        self.outputs.resize(rows, 0);
        if self.activations.len() < rows * LANES {
            self.activations = Pages::zeroed(rows * LANES);
        }
        let mut activations = self.activations.as_chunks_mut().0;
        let mut outputs = self.outputs.as_mut_slice();
        let groups = &self.batch.groups;
        let tiles = (0..model.block_count() * groups.len()).filter_map(|index| {
            let group = &groups[index % groups.len()];
            Some(Tile {
                index,
                block: index / groups.len(),
                group,
                activations: activations.split_off_mut(..group.views.len())?,
                outputs: outputs.split_off_mut(..group.views.len())?,
            })
        });
        parallel::for_each(&mut self.tables, tiles, |table, tile| {
            with_simd!(|simd| simd.vectorize(
                #[inline(always)]
                || tile.run(simd, model, table.as_chunks_mut().0)
            ));
        });
    }

    fn sum_outputs(&mut self, model: &Model, samples: &[Sample]) {
        let mut sums = vec![0i64; samples.len()];
        let mut outputs = self.outputs.iter();
        for _ in 0..model.block_count() {
            for group in &self.batch.groups {
                for (view, &output) in group.views.iter().zip(&mut outputs) {
                    sums[view.sample as usize] += i64::from(output);
                }
            }
        }
        let biases: Vec<_> =
            model.output_biases.weights.iter().map(|&b| quantise_output_bias(b)).collect();
        self.logits.clear();
        self.logits.extend(sums.iter().zip(samples).map(|(&sum, sample)| {
            let bias = biases[model.shape.output_bucket(sample.piece_count() as u32)];
            (sum as f32 / FEATURE_SCALE + bias as f32) / (FEATURE_SCALE * OUTPUT_SCALE)
        }));
    }
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// One block of neurons, for the views of one king bucket.
struct Tile<'a> {
    index: usize,
    block: usize,
    group: &'a Group,
    activations: &'a mut [Row<u8>],
    outputs: &'a mut [i32],
}

impl Tile<'_> {
    #[inline(always)]
    fn run(self, simd: impl Simd, model: &Model, table: &mut [Row<i16>]) {
        let own = &model.own.rows()[self.index * FEATURES..];
        let shared = &model.shared.rows()[self.block * FEATURES..];
        for feature in 0..FEATURES {
            kernels::merge(&own[feature], &shared[feature], &mut table[feature]);
        }
        let biases = model.biases.rows()[self.block].map(|bias| round(bias * FEATURE_SCALE));
        let heads: Vec<_> = model.heads.rows()[self.block * model.head_count()..]
            [..model.head_count()]
            .iter()
            .map(|head| head.map(|weight| round(weight * OUTPUT_SCALE)))
            .collect();
        let results = self.activations.iter_mut().zip(self.outputs);
        for (view, (activations, output)) in self.group.views.iter().zip(results) {
            let head = &heads[usize::from(view.head)];
            *output = kernels::forward(simd, view, table, &biases, head, activations);
        }
    }
}

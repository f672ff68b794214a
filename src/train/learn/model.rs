//! The network in floating point, as it is trained.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use super::kernels::{FEATURE_SCALE, LANES, OUTPUT_SCALE, Row, merge, round};
use crate::eval::network::{FEATURES, Parameters, Shape};
use crate::memory::Pages;
use crate::train::random::Draw;

/// Some weights, each with its optimiser state.
pub(super) struct Tensor {
    pub weights: Pages<f32>,
    pub moments: Pages<u32>,
}

impl Tensor {
    fn zeroed(len: usize) -> Self {
        Self { weights: Pages::zeroed(len), moments: Pages::zeroed(len) }
    }

    pub fn rows(&self) -> &[Row<f32>] {
        self.weights.as_chunks().0
    }

    fn rows_mut(&mut self) -> &mut [Row<f32>] {
        self.weights.as_chunks_mut().0
    }
}

/// A feature's weight is the sum of two parts. The shared one learns from every position, so a
/// rare king bucket needs to learn only how it differs.
///
/// A block is [`LANES`] neurons. A head is the output weights of one output bucket and side.
pub(in crate::train) struct Model {
    pub(super) shape: Shape,
    /// By block, king bucket, feature and lane.
    pub(super) own: Tensor,
    /// By block, feature and lane.
    pub(super) shared: Tensor,
    /// By block and lane.
    pub(super) biases: Tensor,
    /// By block, head and lane.
    pub(super) heads: Tensor,
    /// By output bucket.
    pub(super) output_biases: Tensor,
}

impl Model {
    pub(super) fn zeroed(shape: Shape) -> Self {
        Self {
            own: Tensor::zeroed(shape.king_bucket_count() * FEATURES * shape.width),
            shared: Tensor::zeroed(FEATURES * shape.width),
            biases: Tensor::zeroed(shape.width),
            heads: Tensor::zeroed(2 * shape.output_buckets * shape.width),
            output_biases: Tensor::zeroed(shape.output_buckets),
            shape,
        }
    }

    /// An untrained model. All output buckets start alike, so that they agree on what a neuron means.
    pub fn random(shape: Shape, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut model = Self::zeroed(shape);
        model.shared.weights.fill_with(|| 0.05 * random.signed_unit());
        model.biases.weights.fill(0.05);
        let heads = model.head_count();
        for block in model.heads.rows_mut().chunks_mut(heads) {
            let mover: Row<f32> = std::array::from_fn(|_| 0.1 * random.signed_unit());
            for pair in block.chunks_mut(2) {
                pair.copy_from_slice(&[mover, mover.map(|weight| -weight)]);
            }
        }
        model
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub(super) fn block_count(&self) -> usize {
        self.shape.width / LANES
    }

    pub(super) fn head_count(&self) -> usize {
        2 * self.shape.output_buckets
    }

    pub(super) fn tensors(&self) -> [&Tensor; 5] {
        [&self.own, &self.shared, &self.biases, &self.heads, &self.output_biases]
    }

    pub(super) fn tensors_mut(&mut self) -> [&mut Tensor; 5] {
        [
            &mut self.own,
            &mut self.shared,
            &mut self.biases,
            &mut self.heads,
            &mut self.output_biases,
        ]
    }

    /// The integers that the engine plays with.
    pub fn quantise(&self) -> Parameters {
        let (blocks, heads) = (self.block_count(), self.head_count());
        let inputs = self.shape.king_bucket_count() * FEATURES;
        let mut feature_weights = vec![0; inputs * self.shape.width];
        for (index, merged) in feature_weights.as_chunks_mut().0.iter_mut().enumerate() {
            let (input, block) = (index / blocks, index % blocks);
            let shared = &self.shared.rows()[block * FEATURES + input % FEATURES];
            merge(&self.own.rows()[block * inputs + input], shared, merged);
        }
        let output_weights = (0..heads * blocks)
            .flat_map(|index| self.heads.rows()[index % blocks * heads + index / blocks])
            .map(|weight| round(weight * OUTPUT_SCALE));
        Parameters {
            shape: self.shape,
            feature_weights,
            feature_biases: self.biases.weights.iter().map(|b| round(b * FEATURE_SCALE)).collect(),
            output_weights: output_weights.collect(),
            output_biases: self
                .output_biases
                .weights
                .iter()
                .map(|&b| quantise_output_bias(b))
                .collect(),
        }
    }

    /// The model that quantises to `parameters`. The shared part is the mean over king buckets.
    pub fn from_parameters(parameters: &Parameters) -> Self {
        let mut model = Self::zeroed(parameters.shape);
        let (blocks, heads) = (model.block_count(), model.head_count());
        let buckets = model.shape.king_bucket_count();
        let rows: &[Row<i16>] = parameters.feature_weights.as_chunks().0;
        for (index, shared) in model.shared.rows_mut().iter_mut().enumerate() {
            let (block, feature) = (index / FEATURES, index % FEATURES);
            let merged = |bucket: usize, lane: usize| {
                f32::from(rows[(bucket * FEATURES + feature) * blocks + block][lane])
                    / FEATURE_SCALE
            };
            *shared = std::array::from_fn(|lane| {
                (0..buckets).map(|bucket| merged(bucket, lane)).sum::<f32>() / buckets as f32
            });
            for bucket in 0..buckets {
                model.own.rows_mut()[(block * buckets + bucket) * FEATURES + feature] =
                    std::array::from_fn(|lane| merged(bucket, lane) - shared[lane]);
            }
        }
        for (bias, &integer) in model.biases.weights.iter_mut().zip(&parameters.feature_biases) {
            *bias = f32::from(integer) / FEATURE_SCALE;
        }
        for (index, row) in parameters.output_weights.as_chunks::<LANES>().0.iter().enumerate() {
            model.heads.rows_mut()[index % blocks * heads + index / blocks] =
                row.map(|weight| f32::from(weight) / OUTPUT_SCALE);
        }
        for (bias, &integer) in
            model.output_biases.weights.iter_mut().zip(&parameters.output_biases)
        {
            *bias = integer as f32 / (FEATURE_SCALE * OUTPUT_SCALE);
        }
        model
    }
}

pub(super) fn quantise_output_bias(bias: f32) -> i32 {
    (bias * FEATURE_SCALE * OUTPUT_SCALE).round() as i32
}

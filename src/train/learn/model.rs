//! The network in floating point, as it is trained.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use super::kernels::{BLOCK, FEATURE_SCALE, HEAD_SCALE, MIXER_SCALE, Matrix, Row, merge, round};
use crate::eval::network::{FEATURES, HEAD_LEN, Head, MIXED, PRODUCTS, Parameters, Shape};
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
/// A block is [`BLOCK`] neurons of the feature layer.
pub(in crate::train) struct Model {
    pub(super) shape: Shape,
    /// By block, king bucket, feature and lane.
    pub(super) own: Tensor,
    /// By block, feature and lane.
    pub(super) shared: Tensor,
    /// By block and lane.
    pub(super) biases: Tensor,
    /// By block, output bucket, side, neuron and product.
    pub(super) mixers: Tensor,
    /// By output bucket, the numbers of a [`Head`].
    pub(super) heads: Tensor,
}

impl Model {
    pub(super) fn zeroed(shape: Shape) -> Self {
        Self {
            own: Tensor::zeroed(shape.king_bucket_count() * FEATURES * shape.width),
            shared: Tensor::zeroed(FEATURES * shape.width),
            biases: Tensor::zeroed(shape.width),
            mixers: Tensor::zeroed(shape.output_buckets * shape.width * MIXED),
            heads: Tensor::zeroed(shape.output_buckets * HEAD_LEN),
            shape,
        }
    }

    /// An untrained model. All output buckets start alike, so that they agree on what a neuron means.
    pub fn random(shape: Shape, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut model = Self::zeroed(shape);
        let mut draw = |size: f32| size * random.signed_unit();
        model.shared.weights.fill_with(|| draw(0.08));
        // Every neuron starts between the ends at which it is clipped, where it can learn.
        model.biases.weights.fill(0.15);
        let halves = model.mixer_halves();
        for block in model.mixers.weights.chunks_mut(halves * MIXED * PRODUCTS) {
            let mover: Vec<_> = (0..MIXED * PRODUCTS).map(|_| draw(0.15)).collect();
            let both = mover.iter().copied().chain(mover.iter().map(|weight| -weight));
            block.iter_mut().zip(both.cycle()).for_each(|(slot, weight)| *slot = weight);
        }
        let mut head = Head::from_numbers((0..HEAD_LEN).map(|_| draw(0.3)));
        head.mixer_biases.fill(0.4);
        head.hidden_biases.fill(0.3);
        head.output_bias = 0.0;
        model.heads.weights.copy_from_slice(&head.numbers().repeat(shape.output_buckets));
        model
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub(super) fn block_count(&self) -> usize {
        self.shape.width / BLOCK
    }

    /// Each output bucket's mixer has a half for each side.
    pub(super) fn mixer_halves(&self) -> usize {
        2 * self.shape.output_buckets
    }

    /// The weights with which each half of each mixer reads `block`.
    pub(super) fn mixers_of(&self, block: usize) -> &[Matrix] {
        let all = self.mixers.weights.as_chunks().0.as_chunks().0;
        &all[block * self.mixer_halves()..][..self.mixer_halves()]
    }

    pub(super) fn quantised_heads(&self) -> impl Iterator<Item = Head<i16>> {
        let heads = self.heads.weights.chunks(HEAD_LEN);
        heads.map(|head| Head::from_numbers(head.iter().map(|weight| round(weight * HEAD_SCALE))))
    }

    pub(super) fn tensors(&self) -> [&Tensor; 5] {
        [&self.own, &self.shared, &self.biases, &self.mixers, &self.heads]
    }

    pub(super) fn tensors_mut(&mut self) -> [&mut Tensor; 5] {
        [&mut self.own, &mut self.shared, &mut self.biases, &mut self.mixers, &mut self.heads]
    }

    /// Where the model keeps the mixer weight that [`Parameters`] has at `index`.
    fn mixer_place(&self, index: usize) -> usize {
        let (tile, product, neuron) =
            (index / (PRODUCTS * MIXED), index / MIXED % PRODUCTS, index % MIXED);
        let (half, block) = (tile / self.block_count(), tile % self.block_count());
        ((block * self.mixer_halves() + half) * MIXED + neuron) * PRODUCTS + product
    }

    /// The integers that the engine plays with.
    pub fn quantise(&self) -> Parameters {
        let blocks = self.block_count();
        let inputs = self.shape.king_bucket_count() * FEATURES;
        let mut feature_weights = vec![0; inputs * self.shape.width];
        for (index, merged) in feature_weights.as_chunks_mut().0.iter_mut().enumerate() {
            let (input, block) = (index / blocks, index % blocks);
            let shared = &self.shared.rows()[block * FEATURES + input % FEATURES];
            merge(&self.own.rows()[block * inputs + input], shared, merged);
        }
        let mixer_weights = (0..self.mixers.weights.len())
            .map(|index| round(self.mixers.weights[self.mixer_place(index)] * MIXER_SCALE) as i8);
        Parameters {
            shape: self.shape,
            feature_weights,
            feature_biases: self.biases.weights.iter().map(|b| round(b * FEATURE_SCALE)).collect(),
            mixer_weights: mixer_weights.collect(),
            heads: self.quantised_heads().collect(),
        }
    }

    /// The model that quantises to `parameters`. The shared part is the mean over king buckets.
    pub fn from_parameters(parameters: &Parameters) -> Self {
        let mut model = Self::zeroed(parameters.shape);
        let blocks = model.block_count();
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
        for (index, &integer) in parameters.mixer_weights.iter().enumerate() {
            let place = model.mixer_place(index);
            model.mixers.weights[place] = f32::from(integer) / MIXER_SCALE;
        }
        for (weight, integer) in model.heads.weights.iter_mut().zip(parameters.head_numbers()) {
            *weight = f32::from(integer) / HEAD_SCALE;
        }
        model
    }
}

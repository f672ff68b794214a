//! The network in floating point, as it is trained.

use super::scales::{DENSE_SCALE, FEATURE_SCALE, L1_SCALE};
use crate::eval::nnue::features::PIECE_INPUTS;
use crate::eval::nnue::{DENSE_LEN, Dense, L1_SIZE, PRODUCTS, Parameters, Shape, TILE};
use crate::memory::Pages;
use crate::random::{Draw, Random};
use rand_xoshiro::rand_core::SeedableRng;

/// One value for each lane of a tile.
pub(super) type Row<T> = [T; TILE];

/// One value for each neuron of L1 and each product of a tile.
pub(super) type L1Matrix<T> = [[T; PRODUCTS]; L1_SIZE];

/// New piece weights are at most this large.
pub(super) const FIRST_WEIGHT: f32 = 0.08;
/// The first bias of every lane. It is inside the range to which lanes are clipped, so the lane
/// gets a gradient.
pub(super) const FIRST_BIAS: f32 = 0.15;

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

/// A piece's weight is the sum of two parts. The shared one learns from every position, so a
/// rare king bucket needs to learn only how it differs.
///
/// The feature transformer is stored tile by tile, since it is trained so: the rows of one tile
/// fit in the cache.
pub(super) struct Model {
    pub shape: Shape,
    /// Each king bucket's own part of the piece weights, indexed by tile, king bucket, piece input
    /// and lane.
    pub own: Tensor,
    /// The part of the piece weights that all king buckets share, indexed by tile, piece input and
    /// lane.
    pub shared: Tensor,
    /// The feature transformer's biases, indexed by tile and lane.
    pub biases: Tensor,
    /// The weights of L1, indexed by tile, half, neuron and product. Each output bucket has two
    /// halves: one reads the mover's accumulator, and one reads the other side's.
    pub l1: Tensor,
    /// The weights of a [`Dense`] for each output bucket.
    pub dense: Tensor,
    /// The weights of the relations, indexed by tile, relation and lane.
    pub relations: Tensor,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Self {
        Self {
            own: Tensor::zeroed(shape.king_bucket_count() * PIECE_INPUTS * shape.width),
            shared: Tensor::zeroed(PIECE_INPUTS * shape.width),
            biases: Tensor::zeroed(shape.width),
            l1: Tensor::zeroed(shape.output_buckets * shape.width * L1_SIZE),
            dense: Tensor::zeroed(shape.output_buckets * DENSE_LEN),
            relations: Tensor::zeroed(shape.relation_inputs() * shape.width),
            shape,
        }
    }

    /// An untrained model. All output buckets start alike, so that they agree on what a lane means.
    pub fn random(shape: Shape, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let mut model = Self::zeroed(shape);
        let mut draw = |size: f32| size * random.signed_unit();
        model.shared.weights.fill_with(|| draw(FIRST_WEIGHT));
        model.biases.weights.fill(FIRST_BIAS);
        let halves = model.halves();
        for tile in model.l1.weights.chunks_mut(halves * L1_SIZE * PRODUCTS) {
            let mover: Vec<_> = (0..L1_SIZE * PRODUCTS).map(|_| draw(0.15)).collect();
            let both = mover.iter().copied().chain(mover.iter().map(|weight| -weight));
            tile.iter_mut().zip(both.cycle()).for_each(|(slot, weight)| *slot = weight);
        }
        let mut dense = Dense::from_numbers((0..DENSE_LEN).map(|_| draw(0.3)));
        dense.l1_biases.fill(0.4);
        dense.l2_biases.fill(0.3);
        dense.l3_bias = 0.0;
        model.dense.weights.copy_from_slice(&dense.numbers().repeat(shape.output_buckets));
        model
    }

    /// The model whose quantised form is `parameters`. The shared part of a piece's weight is its
    /// mean over the king buckets.
    pub fn from_parameters(parameters: &Parameters) -> Self {
        let mut model = Self::zeroed(parameters.shape);
        let (tiles, buckets) = (model.shape.tiles(), model.shape.king_bucket_count());
        let rows: &[Row<i16>] = parameters.piece_weights.as_chunks().0;
        for (index, shared) in model.shared.rows_mut().iter_mut().enumerate() {
            let (tile, input) = (index / PIECE_INPUTS, index % PIECE_INPUTS);
            let merged = |bucket: usize, lane: usize| {
                f32::from(rows[(bucket * PIECE_INPUTS + input) * tiles + tile][lane])
                    / FEATURE_SCALE
            };
            *shared = std::array::from_fn(|lane| {
                (0..buckets).map(|bucket| merged(bucket, lane)).sum::<f32>() / buckets as f32
            });
            for bucket in 0..buckets {
                model.own.rows_mut()[(tile * buckets + bucket) * PIECE_INPUTS + input] =
                    std::array::from_fn(|lane| merged(bucket, lane) - shared[lane]);
            }
        }
        for (index, row) in parameters.relation_weights.as_chunks::<TILE>().0.iter().enumerate() {
            let place = index % tiles * model.shape.relation_inputs() + index / tiles;
            model.relations.rows_mut()[place] = row.map(|weight| f32::from(weight) / FEATURE_SCALE);
        }
        for (bias, &integer) in model.biases.weights.iter_mut().zip(&parameters.biases) {
            *bias = f32::from(integer) / FEATURE_SCALE;
        }
        for (index, &integer) in parameters.l1_weights.iter().enumerate() {
            let place = model.l1_place(index);
            model.l1.weights[place] = f32::from(integer) / L1_SCALE;
        }
        for (weight, integer) in model.dense.weights.iter_mut().zip(parameters.dense_numbers()) {
            *weight = f32::from(integer) / DENSE_SCALE;
        }
        model
    }

    /// The number of halves of L1.
    pub fn halves(&self) -> usize {
        2 * self.shape.output_buckets
    }

    /// The weights with which each half of L1 reads `tile`.
    pub fn l1_of(&self, tile: usize) -> &[L1Matrix<f32>] {
        let all = self.l1.weights.as_chunks().0.as_chunks().0;
        &all[tile * self.halves()..][..self.halves()]
    }

    /// Where the model keeps the weight of L1 that [`Parameters`] has at `index`.
    pub fn l1_place(&self, index: usize) -> usize {
        let (matrix, product, neuron) =
            (index / (PRODUCTS * L1_SIZE), index / L1_SIZE % PRODUCTS, index % L1_SIZE);
        let (half, tile) = (matrix / self.shape.tiles(), matrix % self.shape.tiles());
        ((tile * self.halves() + half) * L1_SIZE + neuron) * PRODUCTS + product
    }

    /// All tensors, in the order of a checkpoint.
    pub fn tensors(&self) -> [&Tensor; 6] {
        [&self.own, &self.shared, &self.biases, &self.l1, &self.dense, &self.relations]
    }

    pub fn tensors_mut(&mut self) -> [&mut Tensor; 6] {
        let Self { own, shared, biases, l1, dense, relations, .. } = self;
        [own, shared, biases, l1, dense, relations]
    }
}

//! The model in the engine's integers: for the forward pass, and for the file.

use rayon::prelude::*;

use super::model::{L1Matrix, Model, Row};
use crate::eval::nnue::features::PIECE_INPUTS;
use crate::eval::nnue::l1::{self, L1Tile};
use crate::eval::nnue::rows::{ByteTile, pack_bytes};
use crate::eval::nnue::*;
use crate::memory::Pages;

/// The integer that stands for an activation or a feature weight of one.
pub(super) const FEATURE_SCALE: f32 = FEATURE_ONE as f32;
/// The integer that stands for a weight of one in L1.
pub(super) const L1_SCALE: f32 = L1_ONE as f32;
/// The integer that stands for one in the dense layers.
pub(super) const DENSE_SCALE: f32 = DENSE_ONE as f32;

/// The largest piece weight. With one on every square, and the bias, a sum fits in 16 bits.
pub(super) const MAX_PIECE_WEIGHT: i16 = 504;

/// Rounds a value that fits. Adding 1.5 × 2²³ leaves the integer in the low bits of the mantissa;
/// `as` would saturate, which does not vectorise.
#[inline(always)]
pub(super) fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

/// Rounds any value to the nearest that fits.
#[inline(always)]
pub(super) fn saturate(value: f32) -> i16 {
    round(value.clamp(-f32::from(i16::MAX), i16::MAX.into()))
}

/// The integer weights of a piece input: its bucket's part plus the part that all buckets share.
#[inline(always)]
pub(super) fn quantise_piece(own: &Row<f32>, shared: &Row<f32>, tile: &mut Tile) {
    for lane in 0..TILE {
        let weight = round((own[lane] + shared[lane]) * FEATURE_SCALE);
        tile[lane] = weight.clamp(-MAX_PIECE_WEIGHT, MAX_PIECE_WEIGHT);
    }
}

#[inline(always)]
pub(super) fn quantise_relation(weights: &Row<f32>, tile: &mut ByteTile) {
    for lane in 0..PRODUCTS {
        let (low, high) = (weights[lane], weights[lane + PRODUCTS]);
        tile[lane] = pack_bytes(round(low * FEATURE_SCALE), round(high * FEATURE_SCALE));
    }
}

/// What the forward pass reads, laid out as the model is. The backward pass keeps it up to date.
pub(super) struct Quantised {
    pub shape: Shape,
    pub pieces: Pages<Tile>,
    pub relations: Pages<ByteTile>,
    pub biases: Vec<Tile>,
    pub l1: Pages<L1Tile>,
    pub dense: Vec<PackedDense>,
}

impl Quantised {
    pub fn new(model: &Model) -> Self {
        let mut quantised = Self {
            shape: model.shape,
            pieces: Pages::zeroed(model.own.rows().len()),
            relations: Pages::zeroed(model.relations.rows().len()),
            biases: Vec::new(),
            l1: Pages::zeroed(model.shape.tiles() * model.halves()),
            dense: Vec::new(),
        };
        let inputs = model.shape.king_bucket_count() * PIECE_INPUTS;
        for (index, tile) in quantised.pieces.iter_mut().enumerate() {
            model.quantise_piece(index / inputs, index % inputs, tile);
        }
        for (tile, weights) in quantised.relations.iter_mut().zip(model.relations.rows()) {
            quantise_relation(weights, tile);
        }
        quantised.update_small_layers(model);
        quantised
    }

    /// Takes over everything but the rows of the inputs.
    pub fn update_small_layers(&mut self, model: &Model) {
        let biases = model.biases.rows().iter();
        self.biases = biases.map(|row| row.map(|bias| round(bias * FEATURE_SCALE))).collect();
        let matrices: &[L1Matrix<f32>] = model.l1.weights.as_chunks().0.as_chunks().0;
        self.l1.par_iter_mut().zip(matrices).for_each(|(tile, weights)| {
            *tile = l1::pack(|product, neuron| round(weights[neuron][product] * L1_SCALE) as i8);
        });
        self.dense = model.quantised_dense().map(|dense| PackedDense::new(&dense)).collect();
    }
}

impl Model {
    /// The integers that the engine plays with.
    pub fn quantise(&self) -> Parameters {
        let (tiles, relations) = (self.shape.tiles(), self.shape.relation_inputs());
        let mut piece_weights = vec![0; self.own.weights.len()];
        for (index, tile) in piece_weights.as_chunks_mut().0.iter_mut().enumerate() {
            self.quantise_piece(index % tiles, index / tiles, tile);
        }
        let relation_weights = (0..relations * tiles)
            .flat_map(|index| &self.relations.rows()[index % tiles * relations + index / tiles])
            .map(|weight| round(weight * FEATURE_SCALE) as i8);
        let l1_weights = (0..self.l1.weights.len())
            .map(|index| round(self.l1.weights[self.l1_place(index)] * L1_SCALE) as i8);
        let mut parameters = Parameters {
            shape: self.shape,
            piece_weights,
            biases: self.biases.weights.iter().map(|bias| round(bias * FEATURE_SCALE)).collect(),
            relation_weights: relation_weights.collect(),
            l1_weights: l1_weights.collect(),
            dense: self.quantised_dense().collect(),
        };
        shrink_overflowing_lanes(&mut parameters);
        parameters
    }

    fn quantise_piece(&self, tile: usize, input: usize, weights: &mut Tile) {
        let own = &self.own.rows()[tile * self.shape.king_bucket_count() * PIECE_INPUTS + input];
        quantise_piece(
            own,
            &self.shared.rows()[tile * PIECE_INPUTS + input % PIECE_INPUTS],
            weights,
        );
    }

    fn quantised_dense(&self) -> impl Iterator<Item = Dense<i16>> {
        let quantised = |weight: &f32| round(weight * DENSE_SCALE);
        let buckets = self.dense.weights.chunks(DENSE_LEN);
        buckets.map(move |weights| Dense::from_numbers(weights.iter().map(quantised)))
    }
}

/// No limit on single weights that leaves them useful also rules out an overflow on a composed
/// board. Training stays far from one, and this makes sure that the engine loads what it writes.
fn shrink_overflowing_lanes(parameters: &mut Parameters) {
    let width = parameters.shape.width;
    for (lane, bound) in parameters.lane_bounds().into_iter().enumerate() {
        if bound > i16::MAX.into() {
            let shrunk = |weight: i32| weight * i32::from(i16::MAX) / bound;
            let pieces = parameters.piece_weights.iter_mut().skip(lane).step_by(width);
            for weight in pieces.chain([&mut parameters.biases[lane]]) {
                *weight = shrunk((*weight).into()) as i16;
            }
            for weight in parameters.relation_weights.iter_mut().skip(lane).step_by(width) {
                *weight = shrunk((*weight).into()) as i8;
            }
        }
    }
}

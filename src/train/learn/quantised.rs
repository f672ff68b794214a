//! The model quantised to the engine's integers, for the forward pass and for the network file.

use rayon::prelude::*;

use super::model::{L1Matrix, Model, Row};
use super::scales::{DENSE_SCALE, FEATURE_SCALE, L1_SCALE, MAX_PIECE_WEIGHT, round};
use crate::eval::nnue::features::PIECE_INPUTS;
use crate::eval::nnue::l1::{self, L1Tile};
use crate::eval::nnue::rows::{ByteTile, pack_bytes};
use crate::eval::nnue::*;
use crate::memory::Pages;
use crate::train::data::sample::Sample;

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

/// The quantised weights that the forward pass reads, in the same order as the model's. The
/// backward pass keeps them up to date.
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

    /// Replaces `selected` with the samples of `batch` that this subnet evaluates.
    pub fn select(&self, batch: &[Sample], selected: &mut Vec<Sample>) {
        selected.clear();
        selected
            .extend(batch.iter().filter(|sample| self.shape.men.includes(sample.piece_count())));
    }

    /// Quantises the biases, L1, L2 and L3 again. The rows of the inputs are left as they are.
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
        let mut piece_weights = Pages::zeroed(self.own.weights.len());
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

/// Scales down each lane that some composed position could overflow, so that the engine accepts the
/// file. Limits on single weights would have to be too tight to guarantee this. In practice
/// training stays far from an overflow.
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

//! Weights stored as plain little-endian numbers: all of them in versions 1 and 2, and the small
//! layers in version 3.

use crate::eval::nnue::features::PIECE_INPUTS;
use crate::eval::nnue::{DENSE_LEN, Dense, L1_SIZE, Parameters, Shape};
use crate::memory::Pages;
use std::io;

/// The bytes of the piece weights, the biases and the relation weights.
fn transformer_lengths(shape: &Shape) -> [usize; 3] {
    [2 * shape.king_bucket_count() * PIECE_INPUTS, 2, shape.relation_inputs()]
        .map(|rows| rows * shape.width)
}

fn l1_len(shape: &Shape) -> usize {
    shape.output_buckets * shape.width * L1_SIZE
}

/// The bytes of L1, L2 and L3.
pub(super) fn layers_len(shape: &Shape) -> usize {
    l1_len(shape) + shape.output_buckets * 2 * DENSE_LEN
}

/// The bytes of all weights.
pub(super) fn len(shape: &Shape) -> usize {
    transformer_lengths(shape).iter().sum::<usize>() + layers_len(shape)
}

/// Reads all weights. `bytes` must be as long as [`len`] says.
pub(super) fn read(shape: Shape, bytes: &[u8]) -> io::Result<Parameters> {
    let [pieces, biases, relations] = transformer_lengths(&shape);
    let (pieces, rest) = bytes.split_at(pieces);
    let (biases, rest) = rest.split_at(biases);
    let (relations, layers) = rest.split_at(relations);
    let (l1_weights, dense) = read_layers(&shape, layers);
    let mut piece_weights = Pages::try_zeroed(pieces.len() / 2)?;
    piece_weights.iter_mut().zip(numbers(pieces)).for_each(|(weight, number)| *weight = number);
    Ok(Parameters {
        shape,
        piece_weights,
        biases: numbers(biases).collect(),
        relation_weights: bytemuck::must_cast_slice(relations).to_vec(),
        l1_weights,
        dense,
    })
}

/// Reads L1, and the dense layers after it. `bytes` must be as long as [`layers_len`] says.
pub(super) fn read_layers(shape: &Shape, bytes: &[u8]) -> (Vec<i8>, Vec<Dense<i16>>) {
    let (l1, dense) = bytes.split_at(l1_len(shape));
    let dense = dense.chunks(2 * DENSE_LEN).map(|dense| Dense::from_numbers(numbers(dense)));
    (bytemuck::must_cast_slice(l1).to_vec(), dense.collect())
}

pub(super) fn write_layers(parameters: &Parameters, bytes: &mut Vec<u8>) {
    bytes.extend_from_slice(bytemuck::must_cast_slice(&parameters.l1_weights));
    bytes.extend(parameters.dense_numbers().flat_map(i16::to_le_bytes));
}

/// The 16-bit numbers in `bytes`.
pub(super) fn numbers(bytes: &[u8]) -> impl Iterator<Item = i16> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair))
}

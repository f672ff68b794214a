//! The weights of a subnet in version 3: one DEFLATE stream that uses Huffman codes only.
//!
//! Nearly all weights are in the rows of the feature transformer. A piece's row is stored as its
//! difference from a base row, the mean over the king buckets. Rows of similar size are stored
//! together, so that each Huffman code fits the numbers that it covers.

use super::{NetworkError, unpacked};
use crate::eval::nnue::features::PIECE_INPUTS;
use crate::eval::nnue::{MAX_WIDTH, Parameters, Shape};
use crate::memory::Pages;
use zlib_rs::{DeflateConfig, Inflate, InflateFlush, ReturnCode, Status, Strategy};

/// The class of a row that is all zeros, and so is not stored.
const EMPTY: u8 = 0;
/// The class of a row that needs two bytes a number. The classes between grow with a row's size.
const WIDE: u8 = u8::MAX;
/// DEFLATE's largest window, as a power of two.
const WINDOW_BITS: u8 = 15;
/// The rows that are unpacked at once. They fit in the second-level cache.
const ROWS_AT_ONCE: usize = 256;

/// For each row, the number to whose multiples its weights are rounded in the file. A row that is
/// seldom used can have a large step at little cost.
#[derive(Clone)]
pub struct Steps {
    /// By king bucket and piece input.
    pub pieces: Vec<u8>,
    /// By relation.
    pub relations: Vec<u8>,
}

impl Steps {
    /// Steps of one, which lose nothing.
    pub fn exact(shape: &Shape) -> Self {
        Self {
            pieces: vec![1; shape.king_bucket_count() * PIECE_INPUTS],
            relations: vec![1; shape.relation_inputs()],
        }
    }
}

/// Packs the weights, rounded to `steps`.
pub(super) fn write(parameters: &Parameters, steps: &Steps) -> Vec<u8> {
    let width = parameters.shape.width;
    let base = base_rows(parameters);
    let relations: Vec<i16> = parameters.relation_weights.iter().map(|&it| it.into()).collect();
    let zeros = vec![0; width];

    let mut bytes = Vec::new();
    for (weights, base, steps) in [
        (&base[..], &zeros, &[1; PIECE_INPUTS][..]),
        (&parameters.piece_weights, &base, &steps.pieces),
        (&relations, &zeros, &steps.relations),
    ] {
        write_rows(&in_steps(weights, base, width, steps), steps, &mut bytes);
    }
    bytes.extend(parameters.biases.iter().flat_map(|bias| bias.to_le_bytes()));
    unpacked::write_layers(parameters, &mut bytes);

    let config = DeflateConfig {
        strategy: Strategy::HuffmanOnly,
        window_bits: -i32::from(WINDOW_BITS),
        mem_level: 9,
        ..DeflateConfig::default()
    };
    let mut stream = vec![0; zlib_rs::compress_bound(bytes.len())];
    let (written, code) = zlib_rs::compress_slice(&mut stream, &bytes, config);
    assert_eq!(code, ReturnCode::Ok, "the bound leaves enough room");
    written.to_vec()
}

/// For each piece input, the mean of its rows in all king buckets.
fn base_rows(parameters: &Parameters) -> Vec<i16> {
    let mut sums = vec![0; PIECE_INPUTS * parameters.shape.width];
    for bucket in parameters.piece_weights.chunks(sums.len()) {
        sums.iter_mut().zip(bucket).for_each(|(sum, &weight)| *sum += i32::from(weight));
    }
    let buckets = parameters.shape.king_bucket_count() as f32;
    sums.into_iter().map(|sum| (sum as f32 / buckets).round() as i16).collect()
}

/// For each row, the steps by which its weights differ from those of its base row. The rows of
/// `base` repeat. No weight is rounded out of the table's range, so any limit on it still holds.
fn in_steps(weights: &[i16], base: &[i16], width: usize, steps: &[u8]) -> Vec<Vec<i16>> {
    let all = weights.iter().map(|&weight| i32::from(weight));
    let range = all.clone().fold(0, i32::min)..=all.fold(0, i32::max);
    let count = |weight: i32, base: i32, step: i32| {
        // A tie goes towards zero, which is the cheapest number to store.
        let difference = weight - base;
        let nearest = (difference + (step - 1) / 2 * difference.signum()) / step;
        if range.contains(&(base + nearest * step)) { nearest } else { difference / step }
    };
    let row = |((row, base), &step): ((&[i16], &[i16]), &u8)| {
        let pairs = row.iter().zip(base);
        pairs.map(|(&it, &base)| count(it.into(), base.into(), step.into()) as i16).collect()
    };
    weights.chunks(width).zip(base.chunks(width).cycle()).zip(steps).map(row).collect()
}

/// Appends a table of rows: each row's class, each row's step, and then the rows by class.
fn write_rows(rows: &[Vec<i16>], steps: &[u8], bytes: &mut Vec<u8>) {
    let classes: Vec<_> = rows.iter().map(|row| class_of(row)).collect();
    bytes.extend(classes.iter().chain(steps));
    for index in stored_order(&classes) {
        bytes.extend(rows[index].iter().map(|&number| number as u8));
        if classes[index] == WIDE {
            // The low byte is read as signed, so most of these are zero.
            bytes.extend(rows[index].iter().map(|number| (number.wrapping_add(128) >> 8) as u8));
        }
    }
}

fn class_of(row: &[i16]) -> u8 {
    let total: u64 = row.iter().map(|number| u64::from(number.unsigned_abs())).sum();
    if total == 0 {
        EMPTY
    } else if row.iter().any(|&number| i8::try_from(number).is_err()) {
        WIDE
    } else {
        // Four classes for each doubling of the total.
        1 + u128::from(total).pow(4).ilog2() as u8
    }
}

/// The indices of the rows that are stored, in the order in which they are.
fn stored_order(classes: &[u8]) -> Vec<usize> {
    let mut order: Vec<_> = (0..classes.len()).filter(|&index| classes[index] != EMPTY).collect();
    order.sort_by_key(|&index| classes[index]);
    order
}

/// Unpacks the weights of a subnet of `shape`.
pub(super) fn read(shape: Shape, stream: &[u8]) -> Result<Parameters, NetworkError> {
    let mut reader =
        Unpacker { inflate: Inflate::new(false, WINDOW_BITS), stream, width: shape.width };
    let mut base = vec![0; PIECE_INPUTS * shape.width];
    reader.rows(&mut base, |_, number| number)?;
    let mut piece_weights = Pages::try_zeroed(shape.king_bucket_count() * base.len())?;
    piece_weights.chunks_mut(base.len()).for_each(|bucket| bucket.copy_from_slice(&base));
    reader.rows(&mut piece_weights, i16::wrapping_add)?;
    let mut relation_weights = vec![0; shape.relation_inputs() * shape.width];
    // A number times its step need not fit in a byte, and the format clips it.
    reader.rows(&mut relation_weights, |_, it| it.clamp(i8::MIN.into(), i8::MAX.into()) as i8)?;
    let biases = unpacked::numbers(&reader.bytes(2 * shape.width)?).collect();
    let layers = reader.bytes(unpacked::layers_len(&shape))?;
    let (l1_weights, dense) = unpacked::read_layers(&shape, &layers);
    reader.finish()?;
    Ok(Parameters { shape, piece_weights, biases, relation_weights, l1_weights, dense })
}

/// Inflates a stream piece by piece.
struct Unpacker<'a> {
    inflate: Inflate,
    stream: &'a [u8],
    width: usize,
}

impl Unpacker<'_> {
    /// Inflates as much as fits in `buffer`, and returns the stream's state and the bytes written.
    fn inflate(&mut self, buffer: &mut [u8]) -> Result<(Status, usize), NetworkError> {
        let (input, before) =
            (&self.stream[self.inflate.total_in() as usize..], self.inflate.total_out());
        let status = self.inflate.decompress(input, buffer, InflateFlush::NoFlush);
        let written = (self.inflate.total_out() - before) as usize;
        status.map(|status| (status, written)).map_err(|_| NetworkError::Packing)
    }

    fn bytes(&mut self, len: usize) -> Result<Vec<u8>, NetworkError> {
        let mut bytes = vec![0; len];
        let is_whole = len == 0 || self.inflate(&mut bytes)?.1 == len;
        if is_whole { Ok(bytes) } else { Err(NetworkError::Packing) }
    }

    /// Fails unless the stream ends here.
    fn finish(mut self) -> Result<(), NetworkError> {
        let has_ended = self.inflate(&mut [0])? == (Status::StreamEnd, 0);
        let is_used_up = self.inflate.total_in() == self.stream.len() as u64;
        if has_ended && is_used_up { Ok(()) } else { Err(NetworkError::Packing) }
    }

    /// Reads a table of rows. `merge` makes a weight from the one that is there and the stored one.
    fn rows<T: Copy>(
        &mut self,
        weights: &mut [T],
        merge: impl Fn(T, i16) -> T,
    ) -> Result<(), NetworkError> {
        let (width, count) = (self.width, weights.len() / self.width);
        let (classes, steps) = (self.bytes(count)?, self.bytes(count)?);
        let order = stored_order(&classes);
        let by_class = order.chunk_by(|&a, &b| (classes[a] == WIDE) == (classes[b] == WIDE));
        for indices in by_class.flat_map(|indices| indices.chunks(ROWS_AT_ONCE)) {
            let row_len = if classes[indices[0]] == WIDE { 2 * width } else { width };
            let bytes = self.bytes(indices.len() * row_len)?;
            for (&index, bytes) in indices.iter().zip(bytes.chunks(row_len)) {
                let (row, step) = (&mut weights[index * width..][..width], steps[index].into());
                let (low, high) = bytes.split_at(width);
                let high = if high.is_empty() { &[0; MAX_WIDTH] } else { high };
                unpack_row(row, low, high, |weight, number| {
                    merge(weight, number.wrapping_mul(step))
                });
            }
        }
        Ok(())
    }
}

fn unpack_row<T: Copy>(row: &mut [T], low: &[u8], high: &[u8], merge: impl Fn(T, i16) -> T) {
    for ((weight, &low), &high) in row.iter_mut().zip(low).zip(high) {
        *weight = merge(*weight, i16::from(low.cast_signed()).wrapping_add(i16::from(high) << 8));
    }
}

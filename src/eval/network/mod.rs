//! The network: `(768 × king buckets → width) × 2 → 16 → 32 → 1`.

mod file;
mod head;
pub mod mixer;
mod shape;

pub use file::{NetworkError, Parameters};
pub use head::{HEAD_LEN, Head, PackedHead, Trace};
pub use shape::*;

use crate::board::Position;
use crate::cpu::{Scalar, Simd};
use crate::files::open_plain;
use crate::memory::Pages;
use crate::types::{Color, Score};
use file::{MAX_FILE_LEN, Sections, numbers};
use mixer::{Mixer, MixerTile};
use once_cell::sync::Lazy;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// A network ready to evaluate.
pub struct Network {
    shape: Shape,
    /// Rows of one width each: the features, then the biases. The mixers follow, on the same pages.
    rows: Pages<Tile>,
    bias_row: usize,
    heads: Vec<PackedHead>,
    checksum: u32,
}

impl Network {
    /// The file of the network that ships in the binary.
    pub const EMBEDDED_BYTES: &[u8] = include_bytes!("embedded.nnue");

    /// The network that ships in the binary. A test checks its weights, which saves doing so here.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
            Arc::new(Network::from_sound_bytes(Network::EMBEDDED_BYTES).expect("out of memory"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// Reads and checks a network file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        open_plain(path)?.take(MAX_FILE_LEN).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Checks `parameters` and makes a network of them.
    pub fn new(parameters: &Parameters) -> Result<Self, NetworkError> {
        Self::from_bytes(&parameters.to_bytes())
    }

    /// Checks the contents of a network file and makes a network of them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Parameters::from_bytes(bytes)?;
        Self::from_sound_bytes(bytes)
    }

    /// Skips the checks that read every weight.
    fn from_sound_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let sections = Sections::split(bytes)?;
        let parts = [sections.feature_weights, sections.feature_biases, sections.mixer_weights];
        let len = parts.iter().map(|part| part.len()).sum::<usize>() / size_of::<Tile>();
        let mut rows = Pages::<Tile>::try_zeroed(len)?;
        let mut lanes = rows.as_flattened_mut();
        for part in [sections.feature_weights, sections.feature_biases] {
            let (filled, rest) = lanes.split_at_mut(part.len() / 2);
            filled.iter_mut().zip(numbers(part)).for_each(|(lane, number)| *lane = number);
            lanes = rest;
        }
        let mixers: &mut [MixerTile] = bytemuck::cast_slice_mut(lanes);
        for (tile, weights) in
            mixers.iter_mut().zip(sections.mixer_weights.chunks(PRODUCTS * MIXED))
        {
            *tile = mixer::pack(|product, neuron| weights[product * MIXED + neuron] as i8);
        }
        let (shape, heads) = (sections.shape, sections.heads().map(|head| PackedHead::new(&head)));
        let bias_row = shape.king_bucket_count() * FEATURES;
        Ok(Self { shape, rows, bias_row, heads: heads.collect(), checksum: sections.checksum })
    }

    /// The dimensions.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The checksum of its file.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The score for the side to move, computed from nothing in scalar arithmetic.
    pub fn evaluate(&self, position: &Position) -> Score {
        let accumulate = |color: Color| {
            let view = self.shape.view(color, position.king(color));
            let mut sums = self.biases().to_vec();
            for square in position.occupied() {
                let piece = position.piece_on(square).expect("the square is occupied");
                let weights = self.row(view.feature(piece, square)).as_flattened();
                sums.as_flattened_mut()
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(sum, weight)| *sum += weight);
            }
            sums
        };
        let us = position.side_to_move();
        self.output(Scalar, [&accumulate(us), &accumulate(!us)], position.occupied().count())
    }

    /// The tiles in a row.
    #[inline(always)]
    pub(super) fn tiles(&self) -> usize {
        self.shape.width / TILE
    }

    /// The weights of a feature.
    #[inline(always)]
    pub(super) fn row(&self, index: usize) -> &[Tile] {
        &self.rows[index * self.tiles()..][..self.tiles()]
    }

    /// The accumulator of an empty board.
    pub(super) fn biases(&self) -> &[Tile] {
        self.row(self.bias_row)
    }

    /// The mixer's weights for the mover's accumulator (side 0) or the other.
    #[inline(always)]
    fn mixer(&self, bucket: usize, side: usize) -> &[MixerTile] {
        let lanes = self.rows[(self.bias_row + 1) * self.tiles()..].as_flattened();
        let mixers = lanes.as_chunks().0.as_chunks().0;
        &mixers[(2 * bucket + side) * self.tiles()..][..self.tiles()]
    }

    /// The score from the mover's and the other side's accumulators.
    #[inline(always)]
    pub(super) fn output(&self, simd: impl Simd, accumulators: [&[Tile]; 2], pieces: u32) -> Score {
        let bucket = self.shape.output_bucket(pieces);
        let mut mixer = Mixer::new(simd);
        for (side, accumulator) in accumulators.into_iter().enumerate() {
            for (lanes, weights) in accumulator.iter().zip(self.mixer(bucket, side)) {
                mixer.add(lanes, weights);
            }
        }
        let output = i64::from(self.heads[bucket].run(simd, &mixer.finish()).output);
        Score::eval((output * i64::from(SCORE_SCALE) / i64::from(HEAD_ONE * HEAD_ONE)) as i32)
    }
}

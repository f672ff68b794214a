//! A network's weights, arranged for the vector instructions.

use super::features::{Board, Changes, Feature, Inputs, PIECE_INPUTS};
use super::file::{MAX_FILE_LEN, NetworkError, Sections, numbers};
use super::l1::{self, L1Tile, Products};
use super::rows::{ByteTile, StripSum, pack_bytes, unpack_bytes};
use super::shape::*;
use super::{PackedDense, Parameters};
use crate::board::Position;
use crate::cpu::{Level, Scalar, Simd};
use crate::files::open_plain;
use crate::memory::{Pages, touch};
use crate::types::{Color, Score};
use arrayvec::ArrayVec;
use once_cell::sync::Lazy;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// A network ready to evaluate.
pub struct Network {
    shape: Shape,
    /// Rows of one width each: the pieces, then the biases. L1 follows, on the same pages.
    rows: Pages<Tile>,
    bias_row: usize,
    relations: Pages<ByteTile>,
    dense: Vec<PackedDense>,
    checksum: u32,
}

impl Network {
    /// The file of the network that ships in the binary.
    pub const EMBEDDED_BYTES: &[u8] = include_bytes!(env!("RAVELIN_NETWORK"));

    /// The network that ships in the binary. A test checks our own, which saves doing so here.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
            let is_ours = env!("RAVELIN_NETWORK") == "embedded.nnue";
            let read = if is_ours { Network::from_sound_bytes } else { Network::from_bytes };
            let network = read(Network::EMBEDDED_BYTES);
            Arc::new(
                network.unwrap_or_else(|error| panic!("cannot use the built-in network: {error}")),
            )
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
        let parts = [sections.piece_weights, sections.biases, sections.l1_weights];
        let len = parts.iter().map(|part| part.len()).sum::<usize>() / size_of::<Tile>();
        let mut rows = Pages::<Tile>::try_zeroed(len)?;
        let mut lanes = rows.as_flattened_mut();
        for part in [sections.piece_weights, sections.biases] {
            let (filled, rest) = lanes.split_at_mut(part.len() / 2);
            filled.iter_mut().zip(numbers(part)).for_each(|(lane, number)| *lane = number);
            lanes = rest;
        }
        let l1_tiles: &mut [L1Tile] = bytemuck::cast_slice_mut(lanes);
        for (tile, weights) in
            l1_tiles.iter_mut().zip(sections.l1_weights.chunks(PRODUCTS * L1_SIZE))
        {
            *tile = l1::pack(|product, neuron| weights[product * L1_SIZE + neuron] as i8);
        }
        let stored = sections.relation_weights.as_chunks::<TILE>().0;
        let mut relations = Pages::<ByteTile>::try_zeroed(stored.len())?;
        for (tile, bytes) in relations.iter_mut().zip(stored) {
            let weight = |lane: usize| bytes[lane].cast_signed().into();
            for (lane, word) in tile.iter_mut().enumerate() {
                *word = pack_bytes(weight(lane), weight(lane + PRODUCTS));
            }
        }
        Ok(Self {
            shape: sections.shape,
            rows,
            bias_row: sections.shape.king_bucket_count() * PIECE_INPUTS,
            relations,
            dense: sections.dense().map(|dense| PackedDense::new(&dense)).collect(),
            checksum: sections.checksum,
        })
    }

    /// The dimensions.
    #[inline(always)]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The checksum of its file.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The score for the side to move, computed from nothing in scalar arithmetic.
    pub fn evaluate(&self, position: &Position) -> Score {
        let (board, mut inputs) = (Board::from(position), Inputs::default());
        inputs.set_to_all(Scalar, &self.shape, &board, board.views(&self.shape));
        let accumulate = |color: Color| {
            let mut sums = self.biases().to_vec();
            for (tile, sums) in sums.iter_mut().enumerate() {
                let place = |input: &Feature| self.place(input[color.index()], tile);
                for weights in inputs.pieces.iter().map(|input| &self.rows[place(input)]) {
                    sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
                }
                for words in inputs.relations.iter().map(|input| &self.relations[place(input)]) {
                    for (lane, [low, high]) in words.map(unpack_bytes).into_iter().enumerate() {
                        sums[lane] += low;
                        sums[lane + PRODUCTS] += high;
                    }
                }
            }
            sums
        };
        let us = position.side_to_move();
        self.output(Scalar, [&accumulate(us), &accumulate(!us)], position.occupied().count())
    }

    /// Where a tile of an input's weights is.
    #[inline(always)]
    fn place(&self, input: u16, tile: usize) -> usize {
        usize::from(input) * self.shape.tiles() + tile
    }

    /// The accumulator of an empty board.
    pub(super) fn biases(&self) -> &[Tile] {
        &self.rows[self.bias_row * self.shape.tiles()..][..self.shape.tiles()]
    }

    /// Makes `target` from `source` and the changes in `color`'s view.
    #[inline(always)]
    pub(super) fn accumulate<S: Simd>(
        &self,
        simd: S,
        changes: &Changes,
        color: Color,
        source: &[Tile],
        target: &mut [Tile],
    ) {
        // With narrow vectors the processor does not see far enough ahead to fetch the next row.
        if cfg!(target_family = "wasm") {
            let first = |input: &Feature| self.place(input[color.index()], 0);
            for input in &changes.added.pieces {
                touch(self.rows[first(input)..][..source.len()].as_flattened());
            }
            for input in &changes.added.relations {
                touch(self.relations[first(input)..][..source.len()].as_flattened());
            }
        }
        // A strip is as long as the registers allow.
        if S::LANES == 32 && source.len().is_multiple_of(4) {
            self.accumulate_strips::<S, 8>(simd, changes, color, source, target);
        } else if S::LANES == 8 && S::LEVEL != Level::Neon {
            self.accumulate_strips::<S, 1>(simd, changes, color, source, target);
        } else {
            self.accumulate_strips::<S, 2>(simd, changes, color, source, target);
        }
    }

    #[inline(always)]
    fn accumulate_strips<S: Simd, const HALVES: usize>(
        &self,
        simd: S,
        Changes { removed, added }: &Changes,
        color: Color,
        source: &[Tile],
        target: &mut [Tile],
    ) {
        let (source, target) = (source.as_flattened(), target.as_flattened_mut());
        let (rows, relations) = (self.rows.as_flattened(), self.relations.as_flattened());
        let (span, words) = (StripSum::<S, HALVES>::SPAN, StripSum::<S, HALVES>::WORDS);
        let width = source.len();
        for word in (0..width / 2 / words).map(|strip| strip * words) {
            let lane = StripSum::<S, HALVES>::lane(word);
            let row = |input: &Feature| {
                let start = usize::from(input[color.index()]) * width + lane;
                &rows[start..start + span]
            };
            let bytes = |input: &Feature| {
                let start = usize::from(input[color.index()]) * (width / 2) + word;
                &relations[start..start + words]
            };

            let mut sum = StripSum::<S, HALVES>::new(simd, &source[lane..]);
            for input in &added.pieces {
                sum.add(row(input));
            }
            for input in &removed.pieces {
                sum.sub(row(input));
            }
            sum.apply_bytes(added.relations.iter().map(bytes), removed.relations.iter().map(bytes));
            sum.store(&mut target[lane..]);
        }
    }

    /// The weights of L1: for the mover's accumulator, then for the other.
    #[inline(always)]
    fn l1_weights(&self, bucket: usize) -> &[L1Tile] {
        let tiles = self.shape.tiles();
        let lanes = self.rows[(self.bias_row + 1) * tiles..].as_flattened();
        &lanes.as_chunks().0.as_chunks().0[2 * bucket * tiles..][..2 * tiles]
    }

    /// The score from the mover's and the other side's accumulators.
    #[inline(always)]
    pub(super) fn output(&self, simd: impl Simd, accumulators: [&[Tile]; 2], pieces: u32) -> Score {
        let bucket = self.shape.output_bucket(pieces);
        let mut products = ArrayVec::<_, { 2 * MAX_WIDTH / TILE }>::new();
        for accumulator in accumulators {
            for lanes in accumulator {
                products.push(Products::new(simd, lanes));
            }
        }
        let sums = l1::weigh(simd, &products, self.l1_weights(bucket));
        let output = i64::from(self.dense[bucket].run(simd, &sums).output);
        Score::eval((output * i64::from(SCORE_SCALE) / i64::from(DENSE_ONE * DENSE_ONE)) as i32)
    }
}

//! The weights of one subnet, arranged for the vector instructions.

use super::features::{Board, Changes, Feature, Inputs, PIECE_INPUTS};
use super::l1::{self, L1Tile, Products};
use super::rows::{ByteTile, StripSum, pack_bytes, unpack_bytes};
use super::shape::*;
use super::{PackedDense, Parameters};
use crate::board::Position;
use crate::cpu::{Level, Scalar, Simd};
use crate::memory::{Pages, touch};
use crate::types::{Color, Score};
use arrayvec::ArrayVec;
use std::io;

/// All the layers that evaluate the positions with some numbers of men.
pub(super) struct Subnet {
    shape: Shape,
    /// The rows of the piece inputs, and then the row of biases. The weights of L1 follow, so that
    /// they share the same huge pages.
    rows: Pages<Tile>,
    bias_row: usize,
    relations: Pages<ByteTile>,
    dense: Vec<PackedDense>,
    /// By the number of men, the output bucket. Looking it up saves a division.
    output_buckets: [u8; 65],
}

impl Subnet {
    /// Arranges `parameters`, which must not be able to overflow.
    pub fn new(parameters: &Parameters) -> io::Result<Self> {
        let Parameters { shape, piece_weights, biases, l1_weights, .. } = parameters;
        let len = piece_weights.len() + biases.len() + l1_weights.len() / 2;
        let mut rows = Pages::<Tile>::try_zeroed(len / TILE)?;
        let (piece_rows, rest) = rows.as_flattened_mut().split_at_mut(piece_weights.len());
        let (bias_row, l1_lanes) = rest.split_at_mut(biases.len());
        piece_rows.copy_from_slice(piece_weights);
        bias_row.copy_from_slice(biases);
        let l1_tiles: &mut [L1Tile] = bytemuck::cast_slice_mut(l1_lanes);
        for (tile, weights) in l1_tiles.iter_mut().zip(l1_weights.chunks(PRODUCTS * L1_SIZE)) {
            *tile = l1::pack(|product, neuron| weights[product * L1_SIZE + neuron]);
        }
        let stored = parameters.relation_weights.as_chunks::<TILE>().0;
        let mut relations = Pages::<ByteTile>::try_zeroed(stored.len())?;
        for (tile, weights) in relations.iter_mut().zip(stored) {
            for (lane, word) in tile.iter_mut().enumerate() {
                *word = pack_bytes(weights[lane].into(), weights[lane + PRODUCTS].into());
            }
        }
        Ok(Self {
            shape: *shape,
            rows,
            bias_row: shape.king_bucket_count() * PIECE_INPUTS,
            relations,
            dense: parameters.dense.iter().map(PackedDense::new).collect(),
            output_buckets: std::array::from_fn(|men| shape.output_bucket(men as u32) as u8),
        })
    }

    /// The dimensions.
    #[inline(always)]
    pub fn shape(&self) -> &Shape {
        &self.shape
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

    /// The index of one tile of an input's row of weights.
    #[inline(always)]
    fn place(&self, input: u16, tile: usize) -> usize {
        usize::from(input) * self.shape.tiles() + tile
    }

    /// The biases, which are the accumulator of an empty board.
    pub fn biases(&self) -> &[Tile] {
        &self.rows[self.bias_row * self.shape.tiles()..][..self.shape.tiles()]
    }

    /// Makes `target` from `source` and the changes in `color`'s view.
    #[inline(always)]
    pub fn accumulate<S: Simd>(
        &self,
        simd: S,
        changes: &Changes,
        color: Color,
        source: &[Tile],
        target: &mut [Tile],
    ) {
        // With WebAssembly's narrow vectors, the processor does not run far enough ahead to load
        // the next row in time. So the rows are read once first, which brings them into the cache.
        if cfg!(target_family = "wasm") {
            let first = |input: &Feature| self.place(input[color.index()], 0);
            for input in &changes.added.pieces {
                touch(self.rows[first(input)..][..source.len()].as_flattened());
            }
            for input in &changes.added.relations {
                touch(self.relations[first(input)..][..source.len()].as_flattened());
            }
        }
        // The strip is chosen as long as the level's registers can hold.
        if S::LANES == 32 && source.len().is_multiple_of(4) {
            self.accumulate_strips::<S, 8>(simd, changes, color, source, target);
        } else if S::LANES == 32 && source.len() == 6 {
            self.accumulate_strips::<S, 12>(simd, changes, color, source, target);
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
    pub fn output(&self, simd: impl Simd, accumulators: [&[Tile]; 2], men: u32) -> Score {
        let bucket = usize::from(self.output_buckets[men as usize]);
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

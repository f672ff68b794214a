//! The weights of one subnet, arranged for the vector instructions.

use super::features::{Board, Changes, Feature, Inputs};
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
    pieces: Pages<i16>,
    relations: Pages<ByteTile>,
    biases: Vec<Tile>,
    l1_weights: Pages<L1Tile>,
    dense: Vec<PackedDense>,
    /// By the number of men, the output bucket. Looking it up saves a division.
    output_buckets: [u8; 65],
}

impl Subnet {
    /// Arranges `parameters`, which must not be able to overflow.
    pub fn new(parameters: Parameters) -> io::Result<Self> {
        let stored = parameters.l1_weights.as_chunks::<{ PRODUCTS * L1_SIZE }>().0;
        let mut l1_weights = Pages::<L1Tile>::try_zeroed(stored.len())?;
        for (tile, weights) in l1_weights.iter_mut().zip(stored) {
            *tile = l1::pack(|product, neuron| weights[product * L1_SIZE + neuron]);
        }
        let stored = parameters.relation_weights.as_chunks::<TILE>().0;
        let mut relations = Pages::<ByteTile>::try_zeroed(stored.len())?;
        for (tile, weights) in relations.iter_mut().zip(stored) {
            for (lane, word) in tile.iter_mut().enumerate() {
                *word = pack_bytes(weights[lane].into(), weights[lane + PRODUCTS].into());
            }
        }
        let shape = parameters.shape;
        Ok(Self {
            shape,
            pieces: parameters.piece_weights,
            relations,
            biases: parameters.biases.as_chunks().0.to_vec(),
            l1_weights,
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
                for weights in inputs.pieces.iter().map(|input| &self.piece_tiles()[place(input)]) {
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

    #[inline(always)]
    fn piece_tiles(&self) -> &[Tile] {
        self.pieces.as_chunks().0
    }

    /// The biases, which are the accumulator of an empty board.
    pub fn biases(&self) -> &[Tile] {
        &self.biases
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
                touch(self.piece_tiles()[first(input)..][..source.len()].as_flattened());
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
        let (rows, relations) = (&self.pieces[..], self.relations.as_flattened());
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
        &self.l1_weights[2 * bucket * tiles..][..2 * tiles]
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

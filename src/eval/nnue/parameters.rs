//! A subnet's weights as plain numbers, and how large their sums can become.

use super::features::{Numbering, PIECE_INPUTS, pawn_neighbourhood};
use super::{Dense, MAX_DENSE_WEIGHT, MAX_L1_WEIGHT, Shape};
use crate::memory::Pages;
use crate::types::{Bitboard, Piece, Square};

/// The quantised weights of one subnet, in a plain order that suits files and the trainer.
#[derive(Clone, PartialEq, Debug)]
pub struct Parameters {
    /// The dimensions.
    pub shape: Shape,
    /// The feature transformer's weights for pieces, indexed by king bucket, piece input and lane.
    /// They are most of a network, so they are unpacked straight into the pages that it will use.
    pub piece_weights: Pages<i16>,
    /// The feature transformer's bias for each lane.
    pub biases: Vec<i16>,
    /// The feature transformer's weights for relations, indexed by relation and lane. The list is
    /// empty if the shape has no relations.
    pub relation_weights: Vec<i8>,
    /// The weights of L1, indexed by output bucket, side (the mover first), product and neuron.
    pub l1_weights: Vec<i8>,
    /// The layers after L1, for each output bucket.
    pub dense: Vec<Dense<i16>>,
}

impl Parameters {
    /// The numbers of every output bucket's dense layers.
    pub fn dense_numbers(&self) -> impl Iterator<Item = i16> {
        self.dense.iter().flat_map(|dense| dense.numbers())
    }

    /// Whether some position could overflow a lane of an accumulator, or a sum in a later layer.
    pub(super) fn can_overflow(&self) -> bool {
        self.lane_bounds().into_iter().any(|bound| bound > i16::MAX.into())
            || self.l1_weights.iter().any(|weight| weight.saturating_abs() > MAX_L1_WEIGHT)
            || self.dense_numbers().any(|weight| weight.saturating_abs() > MAX_DENSE_WEIGHT)
    }

    /// An upper bound on the magnitude of each lane. It holds for any position, and for any subset
    /// of a position's inputs.
    pub fn lane_bounds(&self) -> Vec<i32> {
        let mut bounds = self.reach(1);
        raise(&mut bounds, self.reach(-1));
        bounds
    }

    /// The largest value (for `sign` 1) or negated smallest value (for -1) that each lane could
    /// have. It assumes the worst piece on every square, the worst attackers on every piece, and
    /// the worst colours in every pair of pawns.
    fn reach(&self, sign: i32) -> Vec<i32> {
        let zeros = || vec![0; self.shape.width];
        let mut total: Vec<_> =
            self.biases.iter().map(|&bias| (sign * i32::from(bias)).max(0)).collect();
        for square in Square::all() {
            let mut worst = zeros();
            for piece in 0..Piece::COUNT {
                let (mut sums, input) =
                    (zeros(), usize::from(Numbering::PLAIN.piece(piece, square)[0]));
                for bucket in 0..self.shape.king_bucket_count() {
                    let row = self.row(&self.piece_weights, bucket * PIECE_INPUTS + input);
                    raise(&mut sums, row.map(|weight| sign * weight));
                }
                for [threat, _] in Numbering::PLAIN.threats_on(piece, square) {
                    let row = self.row(&self.relation_weights, threat.into());
                    add(&mut sums, row.map(|weight| (sign * weight).max(0)));
                }
                raise(&mut worst, sums);
            }
            add(&mut total, worst);
        }
        let mut partners = !Bitboard::BACK_RANKS;
        for square in partners {
            partners ^= square;
            for partner in partners & pawn_neighbourhood(square) {
                let mut worst = zeros();
                for colors in 0..4 {
                    let [pair, _] =
                        Numbering::PLAIN.pawn_pair([(colors / 2, square), (colors % 2, partner)]);
                    let row = self.row(&self.relation_weights, pair.into());
                    raise(&mut worst, row.map(|weight| sign * weight));
                }
                add(&mut total, worst);
            }
        }
        total
    }

    /// The row of weights for `input`. It is empty if the subnet has no such input.
    fn row<T: Copy + Into<i32>>(&self, weights: &[T], input: usize) -> impl Iterator<Item = i32> {
        let row = weights.chunks(self.shape.width).nth(input);
        row.unwrap_or_default().iter().map(|&weight| weight.into())
    }
}

fn raise(lanes: &mut [i32], floors: impl IntoIterator<Item = i32>) {
    lanes.iter_mut().zip(floors).for_each(|(lane, floor)| *lane = floor.max(*lane));
}

fn add(lanes: &mut [i32], terms: impl IntoIterator<Item = i32>) {
    lanes.iter_mut().zip(terms).for_each(|(lane, term)| *lane += term);
}

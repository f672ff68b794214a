//! A subnet's weights as plain numbers, and how large their sums can become.

use super::features::{Numbering, PIECE_INPUTS, pawn_neighbourhood};
use super::{Dense, MAX_DENSE_WEIGHT, MAX_L1_WEIGHT, Shape};
use crate::types::{Bitboard, Piece, Square};

/// The quantised weights of a subnet, as a file holds them.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Parameters {
    /// The dimensions.
    pub shape: Shape,
    /// By king bucket, piece input and lane.
    pub piece_weights: Vec<i16>,
    /// By lane.
    pub biases: Vec<i16>,
    /// By relation and lane. Empty if the shape has no relations.
    pub relation_weights: Vec<i8>,
    /// By output bucket, side (the mover first), product and neuron.
    pub l1_weights: Vec<i8>,
    /// By output bucket.
    pub dense: Vec<Dense<i16>>,
}

impl Parameters {
    /// The numbers of every output bucket's dense layers.
    pub fn dense_numbers(&self) -> impl Iterator<Item = i16> {
        self.dense.iter().flat_map(|dense| dense.numbers())
    }

    /// Whether some board could overflow a lane, or a later layer its sums.
    pub(super) fn can_overflow(&self) -> bool {
        self.lane_bounds().into_iter().any(|bound| bound > i16::MAX.into())
            || self.l1_weights.iter().any(|weight| weight.saturating_abs() > MAX_L1_WEIGHT)
            || self.dense_numbers().any(|weight| weight.saturating_abs() > MAX_DENSE_WEIGHT)
    }

    /// For each lane, a size that no board can make it exceed, nor any part of a board's inputs.
    pub fn lane_bounds(&self) -> Vec<i32> {
        let mut bounds = self.reach(1);
        raise(&mut bounds, self.reach(-1));
        bounds
    }

    /// How far each lane gets in the direction of `sign`, with the worst piece on every square, the
    /// worst attackers on every piece, and the worst colours in every pair of pawns.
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

    /// The weights of `input`, or none if the network lacks it.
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

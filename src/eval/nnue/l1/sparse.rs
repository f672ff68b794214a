//! L1 for WebAssembly, which cannot multiply bytes. Products and weights take 16 bits, and with
//! vectors so narrow it pays to skip each pair of products that are both zero.

use super::multiply;
use crate::cpu::Simd;
use crate::eval::nnue::{L1_SIZE, PRODUCTS, Tile};

/// The pairs of neighbouring products in a tile.
const PAIRS: usize = PRODUCTS / 2;

/// The products of a tile.
pub struct Products {
    pairs: [i32; PAIRS],
    /// A bit for each pair that is not zero.
    nonzero: u32,
}

/// For each pair of a tile's products and each neuron, the two weights side by side.
pub type L1Tile = [[i16; 2 * L1_SIZE]; PAIRS];

/// Arranges the weights that `weight` gives by product and neuron.
pub fn pack(weight: impl Fn(usize, usize) -> i8) -> L1Tile {
    std::array::from_fn(|pair| std::array::from_fn(|at| weight(2 * pair + at % 2, at / 2).into()))
}

impl Products {
    /// Clips the lanes, and multiplies the first half by the second.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, lanes: &Tile) -> Self {
        let (mut products, mut nonzero) = ([0; PRODUCTS], 0);
        for vector in 0..PRODUCTS / S::LANES {
            let start = vector * S::LANES;
            let vector = multiply(simd, &lanes[start..]);
            nonzero |= u32::from(simd.nonzero_pairs(vector)) << (start / 2);
            simd.store(&mut products[start..], vector);
        }
        Self { pairs: bytemuck::must_cast(products), nonzero }
    }
}

/// Each neuron's sum of `products` times `weights`.
#[inline(always)]
pub fn weigh<S: Simd>(simd: S, products: &[Products], weights: &[L1Tile]) -> [i32; L1_SIZE] {
    let (needed, mut sums) = (2 * L1_SIZE / S::LANES, [simd.zero_sums(); L1_SIZE / 4]);
    for (products, weights) in products.iter().zip(weights) {
        let mut left = products.nonzero;
        while left != 0 {
            let pair = left.trailing_zeros() as usize;
            left &= left - 1;
            let factors = simd.splat_pair(products.pairs[pair]);
            for (at, sums) in sums.iter_mut().enumerate().take(needed) {
                *sums = simd.dot_add(*sums, factors, simd.load(&weights[pair][at * S::LANES..]));
            }
        }
    }
    let mut totals = [0; L1_SIZE];
    for (at, &sums) in sums.iter().enumerate().take(needed) {
        simd.store_sums(&mut totals[at * S::LANES / 2..], sums);
    }
    totals
}

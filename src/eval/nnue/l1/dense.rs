//! L1 with products and weights as bytes, so that one instruction weighs four products for many
//! neurons. It reads every product, because four neighbours are seldom all zero.

use super::multiply;
use crate::cpu::Simd;
use crate::eval::nnue::{L1_SIZE, PRODUCTS, Tile};

/// The quads in a tile. A quad is four products of one byte each, which one instruction multiplies
/// by their weights.
const QUADS: usize = PRODUCTS / 4;
/// The quads that one pass of the unrolled loop handles.
const ROUND: usize = 16;
/// The number of vectors that hold running sums. A level with wide vectors needs fewer, so it keeps
/// several sums for each neuron and uses them in turn. An addition then need not wait for the
/// previous one.
const VECTORS: usize = L1_SIZE / 2;

/// The products of a tile. Lane `n` holds product `n` in its low byte and `n + 32` in its high one.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Products([i16; PRODUCTS / 2]);

/// The four weights of one quad, for each neuron.
type QuadWeights = [i16; 2 * L1_SIZE];

/// The weights of one tile's products, as [`pack`] arranges them.
pub type L1Tile = [QuadWeights; QUADS];

/// Arranges the weights that `weight` gives by product and neuron.
#[inline(always)]
pub fn pack(weight: impl Fn(usize, usize) -> i8) -> L1Tile {
    std::array::from_fn(|quad| {
        std::array::from_fn(|at| {
            let (lane, neuron) = (2 * quad + at % 2, at / 2);
            i16::from_le_bytes([lane, lane + PRODUCTS / 2].map(|at| weight(at, neuron) as u8))
        })
    })
}

impl Products {
    /// Clips the lanes, and multiplies the first half by the second.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, lanes: &Tile) -> Self {
        let mut products = [0; PRODUCTS / 2];
        for vector in 0..products.len() / S::LANES {
            let start = vector * S::LANES;
            let low = multiply(simd, &lanes[start..]);
            let high = multiply(simd, &lanes[start + PRODUCTS / 2..]);
            simd.store(&mut products[start..], simd.add(low, simd.mul(high, simd.splat(256))));
        }
        Self(products)
    }
}

/// Each neuron's sum of `products` times `weights`.
#[inline(always)]
pub fn weigh<S: Simd>(simd: S, products: &[Products], weights: &[L1Tile]) -> [i32; L1_SIZE] {
    let needed = 2 * L1_SIZE / S::LANES;
    let (turns, mut sums) = (VECTORS / needed, [simd.zero_sums(); VECTORS]);
    // Read as one 32-bit word, a quad can be broadcast to a whole vector by the load instruction.
    let quads = bytemuck::must_cast_slice::<_, i32>(products).as_chunks::<ROUND>().0;
    for (quads, weights) in quads.iter().zip(weights.as_flattened().as_chunks::<ROUND>().0) {
        for step in 0..ROUND / 2 / turns {
            for (at, sums) in sums.iter_mut().enumerate() {
                let (first, start) = (2 * (step * turns + at / needed), at % needed * S::LANES);
                *sums = simd.byte_dot_add(
                    *sums,
                    [simd.splat_pair(quads[first]), simd.splat_pair(quads[first + 1])],
                    [simd.load(&weights[first][start..]), simd.load(&weights[first + 1][start..])],
                );
            }
        }
    }
    for at in needed..VECTORS {
        sums[at % needed] = simd.add_sums(sums[at % needed], sums[at]);
    }
    let mut totals = [0; L1_SIZE];
    for (at, &sums) in sums.iter().enumerate().take(needed) {
        simd.store_sums(&mut totals[at * S::LANES / 2..], sums);
    }
    totals
}

//! The mixer: multiplies an accumulator's lanes in pairs, and mixes the products into a few sums.
//!
//! Products and weights are bytes, so one instruction weighs four products for many neurons.

use super::{MAX_ACTIVATION, MIXED, PRODUCTS, Tile};
use crate::cpu::Simd;

/// Four products: the bytes of two lanes.
type Quad = [i16; 2];
const QUADS: usize = PRODUCTS / 4;
/// The vectors of sums. A level that needs fewer has several for each neuron, and they take turns, so
/// that an addition need not wait for the last.
const VECTORS: usize = MIXED / 4;

/// The products of a tile. Lane `n` holds product `n` in its low byte and `n + 32` in its high one.
type Products = [i16; PRODUCTS / 2];
/// For each neuron, its weights of one quad.
type QuadWeights = [i16; 2 * MIXED];

/// The weights of one tile's products, as [`pack`] arranges them.
pub type MixerTile = [QuadWeights; QUADS];

/// Arranges the weights that `weight` gives by product and neuron.
#[inline(always)]
pub fn pack(weight: impl Fn(usize, usize) -> i8) -> MixerTile {
    std::array::from_fn(|quad| {
        std::array::from_fn(|at| {
            let (lane, neuron) = (2 * quad + at % 2, at / 2);
            i16::from_le_bytes([lane, lane + PRODUCTS / 2].map(|at| weight(at, neuron) as u8))
        })
    })
}

/// Clips the lanes, and multiplies the first half by the second.
#[inline(always)]
fn multiply<S: Simd>(simd: S, lanes: &Tile) -> Products {
    let mut products = [0; PRODUCTS / 2];
    for vector in 0..products.len() / S::LANES {
        let start = vector * S::LANES;
        let low = product(simd, &lanes[start..]);
        let high = product(simd, &lanes[start + PRODUCTS / 2..]);
        simd.store(&mut products[start..], simd.add(low, simd.mul(high, simd.splat(256))));
    }
    products
}

/// The product of two activations fills 16 bits, and is rounded to seven.
#[inline(always)]
fn product<S: Simd>(simd: S, lanes: &[i16]) -> S::I16 {
    let whole = simd.mul(clip(simd, lanes), clip(simd, &lanes[PRODUCTS..]));
    simd.shift_right(simd.add(whole, simd.splat(1 << 8)), 9)
}

/// The activations of the first lanes.
#[inline(always)]
pub fn clip<S: Simd>(simd: S, lanes: &[i16]) -> S::I16 {
    simd.min(simd.max(simd.load(lanes), simd.splat(0)), simd.splat(MAX_ACTIVATION))
}

/// The neurons' sums so far.
pub struct Mixer<S: Simd> {
    simd: S,
    sums: [S::I32; VECTORS],
}

impl<S: Simd> Mixer<S> {
    const NEEDED_VECTORS: usize = 2 * MIXED / S::LANES;

    /// Starts from zero.
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, sums: [simd.zero_sums(); VECTORS] }
    }

    /// Adds the products of a tile of an accumulator.
    #[inline(always)]
    pub fn add(&mut self, lanes: &Tile, weights: &MixerTile) {
        let (simd, products) = (self.simd, multiply(self.simd, lanes));
        // From memory a quad is spread over a vector by the load itself, which costs no shuffle.
        let quads: &[Quad] = std::hint::black_box(&products).as_chunks().0;
        let turns = VECTORS / Self::NEEDED_VECTORS;
        for round in 0..QUADS / 2 / turns {
            for (at, sums) in self.sums.iter_mut().enumerate() {
                let first = 2 * (round * turns + at / Self::NEEDED_VECTORS);
                let start = at % Self::NEEDED_VECTORS * S::LANES;
                *sums = simd.byte_dot_add(
                    *sums,
                    [simd.splat_pair(quads[first]), simd.splat_pair(quads[first + 1])],
                    [simd.load(&weights[first][start..]), simd.load(&weights[first + 1][start..])],
                );
            }
        }
    }

    /// The sum of each neuron.
    #[inline(always)]
    pub fn finish(mut self) -> [i32; MIXED] {
        for at in Self::NEEDED_VECTORS..VECTORS {
            let first = at % Self::NEEDED_VECTORS;
            self.sums[first] = self.simd.add_sums(self.sums[first], self.sums[at]);
        }
        let mut totals = [0; MIXED];
        for at in 0..Self::NEEDED_VECTORS {
            self.simd.store_sums(&mut totals[at * S::LANES / 2..], self.sums[at]);
        }
        totals
    }
}

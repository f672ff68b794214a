//! L1: multiplies an accumulator's lanes in pairs, and weighs the products into a few sums. Its two
//! forms give the same sums.

#[cfg(not(target_family = "wasm"))]
mod dense;
#[cfg(any(test, target_family = "wasm"))]
mod sparse;

#[cfg(not(target_family = "wasm"))]
pub use dense::{L1Tile, Products, pack, weigh};
#[cfg(target_family = "wasm")]
pub use sparse::{L1Tile, Products, pack, weigh};

use super::{MAX_ACTIVATION, PRODUCTS};
use crate::cpu::Simd;

/// The product of two activations fills 16 bits, and is rounded to seven.
#[inline(always)]
fn multiply<S: Simd>(simd: S, lanes: &[i16]) -> S::I16 {
    let whole = simd.mul(clip(simd, lanes), clip(simd, &lanes[PRODUCTS..]));
    simd.shift_right(simd.add(whole, simd.splat(1 << 8)), 9)
}

/// Loads one vector from the start of `lanes`, and clips it to the range of an activation.
#[inline(always)]
pub fn clip<S: Simd>(simd: S, lanes: &[i16]) -> S::I16 {
    simd.min(simd.max(simd.load(lanes), simd.splat(0)), simd.splat(MAX_ACTIVATION))
}

#[cfg(test)]
mod tests {
    use super::{dense, sparse};
    use crate::cpu::Scalar;
    use crate::eval::nnue::{L1_SIZE, MAX_L1_WEIGHT, PRODUCTS, Tile};
    use crate::testing::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn both_forms_give_the_same_sums(
            lanes in prop::array::uniform(-200..400_i16),
            weights in prop::collection::vec(-MAX_L1_WEIGHT..=MAX_L1_WEIGHT, PRODUCTS * L1_SIZE),
        ) {
            let lanes: &Tile = &lanes;
            let weight = |product: usize, neuron: usize| weights[product * L1_SIZE + neuron];
            prop_assert_eq!(
                sparse::weigh(Scalar, &[sparse::Products::new(Scalar, lanes)], &[sparse::pack(weight)]),
                dense::weigh(Scalar, &[dense::Products::new(Scalar, lanes)], &[dense::pack(weight)])
            );
        }
    }
}

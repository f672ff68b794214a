//! The inner loops. Each works on [`BLOCK`] neurons of one king bucket, a patch, whose weights fit in
//! the second-level cache.

use super::batch::View;
use super::dense;
use super::lessons::Holders;
use crate::cpu::Simd;
use crate::eval::network::mixer::{self, Mixer, MixerTile};
use crate::eval::network::*;
use crate::memory::prefetch;

/// The neurons of one block. The width is a multiple of this.
pub(super) const BLOCK: usize = TILE;

/// One value for each neuron of a block.
pub(super) type Row<T> = [T; BLOCK];

/// One value for each neuron of a mixer.
pub(super) type Mixed = [f32; MIXED];

/// One value for each neuron of a mixer and each product of a block.
pub(super) type Matrix = [[f32; PRODUCTS]; MIXED];

/// The integer that stands for an activation or a feature weight of one.
pub(super) const FEATURE_SCALE: f32 = FEATURE_ONE as f32;

/// The integer that stands for a mixer weight of one.
pub(super) const MIXER_SCALE: f32 = MIXER_ONE as f32;

/// The integer that stands for one in a head.
pub(super) const HEAD_SCALE: f32 = HEAD_ONE as f32;

/// The largest feature weight. With one on every square, and the bias, a sum fits in 16 bits.
pub(super) const FEATURE_LIMIT: i16 = 504;

/// How many rows ahead of a loop to [`fetch`].
pub(super) const LOOK_AHEAD: usize = 6;

/// How many gradient rows are added in 16 bits before their sum is widened.
const NARROW_SUM: usize = 16;

/// The largest magnitude in a gradient row, such that a narrow sum cannot overflow.
pub(super) const GRADIENT_LIMIT: f32 = (i16::MAX as usize / NARROW_SUM) as f32;

/// Rounds a value that fits. Adding 1.5 × 2²³ leaves the integer in the low bits of the mantissa;
/// `as` would saturate, which does not vectorise.
#[inline(always)]
pub(super) fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

/// Starts loading a row that a loop will reach soon, if there is one.
#[inline(always)]
pub(super) fn fetch<T>(row: Option<&Row<T>>) {
    const LINE_BYTES: usize = 64;
    if let Some(row) = row {
        row.iter().step_by(LINE_BYTES / size_of::<T>()).for_each(prefetch);
    }
}

/// The integer weights of a feature: its bucket's part plus the part that all buckets share.
#[inline(always)]
pub(super) fn merge(own: &Row<f32>, shared: &Row<f32>, merged: &mut Row<i16>) {
    for lane in 0..BLOCK {
        merged[lane] =
            round((own[lane] + shared[lane]) * FEATURE_SCALE).clamp(-FEATURE_LIMIT, FEATURE_LIMIT);
    }
}

#[inline(always)]
fn add_rows(mut sum: Row<i16>, rows: &[Row<i16>], chosen: &[u16]) -> Row<i16> {
    for &index in chosen {
        let row = &rows[usize::from(index)];
        for lane in 0..BLOCK {
            sum[lane] = sum[lane].wrapping_add(row[lane]);
        }
    }
    sum
}

/// Stores a view's activations and returns their part of the mixer's sums, in the engine's own
/// integer arithmetic.
#[inline(always)]
pub(super) fn forward<S: Simd>(
    simd: S,
    view: &View,
    weights: &[Row<i16>],
    biases: &Row<i16>,
    mixer_weights: &MixerTile,
    activations: &mut Row<u8>,
) -> [i32; MIXED] {
    let sums = add_rows(*biases, weights, view.features());
    let mut clipped = [0; BLOCK];
    for vector in 0..BLOCK / S::LANES {
        let start = vector * S::LANES;
        simd.store(&mut clipped[start..], mixer::clip(simd, &sums[start..]));
    }
    for lane in 0..BLOCK {
        activations[lane] = clipped[lane] as u8;
    }
    let mut mixer = Mixer::new(simd);
    mixer.add(&sums, mixer_weights);
    mixer.finish()
}

/// Carries `deltas`, the loss's derivatives by the mixer's sums, back to a view's accumulator.
/// `gains` are the mixer's weights in the units of `row`. Leaves the unscaled `products`.
#[inline(always)]
pub(super) fn backward(
    simd: impl Simd,
    deltas: &Mixed,
    activations: &Row<u8>,
    gains: &Matrix,
    products: &mut [f32; PRODUCTS],
    row: &mut Row<i16>,
) {
    let by_product = dense::combine(simd, deltas, gains);
    for at in 0..PRODUCTS {
        let (first, second) = (f32::from(activations[at]), f32::from(activations[at + PRODUCTS]));
        products[at] = first * second;
        row[at] = through_clip(first, by_product[at] * second);
        row[at + PRODUCTS] = through_clip(second, by_product[at] * first);
    }
}

#[inline(always)]
fn through_clip(activation: f32, gradient: f32) -> i16 {
    let is_open = activation > 0.0 && activation < MAX_ACTIVATION.into();
    let gradient = if gradient < GRADIENT_LIMIT { gradient } else { GRADIENT_LIMIT };
    let gradient = if gradient > -GRADIENT_LIMIT { gradient } else { -GRADIENT_LIMIT };
    round(if is_open { gradient } else { 0.0 })
}

/// Adds to each feature's gradient the rows of the views that hold it. Going feature by feature
/// keeps the sum in registers, where going view by view would store it after every addition.
#[inline(always)]
pub(super) fn gather(holders: &Holders, rows: &[Row<i16>], gradients: &mut [Row<i32>]) {
    for (feature, gradient) in gradients[..FEATURES].iter_mut().enumerate() {
        for views in holders.of(feature).chunks(NARROW_SUM) {
            let sum = add_rows([0; BLOCK], rows, views);
            for lane in 0..BLOCK {
                gradient[lane] += i32::from(sum[lane]);
            }
        }
    }
}

#[inline(always)]
pub(super) fn accumulate<const N: usize>(total: &mut [i32; N], part: &[i32; N]) {
    for lane in 0..N {
        total[lane] += part[lane];
    }
}

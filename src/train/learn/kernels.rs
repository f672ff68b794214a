//! The inner loops. Each works on [`LANES`] neurons of one king bucket, a tile, whose weights fit in
//! the second-level cache. They are plain loops that the compiler vectorises for each level.

use super::batch::View;
use super::lessons::Holders;
use crate::cpu::Simd;
use crate::eval::network::{FEATURE_ONE, FEATURES, OUTPUT_ONE, TILE};
use crate::memory::prefetch;

/// The neurons of one block. The width is a multiple of this.
pub(super) const LANES: usize = TILE;

/// One value for each neuron of a block.
pub(super) type Row<T> = [T; LANES];

/// The integer that stands for an activation or a feature weight of one.
pub(super) const FEATURE_SCALE: f32 = FEATURE_ONE as f32;

/// The integer that stands for an output weight of one.
pub(super) const OUTPUT_SCALE: f32 = OUTPUT_ONE as f32;

/// The largest feature weight. With one on every square, and the bias, a sum fits in 16 bits.
const FEATURE_LIMIT: i16 = 504;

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
    for lane in 0..LANES {
        merged[lane] =
            round((own[lane] + shared[lane]) * FEATURE_SCALE).clamp(-FEATURE_LIMIT, FEATURE_LIMIT);
    }
}

#[inline(always)]
fn add_rows(mut sum: Row<i16>, rows: &[Row<i16>], chosen: &[u16]) -> Row<i16> {
    for &index in chosen {
        let row = &rows[usize::from(index)];
        for lane in 0..LANES {
            sum[lane] = sum[lane].wrapping_add(row[lane]);
        }
    }
    sum
}

/// Stores a view's clipped activations and returns their part of the output, in the engine's own
/// integer arithmetic.
#[inline(always)]
pub(super) fn forward<S: Simd>(
    simd: S,
    view: &View,
    weights: &[Row<i16>],
    biases: &Row<i16>,
    output_weights: &Row<i16>,
    activations: &mut Row<u8>,
) -> i32 {
    let sums = add_rows(*biases, weights, view.features());
    let mut clipped = [0; LANES];
    let mut output = simd.zero_sums();
    for lane in (0..LANES).step_by(S::LANES) {
        let vector =
            simd.min(simd.max(simd.load(&sums[lane..]), simd.splat(0)), simd.splat(FEATURE_ONE));
        output = simd.dot_add(output, simd.mul(vector, simd.load(&output_weights[lane..])), vector);
        simd.store(&mut clipped[lane..], vector);
    }
    for lane in 0..LANES {
        activations[lane] = clipped[lane] as u8;
    }
    // One block's products cannot overflow 32 bits.
    simd.total(output) as i32
}

/// Carries `slope`, the loss's derivative by a view's output, back to its accumulator, and adds
/// to the gradient of the output weights. `gains` are those weights, scaled so that `row` stays
/// within [`GRADIENT_LIMIT`].
#[inline(always)]
pub(super) fn backward(
    slope: f32,
    activations: &Row<u8>,
    gains: &Row<f32>,
    output_gradient: &mut Row<f32>,
    row: &mut Row<i16>,
) {
    for lane in 0..LANES {
        let activation = f32::from(activations[lane]);
        let weighted = activation * slope;
        output_gradient[lane] += weighted * activation;
        let flowing = if activation < FEATURE_SCALE { weighted } else { 0.0 };
        row[lane] = round(flowing * gains[lane]);
    }
}

/// Adds to each feature's gradient the rows of the views that hold it. Going feature by feature
/// keeps the sum in registers, where going view by view would store it after every addition.
#[inline(always)]
pub(super) fn gather(holders: &Holders, rows: &[Row<i16>], gradients: &mut [Row<i32>]) {
    for (feature, gradient) in gradients[..FEATURES].iter_mut().enumerate() {
        for views in holders.of(feature).chunks(NARROW_SUM) {
            let sum = add_rows([0; LANES], rows, views);
            for lane in 0..LANES {
                gradient[lane] += i32::from(sum[lane]);
            }
        }
    }
}

#[inline(always)]
pub(super) fn accumulate(total: &mut Row<i32>, part: &Row<i32>) {
    for lane in 0..LANES {
        total[lane] += part[lane];
    }
}

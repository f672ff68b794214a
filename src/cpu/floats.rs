//! Sums of rows of floats. They are vectorised by hand, because the compiler would vectorise the
//! wrong loop.

use super::Simd;

/// The most vectors that any level needs for a row.
const MAX_VECTORS: usize = 32;

/// `start` plus each row of `terms` times its factor.
#[inline(always)]
pub fn weighted_sum<'a, S: Simd, const LEN: usize>(
    simd: S,
    mut start: [f32; LEN],
    terms: impl Iterator<Item = (f32, &'a [f32; LEN])>,
) -> [f32; LEN] {
    let floats = S::LANES / 2;
    let mut sums = [simd.load_floats(&start); MAX_VECTORS];
    for vector in 0..LEN / floats {
        sums[vector] = simd.load_floats(&start[vector * floats..]);
    }
    for (factor, row) in terms {
        for vector in 0..LEN / floats {
            let values = simd.load_floats(&row[vector * floats..]);
            sums[vector] = simd.add_scaled(sums[vector], factor, values);
        }
    }
    for vector in 0..LEN / floats {
        simd.store_floats(&mut start[vector * floats..], sums[vector]);
    }
    start
}

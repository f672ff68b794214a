//! The floating-point matrix products of the backward pass. They are vectorised by hand, because
//! the compiler would vectorise the wrong loop.

use crate::cpu::{Simd, weighted_sum};

/// The sum of `rows`, each times its factor.
#[inline(always)]
pub(super) fn combine<S: Simd, const ROWS: usize, const LEN: usize>(
    simd: S,
    factors: &[f32; ROWS],
    rows: &[[f32; LEN]; ROWS],
) -> [f32; LEN] {
    weighted_sum(simd, [0.0; LEN], factors.iter().copied().zip(rows))
}

/// Adds each sample's `values` to every row of `matrix`, times the sample's factor for that row.
/// It goes patch by patch, each of which stays in eight registers.
#[inline(always)]
pub(in crate::train) fn add_outer_products<S: Simd, const ROWS: usize, const LEN: usize>(
    simd: S,
    factors: &[[f32; ROWS]],
    values: &[[f32; LEN]],
    matrix: &mut [[f32; LEN]; ROWS],
) {
    const BAND: usize = 4;
    for (band, rows) in matrix.as_chunks_mut::<BAND>().0.iter_mut().enumerate() {
        for strip in 0..LEN / S::LANES {
            let starts = [strip * S::LANES, strip * S::LANES + S::LANES / 2];
            let mut patch = [[simd.load_floats(&rows[0]); 2]; BAND];
            for at in 0..2 * BAND {
                patch[at / 2][at % 2] = simd.load_floats(&rows[at / 2][starts[at % 2]..]);
            }
            for (factors, values) in factors.iter().zip(values) {
                let factors = &factors.as_chunks::<BAND>().0[band];
                for at in 0..2 * BAND {
                    let (sums, values) = (&mut patch[at / 2][at % 2], &values[starts[at % 2]..]);
                    *sums = simd.add_scaled(*sums, factors[at / 2], simd.load_floats(values));
                }
            }
            for at in 0..2 * BAND {
                simd.store_floats(&mut rows[at / 2][starts[at % 2]..], patch[at / 2][at % 2]);
            }
        }
    }
}

/// The sum of equally long `parts`, taken in their order, so that it rounds alike on any threads.
pub(super) fn total(parts: &[Vec<f32>]) -> Vec<f32> {
    let mut total = vec![0.0; parts.first().map_or(0, Vec::len)];
    for part in parts {
        total.iter_mut().zip(part).for_each(|(sum, term)| *sum += term);
    }
    total
}

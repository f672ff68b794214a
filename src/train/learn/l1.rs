//! The backward pass through L1, one tile at a time and in integers: from the deltas to the
//! gradient of L1's weights, and to a row of bytes for each accumulator.

use rayon::prelude::*;

use super::group::Activations;
use super::holders::{GradientRow, MAX_GRADIENT, pack_gradients};
use super::model::{L1Matrix, Row};
use super::scales::{FEATURE_SCALE, saturate};
use super::sources::{SURVEYED, Source, Sources};
use super::{matrix, vectorized};
use crate::cpu::Simd;
use crate::eval::nnue::{L1_SIZE, MAX_ACTIVATION, PRODUCT_ONE, PRODUCTS};
use crate::memory::prefetch;

/// The integer to which a product's gradient of typical size is scaled. A gradient eight times as
/// large is clipped.
const USUAL_GRADIENT: f32 = 4096.0;
/// The fractional bits of the fixed-point numbers in [`Gains`].
const GAIN_BITS: u32 = 8;
/// The right shift that makes a product's gradient times an activation fit in a [`GradientRow`].
const ROW_BITS: u32 = 16;

/// The number of sources in one thread's job. It is small enough that the sum of their deltas times
/// their products fits in 32 bits.
const JOB: usize = 512;
/// The number of sources that are processed together. Their products fit in the first-level cache.
const RUN: usize = 64;

/// The backward pass through one tile of L1, for one batch.
pub(super) struct L1Pass<'a> {
    /// The tile's activations, indexed by [`Source::place`].
    activations: &'a [Activations],
    /// The scaled weights for each half of L1, which is an output bucket and a side.
    gains: Vec<Gains>,
    /// The quantisation scale of each lane in the gradient rows. Each product has its own, so that
    /// a product with small weights keeps its precision.
    pub units: Row<f32>,
    /// The quantisation scale of the gradient of L1's weights.
    weight_unit: f32,
}

/// The weights of L1 as integers, scaled so that they turn deltas into the quantised gradients of
/// the products. They are indexed by pair of neurons and by product.
#[repr(align(64))]
struct Gains([[i16; 2 * PRODUCTS]; L1_SIZE / 2]);

/// The index of a half of L1, and one job's share of the gradient of its weights.
pub(super) type Partial = (u8, L1Matrix<i32>);

impl<'a> L1Pass<'a> {
    /// Prepares the pass for one tile, whose weights of L1 are `weights`. `delta_unit` is the
    /// quantisation scale of the deltas in `buckets`.
    #[inline(always)]
    pub fn new(
        simd: impl Simd,
        activations: &'a [Activations],
        weights: &[L1Matrix<f32>],
        buckets: &[Sources],
        delta_unit: f32,
    ) -> Self {
        let sources = buckets.iter().flat_map(|sources| &sources.list);
        let stride = sources.clone().count() / SURVEYED + 1;
        let (mut squares, mut count) = ([0.0; PRODUCTS], 0.0);
        for source in sources.step_by(stride) {
            let weights = &weights[usize::from(source.half)];
            let gradients = matrix::combine(simd, &source.deltas.map(f32::from), weights);
            squares.iter_mut().zip(gradients).for_each(|(sum, term)| *sum += term * term);
            count += 1.0;
        }
        let usual = squares.map(|sum| (sum / count).sqrt().max(1e-6));
        let factors = usual.map(|usual| USUAL_GRADIENT * (1 << GAIN_BITS) as f32 / usual);
        let unit = delta_unit * (1 << ROW_BITS) as f32 / (USUAL_GRADIENT * FEATURE_SCALE);
        Self {
            activations,
            gains: weights.iter().map(|weights| Gains::new(weights, &factors)).collect(),
            units: std::array::from_fn(|lane| unit * usual[lane % PRODUCTS]),
            weight_unit: delta_unit / PRODUCT_ONE as f32,
        }
    }

    /// Computes a gradient row for each of `sources`, and returns the jobs' shares of the gradient
    /// of L1.
    pub fn run(&self, sources: &[Source], mut rows: &mut [GradientRow]) -> Vec<Partial> {
        let parts = sources.chunk_by(|a, b| a.half == b.half).flat_map(|half| half.chunks(JOB));
        let jobs: Vec<_> =
            parts.filter_map(|part| Some((part, rows.split_off_mut(..part.len())?))).collect();
        let run = |(sources, rows): (&[Source], &mut [GradientRow])| {
            let (half, Self { activations, gains, .. }) = (sources[0].half, self);
            let gains = &gains[usize::from(half)];
            (half, vectorized!(|simd| run_job(simd, sources, activations, gains, rows)))
        };
        jobs.into_par_iter().map(run).collect()
    }

    /// Adds the parts to the gradient of the tile's weights.
    #[inline(always)]
    pub fn add_up(&self, parts: &[Partial], gradient: &mut [L1Matrix<f32>]) {
        for (half, sums) in parts {
            let totals = gradient[usize::from(*half)].as_flattened_mut();
            for (total, &sum) in totals.iter_mut().zip(sums.as_flattened()) {
                *total += sum as f32 * self.weight_unit;
            }
        }
    }
}

impl Gains {
    fn new(weights: &L1Matrix<f32>, factors: &[f32; PRODUCTS]) -> Self {
        let mut gains = Self([[0; _]; _]);
        for (gains, [even, odd]) in gains.0.iter_mut().zip(weights.as_chunks().0) {
            for (at, gains) in gains.as_chunks_mut().0.iter_mut().enumerate() {
                *gains = [saturate(even[at] * factors[at]), saturate(odd[at] * factors[at])];
            }
        }
        gains
    }
}

/// The products and deltas of a run of sources. Those of each two neighbouring sources are
/// interleaved, as the multiply-add instruction needs them.
#[repr(align(64))]
struct Pairs {
    products: [[i32; PRODUCTS]; RUN / 2],
    deltas: [[i32; L1_SIZE]; RUN / 2],
}

/// Computes the gradient rows of `sources`, which all use the same half of L1, and returns the
/// gradient of that half's weights.
#[inline(always)]
fn run_job(
    simd: impl Simd,
    sources: &[Source],
    activations: &[Activations],
    gains: &Gains,
    rows: &mut [GradientRow],
) -> L1Matrix<i32> {
    let activations = |source: &Source| &activations[source.place as usize];
    let mut pairs = Pairs { products: [[0; _]; _], deltas: [[0; _]; _] };
    let mut gradient = [[0; PRODUCTS]; L1_SIZE];
    let mut by_product = [[0; PRODUCTS]; RUN];
    for (run, rows) in sources.chunks(RUN).zip(rows.chunks_mut(RUN)) {
        for (source, gradients) in run.iter().zip(&mut by_product) {
            prefetch(activations(source));
            prefetch(&activations(source).0[PRODUCTS / 2]);
            product_gradients(simd, &source.deltas, gains, gradients);
        }
        for (place, pair) in run.chunks(2).enumerate() {
            let (mut products, mut deltas) = ([[0; PRODUCTS]; 2], [[0; L1_SIZE]; 2]);
            for (member, source) in pair.iter().enumerate() {
                let (at, products) = (2 * place + member, &mut products[member]);
                deltas[member] = source.deltas;
                through_products(&by_product[at], activations(source), products, &mut rows[at]);
            }
            interleave(&products, &mut pairs.products[place]);
            interleave(&deltas, &mut pairs.deltas[place]);
        }
        add_outer_products(simd, &pairs, run.len().div_ceil(2), &mut gradient);
    }
    gradient
}

#[inline(always)]
fn interleave<const N: usize>([first, second]: &[[i16; N]; 2], pairs: &mut [i32; N]) {
    for at in 0..N {
        pairs[at] = i32::from(first[at] as u16) | i32::from(second[at]) << 16;
    }
}

#[inline(always)]
fn product_gradients<S: Simd>(
    simd: S,
    deltas: &[i16; L1_SIZE],
    gains: &Gains,
    gradients: &mut [i16; PRODUCTS],
) {
    let (pairs, mut wide) = (bytemuck::must_cast::<_, [i32; L1_SIZE / 2]>(*deltas), [0; PRODUCTS]);
    let mut sums = [simd.zero_sums(); PRODUCTS / 4];
    // Hiding the length from the compiler stops it from unrolling the loop, which would spill the
    // sums from their registers.
    for (&pair, gains) in pairs.iter().zip(std::hint::black_box(&gains.0[..])) {
        for (vector, sums) in sums.iter_mut().enumerate().take(2 * PRODUCTS / S::LANES) {
            let gains = simd.load(&gains[vector * S::LANES..]);
            *sums = simd.dot_add(*sums, simd.splat_pair(pair), gains);
        }
    }
    for (vector, &sums) in sums.iter().enumerate().take(2 * PRODUCTS / S::LANES) {
        simd.store_sums(&mut wide[vector * S::LANES / 2..], sums);
    }
    for (gradient, wide) in gradients.iter_mut().zip(wide) {
        *gradient = (wide >> GAIN_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
}

/// Passes the gradients back through the products. The gradient of each factor is that of the
/// product times the other factor, or zero if the factor was clipped.
#[inline(always)]
fn through_products(
    gradients: &[i16; PRODUCTS],
    activations: &Activations,
    products: &mut [i16; PRODUCTS],
    row: &mut GradientRow,
) {
    let (activations, mut words) = (activations.0, [0; PRODUCTS]);
    for at in 0..PRODUCTS {
        let (first, second) = (activations[at] & 255, (activations[at] as u16 >> 8) as i16);
        words[at] = pack_gradients(
            through_clip(gradients[at], first, second),
            through_clip(gradients[at], second, first),
        );
        products[at] = ((first as u16 * second as u16 + 256) >> 9) as i16;
    }
    *row = words;
}

#[inline(always)]
fn through_clip(gradient: i16, factor: i16, other: i16) -> i16 {
    const LEFT: u32 = ROW_BITS - 9;
    let high_half = ((i32::from(gradient) * i32::from(other << 7)) >> 16) as i16;
    let byte = ((high_half + (1 << LEFT >> 1)) >> LEFT).clamp(-MAX_GRADIENT, MAX_GRADIENT);
    if 0 < factor && factor < MAX_ACTIVATION { byte } else { 0 }
}

/// Adds the outer products of products and deltas for the first `len` pairs. It works on one block
/// of the gradient at a time, which stays in eight registers.
#[inline(always)]
fn add_outer_products<S: Simd>(simd: S, pairs: &Pairs, len: usize, gradient: &mut L1Matrix<i32>) {
    const BAND: usize = 4;
    for band in 0..L1_SIZE / BAND {
        let mut sums = [[0; PRODUCTS]; BAND];
        for strip in 0..PRODUCTS / S::LANES {
            let start = |at: usize| (2 * strip + at % 2) * S::LANES;
            let mut patch = [simd.zero_sums(); 2 * BAND];
            for (products, deltas) in pairs.products[..len].iter().zip(&pairs.deltas) {
                let products = bytemuck::must_cast_slice(products);
                for (at, patch) in patch.iter_mut().enumerate() {
                    let deltas = simd.splat_pair(deltas[band * BAND + at / 2]);
                    *patch = simd.dot_add(*patch, deltas, simd.load(&products[start(at)..]));
                }
            }
            for (at, &patch) in patch.iter().enumerate() {
                simd.store_sums(&mut sums[at / 2][start(at) / 2..], patch);
            }
        }
        let totals = gradient[band * BAND..][..BAND].as_flattened_mut();
        totals.iter_mut().zip(sums.as_flattened()).for_each(|(total, sum)| *total += sum);
    }
}

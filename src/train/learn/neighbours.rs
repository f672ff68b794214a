//! Weighs the errors of samples that are a few moves apart.
//!
//! Such samples share much of their error, so a plain loss would count one lesson many times, and
//! the network would learn the games by heart. Generalised least squares counts the shared part
//! once. What remains is how the samples differ, which is also what a search asks of a network.

use rayon::prelude::*;

use super::vectorized;
use crate::train::data::sample::{Placement, Sample, turned};

/// The samples that are weighed together. They follow each other in a batch, as in their games.
const WINDOW: usize = 64;
/// The factor by which the correlation of two errors falls for each square that differs.
const PER_SQUARE: f32 = 0.81;
/// A difference of one man counts as this many more squares.
const SQUARES_PER_MAN: u32 = 2;
/// The correlation is zero from this many squares on.
const FAR: usize = 32;
/// The factor on the correlation if the other side is to move. Its error has the opposite sign.
const OTHER_MOVER: f32 = -0.8;
/// The part of an error that no neighbour shares. The measured share is smaller, but a wrong idea of
/// a whole ending would then be mended too slowly.
const UNSHARED: f32 = 1.0;

/// The correlation at each distance.
const CORRELATIONS: [f32; FAR + 1] = {
    let (mut table, mut squares, mut correlation) = ([0.0; FAR + 1], 0, 1.0);
    while squares < FAR {
        table[squares] = correlation;
        (squares, correlation) = (squares + 1, correlation * PER_SQUARE);
    }
    table
};

/// Multiplies the `errors` of `samples` by the inverse of their covariance.
pub(super) fn decorrelate(samples: &[Sample], errors: &mut [f32]) {
    (samples.par_chunks(WINDOW), errors.par_chunks_mut(WINDOW))
        .into_par_iter()
        .for_each(|(samples, errors)| vectorized!(|simd| solve(&mut covariance(samples), errors)));
}

type Matrix = [[f32; WINDOW]; WINDOW];

/// The upper triangle of the covariance of the errors.
#[inline(always)]
fn covariance(samples: &[Sample]) -> Matrix {
    let (mut matrix, mut boards) = ([[0.0; _]; _], [BitPlanes::default(); WINDOW]);
    for (column, sample) in samples.iter().enumerate() {
        let placement = sample.placement();
        let (board, turned) = (BitPlanes::new(&placement), BitPlanes::new(&turned(&placement)));
        boards[column] = board;
        for (row, other) in matrix.iter_mut().zip(&boards[..=column]) {
            row[column] = other.correlation(&board) + OTHER_MOVER * other.correlation(&turned);
        }
        matrix[column][column] += UNSHARED;
    }
    matrix
}

/// Replaces `values` with the solution of a symmetric system, by Gaussian elimination. The matrix is
/// positive definite, so it needs no pivoting.
#[inline(always)]
fn solve(matrix: &mut Matrix, values: &mut [f32]) {
    /// Rows are updated in pieces of this length, which the compiler turns into whole vectors.
    const PIECE: usize = 16;
    for pivot in 0..values.len() {
        let above = matrix[pivot];
        for row in (pivot + 1..values.len()).filter(|&row| above[row] != 0.0) {
            let factor = above[row] / above[pivot];
            let pieces = matrix[row].as_chunks_mut::<PIECE>().0.iter_mut();
            for (piece, above) in pieces.zip(above.as_chunks::<PIECE>().0).skip(row / PIECE) {
                *piece = std::array::from_fn(|at| piece[at] - factor * above[at]);
            }
            values[row] -= factor * values[pivot];
        }
    }
    for pivot in (0..values.len()).rev() {
        values[pivot] /= matrix[pivot][pivot];
        for row in 0..pivot {
            values[row] -= matrix[row][pivot] * values[pivot];
        }
    }
}

/// A board in a form that is quick to compare: a bitboard for each bit of a number that is zero on
/// an empty square, and differs for each kind of piece.
#[derive(Clone, Copy, Default)]
struct BitPlanes {
    planes: [u64; 4],
    men: u32,
}

impl BitPlanes {
    #[inline(always)]
    fn new(placement: &Placement) -> Self {
        let mut planes = [0; 4];
        for (number, squares) in (1..).zip(placement) {
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane |= squares * (number >> bit & 1);
            }
        }
        Self { planes, men: planes.iter().fold(0, |all, plane| all | plane).count_ones() }
    }

    #[inline(always)]
    fn correlation(&self, other: &Self) -> f32 {
        let differing = (0..4).fold(0, |all, bit| all | self.planes[bit] ^ other.planes[bit]);
        let squares = differing.count_ones() + SQUARES_PER_MAN * self.men.abs_diff(other.men);
        CORRELATIONS[FAR.min(squares as usize)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::random::{Draw, stream};
    use crate::train::data::sample::placement;
    use crate::train::datagen::openings::after_random_moves;

    fn sample(position: &Position) -> Sample {
        Sample::new(&placement(position), 0.0)
    }

    #[test]
    fn the_result_times_the_covariance_gives_the_errors_back() {
        let (mut random, mut position) = (stream(1, 0), Position::start());
        let mut next = |_| {
            position = after_random_moves(&position, 1, &mut random);
            sample(&position)
        };
        let samples: Vec<_> = (0..WINDOW - 3).map(&mut next).collect();
        let errors: Vec<_> = samples.iter().map(|_| random.signed_unit()).collect();
        let mut weighed = errors.clone();
        decorrelate(&samples, &mut weighed);

        let matrix = covariance(&samples);
        assert!(matrix[20][21] < -0.1 && matrix[20][22] > 0.1);
        for (row, error) in errors.iter().enumerate() {
            let term = |column: usize| matrix[row.min(column)][row.max(column)] * weighed[column];
            assert!(((0..errors.len()).map(term).sum::<f32>() - error).abs() < 1e-4);
        }
    }

    #[test]
    fn a_shared_error_counts_about_once_and_a_difference_in_full() {
        let of = |fen: &str| sample(&fen.parse().unwrap());
        let ending = of("R7/6k1/P4r2/8/8/8/8/3K4 w - -");
        let mut samples = vec![ending; 9];
        samples.push(of("r1bqk2r/ppp2ppp/2n2n2/2bpp3/4P3/2PP1N2/PP1NBPPP/R1BQ1RK1 b kq -"));

        let mut shared = [1.0; 10];
        decorrelate(&samples, &mut shared);
        let total: f32 = shared[..9].iter().sum();
        assert!((shared[9]..2.0 * shared[9]).contains(&total), "{shared:?}");

        let mut opposite = [1.0, -1.0];
        decorrelate(&samples[..2], &mut opposite);
        assert!((opposite[0] - 1.0).abs() < 1e-4, "{opposite:?}");
    }
}

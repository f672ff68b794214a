//! An index from each input to the gradient rows of the perspectives that have it. Summing input by
//! input keeps the sum in registers, whereas going row by row would store it after every addition.

use std::iter::{empty, once};

use super::model::Row;
use crate::cpu::Simd;
use crate::eval::nnue::rows::{ByteTile, TileSum};
use crate::eval::nnue::{PRODUCTS, TILE};
use crate::memory::prefetch;

/// The gradient of one tile of an accumulator. It is laid out like a [`ByteTile`] but uses only
/// seven bits a lane, so adding two of them word by word gives a valid `ByteTile`.
pub(super) type GradientRow = [i16; PRODUCTS];

/// The largest magnitude in a [`GradientRow`].
pub(super) const MAX_GRADIENT: i16 = 63;

/// A word of a [`GradientRow`].
#[inline(always)]
pub(super) const fn pack_gradients(low: i16, high: i16) -> i16 {
    low + 64 + ((high + 64) << 8)
}

/// How many rows are added in 16 bits before their sum is widened.
const NARROW_SUM: usize = 512;
/// How many rows, or lists, ahead of a loop to prefetch.
const LOOK_AHEAD: usize = 16;

/// For each input, the indices of the gradient rows whose perspectives have that input.
#[derive(Default)]
pub(super) struct Holders {
    rows: Vec<u32>,
    /// Where the list of each input starts, and where the last one ends.
    starts: Vec<u32>,
}

impl Holders {
    /// Builds the index by a counting sort. `inputs` is the number of different inputs, and `lists`
    /// has the inputs of each row.
    pub fn fill(&mut self, inputs: usize, lists: &[&[u16]]) {
        self.starts.clear();
        self.starts.resize(inputs + 1, 0);
        // Each entry first counts its input's rows. It then becomes a cursor, which moves from the
        // start of that input's list to the end.
        let cursors = &mut self.starts[1..];
        for (row, &list) in lists.iter().enumerate() {
            if let Some([first, .., last]) = lists.get(row + LOOK_AHEAD) {
                prefetch(first);
                prefetch(last);
            }
            for &input in list {
                cursors[usize::from(input)] += 1;
            }
        }
        let mut total = 0;
        for cursor in &mut *cursors {
            total += std::mem::replace(cursor, total);
        }
        // Zeroing brings the list into the cache faster than the scattered stores would.
        self.rows.clear();
        self.rows.resize(total as usize + LOOK_AHEAD + 2, 0);
        let rows = self.rows.as_mut_slice();
        for (row, &list) in (0..).zip(lists) {
            for &input in list {
                let cursor = &mut cursors[usize::from(input)];
                let place = std::mem::replace(cursor, *cursor + 1);
                rows[place as usize] = row;
            }
        }
    }

    #[inline(always)]
    pub fn has(&self, input: usize) -> bool {
        self.starts[input] != self.starts[input + 1]
    }

    /// The sum of the rows that have `input`.
    #[inline(always)]
    pub fn sum<S: Simd>(&self, simd: S, input: usize, rows: &[GradientRow]) -> Row<i32> {
        const ZERO: GradientRow = [pack_gradients(0, 0); PRODUCTS];
        let (start, end) = (self.starts[input] as usize, self.starts[input + 1] as usize);
        let mut total = [0; TILE];
        for start in (start..end).step_by(NARROW_SUM) {
            let (pairs, odd) = self.rows[start..end.min(start + NARROW_SUM)].as_chunks::<2>();
            let later = &self.rows[start + LOOK_AHEAD..].as_chunks::<2>().0[..pairs.len()];
            let tiles = pairs.iter().zip(later).map(
                #[inline(always)]
                |(pair, later)| {
                    for &row in later {
                        prefetch(&rows[row as usize]);
                        prefetch(&rows[row as usize][PRODUCTS / 2]);
                    }
                    add_pair(simd, &rows[pair[0] as usize], &rows[pair[1] as usize])
                },
            );
            let mut narrow = [0; TILE];
            let mut sum = TileSum::new(simd, &narrow);
            sum.apply_bytes(tiles, empty());
            if let [row] = *odd {
                sum.apply_bytes(once(add_pair(simd, &rows[row as usize], &ZERO)), empty());
            }
            sum.store(&mut narrow);
            total.iter_mut().zip(narrow).for_each(|(total, sum)| *total += i32::from(sum));
        }
        total
    }
}

#[inline(always)]
fn add_pair<S: Simd>(simd: S, first: &GradientRow, second: &GradientRow) -> ByteTile {
    let mut both = [0; PRODUCTS];
    for vector in 0..PRODUCTS / S::LANES {
        let start = vector * S::LANES;
        let words = simd.add(simd.load(&first[start..]), simd.load(&second[start..]));
        simd.store(&mut both[start..], words);
    }
    both
}

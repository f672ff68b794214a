//! The rows of the teacher's feature transformer, at one byte a weight.
//!
//! Labelling spends most of its time waiting for these rows to come from memory. About one weight
//! in a hundred does not fit in a byte, and the remainders of those are kept in a separate list.

use crate::memory::{Pages, prefetch};

/// The lanes of an accumulator that are held in registers at once.
const STRIP: usize = 256;
/// How many bytes ahead of the sum each row is prefetched.
const AHEAD: usize = 2 * STRIP;
/// The bytes in a cache line.
const LINE: usize = 64;

/// The amount that must be added to a lane's stored byte to give its true weight.
#[derive(Clone, Copy)]
struct Excess {
    lane: u16,
    amount: i16,
}

/// One row of weights for each input.
pub(super) struct Rows {
    width: usize,
    bytes: Pages<i8>,
    excesses: Vec<Excess>,
    /// Where the excesses of each row start, and where those of the last row end.
    starts: Vec<u32>,
}

impl Rows {
    pub fn new(weights: &[i16], width: usize) -> Self {
        let (mut bytes, mut excesses, mut starts) =
            (Pages::zeroed(weights.len() + AHEAD), Vec::new(), vec![0]);
        for (bytes, row) in bytes.chunks_mut(width).zip(weights.chunks(width)) {
            for (lane, (byte, &weight)) in (0..).zip(bytes.iter_mut().zip(row)) {
                *byte = weight as i8;
                if i16::from(*byte) != weight {
                    excesses.push(Excess { lane, amount: weight.wrapping_sub((*byte).into()) });
                }
            }
            starts.push(excesses.len() as u32);
        }
        Self { width, bytes, excesses, starts }
    }

    /// Adds the rows of some inputs to `sums`, and subtracts those of others.
    #[inline(always)]
    pub fn apply(&self, sums: &mut [i16], added: &[usize], removed: &[usize]) {
        for &input in added.iter().chain(removed) {
            self.bytes[input * self.width..][..AHEAD].iter().step_by(LINE).for_each(prefetch);
            self.excesses_of(input).iter().step_by(LINE / size_of::<Excess>()).for_each(prefetch);
        }
        for (index, strip) in sums.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let row = |input: usize| {
                let bytes = &self.bytes[input * self.width + index * STRIP..][..AHEAD + STRIP];
                bytes[AHEAD..].iter().step_by(LINE).for_each(prefetch);
                bytes
            };
            let mut held = *strip;
            for row in added.iter().copied().map(row) {
                for lane in 0..STRIP {
                    held[lane] = held[lane].wrapping_add(row[lane].into());
                }
            }
            for row in removed.iter().copied().map(row) {
                for lane in 0..STRIP {
                    held[lane] = held[lane].wrapping_sub(row[lane].into());
                }
            }
            *strip = held;
        }
        for (inputs, sign) in [(added, 1), (removed, -1)] {
            for &input in inputs {
                for &Excess { lane, amount } in self.excesses_of(input) {
                    let sum = &mut sums[usize::from(lane)];
                    *sum = sum.wrapping_add(amount.wrapping_mul(sign));
                }
            }
        }
    }

    #[inline(always)]
    fn excesses_of(&self, input: usize) -> &[Excess] {
        &self.excesses[self.starts[input] as usize..self.starts[input + 1] as usize]
    }
}

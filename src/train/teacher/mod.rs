//! Labels positions with the static output of a network of Stockfish.

mod file;
mod rows;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use file::{L1, LayerStack, STACKS};
pub(super) use file::{Teacher, TeacherFile};

use crate::cpu::Simd;
use crate::memory::Pages;
use crate::train::data::sample::{KING, MAX_PIECES, Placement, squares, turned};

/// The inputs of L1 that one mask of non-zero pairs covers.
const RUN: usize = 128;
/// The sums of each neuron of L1. They take turns, so that an addition need not wait for the last.
const TURNS: usize = 4;

/// For each byte, the indices of its set bits.
static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut count) = (byte as u8, 0);
        while rest != 0 {
            table[byte][count] = rest.trailing_zeros() as u16;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    table
};

/// The position that a cached accumulator stands for, and its linear score for each layer stack.
#[derive(Clone, Copy, Default)]
struct Entry {
    placement: Placement,
    psqt: [i32; STACKS],
}

/// Runs the teacher. It keeps an accumulator for each colour and king square, and adds only what
/// differs from the last position there, so positions of one game are cheap.
pub(super) struct Labeller<'a> {
    teacher: &'a Teacher,
    entries: Vec<Entry>,
    accumulators: Pages<i16>,
    /// An aligned buffer for the inputs of L1.
    inputs: Pages<i16>,
    /// A buffer for the indices of the pairs of inputs that are not both zero.
    nonzero: Vec<u16>,
}

impl<'a> Labeller<'a> {
    pub fn new(teacher: &'a Teacher) -> Self {
        let entries = vec![Entry::default(); 2 * 64];
        let width = teacher.release.width;
        let mut accumulators = Pages::zeroed(entries.len() * width);
        accumulators.chunks_mut(width).for_each(|sums| sums.copy_from_slice(&teacher.biases));
        let (inputs, nonzero) = (Pages::zeroed(width), vec![0; width / 2 + 8]);
        Self { teacher, entries, accumulators, inputs, nonzero }
    }

    /// [`Self::value`] in pawns, of about the same size for either teacher.
    #[inline(always)]
    pub fn pawns(&mut self, simd: impl Simd, placement: &Placement, colour: usize) -> f32 {
        self.value(simd, placement, colour) as f32 / self.teacher.release.pawn as f32
    }

    /// The teacher's value for the mover. `colour`, 0 or 1, only picks a cache: it should be the
    /// same whenever the same player is to move.
    #[inline(always)]
    pub fn value(&mut self, simd: impl Simd, placement: &Placement, colour: usize) -> i32 {
        let slots = [self.refresh(placement, colour), self.refresh(&turned(placement), colour ^ 1)];
        let pieces = placement.iter().map(|set| set.count_ones() as usize).sum::<usize>();
        let (stack, width) = ((pieces - 1) / 4, self.teacher.release.width);

        for (inputs, slot) in self.inputs.chunks_mut(width / 2).zip(slots) {
            multiply_halves(&self.accumulators[slot * width..][..width], inputs);
        }
        let [ours, theirs] = slots.map(|slot| self.entries[slot].psqt[stack]);
        let (stack, count) =
            (&self.teacher.stacks[stack], find_nonzero(simd, &self.inputs, &mut self.nonzero));
        let positional =
            run_layers(stack, l1_sums(simd, stack, &self.inputs, &self.nonzero[..count]));
        (ours.wrapping_sub(theirs) / 2).wrapping_add(positional) / 16
    }

    /// Brings the accumulator of the side that plays up the board to `placement`; returns its slot.
    #[inline(always)]
    fn refresh(&mut self, placement: &Placement, colour: usize) -> usize {
        let king = placement[usize::from(KING)].trailing_zeros() as usize;
        let slot = colour * 64 + king;
        let entry = &mut self.entries[slot];
        let mirror = if king % 8 < 4 { 7 } else { 0 };
        let base = 11 * 64 * (4 * (7 - king / 8) + 7 - (king ^ mirror) % 8);

        let width = self.teacher.release.width;
        let sums = &mut self.accumulators[slot * width..][..width];
        // Starting from an empty board is quicker than undoing a position of another game.
        let (mut kept, mut gone) = (0, 0);
        for (old, new) in entry.placement.iter().zip(placement) {
            kept += (old & new).count_ones();
            gone += (old & !new).count_ones();
        }
        if gone > kept {
            *entry = Entry::default();
            sums.copy_from_slice(&self.teacher.biases);
        }

        let mut added = ArrayVec::<usize, MAX_PIECES>::new();
        let mut removed = ArrayVec::<usize, MAX_PIECES>::new();
        // The piece codes whose squares have changed are collected in a mask first. Most have not,
        // and a branch on each would be mispredicted.
        let changed = (0..12)
            .fold(0, |set, code| set | u64::from(placement[code] != entry.placement[code]) << code);
        for code in squares(changed) {
            const KINDS: [usize; 12] = [0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 10];
            let input = |square| base + 64 * KINDS[code] + (square ^ mirror);
            added.extend(squares(placement[code] & !entry.placement[code]).map(input));
            removed.extend(squares(entry.placement[code] & !placement[code]).map(input));
        }
        entry.placement = *placement;

        for (inputs, sign) in [(&added, 1), (&removed, -1)] {
            for row in inputs.iter().map(|input| &self.teacher.psqt[input * STACKS..][..STACKS]) {
                for (sum, weight) in entry.psqt.iter_mut().zip(row) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            }
        }
        self.teacher.weights.apply(sums, &added, &removed);
        slot
    }
}

#[inline(always)]
fn multiply_halves(sums: &[i16], products: &mut [i16]) {
    let (first, second) = sums.split_at(products.len());
    for (product, (&first, &second)) in products.iter_mut().zip(first.iter().zip(second)) {
        *product = (first.clamp(0, 127) * second.clamp(0, 127)) >> 7;
    }
}

/// Lists the pairs of `inputs` that are not both zero, and returns their number.
#[inline(always)]
fn find_nonzero<S: Simd>(simd: S, inputs: &[i16], pairs: &mut [u16]) -> usize {
    let (mut count, mut first) = (0, 0);
    for inputs in inputs.as_chunks::<RUN>().0 {
        let mut mask = 0;
        for vector in 0..RUN / S::LANES {
            let bits = simd.nonzero_pairs(simd.load(&inputs[vector * S::LANES..]));
            mask |= u64::from(bits) << (vector * S::LANES / 2);
        }
        // All eight are written and only some are counted, since a branch would be mispredicted.
        for byte in mask.to_le_bytes() {
            let indices =
                std::array::from_fn::<_, 8, _>(|at| first + SET_BITS[usize::from(byte)][at]);
            pairs[count..][..8].copy_from_slice(&indices);
            count += byte.count_ones() as usize;
            first += 8;
        }
    }
    count
}

/// The sums of L1. Most inputs are zero, so only the `nonzero` pairs are weighed.
#[inline(always)]
fn l1_sums<S: Simd>(simd: S, stack: &LayerStack, inputs: &[i16], nonzero: &[u16]) -> [i32; L1] {
    let (vectors, pairs) = (2 * L1 / S::LANES, bytemuck::cast_slice(inputs));
    let weights = &stack.l1_weights[..pairs.len()];
    let mut sums = [[simd.zero_sums(); L1 / 4]; TURNS];
    let (rounds, rest) = nonzero.as_chunks::<TURNS>();
    for round in rounds {
        for (sums, &pair) in sums.iter_mut().zip(round) {
            add_pair(simd, sums, pairs[usize::from(pair)], &weights[usize::from(pair)]);
        }
    }
    for &pair in rest {
        add_pair(simd, &mut sums[0], pairs[usize::from(pair)], &weights[usize::from(pair)]);
    }
    let mut totals = [0; L1];
    for vector in 0..vectors {
        let mut total = sums[0][vector];
        for sums in &sums[1..] {
            total = simd.add_sums(total, sums[vector]);
        }
        simd.store_sums(&mut totals[vector * S::LANES / 2..], total);
    }
    std::array::from_fn(|neuron| totals[neuron].wrapping_add(stack.l1_biases[neuron]))
}

#[inline(always)]
fn add_pair<S: Simd>(simd: S, sums: &mut [S::I32; L1 / 4], pair: i32, weights: &[i16; 2 * L1]) {
    for (vector, sums) in sums.iter_mut().enumerate().take(2 * L1 / S::LANES) {
        *sums =
            simd.dot_add(*sums, simd.splat_pair(pair), simd.load(&weights[vector * S::LANES..]));
    }
}

#[inline(always)]
fn run_layers(stack: &LayerStack, l1: [i32; L1]) -> i32 {
    let mut l2_inputs = [0; 2 * L1];
    for (neuron, &sum) in l1[..L1 - 1].iter().enumerate() {
        l2_inputs[neuron] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
        l2_inputs[L1 - 1 + neuron] = (sum >> 6).clamp(0, 127) as i16;
    }
    let mut l2: [i32; 32] = std::array::from_fn(|neuron| stack.l2_biases[neuron]);
    for (input, weights) in l2_inputs.into_iter().zip(&stack.l2_weights) {
        for (sum, weight) in l2.iter_mut().zip(weights) {
            *sum = sum.wrapping_add((input * weight).into());
        }
    }
    let mut output = 0;
    for (sum, &weight) in l2.into_iter().zip(&stack.l3_weights) {
        output += (sum >> 6).clamp(0, 127) * i32::from(weight);
    }
    // The last neuron of L1 skips the other layers.
    let skipped = (i64::from(l1[L1 - 1]) * 9600 / 8128) as i32;
    stack.l3_bias.wrapping_add(output).wrapping_add(skipped)
}

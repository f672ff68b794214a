//! Labels positions with the static output of a network of Stockfish.

mod file;
#[cfg(test)]
mod tests;

use std::num::Wrapping;
use std::ops::{Add, Sub};

use arrayvec::ArrayVec;

pub(super) use file::Teacher;
use file::{L1, LayerStack, STACKS};

use crate::cpu::Simd;
use crate::memory::Pages;
use crate::train::data::sample::{KING, MAX_PIECES, OTHER, Placement, squares};

/// The lanes of an accumulator that are held in registers at once.
const STRIP: usize = 256;
/// The inputs of L1 that one mask of non-zero pairs covers.
const RUN: usize = 128;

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
    /// Aligned room for the inputs of L1.
    inputs: Pages<i16>,
}

impl<'a> Labeller<'a> {
    pub fn new(teacher: &'a Teacher) -> Self {
        let entries = vec![Entry::default(); 2 * 64];
        let width = teacher.release.width;
        let mut accumulators = Pages::zeroed(entries.len() * width);
        accumulators.chunks_mut(width).for_each(|sums| sums.copy_from_slice(&teacher.biases));
        Self { teacher, entries, accumulators, inputs: Pages::zeroed(width) }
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
        let positional = run_layers(simd, &self.teacher.stacks[stack], &self.inputs);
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

        let mut added = ArrayVec::<usize, MAX_PIECES>::new();
        let mut removed = ArrayVec::<usize, MAX_PIECES>::new();
        // Most codes are unchanged, and a branch on each would be mispredicted.
        let changed = (0..12)
            .fold(0, |set, code| set | u64::from(placement[code] != entry.placement[code]) << code);
        for code in squares(changed) {
            const KINDS: [usize; 12] = [0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 10];
            let input = |square| base + 64 * KINDS[code] + (square ^ mirror);
            added.extend(squares(placement[code] & !entry.placement[code]).map(input));
            removed.extend(squares(entry.placement[code] & !placement[code]).map(input));
        }
        entry.placement = *placement;

        update(&mut entry.psqt, &self.teacher.psqt, STACKS, &added, &removed);
        let width = self.teacher.release.width;
        let strips = self.accumulators[slot * width..][..width].as_chunks_mut::<STRIP>().0;
        for (index, strip) in strips.iter_mut().enumerate() {
            update(strip, &self.teacher.weights[index * STRIP..], width, &added, &removed);
        }
        slot
    }
}

/// The placement as the other side sees it.
#[inline(always)]
fn turned(placement: &Placement) -> Placement {
    std::array::from_fn(|code| placement[(code + usize::from(OTHER)) % 12].swap_bytes())
}

#[inline(always)]
fn update<T: Copy, const N: usize>(
    sums: &mut [T; N],
    table: &[T],
    stride: usize,
    added: &[usize],
    removed: &[usize],
) where
    Wrapping<T>: Add<Output = Wrapping<T>> + Sub<Output = Wrapping<T>>,
{
    let mut held = *sums;
    for input in added {
        let row = &table[input * stride..][..N];
        for lane in 0..N {
            held[lane] = (Wrapping(held[lane]) + Wrapping(row[lane])).0;
        }
    }
    for input in removed {
        let row = &table[input * stride..][..N];
        for lane in 0..N {
            held[lane] = (Wrapping(held[lane]) - Wrapping(row[lane])).0;
        }
    }
    *sums = held;
}

#[inline(always)]
fn multiply_halves(sums: &[i16], products: &mut [i16]) {
    let (first, second) = sums.split_at(products.len());
    for (product, (&first, &second)) in products.iter_mut().zip(first.iter().zip(second)) {
        *product = (first.clamp(0, 127) * second.clamp(0, 127)) >> 7;
    }
}

/// The sums of L1. Most inputs are zero, so only the pairs that are not are weighed.
#[inline(always)]
fn l1_sums<S: Simd>(simd: S, stack: &LayerStack, inputs: &[i16]) -> [i32; L1] {
    let mut sums = [simd.zero_sums(); L1 / 4];
    let runs = stack.l1_weights.as_chunks::<{ RUN / 2 }>().0;
    for (inputs, weights) in inputs.as_chunks::<RUN>().0.iter().zip(runs) {
        let mut nonzero = 0;
        for vector in 0..RUN / S::LANES {
            let pairs = simd.nonzero_pairs(simd.load(&inputs[vector * S::LANES..]));
            nonzero |= u64::from(pairs) << (vector * S::LANES / 2);
        }
        for pair in squares(nonzero) {
            let input = simd.splat_pair(bytemuck::cast_slice(inputs)[pair]);
            for (vector, sums) in sums.iter_mut().enumerate().take(2 * L1 / S::LANES) {
                *sums = simd.dot_add(*sums, input, simd.load(&weights[pair][vector * S::LANES..]));
            }
        }
    }
    let mut totals = [0; L1];
    for (vector, &sums) in sums.iter().enumerate().take(2 * L1 / S::LANES) {
        simd.store_sums(&mut totals[vector * S::LANES / 2..], sums);
    }
    std::array::from_fn(|neuron| totals[neuron].wrapping_add(stack.l1_biases[neuron]))
}

#[inline(always)]
fn run_layers(simd: impl Simd, stack: &LayerStack, inputs: &[i16]) -> i32 {
    let l1 = l1_sums(simd, stack, inputs);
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

//! Labels positions with the static output of Stockfish 15.1's network.

mod file;
#[cfg(test)]
mod tests;

use std::num::Wrapping;
use std::ops::{Add, Sub};

use arrayvec::ArrayVec;

pub(super) use file::Teacher;
use file::{HEADS, Head, WIDTH};

use super::sample::{KING, MAX_PIECES, OTHER, Placement, squares};
use crate::cpu::Simd;
use crate::memory::Pages;

/// The teacher's value of what Stockfish reports as one pawn.
pub(super) const PAWN: i32 = 361;

/// The lanes of an accumulator that are held in registers at once.
const STRIP: usize = 256;

/// The position that a cached accumulator stands for, and its linear score for each head.
#[derive(Clone, Copy, Default)]
struct Entry {
    placement: Placement,
    material: [i32; HEADS],
}

/// Runs the teacher. It keeps an accumulator for each colour and king square, and adds only what
/// differs from the last position there, so positions of one game are cheap.
pub(super) struct Labeller<'a> {
    teacher: &'a Teacher,
    entries: Vec<Entry>,
    accumulators: Pages<i16>,
    /// Aligned room for the head's inputs.
    inputs: Pages<i16>,
}

impl<'a> Labeller<'a> {
    pub fn new(teacher: &'a Teacher) -> Self {
        let entries = vec![Entry::default(); 2 * 64];
        let mut accumulators = Pages::zeroed(entries.len() * WIDTH);
        accumulators.chunks_mut(WIDTH).for_each(|sums| sums.copy_from_slice(&teacher.biases));
        Self { teacher, entries, accumulators, inputs: Pages::zeroed(WIDTH) }
    }

    /// The teacher's value for the mover. `colour`, 0 or 1, only picks a cache: it should be the
    /// same whenever the same player is to move.
    #[inline(always)]
    pub fn value(&mut self, simd: impl Simd, placement: &Placement, colour: usize) -> i32 {
        let slots = [self.refresh(placement, colour), self.refresh(&turned(placement), colour ^ 1)];
        let pieces = placement.iter().map(|set| set.count_ones() as usize).sum::<usize>();
        let head = (pieces - 1) / 4;

        let inputs = self.inputs.as_chunks_mut().0;
        for (inputs, slot) in inputs.iter_mut().zip(slots) {
            multiply_halves(&self.accumulators.as_chunks().0[slot], inputs);
        }
        let material = self.entries[slots[0]].material[head]
            .wrapping_sub(self.entries[slots[1]].material[head]);
        (material / 2).wrapping_add(run_head(
            simd,
            &self.teacher.heads[head],
            &self.inputs[..WIDTH],
        )) / 16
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

        update(&mut entry.material, &self.teacher.material, HEADS, &added, &removed);
        let strips = self.accumulators[slot * WIDTH..][..WIDTH].as_chunks_mut::<STRIP>().0;
        for (index, strip) in strips.iter_mut().enumerate() {
            update(strip, &self.teacher.weights[index * STRIP..], WIDTH, &added, &removed);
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
fn multiply_halves(sums: &[i16; WIDTH], products: &mut [i16; WIDTH / 2]) {
    for (lane, product) in products.iter_mut().enumerate() {
        *product = (sums[lane].clamp(0, 127) * sums[lane + WIDTH / 2].clamp(0, 127)) >> 7;
    }
}

/// The first layer. Each input is loaded once for a group of neurons, whose sums stay in registers.
#[inline(always)]
fn first_layer<S: Simd>(simd: S, head: &Head, inputs: &[i16]) -> [i32; 16] {
    const GROUP: usize = 8;
    let mut outputs = [0; 16];
    for group in 0..outputs.len() / GROUP {
        let weights = &head.first_weights[group * GROUP * WIDTH..][..GROUP * WIDTH];
        let mut sums = [simd.zero_sums(); GROUP];
        for vector in 0..WIDTH / S::LANES {
            let input = simd.load(&inputs[vector * S::LANES..]);
            for (neuron, sum) in sums.iter_mut().enumerate() {
                *sum = simd.dot_add(
                    *sum,
                    input,
                    simd.load(&weights[neuron * WIDTH + vector * S::LANES..]),
                );
            }
        }
        for (neuron, sum) in (group * GROUP..).zip(sums) {
            outputs[neuron] = head.first_biases[neuron].wrapping_add(simd.total(sum) as i32);
        }
    }
    outputs
}

#[inline(always)]
fn run_head(simd: impl Simd, head: &Head, inputs: &[i16]) -> i32 {
    let first = first_layer(simd, head, inputs);
    let mut hidden = [0; 32];
    for (neuron, &sum) in first[..15].iter().enumerate() {
        hidden[neuron] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
        hidden[15 + neuron] = (sum >> 6).clamp(0, 127) as i16;
    }
    let mut second = head.second_biases;
    for (input, weights) in hidden.into_iter().zip(head.second_weights.as_chunks::<32>().0) {
        for lane in 0..32 {
            second[lane] = second[lane].wrapping_add((input * weights[lane]).into());
        }
    }
    let mut output = 0;
    for (sum, &weight) in second.into_iter().zip(&head.output_weights) {
        output += (sum >> 6).clamp(0, 127) * i32::from(weight);
    }
    // The last neuron of the first layer skips the others.
    let skipped = (i64::from(first[15]) * 9600 / 8128) as i32;
    head.output_bias.wrapping_add(output).wrapping_add(skipped)
}

//! The forward pass through the feature transformer and L1, in the engine's own integer arithmetic.

use std::iter::empty;
use std::ops::Range;

use bytemuck::Zeroable;

use super::quantised::Quantised;
use crate::cpu::Simd;
use crate::eval::nnue::features::{Feature, Inputs};
use crate::eval::nnue::l1::{self, Products};
use crate::eval::nnue::rows::TileSum;
use crate::eval::nnue::{L1_SIZE, PRODUCTS, TILE};
use crate::memory::prefetch;

/// How many relations ahead their weights are prefetched. The list is padded by as many.
const LOOK_AHEAD: usize = 24;

/// The clipped lanes of a tile. Word `n` holds the two factors of product `n`, a byte each.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub(super) struct Activations(pub [i16; PRODUCTS]);

/// A perspective is one sample as one of the two sides sees it. It has one accumulator.
#[derive(Clone, Copy)]
pub(super) struct Perspective {
    /// Where its inputs start and end in the group's lists.
    pieces: [u32; 2],
    relations: [u32; 2],
    /// The sample's place in its chunk.
    pub sample: u16,
    /// Which weights of L1 read this accumulator: twice the output bucket, plus 0 for the mover or
    /// 1 for the other side.
    pub half: u8,
}

/// The perspectives of a chunk that share a king bucket, and so their piece weights.
#[derive(Default)]
pub(super) struct Group {
    pub perspectives: Vec<Perspective>,
    pieces: Vec<u16>,
    relations: Vec<u16>,
    /// The index of this group's first perspective among all those of the batch.
    pub first: usize,
    /// What each perspective contributes to its sample's sums of L1.
    pub sums: Vec<[i32; L1_SIZE]>,
}

impl Group {
    pub fn clear(&mut self) {
        self.perspectives.clear();
        self.pieces.clear();
        self.relations.clear();
    }

    /// Adds one perspective of a sample that has these `inputs`. `half` is as in [`Perspective`].
    #[inline(always)]
    pub fn push(&mut self, inputs: &Inputs, sample: u16, half: u8) {
        let pieces = append(&mut self.pieces, &inputs.pieces, half % 2);
        let relations = append(&mut self.relations, &inputs.relations, half % 2);
        self.perspectives.push(Perspective { pieces, relations, sample, half });
    }

    /// Pads the lists and sizes the buffers. Call it after the last [`Self::push`].
    pub fn close(&mut self) {
        self.relations.extend([0; LOOK_AHEAD]);
        self.sums.resize(self.perspectives.len(), [0; L1_SIZE]);
    }

    #[inline(always)]
    pub fn pieces(&self, perspective: usize) -> &[u16] {
        &self.pieces[range(self.perspectives[perspective].pieces)]
    }

    #[inline(always)]
    pub fn relations(&self, perspective: usize) -> &[u16] {
        &self.relations[range(self.perspectives[perspective].relations)]
    }

    /// Computes one tile's activations, and adds their contribution to the sums of L1. The tiles
    /// must be run in order.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        network: &Quantised,
        tile: usize,
        activations: &mut [Activations],
    ) {
        let tiles = network.shape.tiles();
        let (pieces, relations) =
            (part(&network.pieces, tile, tiles), part(&network.relations, tile, tiles));
        let l1_weights = part(&network.l1, tile, tiles);
        // L1 is computed for the previous perspective, so that it need not wait for the products to
        // be stored, and overlaps with the loading of this one's rows.
        let mut products = [Products::zeroed(); 2];
        for index in 0..self.perspectives.len() + 1 {
            if let Some(perspective) = self.perspectives.get(index) {
                let mut sum = TileSum::new(simd, &network.biases[tile]);
                for &input in &self.pieces[range(perspective.pieces)] {
                    sum.add(&pieces[usize::from(input)]);
                }
                if network.shape.has_relations {
                    let inputs = &self.relations[range(perspective.relations)];
                    let later = &self.relations[perspective.relations[0] as usize + LOOK_AHEAD..];
                    let tiles = inputs.iter().zip(&later[..inputs.len()]).map(
                        #[inline(always)]
                        |(&input, &later)| {
                            prefetch(&relations[usize::from(later)]);
                            prefetch(&relations[usize::from(later)][PRODUCTS / 2]);
                            &relations[usize::from(input)]
                        },
                    );
                    sum.apply_bytes(tiles, empty());
                }
                let (mut lanes, words) = ([0; TILE], &mut activations[index].0);
                sum.store(&mut lanes);
                products[index % 2] = Products::new(simd, &lanes);
                for start in (0..PRODUCTS / S::LANES).map(|vector| vector * S::LANES) {
                    let low = l1::clip(simd, &lanes[start..]);
                    let high =
                        simd.mul(l1::clip(simd, &lanes[start + PRODUCTS..]), simd.splat(256));
                    simd.store(&mut words[start..], simd.add(low, high));
                }
            }
            if let Some(last) = index.checked_sub(1) {
                let half = usize::from(self.perspectives[last].half);
                // Hiding the length from the compiler stops it from unrolling the loop, which would
                // spill the vectors from their registers.
                let weights = std::hint::black_box(&l1_weights[half..][..1]);
                let sums = l1::weigh(simd, &products[last % 2..], weights);
                for (total, sum) in self.sums[last].iter_mut().zip(sums) {
                    *total = if tile == 0 { sum } else { *total + sum };
                }
            }
        }
    }
}

/// Adds one side's numbers of `inputs` to `list`, and returns where they start and end.
#[inline(always)]
fn append(list: &mut Vec<u16>, inputs: &[Feature], side: u8) -> [u32; 2] {
    let start = list.len();
    // The inputs are read as 32-bit words, eight at a time, so that the compiler vectorises the
    // picking.
    let pick = |input: Feature| (u32::from_le(bytemuck::must_cast(input)) >> (16 * side)) as u16;
    let (eights, rest) = inputs.as_chunks::<8>();
    for eight in eights {
        list.extend_from_slice(&std::array::from_fn::<_, 8, _>(|at| pick(eight[at])));
    }
    list.extend(rest.iter().copied().map(pick));
    [start as u32, list.len() as u32]
}

#[inline(always)]
fn range([start, end]: [u32; 2]) -> Range<usize> {
    start as usize..end as usize
}

/// Cuts `whole` into `count` equal parts, and returns the one at `index`.
#[inline(always)]
fn part<T>(whole: &[T], index: usize, count: usize) -> &[T] {
    &whole[whole.len() / count * index..][..whole.len() / count]
}

//! Collects the sources of a batch's gradient: the perspectives of the samples whose slope is not
//! zero after thinning.

use super::chunk::{CHUNK, Chunk};
use super::dense::Deltas;
use super::forward::Forward;
use super::group::Group;
use super::holders::Holders;
use super::scales::saturate;
use crate::eval::nnue::L1_SIZE;

/// The integer to which a delta of typical size is scaled. A delta is the derivative of the loss by
/// a sum of L1.
const USUAL_DELTA: f32 = 512.0;
/// The number of samples from which a typical size is estimated.
pub(super) const SURVEYED: usize = 256;

/// The quantisation scale of this batch's deltas.
pub(super) fn delta_unit(slopes: &[f32], deltas: &[Deltas]) -> f32 {
    let sloped = slopes.iter().zip(deltas).filter(|(slope, _)| **slope != 0.0).take(SURVEYED);
    let surveyed = sloped.flat_map(|(_, deltas)| deltas);
    let squares: f32 = surveyed.clone().map(|delta| delta * delta).sum();
    (squares / surveyed.count() as f32).sqrt().max(1e-12) / USUAL_DELTA
}

/// A perspective that takes part in the backward pass, because its sample's slope is not zero.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// The index of its activations among those of the batch.
    pub place: u32,
    chunk: u16,
    pub half: u8,
    pub deltas: [i16; L1_SIZE],
}

/// The sources of one king bucket.
#[derive(Default)]
pub(super) struct Sources {
    /// The sources, sorted by the half of L1 that reads them.
    pub list: Vec<Source>,
    /// For each piece input, the indices in `list` of the sources that have it.
    pub pieces: Holders,
    by_half: Vec<Vec<Source>>,
}

impl Sources {
    #[inline(always)]
    pub fn fill(
        &mut self,
        bucket: usize,
        halves: usize,
        forward: &Forward,
        deltas: &[Deltas],
        unit: f32,
    ) {
        self.by_half.resize_with(halves, Vec::new);
        let mut sloped = [0u16; 2 * CHUNK + 1];
        for (index, chunk) in forward.chunks.iter().enumerate() {
            let (slopes, deltas) = (&forward.slopes[index * CHUNK..], &deltas[index * CHUNK..]);
            let (perspectives, mut count) = (&chunk.groups[bucket].perspectives, 0);
            // Every index is written, and only those with a slope are counted. A branch would be
            // mispredicted half of the time.
            for (place, perspective) in (0..).zip(perspectives) {
                sloped[count] = place;
                count += usize::from(slopes[usize::from(perspective.sample)] != 0.0);
            }
            for &place in &sloped[..count] {
                let (perspective, mut scaled) = (perspectives[usize::from(place)], [0; L1_SIZE]);
                for (scaled, delta) in
                    scaled.iter_mut().zip(&deltas[usize::from(perspective.sample)])
                {
                    *scaled = saturate(delta / unit);
                }
                self.by_half[usize::from(perspective.half)].push(Source {
                    place: (chunk.groups[bucket].first + usize::from(place)) as u32,
                    chunk: index as u16,
                    half: perspective.half,
                    deltas: scaled,
                });
            }
        }
        self.list.clear();
        self.by_half.iter_mut().for_each(|sources| self.list.append(sources));
    }

    /// For each source, its group and its index in that group.
    pub fn perspectives<'a>(
        &self,
        bucket: usize,
        chunks: &'a [Chunk],
    ) -> impl Iterator<Item = (&'a Group, usize)> {
        self.list.iter().map(move |source| {
            let group = &chunks[usize::from(source.chunk)].groups[bucket];
            (group, source.place as usize - group.first)
        })
    }
}

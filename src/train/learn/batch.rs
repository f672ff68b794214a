//! A batch of samples, laid out so that the kernels find their rows in the cache.

use crate::cpu::Simd;
use crate::eval::network::Shape;
use crate::train::parallel;
use crate::train::sample::{MAX_PIECES, Sample, Side};
use crate::with_simd;

/// One sample as one side sees it.
pub(super) struct View {
    features: [u16; MAX_PIECES],
    pieces: u8,
    /// Which half of a mixer reads this view: twice the output bucket, plus the side.
    pub mixer: u8,
    /// The sample's place in the batch.
    pub sample: u32,
}

impl View {
    #[inline(always)]
    pub fn features(&self) -> &[u16] {
        &self.features[..usize::from(self.pieces)]
    }
}

/// The views that share a king bucket, in order of piece count and side, which makes loops
/// predictable and puts views with the same mixer together.
#[derive(Default)]
pub(super) struct Group {
    by_pieces: Vec<[Vec<u32>; 2]>,
    pub views: Vec<View>,
}

impl Group {
    #[inline(always)]
    fn fill(&mut self, shape: &Shape, samples: &[Sample]) {
        self.views.clear();
        for (pieces, by_side) in self.by_pieces.iter_mut().enumerate().skip(2) {
            for (side, members) in [Side::Mover, Side::Other].into_iter().zip(by_side) {
                let mixer = (2 * shape.output_bucket(pieces as u32) + side as usize) as u8;
                // Fetched in a loop of their own, so that the cache misses overlap.
                let fetched: Vec<_> = members.iter().map(|&at| samples[at as usize]).collect();
                for (sample, fetched) in members.drain(..).zip(&fetched) {
                    let features = fetched.features(side);
                    self.views.push(View { features, pieces: pieces as u8, mixer, sample });
                }
            }
        }
    }
}

/// Both views of every sample, grouped by king bucket.
#[derive(Default)]
pub(super) struct Batch {
    pub groups: Vec<Group>,
    /// The output bucket of each sample.
    pub buckets: Vec<u8>,
}

impl Batch {
    pub fn fill(&mut self, shape: &Shape, samples: &[Sample], threads: usize) {
        self.groups.resize_with(shape.king_bucket_count(), Group::default);
        for group in &mut self.groups {
            group.by_pieces.resize_with(MAX_PIECES + 1, Default::default);
        }
        self.buckets.clear();
        for (index, sample) in samples.iter().enumerate() {
            let pieces = sample.piece_count();
            self.buckets.push(shape.output_bucket(pieces as u32) as u8);
            for side in [Side::Mover, Side::Other] {
                let bucket = shape.king_buckets[sample.king_place(side)];
                self.groups[usize::from(bucket)].by_pieces[pieces][side as usize]
                    .push(index as u32);
            }
        }
        parallel::for_each(&mut vec![(); threads], self.groups.iter_mut(), |(), group| {
            with_simd!(|simd| simd.vectorize(
                #[inline(always)]
                || group.fill(shape, samples)
            ));
        });
    }
}

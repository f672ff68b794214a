//! Chooses the views that the backward pass learns from, and indexes them by feature.

use super::batch::{Group, View};
use super::heads::Deltas;
use super::kernels::Mixed;
use crate::eval::network::FEATURES;
use crate::train::random::Draw;
use crate::train::sample::MAX_PIECES;

/// The lessons whose gradient rows are held at once. These must fit in the second-level cache.
pub(super) const CHUNK: usize = 1024;

/// A slope is gentle below this many times the batch's mean.
const GENTLE: f32 = 2.0;

/// Rounds each gentle slope at random, to zero or to the steepest gentle one. The expected gradient
/// is unchanged and its noise grows a little, but more than half of the backward pass is saved.
pub(super) fn thin(slopes: &mut [f32], random: &mut impl Draw) {
    let threshold =
        GENTLE * slopes.iter().map(|slope| slope.abs()).sum::<f32>() / slopes.len() as f32;
    for slope in slopes {
        let is_kept = slope.abs() > threshold * random.signed_unit().abs();
        *slope = slope.abs().max(threshold).copysign(*slope) * f32::from(is_kept);
    }
}

/// A view whose sample has a slope.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    /// The view's place in its group.
    pub view: u32,
    pub mixer: u8,
}

/// For one chunk of lessons, the list of those whose view has each feature.
pub(super) struct Holders {
    places: Vec<u16>,
    /// Where the list of each feature starts, and where the last one ends.
    starts: [u16; FEATURES + 1],
}

impl Holders {
    fn new() -> Self {
        Self { places: Vec::new(), starts: [0; FEATURES + 1] }
    }

    #[inline(always)]
    pub fn of(&self, feature: usize) -> &[u16] {
        &self.places[self.starts[feature] as usize..self.starts[feature + 1] as usize]
    }

    /// A counting sort. Noting each entry's rank while counting spares the second pass a cursor.
    #[inline(always)]
    fn fill(&mut self, views: &[View], chunk: &[Lesson], ranks: &mut [[u16; MAX_PIECES]]) {
        let mut counts = [0; FEATURES];
        for (lesson, ranks) in chunk.iter().zip(&mut *ranks) {
            for (&feature, rank) in views[lesson.view as usize].features().iter().zip(ranks) {
                *rank = counts[usize::from(feature)];
                counts[usize::from(feature)] = *rank + 1;
            }
        }
        for (feature, count) in counts.into_iter().enumerate() {
            self.starts[feature + 1] = self.starts[feature] + count;
        }
        self.places.resize(self.starts[FEATURES].into(), 0);
        let places = self.places.as_mut_slice();
        for (index, (lesson, ranks)) in chunk.iter().zip(ranks).enumerate() {
            for (&feature, &mut rank) in views[lesson.view as usize].features().iter().zip(ranks) {
                places[usize::from(self.starts[usize::from(feature)] + rank)] = index as u16;
            }
        }
    }
}

/// The lessons of one king bucket.
#[derive(Default)]
pub(super) struct Lessons {
    pub list: Vec<Lesson>,
    /// One entry for each of `list`.
    pub deltas: Vec<Mixed>,
    /// One entry for each chunk of `list`.
    pub holders: Vec<Holders>,
    /// The features that at least one of their views has.
    pub present: Vec<usize>,
}

impl Lessons {
    pub fn fill(&mut self, group: &Group, slopes: &[f32], deltas: &Deltas) {
        // Every view is written and only some are counted: a branch would be a coin toss.
        self.list.resize(group.views.len(), Lesson { view: 0, mixer: 0 });
        let mut count = 0;
        for (index, view) in (0..).zip(&group.views) {
            self.list[count] = Lesson { view: index, mixer: view.mixer };
            count += usize::from(slopes[view.sample as usize] != 0.0);
        }
        self.list.truncate(count);
        self.deltas.clear();
        self.deltas.extend(self.list.iter().map(|lesson| {
            deltas.of(group.views[lesson.view as usize].sample, usize::from(lesson.mixer / 2))
        }));

        let mut ranks = vec![[0; MAX_PIECES]; CHUNK];
        self.holders.resize_with(count.div_ceil(CHUNK), Holders::new);
        for (holders, chunk) in self.holders.iter_mut().zip(self.list.chunks(CHUNK)) {
            holders.fill(&group.views, chunk, &mut ranks);
        }
        let is_held = |&feature: &usize| self.holders.iter().any(|h| !h.of(feature).is_empty());
        self.present = (0..FEATURES).filter(is_held).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_the_mean_of_every_slope() {
        const ROUNDS: usize = 20_000;
        let slopes = [0.0, 0.1, -0.1, 0.5, -1.0, 4.0];
        let mut random = crate::train::random::stream(1, 0);
        let (mut sums, mut kept) = ([0.0; 6], 0);
        for _ in 0..ROUNDS {
            let mut thinned = slopes;
            thin(&mut thinned, &mut random);
            kept += thinned.iter().filter(|&&slope| slope != 0.0).count();
            sums.iter_mut().zip(thinned).for_each(|(sum, slope)| *sum += slope);
        }
        assert!(kept < 3 * ROUNDS);
        for (sum, slope) in sums.into_iter().zip(slopes) {
            assert!((sum / ROUNDS as f32 - slope).abs() < 0.02, "{slope}");
        }
    }
}

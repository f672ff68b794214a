//! Shuffles an endless stream of samples in a fixed amount of memory.

use super::sample::Sample;
use crate::random::Draw;

/// Samples that wait to be learnt. Each that comes in pushes a random one out, so every sample
/// leaves exactly once, far from the others of its game.
pub(in crate::train) struct Reservoir {
    samples: Vec<Sample>,
    capacity: usize,
}

impl Reservoir {
    pub fn new(capacity: usize) -> Self {
        Self { samples: Vec::new(), capacity }
    }

    /// Takes in `fresh`, and adds the samples that leave to `ready`. None leaves until it is full.
    pub fn exchange(&mut self, fresh: &[Sample], random: &mut impl Draw, ready: &mut Vec<Sample>) {
        let (kept, rest) = fresh.split_at(fresh.len().min(self.capacity - self.samples.len()));
        self.samples.extend_from_slice(kept);
        ready.extend(rest.iter().map(|&sample| {
            std::mem::replace(&mut self.samples[random.below(self.capacity)], sample)
        }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::train::data::sample::placement;

    #[test]
    fn every_sample_leaves_once_and_out_of_order() {
        let start = placement(&Position::start());
        let all: Vec<_> = (0..3000).map(|at| Sample::new(&start, at as f32 / 1024.0)).collect();
        let (mut reservoir, mut ready) = (Reservoir::new(1000), Vec::new());
        let mut random = crate::random::stream(1, 0);
        all.chunks(700).for_each(|part| reservoir.exchange(part, &mut random, &mut ready));

        assert_eq!(ready.len(), 2000);
        let rises = ready.windows(2).filter(|pair| pair[0].logit() < pair[1].logit()).count();
        assert!((900..1100).contains(&rises), "{rises}");
        ready.extend(reservoir.samples);
        ready.sort_by(|a, b| a.logit().total_cmp(&b.logit()));
        assert!(ready == all);
    }
}

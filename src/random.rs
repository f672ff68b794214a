//! The few kinds of random draw that openings and the trainer need.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A source of random bits.
pub type Random = Xoshiro256PlusPlus;

/// A generator of its own for each `index` under one `seed`.
pub fn stream(seed: u64, index: u64) -> Random {
    let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(base ^ index)
}

/// Draws from a source of random bits.
pub trait Draw: Rng {
    /// A number in `0..bound`.
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number in `-1.0..1.0`.
    #[cfg(feature = "train")]
    fn signed_unit(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    /// A generator of its own, seeded from this one.
    #[cfg(feature = "train")]
    fn fork(&mut self) -> Random {
        Random::seed_from_u64(self.next_u64())
    }

    /// Puts `items` in a random order.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl<R: Rng> Draw for R {}

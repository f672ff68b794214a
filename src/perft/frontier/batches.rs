//! Groups positions that have the same number of paths. The SIMD code can then work on a batch
//! without carrying a weight in each lane.

use super::distinct::Weighted;
use crate::perft::Error;
use crate::perft::fast::Quad;

const BINS: u32 = 509;
const BATCH_SIZE: usize = 256;

/// Bins that each collect positions with one number of paths. A few small numbers cover most
/// positions, so two numbers rarely compete for a bin.
pub(super) struct Batches(Vec<(u128, Vec<Quad>)>);

impl Batches {
    pub(super) fn new() -> Self {
        Self(vec![(0, Vec::new()); BINS as usize])
    }

    /// Passes all `positions` to `take`, in batches with their number of paths.
    #[inline]
    pub(super) fn for_each(
        &mut self,
        positions: impl Iterator<Item = Weighted>,
        mut take: impl FnMut(u128, &[Quad]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut empty = |(paths, batch): &mut (u128, Vec<Quad>)| {
            let taken = if batch.is_empty() { Ok(()) } else { take(*paths, batch) };
            batch.clear();
            taken
        };
        for Weighted { quad, paths } in positions {
            let bin = &mut self.0[(paths as u32 % BINS) as usize];
            if bin.0 != paths || bin.1.len() == BATCH_SIZE {
                empty(bin)?;
                bin.0 = paths;
            }
            bin.1.push(quad);
        }
        self.0.iter_mut().try_for_each(empty)
    }
}

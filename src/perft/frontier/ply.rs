//! The stored positions of one ply, in shards that can be expanded independently.

use super::distinct::Weighted;
use crate::perft::fast::Quad;
use std::ops::Range;

/// Every position has an [`address`](Place::address) in this range.
pub(super) const ADDRESSES: Range<u64> = 0..1 << 32;

/// A shard of about this many positions has children that fit in the processor's cache.
const SHARD_SIZE: usize = 512;
/// A shard grows by blocks of this many positions, so it is never copied and wastes little memory.
const BLOCK_SIZE: usize = 32;

/// Where a position with White to move is stored. It depends almost only on Black's pieces, because
/// two positions can have a common child only if those are equal, or if White captures.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Decides in which pass the position is stored, if its ply needs several.
    pub(super) address: u64,
    /// Decides the shard. Shards are in the order of their ranks.
    pub(super) rank: u64,
}

impl Place {
    #[inline(always)]
    pub(super) fn of(quad: Quad) -> Self {
        let hash = quad.black_pieces().scattered();
        // White's pieces move the address a little, so that a pass can still be narrowed when
        // Black has only a few arrangements.
        let address = (hash >> 32) + (quad.scattered() >> 54 << 12);
        Self { address: address % ADDRESSES.end, rank: hash % (1 << 32) }
    }
}

/// Positions that are expanded together.
#[derive(Default)]
pub(super) struct Shard {
    full_blocks: Vec<Vec<Weighted>>,
    last_block: Vec<Weighted>,
}

impl Shard {
    pub(super) fn blocks(&self) -> impl Iterator<Item = &Vec<Weighted>> {
        self.full_blocks.iter().chain([&self.last_block])
    }
}

/// Some or all of the positions after a number of moves, turned so that White is to move.
pub(super) struct StoredPly {
    shards: Vec<Shard>,
    /// The number of low bits of a rank that do not affect the shard.
    shift: u32,
    size: usize,
}

impl StoredPly {
    /// An empty ply with the right number of shards for `expected` positions.
    pub(super) fn new(expected: usize) -> Self {
        let count = (expected / SHARD_SIZE).min(1 << 24).next_power_of_two();
        let shards = (0..count).map(|_| Shard::default()).collect();
        Self { shards, shift: 32 - count.ilog2(), size: 0 }
    }

    /// The number of positions that the ply's memory could hold.
    pub(super) fn size(&self) -> usize {
        self.size
    }

    #[inline]
    pub(super) fn push(&mut self, place: Place, position: Weighted) {
        let Shard { full_blocks, last_block } =
            &mut self.shards[(place.rank >> self.shift) as usize];
        if last_block.len() == last_block.capacity() {
            let full = std::mem::replace(last_block, Vec::with_capacity(BLOCK_SIZE));
            full_blocks.extend((!full.is_empty()).then_some(full));
            self.size += BLOCK_SIZE;
        }
        last_block.push(position);
    }

    /// Drops the positions whose rank is lower than `rank`.
    pub(super) fn drop_below(&mut self, rank: u64) {
        for shard in self.shards.iter_mut().take(rank.div_ceil(1 << self.shift) as usize) {
            for block in shard.full_blocks.iter_mut().chain([&mut shard.last_block]) {
                block.retain(|it| Place::of(it.quad).rank >= rank);
            }
        }
    }

    /// The shards that are not empty, each with the first rank that belongs to a later shard.
    pub(super) fn shards(&self) -> impl Iterator<Item = (&Shard, u64)> {
        let ends = (1..).map(|number: u64| number << self.shift);
        self.shards.iter().zip(ends).filter(|(shard, _)| shard.blocks().any(|it| !it.is_empty()))
    }
}

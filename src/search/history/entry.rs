//! The index types of the history tables, and the formula that updates an entry.

use crate::board::Position;
use crate::types::{Move, Piece, Square};
use bytemuck::Zeroable;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

/// A moving piece and its target square, as one table index. The default value means no move: it is
/// a white pawn arriving on a1, which cannot happen.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct PieceTo(u16);

impl PieceTo {
    pub const COUNT: usize = Piece::COUNT * 64;

    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((piece.index() * 64 + square.index()) as u16)
    }

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self::new(position.mover(mv), mv.to())
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// An earlier move as an index into continuation history: its piece, its target, and whether it was
/// noisy. The default value means no move.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct ContinuationIndex(u16);

impl ContinuationIndex {
    #[inline(always)]
    pub fn new(piece_to: PieceTo, is_noisy: bool) -> Self {
        Self(piece_to.0 + PieceTo::COUNT as u16 * u16::from(is_noisy))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The history gravity formula: `bonus`, scaled down as `level` approaches the limit in that
/// direction.
#[inline(always)]
pub fn with_gravity(bonus: i32, level: i32, limit: i32) -> i32 {
    let bonus = bonus.clamp(-limit, limit);
    bonus - level * bonus.abs() / limit
}

/// Adds `bonus` to `entry` [`with_gravity`], so that the entry stays between `-limit` and `limit`.
#[inline(always)]
pub fn apply_gravity(entry: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*entry);
    *entry = (old + with_gravity(bonus, old, limit)) as i16;
}

/// An entry that several threads read and update. If two update it at once, one update is lost,
/// which costs less than a lock would.
#[derive(Zeroable)]
pub struct SharedEntry(AtomicI16);

impl SharedEntry {
    #[inline(always)]
    pub fn get(&self) -> i32 {
        self.0.load(Relaxed).into()
    }

    /// See [`apply_gravity`].
    #[inline(always)]
    pub fn update(&self, bonus: i32, limit: i32) {
        let mut entry = self.0.load(Relaxed);
        apply_gravity(&mut entry, bonus, limit);
        self.0.store(entry, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: i32 = 16_384;

    #[test]
    fn an_entry_nears_its_limit_and_never_passes_it() {
        for bonus in [3_000, -3_000, 1_000_000] {
            let mut entry = 0;
            (0..500).for_each(|_| apply_gravity(&mut entry, bonus, LIMIT));
            assert!((LIMIT - 16..=LIMIT).contains(&(i32::from(entry) * bonus.signum())));
        }
    }
}

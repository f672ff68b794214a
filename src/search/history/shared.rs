//! The histories that all threads share. They are indexed by hash keys, so one thread alone visits
//! each entry seldom, and gains much from what the others have seen.

use super::corrections::Corrections;
use super::entry::{PieceTo, SharedEntry};
use crate::memory::Paged;
use bytemuck::Zeroable;

const PAWN_STRUCTURES: usize = 2048;

/// The history of each piece and target square under one pawn structure.
pub type PawnHistory = [SharedEntry; PieceTo::COUNT];

/// The pawn and correction histories. They persist from move to move within a game.
#[repr(C, align(64))]
#[derive(Zeroable)]
pub struct SharedTables {
    by_pawns: [PawnHistory; PAWN_STRUCTURES],
    pub corrections: Corrections,
}

/// The shared tables, on huge pages.
pub type SharedHistories = Paged<SharedTables>;

impl SharedTables {
    #[inline(always)]
    pub(super) fn by_pawns(&self, pawn_structure: u16) -> &PawnHistory {
        &self.by_pawns[usize::from(pawn_structure) % PAWN_STRUCTURES]
    }
}

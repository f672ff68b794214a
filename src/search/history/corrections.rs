//! Correction history: how far the static eval has been from the searched score in like positions.

use super::entry::{PieceTo, apply_gravity};
use crate::board::{Key, Position};
use crate::memory::prefetch;
use crate::search::params;
use crate::types::{Color, Depth};
use bytemuck::Zeroable;

const LIMIT: i32 = 1024;
const KEYS: usize = 16_384;

/// By key and side to move.
type ByKey = [[i16; 2]; KEYS];

/// The running errors.
#[derive(Zeroable)]
pub struct Corrections {
    by_pawns: ByKey,
    by_non_pawns: [ByKey; 2],
    /// By the last two moves.
    by_sequence: [[i16; PieceTo::COUNT]; PieceTo::COUNT],
}

#[inline(always)]
fn slot(key: Key) -> usize {
    key.0 as usize % KEYS
}

impl Corrections {
    /// Starts loading the entries that [`Self::of`] will read.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, sequence: [PieceTo; 2]) {
        let (keys, mover) = (position.keys(), !position.side_to_move());
        prefetch(&self.by_pawns[slot(keys.pawns)]);
        prefetch(&self.by_non_pawns[mover.index()][slot(keys.non_pawns_of(mover))]);
        prefetch(&self.by_sequence[sequence[0].index()][sequence[1].index()]);
    }

    /// What to add to the evaluation of `position`, which was reached by `sequence`.
    #[inline(always)]
    pub fn of(&self, position: &Position, sequence: [PieceTo; 2]) -> i32 {
        let (keys, side) = (position.keys(), position.side_to_move().index());
        let non_pawns = |color: Color| {
            i32::from(self.by_non_pawns[color.index()][slot(keys.non_pawns_of(color))][side])
        };
        let weighted = i32::from(self.by_pawns[slot(keys.pawns)][side])
            * params::correction_pawn_weight()
            + (non_pawns(Color::White) + non_pawns(Color::Black))
                * params::correction_non_pawn_weight()
            + i32::from(self.by_sequence[sequence[0].index()][sequence[1].index()])
                * params::correction_sequence_weight();
        weighted / 1024
    }

    /// Records that a search to `depth` scored `error` above the corrected evaluation.
    #[inline(always)]
    pub fn update(
        &mut self,
        position: &Position,
        sequence: [PieceTo; 2],
        depth: Depth,
        error: i32,
    ) {
        let bonus = ((depth * error).clamp(-1 << 16, 1 << 16) * params::correction_rate() / 1024)
            .clamp(-LIMIT / 4, LIMIT / 4);
        let (keys, side) = (position.keys(), position.side_to_move().index());
        apply_gravity(&mut self.by_pawns[slot(keys.pawns)][side], bonus, LIMIT);
        for color in Color::ALL {
            apply_gravity(
                &mut self.by_non_pawns[color.index()][slot(keys.non_pawns_of(color))][side],
                bonus,
                LIMIT,
            );
        }
        if !sequence.contains(&PieceTo::default()) {
            apply_gravity(
                &mut self.by_sequence[sequence[0].index()][sequence[1].index()],
                bonus,
                LIMIT,
            );
        }
    }
}

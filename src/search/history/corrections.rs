//! Correction history: the running error of the static eval against search results, in positions
//! that share a feature such as the pawn structure. It is added to later static evals.

use super::entry::{PieceTo, SharedEntry};
use crate::board::{Key, Position};
use crate::memory::prefetch;
use crate::search::params;
use crate::types::Depth;
use bytemuck::Zeroable;

const LIMIT: i32 = 1024;
const KEYS: usize = 65_536;

/// A correction table, indexed by a hash key modulo `KEYS` and then by the side to move.
type ByKey = [[SharedEntry; 2]; KEYS];

/// The recent moves that index continuation correction history: the opponent's last move, and the
/// two previous moves of the side to move.
#[derive(Clone, Copy)]
pub struct Sequence {
    pub last: PieceTo,
    pub own: [PieceTo; 2],
}

/// The correction history tables.
#[derive(Zeroable)]
pub struct Corrections {
    /// Three tables, keyed by the pawns, by White's other pieces and by Black's.
    by_key: [ByKey; 3],
    /// Two tables, each indexed by one of the own moves of a [`Sequence`] and then by its last
    /// move.
    by_sequence: [[[SharedEntry; PieceTo::COUNT]; PieceTo::COUNT]; 2],
}

/// The position's index into each table of `by_key`.
#[inline(always)]
fn slots(position: &Position) -> [usize; 3] {
    let slot = |key: Key| key.0 as usize % KEYS;
    let keys = position.keys();
    [slot(keys.pawns), slot(keys.non_pawns[0]), slot(keys.non_pawns[1])]
}

impl Corrections {
    /// Starts loading the entries that [`Self::of`] will read.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, sequence: Sequence) {
        for (table, slot) in self.by_key.iter().zip(slots(position)) {
            prefetch(&table[slot]);
        }
        for (table, own) in self.by_sequence.iter().zip(sequence.own) {
            prefetch(&table[own.index()][sequence.last.index()]);
        }
    }

    /// What to add to the evaluation of `position`, which was reached by `sequence`.
    #[inline(always)]
    pub fn of(&self, position: &Position, Sequence { last, own }: Sequence) -> i32 {
        let (slots, side) = (slots(position), position.side_to_move().index());
        let by_key = |at: usize| self.by_key[at][slots[at]][side].get();
        let by_move = |at: usize| self.by_sequence[at][own[at].index()][last.index()].get();
        let weighted = by_key(0) * params::correction_pawn_weight()
            + (by_key(1) + by_key(2)) * params::correction_non_pawn_weight()
            + by_move(0) * params::correction_sequence_weight()
            + by_move(1) * params::correction_earlier_weight();
        weighted / 1024
    }

    /// Records that a search to `depth` scored `error` above the corrected evaluation.
    #[inline(always)]
    pub fn update(&self, position: &Position, sequence: Sequence, depth: Depth, error: i32) {
        let bonus = ((depth * error).clamp(-1 << 16, 1 << 16) * params::correction_rate() / 1024)
            .clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.by_key.iter().zip(slots(position)) {
            table[slot][position.side_to_move().index()].update(bonus, LIMIT);
        }
        for (table, own) in self.by_sequence.iter().zip(sequence.own) {
            if own != PieceTo::default() && sequence.last != PieceTo::default() {
                table[own.index()][sequence.last.index()].update(bonus, LIMIT);
            }
        }
    }
}

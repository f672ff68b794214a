//! Correction history: the running error of the static eval against search results, in positions
//! that share a feature such as the pawn structure. It is added to later static evals.

use super::entry::{PieceTo, apply_gravity};
use crate::board::{Key, Position};
use crate::memory::prefetch;
use crate::search::params;
use crate::types::{Bitboard, Color, Depth, Role};
use bytemuck::Zeroable;

const LIMIT: i32 = 1024;
const KEYS: usize = 16_384;

/// A correction table, indexed by a hash key modulo `KEYS` and then by the side to move.
type ByKey = [[i16; 2]; KEYS];

/// The recent moves that index continuation correction history: the opponent's last move, and the
/// two previous moves of the side to move.
#[derive(Clone, Copy)]
pub struct Sequence {
    pub last: PieceTo,
    pub own: [PieceTo; 2],
}

/// The correction history tables of one thread.
#[derive(Zeroable)]
pub struct Corrections {
    /// Four tables, keyed by the pawns, by White's non-pawn pieces, by Black's non-pawn pieces, and
    /// by the minor pieces together with the kings.
    by_key: [ByKey; 4],
    /// Two tables, each indexed by one of the own moves of a [`Sequence`] and then by its last
    /// move.
    by_sequence: [[[i16; PieceTo::COUNT]; PieceTo::COUNT]; 2],
}

/// The position's index into each of the four tables of `by_key`.
#[inline(always)]
fn slots(position: &Position) -> [usize; 4] {
    let slot = |key: Key| key.0 as usize % KEYS;
    let (keys, minors) = (position.keys(), minor_key(position));
    let [white, black] = keys.non_pawns;
    [slot(keys.pawns), slot(white), slot(black), slot(minors)]
}

/// A hash of the minor pieces and the kings. It is computed from the bitboards, because `Position`
/// has no room for another incremental key.
#[inline(always)]
fn minor_key(position: &Position) -> Key {
    let mix = |squares: Bitboard, factor: u64| {
        let product = u128::from(squares.0) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    let knights = position.role(Role::Knight) | position.role(Role::King);
    let bishops = position.role(Role::Bishop) | position.role(Role::King);
    let white = (knights | bishops) & position.side(Color::White);
    Key(mix(knights, 0x9e37_79b9_7f4a_7c15)
        ^ mix(bishops, 0xbf58_476d_1ce4_e5b9)
        ^ mix(white, 0x94d0_49bb_1331_11eb))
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
        let by_key = |at: usize| i32::from(self.by_key[at][slots[at]][side]);
        let by_move = |at: usize| i32::from(self.by_sequence[at][own[at].index()][last.index()]);
        let weighted = by_key(0) * params::correction_pawn_weight()
            + (by_key(1) + by_key(2)) * params::correction_non_pawn_weight()
            + by_key(3) * params::correction_minor_weight()
            + by_move(0) * params::correction_sequence_weight()
            + by_move(1) * params::correction_earlier_weight();
        weighted / 1024
    }

    /// Records that a search to `depth` scored `error` above the corrected evaluation.
    #[inline(always)]
    pub fn update(&mut self, position: &Position, sequence: Sequence, depth: Depth, error: i32) {
        let bonus = ((depth * error).clamp(-1 << 16, 1 << 16) * params::correction_rate() / 1024)
            .clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.by_key.iter_mut().zip(slots(position)) {
            apply_gravity(&mut table[slot][position.side_to_move().index()], bonus, LIMIT);
        }
        for (table, own) in self.by_sequence.iter_mut().zip(sequence.own) {
            if own != PieceTo::default() && sequence.last != PieceTo::default() {
                apply_gravity(&mut table[own.index()][sequence.last.index()], bonus, LIMIT);
            }
        }
    }
}

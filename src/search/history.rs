//! How often moves have been best, in several contexts. It orders, reduces and prunes them.

use super::correction::Corrections;
use super::params;
use crate::board::Position;
use crate::types::{Bitboard, Move, Piece, Square};
use bytemuck::Zeroable;

const LIMIT: i32 = 16_384;
const PAWN_STRUCTURES: usize = 512;
/// Moves are ranked in steps of this much history, so that a merit fits in sixteen bits.
pub(super) const MERIT_UNIT: i32 = 8;

/// A piece arriving on a square. The default, a pawn on a1, stands for no move.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Arrival(u16);

impl Arrival {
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

/// An earlier move, as the context of a later one. The default stands for no move.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Precedent(u16);

impl Precedent {
    #[inline(always)]
    pub fn new(arrival: Arrival, is_noisy: bool) -> Self {
        Self(arrival.0 + Arrival::COUNT as u16 * u16::from(is_noisy))
    }
}

/// Everything besides the move itself that selects a quiet move's statistics.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The squares that the opponent attacks.
    pub threatened: Bitboard,
    /// The moves one, two, four and six plies earlier.
    pub precedents: [Precedent; 4],
    pawn_structure: u16,
    color: u8,
}

impl Context {
    #[inline(always)]
    pub fn new(position: &Position, threatened: Bitboard, precedents: [Precedent; 4]) -> Self {
        let pawn_structure = position.keys().pawns.0 as u16;
        Self { threatened, precedents, pawn_structure, color: position.side_to_move() as u8 }
    }

    /// The side to move, and whether the move flees from or walks into an attack.
    #[inline(always)]
    fn butterfly_table(&self, mv: Move) -> usize {
        let [flees, enters] = [mv.from(), mv.to()].map(|square| self.threatened.contains(square));
        usize::from(self.color & 1) << 2 | usize::from(flees) << 1 | usize::from(enters)
    }
}

type ByArrival = [i16; Arrival::COUNT];

/// What one thread has learnt in this game.
#[repr(C, align(64))]
#[derive(Zeroable)]
pub(super) struct Histories {
    butterfly: [[i16; 4096]; 8],
    continuation: [ByArrival; 2 * Arrival::COUNT],
    by_pawns: [ByArrival; PAWN_STRUCTURES],
    /// By arrival and victim; a promotion without one takes the king's place.
    noisy: [[i16; 6]; Arrival::COUNT],
    /// The quiet move that last refuted each move, by side and butterfly index.
    countermoves: [[u16; 4096]; 2],
    corrections: Corrections,
}

/// Moves `entry` by `bonus`, less the nearer it is to `limit`, which it therefore never passes.
#[inline(always)]
pub(super) fn nudge(entry: &mut i16, bonus: i32, limit: i32) {
    let (old, bonus) = (i32::from(*entry), bonus.clamp(-limit, limit));
    *entry = (old + bonus - old * bonus.abs() / limit) as i16;
}

impl Histories {
    /// Fades the records that know least of the position, since it has changed.
    pub fn age(&mut self) {
        self.butterfly.as_flattened_mut().iter_mut().for_each(|entry| *entry -= *entry / 4);
    }

    /// The record of a quiet move, as reductions and pruning use it.
    #[inline(always)]
    pub fn quiet(&self, context: &Context, mv: Move, arrival: Arrival) -> i32 {
        let [first, second, fourth, _] = context.precedents;
        self.butterfly(context, mv)
            + self.after(first, arrival)
            + self.after(second, arrival)
            + self.after(fourth, arrival) / 2
    }

    /// The record of a quiet move by its two squares alone.
    #[inline(always)]
    pub fn butterfly(&self, context: &Context, mv: Move) -> i32 {
        self.butterfly[context.butterfly_table(mv)][mv.butterfly()].into()
    }

    /// The rest of the record, in [`MERIT_UNIT`]s, for each role of the mover and each target.
    /// Summing whole rows in vectors is cheaper than looking up each move's entries.
    #[inline(always)]
    pub fn quiet_merits(&self, context: &Context) -> [[i16; 64]; 6] {
        const SHIFT: u32 = MERIT_UNIT.ilog2();
        let side = usize::from(context.color & 1);
        let row = |index: usize| {
            own_half(&self.continuation[usize::from(context.precedents[index].0)], side)
        };
        let (first, second, fourth, sixth) = (row(0), row(1), row(2), row(3));
        let by_pawns =
            own_half(&self.by_pawns[usize::from(context.pawn_structure) % PAWN_STRUCTURES], side);
        let mut merits = [[0; 64]; 6];
        for (at, merit) in merits.as_flattened_mut().iter_mut().enumerate() {
            *merit = (first[at] >> SHIFT)
                + (second[at] >> SHIFT)
                + (by_pawns[at] >> SHIFT)
                + (fourth[at] >> (SHIFT + 1))
                + (sixth[at] >> (SHIFT + 1));
        }
        merits
    }

    #[inline(always)]
    fn after(&self, precedent: Precedent, arrival: Arrival) -> i32 {
        self.continuation[usize::from(precedent.0)][arrival.index()].into()
    }

    /// The record of a capture or promotion.
    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[Arrival::of(position, mv).index()][victim_index(position, mv)].into()
    }

    /// The move that last refuted `previous`, which led to `position`.
    #[inline(always)]
    pub fn countermove(&self, position: &Position, previous: Move) -> Option<Move> {
        Move::decode(self.countermoves[position.side_to_move().index()][previous.butterfly()])
    }

    #[inline(always)]
    pub fn set_countermove(&mut self, position: &Position, previous: Move, reply: Move) {
        self.countermoves[position.side_to_move().index()][previous.butterfly()] =
            Move::encode(Some(reply));
    }

    #[inline]
    pub fn reward_quiet(&mut self, context: &Context, mv: Move, arrival: Arrival, bonus: i32) {
        self.reward_butterfly(context, mv, bonus * params::butterfly_share() / 1024);
        self.reward_continuations(context, arrival, bonus);
        let by_pawns = &mut self.by_pawns[usize::from(context.pawn_structure) % PAWN_STRUCTURES];
        nudge(&mut by_pawns[arrival.index()], bonus, LIMIT);
    }

    #[inline(always)]
    pub fn reward_butterfly(&mut self, context: &Context, mv: Move, bonus: i32) {
        nudge(&mut self.butterfly[context.butterfly_table(mv)][mv.butterfly()], bonus, LIMIT);
    }

    #[inline(always)]
    pub fn reward_continuations(&mut self, context: &Context, arrival: Arrival, bonus: i32) {
        // The further back a move is, the less it has to do with this one.
        let bonuses = [bonus, bonus, bonus / 2, bonus / 2];
        for (precedent, bonus) in context.precedents.into_iter().zip(bonuses) {
            if precedent != Precedent::default() {
                nudge(
                    &mut self.continuation[usize::from(precedent.0)][arrival.index()],
                    bonus,
                    LIMIT,
                );
            }
        }
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(
            &mut self.noisy[Arrival::of(position, mv).index()][victim_index(position, mv)],
            bonus,
            LIMIT,
        );
    }

    #[inline(always)]
    pub fn corrections(&self) -> &Corrections {
        &self.corrections
    }

    #[inline(always)]
    pub fn corrections_mut(&mut self) -> &mut Corrections {
        &mut self.corrections
    }
}

/// The entries for the pieces of one side.
#[inline(always)]
fn own_half(row: &ByArrival, side: usize) -> &[i16; Arrival::COUNT / 2] {
    &row.as_chunks().0[side]
}

#[inline(always)]
fn victim_index(position: &Position, mv: Move) -> usize {
    position.victim(mv).map_or(5, |role| role.index())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_nears_its_limit_and_never_passes_it() {
        for bonus in [3_000, -3_000, 1_000_000] {
            let mut entry = 0;
            (0..500).for_each(|_| nudge(&mut entry, bonus, LIMIT));
            assert!((LIMIT - 16..=LIMIT).contains(&(i32::from(entry) * bonus.signum())));
        }
    }
}

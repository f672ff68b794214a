//! The butterfly, continuation, pawn and capture histories. They record how well moves have done in
//! earlier nodes, and are used to order, reduce and prune moves.

use super::corrections::Corrections;
use super::entry::{ContinuationIndex, PieceTo, apply_gravity, with_gravity};
use super::shared::{PawnHistory, SharedTables};
use crate::board::Position;
use crate::memory::prefetch;
use crate::search::params;
use crate::types::{Bitboard, Move, Role};
use bytemuck::Zeroable;

const LIMIT: i32 = 16_384;
/// The entries that fill a cache line.
const ENTRIES_PER_LINE: usize = 32;
/// Move ordering divides history values by this, so that a move's score fits in sixteen bits.
pub const SCORE_UNIT: i32 = 8;

/// The facts about a node that index the quiet histories, together with the move itself.
#[derive(Clone, Copy, Default)]
pub struct QuietContext {
    /// The squares that the opponent attacks.
    threatened: Bitboard,
    /// The moves one, two, four and six plies earlier.
    continuations: [ContinuationIndex; 4],
    pawn_structure: u16,
    color: u8,
}

impl QuietContext {
    #[inline(always)]
    pub fn new(
        position: &Position,
        threatened: Bitboard,
        continuations: [ContinuationIndex; 4],
    ) -> Self {
        let pawn_structure = position.keys().pawns.0 as u16;
        Self { threatened, continuations, pawn_structure, color: position.side_to_move() as u8 }
    }

    /// Selects one of the eight butterfly tables: by the side to move, by whether the move's origin
    /// is attacked, and by whether its target is attacked.
    #[inline(always)]
    fn butterfly_table(&self, mv: Move) -> usize {
        let [flees, enters] = [mv.from(), mv.to()].map(|square| self.threatened.contains(square));
        usize::from(self.color & 1) << 2 | usize::from(flees) << 1 | usize::from(enters)
    }
}

type ByPieceTo = [i16; PieceTo::COUNT];

/// The tables that each thread has for itself. They persist from move to move within a game.
#[repr(C, align(64))]
#[derive(Zeroable)]
pub struct OwnTables {
    butterfly: [[i16; 4096]; 8],
    continuation: [ByPieceTo; 2 * PieceTo::COUNT],
    /// Capture history, indexed by piece, target square and victim. A promotion that captures
    /// nothing uses the king's index as its victim.
    noisy: [[i16; 6]; PieceTo::COUNT],
}

/// All history tables, as one thread sees them during a search.
pub struct Histories<'a> {
    pub own: &'a mut OwnTables,
    pub shared: &'a SharedTables,
}

impl Histories<'_> {
    /// Shrinks the butterfly history by a quarter before each search. Of all the histories it has
    /// the least context, so it goes stale soonest when the root position changes.
    pub fn age(&mut self) {
        self.own.butterfly.as_flattened_mut().iter_mut().for_each(|entry| *entry -= *entry / 4);
    }

    /// The history of a quiet move, as reductions and pruning use it.
    #[inline(always)]
    pub fn quiet(&self, context: &QuietContext, mv: Move, piece_to: PieceTo) -> i32 {
        let [first, second, fourth, _] = context.continuations;
        self.butterfly(context, mv) * params::history_butterfly_weight() / 1024
            + self.after(first, piece_to)
            + self.after(second, piece_to)
            + self.after(fourth, piece_to) / 2
    }

    /// The butterfly history of a quiet move, which is indexed by its origin and target squares.
    #[inline(always)]
    pub fn butterfly(&self, context: &QuietContext, mv: Move) -> i32 {
        self.own.butterfly[context.butterfly_table(mv)][mv.butterfly()].into()
    }

    /// The sum of the continuation histories, in [`SCORE_UNIT`]s, for every role and
    /// target square of the side to move. Summing whole rows with SIMD is cheaper than looking up
    /// each move's entries.
    #[inline(always)]
    pub fn quiet_scores(&self, context: &QuietContext) -> [[i16; 64]; 6] {
        const SHIFT: u32 = SCORE_UNIT.ilog2();
        let side = usize::from(context.color & 1);
        let row = |index: usize| {
            own_half(&self.own.continuation[context.continuations[index].index()], side)
        };
        let (first, second, fourth, sixth) = (row(0), row(1), row(2), row(3));
        let mut scores = [[0; 64]; 6];
        for (at, score) in scores.as_flattened_mut().iter_mut().enumerate() {
            *score = (first[at] >> SHIFT)
                + (second[at] >> SHIFT)
                + (fourth[at] >> (SHIFT + 1))
                + (sixth[at] >> (SHIFT + 1));
        }
        scores
    }

    /// Starts loading the mover's part of [`Self::by_pawns`]. Other threads write to it, so it
    /// cannot be read in whole vectors, and each move's entry would be a cache miss of its own.
    #[inline(always)]
    pub fn prefetch_by_pawns(&self, context: &QuietContext) {
        let own = own_half(self.by_pawns(context), usize::from(context.color & 1));
        own.as_chunks::<ENTRIES_PER_LINE>().0.iter().for_each(prefetch);
    }

    /// The histories of quiet moves under the node's pawn structure.
    #[inline(always)]
    pub fn by_pawns(&self, context: &QuietContext) -> &PawnHistory {
        self.shared.by_pawns(context.pawn_structure)
    }

    #[inline(always)]
    fn after(&self, continuation: ContinuationIndex, piece_to: PieceTo) -> i32 {
        self.own.continuation[continuation.index()][piece_to.index()].into()
    }

    /// The history of a capture or promotion.
    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.own.noisy[PieceTo::of(position, mv).index()][victim_index(position.victim(mv))].into()
    }

    #[inline]
    pub fn update_quiet(
        &mut self,
        context: &QuietContext,
        mv: Move,
        piece_to: PieceTo,
        bonus: i32,
    ) {
        self.update_butterfly(context, mv, bonus * params::butterfly_share() / 1024);
        self.update_continuations(context, piece_to, bonus);
        self.update_by_pawns(context, piece_to, bonus);
    }

    #[inline(always)]
    pub fn update_by_pawns(&mut self, context: &QuietContext, piece_to: PieceTo, bonus: i32) {
        self.by_pawns(context)[piece_to.index()].update(bonus, LIMIT);
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, context: &QuietContext, mv: Move, bonus: i32) {
        apply_gravity(
            &mut self.own.butterfly[context.butterfly_table(mv)][mv.butterfly()],
            bonus,
            LIMIT,
        );
    }

    #[inline(always)]
    pub fn update_continuations(&mut self, context: &QuietContext, piece_to: PieceTo, bonus: i32) {
        // The further back a move is, the less it has to do with this one.
        let (near, far) = (params::continuation_near_share(), params::continuation_far_share());
        let bonuses = [near, near, far, far].map(|share| bonus * share / 1024);
        // The entries are read as a sum, so gravity acts on their weighted sum too. They then learn
        // least where together they already predict the result.
        let old = |at: usize| self.after(context.continuations[at], piece_to);
        let level = (2 * (old(0) + old(1)) + old(2) + old(3)) / 5;
        for (continuation, bonus) in context.continuations.into_iter().zip(bonuses) {
            if continuation != ContinuationIndex::default() {
                let entry = &mut self.own.continuation[continuation.index()][piece_to.index()];
                let new = i32::from(*entry) + with_gravity(bonus, level, LIMIT);
                *entry = new.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.update_capture(PieceTo::of(position, mv), position.victim(mv), bonus);
    }

    #[inline(always)]
    pub fn update_capture(&mut self, piece_to: PieceTo, victim: Option<Role>, bonus: i32) {
        apply_gravity(&mut self.own.noisy[piece_to.index()][victim_index(victim)], bonus, LIMIT);
    }

    #[inline(always)]
    pub fn corrections(&self) -> &Corrections {
        &self.shared.corrections
    }
}

/// The entries for the pieces of one side.
#[inline(always)]
fn own_half<T>(row: &[T; PieceTo::COUNT], side: usize) -> &[T; PieceTo::COUNT / 2] {
    &row.as_chunks().0[side]
}

#[inline(always)]
fn victim_index(victim: Option<Role>) -> usize {
    victim.map_or(5, |role| role.index())
}

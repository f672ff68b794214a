//! The butterfly, continuation, pawn, capture and countermove histories. They record how well moves
//! have done in earlier nodes, and are used to order, reduce and prune moves.

use super::corrections::Corrections;
use super::entry::{ContinuationIndex, PieceTo, apply_gravity};
use crate::board::Position;
use crate::search::params;
use crate::types::{Bitboard, Move, Role};
use bytemuck::Zeroable;

const LIMIT: i32 = 16_384;
const PAWN_STRUCTURES: usize = 512;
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

/// All history tables of one thread. They persist from move to move within a game.
#[repr(C, align(64))]
#[derive(Zeroable)]
pub struct Histories {
    butterfly: [[i16; 4096]; 8],
    continuation: [ByPieceTo; 2 * PieceTo::COUNT],
    by_pawns: [ByPieceTo; PAWN_STRUCTURES],
    /// Capture history, indexed by piece, target square and victim. A promotion that captures
    /// nothing uses the king's index as its victim.
    noisy: [[i16; 6]; PieceTo::COUNT],
    /// The quiet move that last refuted each move, by side and butterfly index.
    countermoves: [[u16; 4096]; 2],
    corrections: Corrections,
}

impl Histories {
    /// Shrinks the butterfly history by a quarter before each search. Of all the histories it has
    /// the least context, so it goes stale soonest when the root position changes.
    pub fn age(&mut self) {
        self.butterfly.as_flattened_mut().iter_mut().for_each(|entry| *entry -= *entry / 4);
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
        self.butterfly[context.butterfly_table(mv)][mv.butterfly()].into()
    }

    /// The sum of the continuation and pawn histories, in [`SCORE_UNIT`]s, for every role and
    /// target square of the side to move. Summing whole rows with SIMD is cheaper than looking up
    /// each move's entries.
    #[inline(always)]
    pub fn quiet_scores(&self, context: &QuietContext) -> [[i16; 64]; 6] {
        const SHIFT: u32 = SCORE_UNIT.ilog2();
        let side = usize::from(context.color & 1);
        let row =
            |index: usize| own_half(&self.continuation[context.continuations[index].index()], side);
        let (first, second, fourth, sixth) = (row(0), row(1), row(2), row(3));
        let by_pawns =
            own_half(&self.by_pawns[usize::from(context.pawn_structure) % PAWN_STRUCTURES], side);
        let mut scores = [[0; 64]; 6];
        for (at, score) in scores.as_flattened_mut().iter_mut().enumerate() {
            *score = (first[at] >> SHIFT)
                + (second[at] >> SHIFT)
                + (by_pawns[at] >> SHIFT)
                + (fourth[at] >> (SHIFT + 1))
                + (sixth[at] >> (SHIFT + 1));
        }
        scores
    }

    #[inline(always)]
    fn after(&self, continuation: ContinuationIndex, piece_to: PieceTo) -> i32 {
        self.continuation[continuation.index()][piece_to.index()].into()
    }

    /// The history of a capture or promotion.
    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[PieceTo::of(position, mv).index()][victim_index(position.victim(mv))].into()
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
        let by_pawns = &mut self.by_pawns[usize::from(context.pawn_structure) % PAWN_STRUCTURES];
        apply_gravity(&mut by_pawns[piece_to.index()], bonus, LIMIT);
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, context: &QuietContext, mv: Move, bonus: i32) {
        apply_gravity(
            &mut self.butterfly[context.butterfly_table(mv)][mv.butterfly()],
            bonus,
            LIMIT,
        );
    }

    #[inline(always)]
    pub fn update_continuations(&mut self, context: &QuietContext, piece_to: PieceTo, bonus: i32) {
        // The further back a move is, the less it has to do with this one.
        let (near, far) = (params::continuation_near_share(), params::continuation_far_share());
        let bonuses = [near, near, far, far].map(|share| bonus * share / 1024);
        for (continuation, bonus) in context.continuations.into_iter().zip(bonuses) {
            if continuation != ContinuationIndex::default() {
                apply_gravity(
                    &mut self.continuation[continuation.index()][piece_to.index()],
                    bonus,
                    LIMIT,
                );
            }
        }
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.update_capture(PieceTo::of(position, mv), position.victim(mv), bonus);
    }

    #[inline(always)]
    pub fn update_capture(&mut self, piece_to: PieceTo, victim: Option<Role>, bonus: i32) {
        apply_gravity(&mut self.noisy[piece_to.index()][victim_index(victim)], bonus, LIMIT);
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
fn own_half(row: &ByPieceTo, side: usize) -> &[i16; PieceTo::COUNT / 2] {
    &row.as_chunks().0[side]
}

#[inline(always)]
fn victim_index(victim: Option<Role>) -> usize {
    victim.map_or(5, |role| role.index())
}

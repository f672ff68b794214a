//! Scores moves as they are generated, and selects them in the order of their scores.

use crate::attacks::Backend;
use crate::board::{CheckSquares, Position, Threats, see_value};
use crate::movegen::{EachMove, MAX_MOVES, Selection, Sink, generate};
use crate::search::history::{Histories, PawnHistory, PieceTo, QuietContext, SCORE_UNIT};
use crate::search::params;
use crate::search::tt::TranspositionTable;
use crate::types::{Bitboard, Move, MoveKind, Role, Square};

const VECTOR: usize = 16;

/// The buffer for one node's moves. Each entry is a sort key, with the score in the high sixteen
/// bits and the move in the low sixteen.
pub type MoveKeys = [u32; MAX_MOVES + VECTOR];

/// The lowest bit of a quiet move's score is set if the move gives check.
const CHECK_BIT: u32 = 1 << 16;

/// All that move ordering reads at a node.
pub struct OrderInputs<'a> {
    pub position: &'a Position,
    pub checks: &'a CheckSquares,
    pub threats: &'a Threats,
    pub histories: &'a Histories<'a>,
    pub context: &'a QuietContext,
    pub killer: Option<Move>,
    /// Only for prefetching the entries of the moves to come.
    pub tt: &'a TranspositionTable,
}

/// Tracks which moves of a [`MoveKeys`] buffer have been taken. Searching for the best remaining
/// move each time is faster than sorting, because most nodes take only a few.
#[derive(Default)]
pub struct ScoredMoves {
    len: usize,
    left: usize,
    last_taken: u32,
    has_checks: bool,
}

impl ScoredMoves {
    /// Generates the noisy moves, and scores them by the material that they gain plus their capture
    /// history.
    #[inline(always)]
    pub fn noisy(
        backend: impl Backend,
        position: &Position,
        histories: &Histories,
        keys: &mut MoveKeys,
    ) -> Self {
        let mut list = List { keys, len: 0 };
        generate(
            position,
            Selection::Noisy,
            backend,
            &mut EachMove(
                #[inline(always)]
                |mv| {
                    let gain = position.immediate_gain(mv) * params::order_victim_weight();
                    let history =
                        histories.noisy(position, mv) * params::order_noisy_weight() / 1024;
                    list.push(mv, (gain + history) / SCORE_UNIT);
                },
            ),
        );
        list.finish()
    }

    /// Generates the quiet moves, and scores them by history. The killer, checks
    /// and escapes from a cheaper attacker get a bonus. Moving into such an attack gets a penalty.
    #[inline(always)]
    pub fn quiet(backend: impl Backend, inputs: &OrderInputs, keys: &mut MoveKeys) -> Self {
        let OrderInputs { position, histories, context, checks, killer, .. } = *inputs;
        histories.prefetch_by_pawns(context);
        let mut by_piece_to = histories.quiet_scores(context);
        if let Some(mv) = killer
            && position.side(position.side_to_move()).contains(mv.from())
        {
            by_piece_to[position.mover(mv).role.index()][mv.to().index()] +=
                (params::order_killer() / SCORE_UNIT) as i16;
        }
        let mut scorer = QuietScorer {
            position,
            histories,
            context,
            by_piece_to: &by_piece_to,
            by_pawns: histories.by_pawns(context),
            checks,
            by_cheaper: inputs.threats.by_cheaper(),
            has_checks: false,
            list: List { keys, len: 0 },
        };
        generate(position, Selection::Quiet, backend, &mut scorer);
        Self { has_checks: scorer.has_checks, ..scorer.list.finish() }
    }

    /// All moves of the list, unsorted.
    #[inline(always)]
    pub fn moves(&self, keys: &MoveKeys) -> impl Iterator<Item = Move> {
        keys[..self.len].iter().filter_map(|&key| Move::decode(key as u16))
    }

    /// Keeps only the quiet checks that have not been taken. The move that was taken last is kept
    /// too if it checks, because the picker takes it one step before returning it.
    #[inline(always)]
    pub fn retain_checks(&mut self, keys: &mut MoveKeys) {
        let mut list = List { keys, len: 0 };
        for at in 0..self.len * usize::from(self.has_checks) {
            let key = list.keys[at];
            list.keys[list.len] = key;
            list.len += usize::from(key & CHECK_BIT != 0 && key <= self.last_taken);
        }
        *self = list.finish();
    }

    /// The best move that has not been taken, with its score.
    #[inline(always)]
    pub fn take_best(&mut self, keys: &MoveKeys) -> Option<(Move, i32)> {
        self.left = self.left.checked_sub(1)?;
        // After subtracting the last key taken, the lower keys wrap around to the top of the range.
        // The maximum is then the next best key, so taken moves never have to be removed.
        let mut best = [0; VECTOR];
        for vector in keys.as_chunks::<VECTOR>().0.iter().take(self.len.div_ceil(VECTOR)) {
            for (best, key) in best.iter_mut().zip(vector) {
                *best = key.wrapping_sub(self.last_taken).max(*best);
            }
        }
        let key = best.into_iter().fold(0, u32::max).wrapping_add(self.last_taken);
        self.last_taken = key;
        Some((Move::decode(key as u16)?, ((key >> 16) as i32 - (1 << 15)) * SCORE_UNIT))
    }
}

struct List<'a> {
    keys: &'a mut MoveKeys,
    len: usize,
}

impl List<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move, score: i32) {
        self.keys[self.len] =
            ((score + (1 << 15)) as u32) << 16 | u32::from(Move::encode(Some(mv)));
        self.len += 1;
    }

    /// Pads the keys to whole vectors with zeros, which rank last.
    #[inline(always)]
    fn finish(self) -> ScoredMoves {
        self.keys[self.len..][..VECTOR].fill(0);
        ScoredMoves { len: self.len, left: self.len, ..ScoredMoves::default() }
    }
}

struct QuietScorer<'a> {
    position: &'a Position,
    histories: &'a Histories<'a>,
    context: &'a QuietContext,
    by_piece_to: &'a [[i16; 64]; 6],
    by_pawns: &'a PawnHistory,
    checks: &'a CheckSquares,
    by_cheaper: [Bitboard; 6],
    has_checks: bool,
    list: List<'a>,
}

impl QuietScorer<'_> {
    #[inline(always)]
    fn push(&mut self, role: Role, mv: Move, is_check: bool, by_threats: i32) {
        let butterfly =
            self.histories.butterfly(self.context, mv) * params::order_butterfly_weight();
        let piece_to = PieceTo::new(role.of(self.position.side_to_move()), mv.to());
        let score = i32::from(self.by_piece_to[role.index()][mv.to().index()])
            + (self.by_pawns[piece_to.index()].get() >> SCORE_UNIT.ilog2())
            + (butterfly >> (1024 * SCORE_UNIT).ilog2())
            + by_threats;
        let by_check = i32::from(is_check) * ((params::order_check() / SCORE_UNIT) | 1);
        self.list.push(mv, (score & !1) + by_check);
    }
}

impl Sink for QuietScorer<'_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        let role = self.position.role_on(from).unwrap_or(Role::King);
        let danger = self.by_cheaper[role.index()];
        let by_stake = |weight: i32| weight * (see_value(role) + 700) / (1024 * SCORE_UNIT);
        let escape = i32::from(danger.contains(from)) * by_stake(params::order_escape());
        let blunder = by_stake(params::order_blunder());
        let checks = self.checks.of(self.position, role, from) & targets;
        self.has_checks |= checks.any();
        for to in targets {
            let by_threats = escape - i32::from(danger.contains(to)) * blunder;
            self.push(role, Move::new(from, to, kind), checks.contains(to), by_threats);
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        for to in targets {
            let from = to.offset(-step);
            let is_check = self.checks.of(self.position, Role::Pawn, from).contains(to);
            self.has_checks |= is_check;
            self.push(Role::Pawn, Move::new(from, to, kind), is_check, 0);
        }
    }
}

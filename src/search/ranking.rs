//! Giving moves their merits as they are generated, and taking them in that order.

use super::history::{Context, Histories, MERIT_UNIT};
use super::node::Node;
use super::params;
use crate::attacks::Backend;
use crate::board::{CheckSquares, Position, see_value};
use crate::movegen::{EachMove, MAX_MOVES, Selection, Sink, generate};
use crate::types::{Bitboard, Move, MoveKind, Role, Square};

const VECTOR: usize = 16;

/// Room for one node's moves. Each is a key: its merit in the high half, itself in the low.
pub(super) type Keys = [u32; MAX_MOVES + VECTOR];

/// The state of a list of keys. Taking the best each time beats sorting, as few are ever taken.
#[derive(Default)]
pub(super) struct Ranking {
    len: usize,
    left: usize,
    last_taken: u32,
}

impl Ranking {
    /// The noisy moves: the biggest victim first, and among equals the best record.
    #[inline(always)]
    pub fn noisy(
        backend: impl Backend,
        position: &Position,
        histories: &Histories,
        keys: &mut Keys,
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
                    list.push(mv, (gain + histories.noisy(position, mv) / 2) / MERIT_UNIT);
                },
            ),
        );
        list.finish()
    }

    /// The quiet moves: by record, with a lift for checks, for escapes from a cheaper attacker, and
    /// for each of the `favourites`, which come with theirs.
    #[inline(always)]
    pub fn quiet(
        backend: impl Backend,
        node: &Node,
        histories: &Histories,
        context: &Context,
        favourites: [(Option<Move>, i32); 2],
        keys: &mut Keys,
    ) -> Self {
        let position = node.position;
        let mut by_arrival = histories.quiet_merits(context);
        for (mv, lift) in favourites {
            if let Some(mv) = mv
                && position.side(position.side_to_move()).contains(mv.from())
            {
                by_arrival[position.mover(mv).role.index()][mv.to().index()] +=
                    (lift / MERIT_UNIT) as i16;
            }
        }
        let mut judge = QuietJudge {
            position,
            histories,
            context,
            by_arrival: &by_arrival,
            checks: &node.checks,
            by_cheaper: node.threats.by_cheaper(),
            list: List { keys, len: 0 },
        };
        generate(position, Selection::Quiet, backend, &mut judge);
        judge.list.finish()
    }

    /// All moves, in no order.
    #[inline(always)]
    pub fn moves(&self, keys: &Keys) -> impl Iterator<Item = Move> {
        keys[..self.len].iter().filter_map(|&key| Move::decode(key as u16))
    }

    /// The best move that has not been taken, with its merit.
    #[inline(always)]
    pub fn take_best(&mut self, keys: &Keys) -> Option<(Move, i32)> {
        self.left = self.left.checked_sub(1)?;
        // Subtracting the last key wraps the lower ones round to the top, so none need be removed.
        let mut best = [0; VECTOR];
        for vector in keys.as_chunks::<VECTOR>().0.iter().take(self.len.div_ceil(VECTOR)) {
            for (best, key) in best.iter_mut().zip(vector) {
                *best = key.wrapping_sub(self.last_taken).max(*best);
            }
        }
        let key = best.into_iter().fold(0, u32::max).wrapping_add(self.last_taken);
        self.last_taken = key;
        Some((Move::decode(key as u16)?, ((key >> 16) as i32 - (1 << 15)) * MERIT_UNIT))
    }
}

struct List<'a> {
    keys: &'a mut Keys,
    len: usize,
}

impl List<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move, merit: i32) {
        self.keys[self.len] =
            ((merit + (1 << 15)) as u32) << 16 | u32::from(Move::encode(Some(mv)));
        self.len += 1;
    }

    /// Pads the keys to whole vectors with zeros, which rank last.
    #[inline(always)]
    fn finish(self) -> Ranking {
        self.keys[self.len..][..VECTOR].fill(0);
        Ranking { len: self.len, left: self.len, last_taken: 0 }
    }
}

struct QuietJudge<'a> {
    position: &'a Position,
    histories: &'a Histories,
    context: &'a Context,
    by_arrival: &'a [[i16; 64]; 6],
    checks: &'a CheckSquares,
    by_cheaper: [Bitboard; 6],
    list: List<'a>,
}

impl QuietJudge<'_> {
    #[inline(always)]
    fn merit(&self, role: Role, mv: Move) -> i32 {
        let is_check = self.checks.of(role).contains(mv.to());
        let butterfly =
            self.histories.butterfly(self.context, mv) * params::order_butterfly_weight();
        i32::from(self.by_arrival[role.index()][mv.to().index()])
            + (butterfly >> (1024 * MERIT_UNIT).ilog2())
            + i32::from(is_check) * (params::order_check() / MERIT_UNIT)
    }
}

impl Sink for QuietJudge<'_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        let role = self.position.role_on(from).unwrap_or(Role::King);
        let danger = self.by_cheaper[role.index()];
        let by_stake = |weight: i32| weight * (see_value(role) + 700) / (1024 * MERIT_UNIT);
        let escape = i32::from(danger.contains(from)) * by_stake(params::order_escape());
        let blunder = by_stake(params::order_blunder());
        for to in targets {
            let mv = Move::new(from, to, kind);
            self.list
                .push(mv, self.merit(role, mv) + escape - i32::from(danger.contains(to)) * blunder);
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        for to in targets {
            let mv = Move::new(to.offset(-step), to, kind);
            self.list.push(mv, self.merit(Role::Pawn, mv));
        }
    }
}

//! Handing out moves, likeliest first. Each group is generated only when its turn comes, since
//! most nodes end after a move or two.

use super::history::Arrival;
use super::node::Node;
use super::params;
use super::worker::Search;
use crate::attacks::Backend;
use crate::board::{CheckSquares, exchange_value};
use crate::movegen::{EachMove, MAX_MOVES, MoveList, Selection, generate};
use crate::types::{Move, Role};
use arrayvec::ArrayVec;

/// The group that the next move comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Moves with their merits. Taking the best each time beats sorting, as few are ever taken.
struct Ranking {
    moves: MoveList,
    /// A merit in the high bits and its move's index in the low, padded to whole vectors.
    keys: ArrayVec<i32, MAX_MOVES>,
    left: usize,
}

impl Ranking {
    const INDEX_BITS: u32 = 9;
    const VECTOR: usize = 8;
    const TAKEN: i32 = i32::MIN;

    #[inline(always)]
    fn fill(
        &mut self,
        backend: impl Backend,
        node: &Node,
        selection: Selection,
        merit: impl Fn(Move) -> i32,
    ) {
        self.moves.clear();
        self.keys.clear();
        generate(node.position, selection, backend, &mut EachMove(|mv| self.moves.push(mv)));
        for (index, &mv) in self.moves.iter().enumerate() {
            self.keys.push(merit(mv) << Self::INDEX_BITS | index as i32);
        }
        self.left = self.moves.len();
        while !self.keys.len().is_multiple_of(Self::VECTOR) {
            self.keys.push(Self::TAKEN);
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        self.left = self.left.checked_sub(1)?;
        let mut best = [Self::TAKEN; Self::VECTOR];
        for vector in self.keys.as_chunks::<{ Self::VECTOR }>().0 {
            for (best, &key) in best.iter_mut().zip(vector) {
                *best = key.max(*best);
            }
        }
        let key = best.into_iter().fold(Self::TAKEN, i32::max);
        let index = key as usize % (1 << Self::INDEX_BITS);
        self.keys[index] = Self::TAKEN;
        Some((self.moves[index], key >> Self::INDEX_BITS))
    }
}

/// The moves of one node.
pub(super) struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    skips_quiets: bool,
    threshold: Option<i32>,
    ranking: Ranking,
    bad_noisy: MoveList,
    bad_noisy_taken: usize,
}

impl Picker {
    /// Without a threshold, every move: the hash move, noisy moves that hold up, quiet moves, the
    /// other noisy moves. With one, only the noisy moves whose exchange reaches it.
    #[inline(always)]
    pub fn new(node: &Node, threshold: Option<i32>) -> Self {
        let hash_move = node.hash_move.filter(|mv| threshold.is_none() || mv.is_noisy());
        Self {
            stage: Stage::HashMove,
            hash_move,
            skips_quiets: threshold.is_some(),
            threshold,
            ranking: Ranking { moves: MoveList::new(), keys: ArrayVec::new(), left: 0 },
            bad_noisy: MoveList::new(),
            bad_noisy_taken: 0,
        }
    }

    /// Leaves out the quiet moves that remain.
    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// Whether the last move came after all noisy moves that hold up.
    #[inline(always)]
    pub fn is_past_good_noisy(&self) -> bool {
        self.stage > Stage::GoodNoisy
    }

    #[inline(always)]
    pub fn next(&mut self, backend: impl Backend, search: &Search, node: &Node) -> Option<Move> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            if self.hash_move.is_some() {
                return self.hash_move;
            }
        }
        backend.enter(
            #[inline(always)]
            || self.next_generated(backend, search, node),
        )
    }

    #[inline(always)]
    fn next_generated(
        &mut self,
        backend: impl Backend,
        search: &Search,
        node: &Node,
    ) -> Option<Move> {
        if self.stage == Stage::GenerateNoisy {
            self.rank_noisy(backend, search, node);
            self.stage = Stage::GoodNoisy;
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, merit)) = self.take_unseen() {
                // A move with a good record may lose a little material and still go early.
                let threshold =
                    self.threshold.unwrap_or(-merit * params::order_exchange_share() / 1024);
                let is_underpromotion = self.threshold.is_none()
                    && mv.promotion().is_some_and(|role| role != Role::Queen);
                if !is_underpromotion && node.position.exchange_reaches(mv, threshold, backend) {
                    return Some(mv);
                } else if self.threshold.is_none() {
                    self.bad_noisy.push(mv);
                }
            }
            self.stage = Stage::GenerateQuiet;
        }
        if self.stage == Stage::GenerateQuiet && !self.skips_quiets {
            self.rank_quiet(backend, search, node);
            self.stage = Stage::Quiet;
        }
        if self.stage == Stage::Quiet
            && !self.skips_quiets
            && let Some((mv, _)) = self.take_unseen()
        {
            return Some(mv);
        }
        self.stage = Stage::BadNoisy;
        self.bad_noisy_taken += 1;
        self.bad_noisy.get(self.bad_noisy_taken - 1).copied()
    }

    #[inline(always)]
    fn take_unseen(&mut self) -> Option<(Move, i32)> {
        loop {
            let (mv, merit) = self.ranking.take_best()?;
            if Some(mv) != self.hash_move {
                return Some((mv, merit));
            }
        }
    }

    /// The biggest victim first, and among equals the best record.
    #[inline(always)]
    fn rank_noisy(&mut self, backend: impl Backend, search: &Search, node: &Node) {
        let position = node.position;
        self.ranking.fill(
            backend,
            node,
            Selection::Noisy,
            #[inline(always)]
            |mv| {
                position.immediate_gain(mv) * params::order_victim_weight()
                    + search.histories.noisy(position, mv) / 2
            },
        );
    }

    /// By record, with a lift for checks and for escapes from a cheaper attacker.
    #[inline(always)]
    fn rank_quiet(&mut self, backend: impl Backend, search: &Search, node: &Node) {
        let (position, histories) = (node.position, &*search.histories);
        let context = &search.stack[node.ply].context;
        let previous = search.stack[node.ply.back(1)].played;
        let countermove = previous.and_then(|previous| histories.countermove(position, previous));
        let (checks, by_cheaper) =
            (CheckSquares::new(position, backend), node.threats.by_cheaper());
        self.ranking.fill(
            backend,
            node,
            Selection::Quiet,
            #[inline(always)]
            |mv| {
                let mover = position.mover(mv);
                let danger = by_cheaper[mover.role.index()];
                let at_stake = i32::from(danger.contains(mv.from())) * params::order_escape()
                    - i32::from(danger.contains(mv.to())) * params::order_blunder();
                histories.quiet_order(context, mv, Arrival::new(mover, mv.to()))
                    + at_stake * (exchange_value(mover.role) + 700) / 1024
                    + i32::from(checks.of(mover.role).contains(mv.to())) * params::order_check()
                    + i32::from(Some(mv) == countermove) * params::order_countermove()
            },
        );
    }
}

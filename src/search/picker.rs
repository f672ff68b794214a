//! Handing out moves, likeliest first. Each group is generated only when its turn comes, since
//! most nodes end after a move or two.

use super::node::Node;
use super::params;
use super::ranking::{Keys, Ranking};
use super::worker::Search;
use crate::attacks::Backend;
use crate::movegen::MoveList;
use crate::types::{Move, Role};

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

/// The moves of one node. Their keys are kept by ply, so a second search of the same node, such as
/// a singular one, may only run before the first has generated moves.
pub(super) struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    skips_quiets: bool,
    threshold: Option<i32>,
    ranking: Ranking,
    /// Quiet moves are drawn one ahead, so that their table entries arrive in time.
    next_quiet: Option<Move>,
    bad_noisy: MoveList,
    bad_noisy_taken: usize,
}

impl Picker {
    /// Without a threshold, every move: the hash move, noisy moves that hold up, quiet moves, the
    /// other noisy moves. With one, only the noisy moves whose exchange reaches it, and no
    /// underpromotion.
    #[inline(always)]
    pub fn new(node: &Node, threshold: Option<i32>) -> Self {
        let hash_move = node.hash_move.filter(|mv| threshold.is_none() || mv.is_noisy());
        Self {
            stage: Stage::HashMove,
            hash_move,
            skips_quiets: threshold.is_some(),
            threshold,
            ranking: Ranking::default(),
            next_quiet: None,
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
    pub fn next(
        &mut self,
        backend: impl Backend,
        search: &mut Search,
        node: &Node,
    ) -> Option<Move> {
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
        search: &mut Search,
        node: &Node,
    ) -> Option<Move> {
        let (histories, ply) = (&*search.histories, node.ply.index());
        if self.stage == Stage::GenerateNoisy {
            self.ranking = Ranking::noisy(backend, node.position, histories, &mut search.keys[ply]);
            for mv in self.ranking.moves(&search.keys[ply]) {
                search.foresee(node, mv);
            }
            self.stage = Stage::GoodNoisy;
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, merit)) = self.take_unseen(&search.keys[ply]) {
                // A move with a good record may lose a little material and still go early.
                let threshold =
                    self.threshold.unwrap_or(-merit * params::order_exchange_share() / 1024);
                let is_underpromotion = (search.prunes || self.threshold.is_none())
                    && mv.promotion().is_some_and(|role| role != Role::Queen);
                if !is_underpromotion && node.position.see_ge(mv, threshold, backend) {
                    return Some(mv);
                } else if self.threshold.is_none() {
                    self.bad_noisy.push(mv);
                }
            }
            self.stage = Stage::GenerateQuiet;
        }
        if self.stage == Stage::GenerateQuiet && !self.skips_quiets {
            let previous = search.stack[node.ply.back(1)].played;
            let countermove =
                previous.and_then(|previous| histories.countermove(node.position, previous));
            let favourites = [
                (countermove, params::order_countermove()),
                (search.stack[node.ply].killer, params::order_killer()),
            ];
            let (context, keys) = (&search.stack[node.ply].context, &mut search.keys[ply]);
            self.ranking = Ranking::quiet(backend, node, histories, context, favourites, keys);
            self.draw_quiet(search, node);
            self.stage = Stage::Quiet;
        }
        if self.stage == Stage::Quiet
            && !self.skips_quiets
            && let Some(mv) = self.next_quiet
        {
            self.draw_quiet(search, node);
            return Some(mv);
        }
        self.stage = Stage::BadNoisy;
        self.bad_noisy_taken += 1;
        self.bad_noisy.get(self.bad_noisy_taken - 1).copied()
    }

    #[inline(always)]
    fn draw_quiet(&mut self, search: &Search, node: &Node) {
        self.next_quiet = self.take_unseen(&search.keys[node.ply.index()]).map(|(mv, _)| mv);
        if let Some(mv) = self.next_quiet {
            search.foresee(node, mv);
        }
    }

    #[inline(always)]
    fn take_unseen(&mut self, keys: &Keys) -> Option<(Move, i32)> {
        loop {
            let (mv, merit) = self.ranking.take_best(keys)?;
            if Some(mv) != self.hash_move {
                return Some((mv, merit));
            }
        }
    }
}

//! The search as the trainer uses it: one thread, no reports, and a list of what it evaluates.

use crate::board::{Game, Position};
use crate::eval::nnue::SCORE_SCALE;
use crate::eval::{Network, fade_by_clock, scale_by_material};
use crate::search::tt::TranspositionTable;
use crate::search::{
    Job, Limits, Mode, Request, Search, SharedHistories, Signals, ThreadData, deepen,
};
use crate::types::{Move, Score};
use std::io;
use std::sync::Arc;

/// A position that the network evaluated in a search. It is not in check.
pub struct Leaf {
    pub position: Position,
    /// The network's output.
    pub logit: f32,
}

impl Leaf {
    #[inline(always)]
    pub fn new(position: &Position, output: Score) -> Self {
        Self { position: *position, logit: output.get() as f32 / SCORE_SCALE as f32 }
    }
}

/// The search's mode in training games. It collects the leaves, if it has a list for them.
struct Sampling(Option<Vec<Leaf>>);

impl Mode for Sampling {
    #[inline(always)]
    fn visit_leaf(&mut self, position: &Position, output: Score) {
        if let Some(leaves) = &mut self.0 {
            leaves.push(Leaf::new(position, output));
        }
    }
}

/// A player of training games. Its thread needs [`crate::search::STACK_SIZE`].
pub struct SelfPlay {
    data: ThreadData,
    sampling: Sampling,
    tt: Arc<TranspositionTable>,
    histories: Arc<SharedHistories>,
    signals: Arc<Signals>,
}

impl SelfPlay {
    /// A player with a TT of `megabytes`.
    pub fn new(network: Arc<Network>, megabytes: usize) -> io::Result<Self> {
        Ok(Self {
            data: ThreadData::new(network)?,
            sampling: Sampling(None),
            tt: Arc::new(TranspositionTable::new(megabytes)?),
            histories: Arc::new(SharedHistories::try_zeroed()?),
            signals: Arc::default(),
        })
    }

    /// A player that also collects the positions that its network evaluates.
    pub fn keeping_leaves(network: Arc<Network>, megabytes: usize) -> io::Result<Self> {
        Ok(Self { sampling: Sampling(Some(Vec::new())), ..Self::new(network, megabytes)? })
    }

    /// The leaves collected since [`Self::forget_leaves`], in their order. Few are alike, because
    /// the TT remembers evaluations.
    pub fn leaves(&self) -> &[Leaf] {
        self.sampling.0.as_deref().unwrap_or_default()
    }

    pub fn forget_leaves(&mut self) {
        self.sampling.0.iter_mut().for_each(Vec::clear);
    }

    /// The best move and its score, or nothing if there is no legal move.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Option<(Move, Score)> {
        let request = Request::new(game.clone(), limits);
        let (tt, histories) = (Arc::clone(&self.tt), Arc::clone(&self.histories));
        let job = Job::new(request, Arc::clone(&self.signals), tt, histories);
        let mut search = Search::new(&mut self.data, &job, &mut self.sampling, None);
        let best = deepen(&mut search).lines.swap_remove(0);
        Some((*best.moves.first()?, best.score))
    }

    /// The output of the network that the search would turn into `score` in `position`.
    pub fn logit(score: Score, position: &Position) -> f32 {
        let one = fade_by_clock(scale_by_material(Score::new(SCORE_SCALE), position), position);
        score.get() as f32 / one.get() as f32
    }
}

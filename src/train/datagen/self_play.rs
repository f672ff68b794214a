//! The search as the trainer uses it: one thread, no reports, and a sample of what it evaluates.

use crate::board::{Game, Position};
use crate::eval::nnue::SCORE_SCALE;
use crate::eval::{Network, fade_by_clock, scale_by_material};
use crate::search::tt::TranspositionTable;
use crate::search::{Job, Limits, Mode, Request, Search, Signals, ThreadData, deepen};
use crate::types::{Move, Score};
use std::io;
use std::sync::Arc;

/// Keeps every so many of the positions that quiescence evaluates.
#[derive(Default)]
struct Sampling {
    /// Zero keeps none.
    interval: u64,
    passed: u64,
    kept: Vec<Position>,
}

impl Mode for Sampling {
    #[inline(always)]
    fn visit_leaf(&mut self, position: &Position) {
        self.passed += 1;
        if self.passed == self.interval {
            self.passed = 0;
            self.kept.push(*position);
        }
    }
}

/// A player of training games. Its thread needs [`crate::search::STACK_SIZE`].
pub struct SelfPlay {
    data: ThreadData,
    sampling: Sampling,
    tt: Arc<TranspositionTable>,
    signals: Arc<Signals>,
}

impl SelfPlay {
    /// A player with a TT of `megabytes`.
    pub fn new(network: Arc<Network>, megabytes: usize) -> io::Result<Self> {
        Ok(Self {
            data: ThreadData::new(network)?,
            sampling: Sampling::default(),
            tt: Arc::new(TranspositionTable::new(megabytes)?),
            signals: Arc::default(),
        })
    }

    /// From now on keeps one in `interval` of the positions that quiescence evaluates.
    pub fn keep_one_in(&mut self, interval: u32) {
        self.sampling = Sampling { interval: interval.max(1).into(), ..Sampling::default() };
    }

    /// Hands over the positions kept since the last call. None is in check.
    pub fn drain_kept(&mut self) -> impl Iterator<Item = Position> {
        self.sampling.kept.drain(..)
    }

    /// The best move and its score, or nothing if there is no legal move.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Option<(Move, Score)> {
        let request = Request::new(game.clone(), limits);
        let job = Job::new(request, Arc::clone(&self.signals), Arc::clone(&self.tt));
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

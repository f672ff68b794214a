//! The search as the trainer uses it: one thread, no reports, and a sample of what it evaluates.

use super::job::Job;
use super::standing::{fade_by_clock, scale_by_material};
use super::worker::Worker;
use super::{Limits, Request, Signals, Table};
use crate::board::{Game, Position};
use crate::eval::Network;
use crate::eval::network::SCORE_SCALE;
use crate::types::{Move, Score};
use std::io;
use std::sync::Arc;

/// Every so many of the positions that quiescence evaluates.
pub(super) struct Samples {
    interval: u32,
    countdown: u32,
    kept: Vec<Position>,
}

impl Samples {
    #[inline(always)]
    pub fn offer(&mut self, position: &Position) {
        self.countdown -= 1;
        if self.countdown == 0 {
            self.countdown = self.interval;
            self.kept.push(*position);
        }
    }
}

/// A player of training games. Its thread needs [`super::STACK_SIZE`].
pub struct SelfPlay {
    worker: Worker,
    table: Arc<Table>,
    signals: Arc<Signals>,
}

impl SelfPlay {
    /// A player with a table of `megabytes`.
    pub fn new(network: Arc<Network>, megabytes: usize) -> io::Result<Self> {
        let table = Arc::new(Table::new(megabytes)?);
        Ok(Self { worker: Worker::new(network)?, table, signals: Arc::default() })
    }

    /// From now on keeps one in `interval` of the positions that quiescence evaluates.
    pub fn keep_one_in(&mut self, interval: u32) {
        let interval = interval.max(1);
        self.worker.samples = Some(Samples { interval, countdown: interval, kept: Vec::new() });
    }

    /// Hands over the positions kept since the last call. None is in check.
    pub fn drain_kept(&mut self) -> impl Iterator<Item = Position> {
        self.worker.samples.iter_mut().flat_map(|samples| samples.kept.drain(..))
    }

    /// Forgets everything. This takes as long as several shallow searches.
    pub fn clear(&mut self) {
        self.worker.clear();
        self.table.clear_part(0, 1);
        self.table.set_age(0);
    }

    /// The best move and its score, or nothing if there is no legal move.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Option<(Move, Score)> {
        self.table.set_age(self.table.age() + 1);
        let request = Request::new(game.clone(), limits);
        let job = Job::new(request, Arc::clone(&self.signals), Arc::clone(&self.table));
        let best = self.worker.run(&job, None).swap_remove(0);
        Some((*best.moves.first()?, best.score))
    }

    /// The output of the network that the search would turn into `score` in `position`.
    pub fn logit(score: Score, position: &Position) -> f32 {
        let one = fade_by_clock(scale_by_material(Score::new(SCORE_SCALE), position), position);
        score.get() as f32 / one.get() as f32
    }
}

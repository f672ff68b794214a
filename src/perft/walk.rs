//! One thread's walk down the tree.

use super::fast::{self, Pipeline, Quad};
use super::plain::AnyBackend;
use super::{Error, Method, Settings, Tally};
use crate::board::Position;
use crate::movegen::MoveList;
use std::hint::black_box;

pub(super) struct Walker<'a> {
    pub(super) settings: &'a Settings,
    pub(super) generator: &'a dyn AnyBackend,
    pub(super) pipeline: Option<Box<dyn Pipeline>>,
    pub(super) is_stopped: &'a dyn Fn() -> bool,
}

impl Walker<'_> {
    /// Counts the paths of `depth` moves from `position`. At depth 0 there is no last move, so no
    /// statistics are collected.
    pub(super) fn count(&mut self, position: &Position, depth: u32) -> Result<Tally, Error> {
        let mut tally = Tally::default();
        if depth <= 2 {
            self.visit(position, depth, &mut tally);
            return Ok(tally);
        }
        if (self.is_stopped)() {
            return Err(Error::Stopped);
        }
        let mut moves = MoveList::new();
        self.generator.list(position, &mut moves);
        if let Some(pipeline) = &mut self.pipeline {
            if depth == fast::DEPTH {
                pipeline.feed(position, &moves);
                return Ok(pipeline.finish());
            }
            // Feeding all children to the pipeline at once keeps its lanes full.
            if depth == fast::DEPTH + 1 {
                for &mv in &moves {
                    let (next, mut replies) = (position.after(mv), MoveList::new());
                    self.generator.list(&next, &mut replies);
                    pipeline.feed(&next, &replies);
                }
                return Ok(pipeline.finish());
            }
        }
        for &mv in &moves {
            tally.include(&self.count(&position.after(mv), depth - 1)?)?;
        }
        Ok(tally)
    }

    /// Counts the paths of two moves from all of `positions`, in which White is to move.
    pub(super) fn count_two_plies(&mut self, positions: &[Quad]) -> Tally {
        if let Some(pipeline) = &mut self.pipeline {
            pipeline.feed_parents(positions);
            return pipeline.finish();
        }
        let mut tally = Tally::default();
        positions.iter().for_each(|quad| self.visit(&quad.to_position(), 2, &mut tally));
        tally
    }

    /// The plain recursive perft.
    fn visit(&self, position: &Position, depth: u32, tally: &mut Tally) {
        match (depth, self.settings.method) {
            (0, _) => tally.nodes += 1,
            (1, Method::Fast | Method::Bulk) if !self.settings.stats => {
                tally.nodes += u128::from(self.generator.count(position));
            }
            _ => {
                let mut moves = MoveList::new();
                self.generator.list(position, &mut moves);
                for &mv in &moves {
                    let next = position.after(mv);
                    if depth == 1 && self.settings.stats {
                        tally.record(mv, &next);
                    } else {
                        // The compiler must not skip making a move whose result is not used.
                        self.visit(black_box(&next), depth - 1, tally);
                    }
                }
            }
        }
    }
}

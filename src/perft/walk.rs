//! One thread's walk down the tree.

use super::fast::{self, Pipeline};
use super::plain::AnyBackend;
use super::table::{Signature, Table};
use super::{Error, Method, Tally};
use crate::board::Position;
use crate::movegen::MoveList;
use std::hint::black_box;

/// A subtree shallower than this is faster to count than to look up in the hash table.
const MIN_HASHED_DEPTH: u32 = 3;

pub(super) struct Walker<'a> {
    pub(super) method: Method,
    pub(super) generator: &'a dyn AnyBackend,
    pub(super) pipeline: Option<Box<dyn Pipeline>>,
    pub(super) table: Option<&'a Table>,
    pub(super) is_stopped: &'a dyn Fn() -> bool,
}

impl Walker<'_> {
    /// Counts the paths of `depth` moves from `position`, with the hash table if there is one. At
    /// depth 0 there is no last move, so no statistics are collected.
    pub(super) fn count(&mut self, position: &Position, depth: u32) -> Result<Tally, Error> {
        let Some(table) = self.table.filter(|_| depth >= MIN_HASHED_DEPTH) else {
            return self.count_afresh(position, depth);
        };
        let signature = Signature::new(position, depth);
        if let Some(nodes) = table.get(signature) {
            return Ok(Tally::of(nodes));
        }
        let tally = self.count_afresh(position, depth)?;
        table.put(signature, tally.nodes);
        Ok(tally)
    }

    fn count_afresh(&mut self, position: &Position, depth: u32) -> Result<Tally, Error> {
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
                return Ok(Tally::of(pipeline.finish().into()));
            }
            // Feeding all children to the pipeline at once keeps its lanes full. With a hash table
            // that is not possible, because each child's own count has to be stored.
            if depth == fast::DEPTH + 1 && self.table.is_none() {
                for &mv in &moves {
                    let (next, mut replies) = (position.after(mv), MoveList::new());
                    self.generator.list(&next, &mut replies);
                    pipeline.feed(&next, &replies);
                }
                return Ok(Tally::of(pipeline.finish().into()));
            }
        }
        if let Some(table) = self.table.filter(|_| depth > MIN_HASHED_DEPTH) {
            moves.iter().for_each(|&mv| table.prefetch(position.likely_key_after(mv), depth - 1));
        }
        for &mv in &moves {
            tally.include(&self.count(&position.after(mv), depth - 1)?)?;
        }
        Ok(tally)
    }

    /// The plain recursive perft.
    fn visit(&self, position: &Position, depth: u32, tally: &mut Tally) {
        match (depth, self.method) {
            (0, _) => tally.nodes += 1,
            (1, Method::Fast | Method::Bulk) => {
                tally.nodes += u128::from(self.generator.count(position));
            }
            _ => {
                let mut moves = MoveList::new();
                self.generator.list(position, &mut moves);
                for &mv in &moves {
                    let next = position.after(mv);
                    if depth == 1 && self.method == Method::Stats {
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

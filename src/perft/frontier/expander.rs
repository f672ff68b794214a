//! Finds the distinct children of a shard's positions.

use super::batches::Batches;
use super::distinct::{Distinct, Weighted};
use super::ply::Shard;
use crate::cpu::Token;
use crate::perft::Error;
use crate::perft::fast::{self, Pipeline};

/// A rough number of distinct children for each position.
pub(super) const GROWTH: usize = 12;

/// One thread's means of expanding shards.
pub(super) struct Expander {
    pipeline: Box<dyn Pipeline>,
    parents: Distinct,
    batches: Batches,
    children: Distinct,
    /// The number of children at which they are handed over before the shard is finished.
    limit: usize,
}

impl Expander {
    pub(super) fn new(level: Token, limit: usize) -> Self {
        let pipeline = fast::pipeline(level, false);
        Self {
            pipeline,
            parents: Distinct::new(),
            batches: Batches::new(),
            children: Distinct::new(),
            limit,
        }
    }

    /// Passes the distinct children of `parents`, with Black to move, to `take`. They come in
    /// several sets if they are very many.
    pub(super) fn expand(
        &mut self,
        parents: &Shard,
        mut take: impl FnMut(&[Weighted]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // A position that was reached by a capture may have been stored more than once.
        self.parents.clear(parents.blocks().map(Vec::len).sum());
        parents.blocks().for_each(|block| self.parents.add(block.iter().copied()));
        self.children.clear(self.limit.min(self.parents.entries().len() * GROWTH));
        let mut children = Vec::new();
        self.batches.for_each(self.parents.entries().iter().copied(), |paths, parents| {
            for parents in parents.chunks(32) {
                children.clear();
                self.pipeline.make_moves(parents, &mut children);
                if self.children.entries().len() + children.len() > self.limit {
                    take(self.children.entries())?;
                    self.children.clear(self.limit);
                }
                for quads in children.chunks(128) {
                    self.children.add(quads.iter().map(|&quad| Weighted { quad, paths }));
                }
            }
            Ok(())
        })?;
        take(self.children.entries())
    }
}

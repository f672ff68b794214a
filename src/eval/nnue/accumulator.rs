//! Evaluation along a line of moves. A move changes few inputs, so each position's accumulators
//! are its parent's with a few rows added and taken away, and only when a score is asked for.

use super::features::{Board, Changes, Victims, View};
use super::{Network, Tile};
use crate::board::{Observer, Position};
use crate::cpu::Simd;
use crate::memory::Pages;
use crate::types::{Color, Ply, Score};
use std::io;
use std::sync::Arc;

/// A position of the line. Only the board is kept up to date until the accumulators are computed.
#[derive(Clone, Copy)]
struct Snapshot {
    board: Board,
    victims: Victims,
    views: [View; 2],
    is_computed: bool,
}

/// A network with the accumulators of one search thread.
pub struct Evaluator {
    network: Arc<Network>,
    line: Box<[Snapshot; Ply::COUNT]>,
    top: Ply,
    /// The refresh table: for each view, the last board that was refreshed in it.
    refreshed: Vec<(Board, Victims)>,
    /// One accumulator for each entry of the refresh table, then two for each ply.
    accumulators: Pages<Tile>,
    changes: Box<Changes>,
}

impl Evaluator {
    /// An evaluator that waits for [`Self::reset`].
    pub fn new(network: Arc<Network>) -> io::Result<Self> {
        let shape = network.shape();
        let views = shape.king_bucket_count() * View::PER_BUCKET;
        let mut accumulators = Pages::try_zeroed((views + 2 * Ply::COUNT) * shape.tiles())?;
        for cached in accumulators.chunks_mut(shape.tiles()).take(views) {
            cached.copy_from_slice(network.biases());
        }
        let (board, victims) = (Board::EMPTY, Victims::default());
        let blank = Snapshot { board, victims, views: Default::default(), is_computed: false };
        Ok(Self {
            network,
            line: Box::new([blank; Ply::COUNT]),
            top: Ply::ROOT,
            refreshed: vec![(board, victims); views],
            accumulators,
            changes: Box::default(),
        })
    }

    /// Starts a new line at `position`.
    pub fn reset(&mut self, simd: impl Simd, position: &Position) {
        self.top = Ply::ROOT;
        self.line[0].board = position.into();
        self.compute(simd, None, Ply::ROOT);
    }

    /// Goes down the line, by the move that is then shown to the observer. A line is at most 255
    /// moves long. A null move changes no input, and needs no call.
    #[inline(always)]
    pub fn push(&mut self) -> &mut impl Observer {
        let board = self.line[self.top.index()].board;
        self.top = self.top.next();
        let child = &mut self.line[self.top.index()];
        (child.board, child.is_computed) = (board, false);
        &mut child.board
    }

    /// Takes the last move back.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.top = self.top.back(1);
    }

    /// The score of `position`, the end of the line, for its side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, simd: impl Simd, position: &Position) -> Score {
        self.catch_up(simd);
        simd.vectorize(
            #[inline(always)]
            || {
                let (us, tiles) = (position.side_to_move(), self.network.shape().tiles());
                let ours = &self.accumulators[self.start_of(self.top, us)..][..tiles];
                let theirs = &self.accumulators[self.start_of(self.top, !us)..][..tiles];
                self.network.output(simd, [ours, theirs], position.occupied().count())
            },
        )
    }

    #[inline(always)]
    fn start_of(&self, ply: Ply, color: Color) -> usize {
        (self.refreshed.len() + 2 * ply.index() + color.index()) * self.network.shape().tiles()
    }

    /// Leaps from the last computed position. Only the parent is computed on the way, since its
    /// other children are likely to need it.
    #[inline(always)]
    fn catch_up(&mut self, simd: impl Simd) {
        let mut known = self.top;
        while !self.line[known.index()].is_computed {
            known = known.back(1);
        }
        if known != self.top {
            let parent = self.top.back(1);
            if known != parent {
                self.compute(simd, Some(known), parent);
                known = parent;
            }
            self.compute(simd, Some(known), self.top);
        }
    }

    /// Computes the accumulators at `ply` from those at `known`, for each side whose view is the same.
    #[inline(always)]
    fn compute(&mut self, simd: impl Simd, known: Option<Ply>, ply: Ply) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (shape, new) = (self.network.shape(), &mut self.line[ply.index()]);
                let views = new.board.views(shape);
                (new.views, new.is_computed) = (views, true);
                if shape.has_relations {
                    new.victims = Victims::new(simd, &new.board);
                }
                let mut is_updated = [false; 2];
                if let Some(known) = known {
                    let (old, new) = (&self.line[known.index()], &self.line[ply.index()]);
                    let boards = [(&old.board, &old.victims), (&new.board, &new.victims)];
                    self.changes.find(simd, shape, boards, views);
                    is_updated = [old.views[0] == views[0], old.views[1] == views[1]];
                    for color in Color::ALL.into_iter().filter(|color| is_updated[color.index()]) {
                        self.apply(simd, color, self.start_of(known, color), ply);
                    }
                }
                for color in Color::ALL.into_iter().filter(|color| !is_updated[color.index()]) {
                    self.refresh(simd, color, ply);
                }
            },
        );
    }

    /// Starts from what this view saw last, which is usually a few moves away.
    #[inline(always)]
    fn refresh(&mut self, simd: impl Simd, color: Color, ply: Ply) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (shape, new) = (*self.network.shape(), &self.line[ply.index()]);
                let entry = new.views[color.index()].index();
                let old = &mut self.refreshed[entry];
                self.changes.find(
                    simd,
                    &shape,
                    [(&old.0, &old.1), (&new.board, &new.victims)],
                    new.views,
                );
                *old = (new.board, new.victims);

                let (cached, start) = (entry * shape.tiles(), self.start_of(ply, color));
                self.apply(simd, color, cached, ply);
                self.accumulators.copy_within(start..start + shape.tiles(), cached);
            },
        );
    }

    /// Makes `color`'s accumulator at `ply` from the changes and the one that starts at `source`.
    #[inline(always)]
    fn apply(&mut self, simd: impl Simd, color: Color, source: usize, ply: Ply) {
        let (start, tiles) = (self.start_of(ply, color), self.network.shape().tiles());
        let (earlier, later) = self.accumulators.split_at_mut(start);
        let (source, target) = (&earlier[source..][..tiles], &mut later[..tiles]);
        self.network.accumulate(simd, &self.changes, color, source, target);
    }
}

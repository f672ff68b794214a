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

/// One position of the line that is being searched. Only `board` is valid until `is_computed` is
/// set.
#[derive(Clone, Copy)]
struct Snapshot {
    board: Board,
    victims: Victims,
    views: [View; 2],
    subnet: usize,
    is_computed: bool,
}

impl Snapshot {
    /// Derives the other fields from `board`. The caller must then compute the accumulators.
    #[inline(always)]
    fn complete(&mut self, simd: impl Simd, network: &Network) {
        let subnet = network.subnet_for(self.board.men());
        let shape = network.subnets()[subnet].shape();
        (self.views, self.subnet, self.is_computed) = (self.board.views(shape), subnet, true);
        if shape.has_relations {
            self.victims = Victims::new(simd, &self.board);
        }
    }
}

/// A network with the accumulators of one search thread.
pub struct Evaluator {
    network: Arc<Network>,
    line: Box<[Snapshot; Ply::COUNT]>,
    top: Ply,
    /// The refresh table: for each view of each subnet, the last board that was refreshed in it.
    refreshed: Vec<(Board, Victims)>,
    /// By subnet, where its views start in the refresh table.
    first_views: Vec<usize>,
    /// The tiles from one accumulator to the next: those of the widest subnet.
    stride: usize,
    /// One accumulator for each entry of the refresh table, then two for each ply.
    accumulators: Pages<Tile>,
    changes: Box<Changes>,
}

impl Evaluator {
    /// A new evaluator. Call [`Self::reset`] or [`Self::evaluate_root`] before anything else.
    pub fn new(network: Arc<Network>) -> io::Result<Self> {
        let (mut first_views, mut empty_boards) = (Vec::new(), Vec::new());
        for subnet in network.subnets() {
            first_views.push(empty_boards.len());
            let views = subnet.shape().king_bucket_count() * View::PER_BUCKET;
            empty_boards.extend(std::iter::repeat_n(subnet.biases(), views));
        }
        let views = empty_boards.len();
        let stride = empty_boards.iter().map(|biases| biases.len()).max().unwrap_or(0);
        let mut accumulators = Pages::try_zeroed((views + 2 * Ply::COUNT) * stride)?;
        for (cached, biases) in accumulators.chunks_mut(stride).zip(empty_boards) {
            cached[..biases.len()].copy_from_slice(biases);
        }
        let (board, victims) = (Board::EMPTY, Victims::default());
        let blank =
            Snapshot { board, victims, views: Default::default(), subnet: 0, is_computed: false };
        Ok(Self {
            network,
            line: Box::new([blank; Ply::COUNT]),
            top: Ply::ROOT,
            refreshed: vec![(board, victims); views],
            first_views,
            stride,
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

    /// Starts a new line at `position`, which may be any position, and returns its score for the
    /// side to move. The accumulators come from those of the last root if the two boards are alike,
    /// as they are in a game, and otherwise from the biases.
    pub fn evaluate_root(&mut self, simd: impl Simd, position: &Position) -> Score {
        let (root, next) = (Ply::ROOT, Ply::ROOT.next());
        let board = Board::from(position);
        self.line[next.index()].board = board;
        // A piece that stands elsewhere changes two squares, and the threats of its neighbours too.
        if 2 * self.line[root.index()].board.changed_squares(&board).count() < board.men() {
            self.compute(simd, Some(root), next);
        } else {
            self.compute_afresh(simd, next);
        }
        self.line[root.index()] = self.line[next.index()];
        let [start, end] = [root, next].map(|ply| self.start_of(ply, Color::White));
        self.accumulators.copy_within(end..end + 2 * self.stride, start);
        self.top = root;
        self.evaluate(simd, position)
    }

    /// Computes the accumulators at `ply` by adding all of its inputs to the biases.
    fn compute_afresh(&mut self, simd: impl Simd, ply: Ply) {
        simd.vectorize(
            #[inline(always)]
            || {
                let new = &mut self.line[ply.index()];
                new.complete(simd, &self.network);
                let subnet = &self.network.subnets()[new.subnet];
                let empty = (&Board::EMPTY, &Victims::default());
                let boards = [empty, (&new.board, &new.victims)];
                self.changes.find(simd, subnet.shape(), boards, new.views);
                for color in Color::ALL {
                    let start = self.start_of(ply, color);
                    let target = &mut self.accumulators[start..][..subnet.shape().tiles()];
                    subnet.accumulate(simd, &self.changes, color, subnet.biases(), target);
                }
            },
        );
    }

    /// Adds a ply to the line. The caller must then show the move to the observer that is returned.
    /// A line is at most 255 moves long. A null move changes no input, and needs no call.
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
                let subnet = &self.network.subnets()[self.line[self.top.index()].subnet];
                let (us, tiles) = (position.side_to_move(), subnet.shape().tiles());
                let ours = &self.accumulators[self.start_of(self.top, us)..][..tiles];
                let theirs = &self.accumulators[self.start_of(self.top, !us)..][..tiles];
                subnet.output(simd, [ours, theirs], position.occupied().count())
            },
        )
    }

    #[inline(always)]
    fn start_of(&self, ply: Ply, color: Color) -> usize {
        (self.refreshed.len() + 2 * ply.index() + color.index()) * self.stride
    }

    /// Computes the accumulators of the current position from the last position that has them. The
    /// positions between are skipped, except for the parent, whose other children are likely to
    /// need it.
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

    /// Computes the accumulators at `ply` from those at `known`, for each side whose subnet and view
    /// are the same in both. The other sides are refreshed.
    #[inline(always)]
    fn compute(&mut self, simd: impl Simd, known: Option<Ply>, ply: Ply) {
        simd.vectorize(
            #[inline(always)]
            || {
                let new = &mut self.line[ply.index()];
                new.complete(simd, &self.network);
                let (subnet, views) = (new.subnet, new.views);
                let shape = self.network.subnets()[subnet].shape();
                let mut is_updated = [false; 2];
                if let Some(known) = known.filter(|it| self.line[it.index()].subnet == subnet) {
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

    /// Computes `color`'s accumulator from the refresh table's entry for its view. That entry's
    /// board is usually only a few moves away.
    #[inline(always)]
    fn refresh(&mut self, simd: impl Simd, color: Color, ply: Ply) {
        simd.vectorize(
            #[inline(always)]
            || {
                let new = &self.line[ply.index()];
                let shape = *self.network.subnets()[new.subnet].shape();
                let entry = self.first_views[new.subnet] + new.views[color.index()].index();
                let old = &mut self.refreshed[entry];
                self.changes.find(
                    simd,
                    &shape,
                    [(&old.0, &old.1), (&new.board, &new.victims)],
                    new.views,
                );
                *old = (new.board, new.victims);

                let (cached, start) = (entry * self.stride, self.start_of(ply, color));
                self.apply(simd, color, cached, ply);
                self.accumulators.copy_within(start..start + shape.tiles(), cached);
            },
        );
    }

    /// Makes `color`'s accumulator at `ply` from the changes and the one that starts at `source`.
    #[inline(always)]
    fn apply(&mut self, simd: impl Simd, color: Color, source: usize, ply: Ply) {
        let subnet = &self.network.subnets()[self.line[ply.index()].subnet];
        let (start, tiles) = (self.start_of(ply, color), subnet.shape().tiles());
        let (earlier, later) = self.accumulators.split_at_mut(start);
        let (source, target) = (&earlier[source..][..tiles], &mut later[..tiles]);
        subnet.accumulate(simd, &self.changes, color, source, target);
    }
}

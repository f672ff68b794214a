//! Evaluation along a line of moves. A move changes two to four inputs, so each position's first
//! layer is its parent's with a few rows added and taken away, and only when it is asked for.

use super::network::{Network, TILE, Tile, View};
use crate::board::Position;
use crate::cpu::Simd;
use crate::memory::Pages;
use crate::types::{Bitboard, Color, Move, Piece, Ply, Role, Score, Square};
use arrayvec::ArrayVec;
use std::io;
use std::sync::Arc;

/// One position of the line: how it came about, and whether its accumulators are up to date.
#[derive(Clone, Copy)]
struct Step {
    mv: Option<Move>,
    mover: Piece,
    victim: Option<Role>,
    views: [View; 2],
    is_computed: [bool; 2],
}

/// The pieces for which a view's cached accumulator was computed.
#[derive(Clone, Copy, Default)]
struct Placement {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
}

/// A network with the accumulators of one search thread.
pub struct Evaluator {
    network: Arc<Network>,
    steps: Box<[Step; Ply::COUNT]>,
    top: Ply,
    placements: Vec<Placement>,
    /// One accumulator for each view, the last that it saw; then two for each step.
    rows: Pages<Tile>,
}

impl Evaluator {
    /// An evaluator that waits for [`Self::reset`].
    pub fn new(network: Arc<Network>) -> io::Result<Self> {
        let views = network.shape().king_bucket_count() * View::PER_BUCKET;
        let mut rows = Pages::try_zeroed((views + 2 * Ply::COUNT) * network.tiles())?;
        for cached in rows.chunks_mut(network.tiles()).take(views) {
            cached.copy_from_slice(network.biases());
        }
        let mover = Role::King.of(Color::White);
        let step = Step {
            mv: None,
            mover,
            victim: None,
            views: Default::default(),
            is_computed: [false; 2],
        };
        let placements = vec![Placement::default(); views];
        Ok(Self { network, steps: Box::new([step; Ply::COUNT]), top: Ply::ROOT, placements, rows })
    }

    /// Starts a new line at `position`.
    pub fn reset(&mut self, simd: impl Simd, position: &Position) {
        self.top = Ply::ROOT;
        for color in Color::ALL {
            self.steps[0].views[color.index()] =
                self.network.shape().view(color, position.king(color));
            self.refresh(simd, position, color);
        }
    }

    /// Notes that `mv` is played in `position`. A line is at most 255 moves long.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        let mover = position.mover(mv);
        let mut views = self.steps[self.top.index()].views;
        if mover.role == Role::King {
            let king = if mv.is_castle() { mv.castled_squares().0 } else { mv.to() };
            views[mover.color.index()] = self.network.shape().view(mover.color, king);
        }
        self.top = self.top.next();
        self.steps[self.top.index()] = Step {
            mv: Some(mv),
            mover,
            victim: position.victim(mv),
            views,
            is_computed: [false; 2],
        };
    }

    /// Takes the last move back.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.top = self.top.back(1);
    }

    /// The score of `position`, the end of the line, for its side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, simd: impl Simd, position: &Position) -> Score {
        simd.vectorize(
            #[inline(always)]
            || {
                self.catch_up(simd, position, Color::White);
                self.catch_up(simd, position, Color::Black);
                let (us, tiles) = (position.side_to_move(), self.network.tiles());
                let ours = &self.rows[self.start_of(self.top, us)..][..tiles];
                let theirs = &self.rows[self.start_of(self.top, !us)..][..tiles];
                self.network.output(simd, [ours, theirs], position.occupied().count())
            },
        )
    }

    #[inline(always)]
    fn start_of(&self, ply: Ply, color: Color) -> usize {
        (self.placements.len() + 2 * ply.index() + color.index()) * self.network.tiles()
    }

    /// Replays the moves since the last computed step, unless the view has changed on the way.
    #[inline(always)]
    fn catch_up(&mut self, simd: impl Simd, position: &Position, color: Color) {
        let view = self.steps[self.top.index()].views[color.index()];
        let mut ply = self.top;
        while !self.steps[ply.index()].is_computed[color.index()] {
            ply = ply.back(1);
            if self.steps[ply.index()].views[color.index()] != view {
                return self.refresh(simd, position, color);
            }
        }
        while ply != self.top {
            ply = ply.next();
            self.replay(simd, ply, color, view);
        }
    }

    #[inline(always)]
    fn replay(&mut self, simd: impl Simd, ply: Ply, color: Color, view: View) {
        let (start, network) = (self.start_of(ply, color), &*self.network);
        let (earlier, later) = self.rows.split_at_mut(start);
        let (parent, child) =
            (&earlier[start - 2 * network.tiles()..], &mut later[..network.tiles()]);
        let step = &mut self.steps[ply.index()];
        step.is_computed[color.index()] = true;
        let (Some(mv), mover) = (step.mv, step.mover) else { return };

        let row = |piece: Piece, square: Square| network.row(view.feature(piece, square));
        let left = row(mover, mv.from());
        if mv.is_castle() {
            let (rook, (king_to, rook_to)) = (Role::Rook.of(mover.color), mv.castled_squares());
            let landed = [row(mover, king_to), row(rook, rook_to)];
            return combine(simd, child, parent, landed, [left, row(rook, mv.to())]);
        }
        let landed = row(mv.promotion().unwrap_or(mover.role).of(mover.color), mv.to());
        match step.victim {
            Some(victim) => {
                let captured = row(victim.of(!mover.color), mv.victim_square());
                combine(simd, child, parent, [landed], [left, captured]);
            }
            None => combine(simd, child, parent, [landed], [left]),
        }
    }

    /// Starts from what this view saw last, which is usually a few pieces away.
    #[inline(always)]
    fn refresh<S: Simd>(&mut self, simd: S, position: &Position, color: Color) {
        simd.vectorize(
            #[inline(always)]
            || {
                let step = &mut self.steps[self.top.index()];
                step.is_computed[color.index()] = true;
                let view = step.views[color.index()];
                let (start, network) = (self.start_of(self.top, color), &*self.network);
                let (mut added, mut removed) = (ArrayVec::<_, 64>::new(), ArrayVec::<_, 64>::new());
                let placement = &mut self.placements[view.index()];
                for color in Color::ALL {
                    for role in Role::ALL {
                        let before =
                            placement.by_color[color.index()] & placement.by_role[role.index()];
                        let now = position.pieces(color, role);
                        for square in now ^ before {
                            let list = if now.contains(square) { &mut added } else { &mut removed };
                            list.push(network.row(view.feature(role.of(color), square)));
                        }
                    }
                }
                placement.by_role = Role::ALL.map(|role| position.role(role));
                placement.by_color = Color::ALL.map(|color| position.side(color));

                let (cache, current) = self.rows.split_at_mut(start);
                let cached = &mut cache[view.index() * network.tiles()..][..network.tiles()];
                for (index, (cached, current)) in cached.iter_mut().zip(current).enumerate() {
                    // Plain loops over one tile: it stays in registers until all rows are in.
                    let mut tile = *cached;
                    for row in &added {
                        for (lane, weight) in tile.iter_mut().zip(&row[index]) {
                            *lane = lane.wrapping_add(*weight);
                        }
                    }
                    for row in &removed {
                        for (lane, weight) in tile.iter_mut().zip(&row[index]) {
                            *lane = lane.wrapping_sub(*weight);
                        }
                    }
                    (*cached, *current) = (tile, tile);
                }
            },
        );
    }
}

/// `child = parent + added - removed`, in one pass.
#[inline(always)]
fn combine<S: Simd, const ADDED: usize, const REMOVED: usize>(
    simd: S,
    child: &mut [Tile],
    parent: &[Tile],
    added: [&[Tile]; ADDED],
    removed: [&[Tile]; REMOVED],
) {
    for (index, (child, parent)) in child.iter_mut().zip(parent).enumerate() {
        for vector in 0..TILE / S::LANES {
            let start = vector * S::LANES;
            let mut lanes = simd.load(&parent[start..]);
            for row in added {
                lanes = simd.add(lanes, simd.load(&row[index][start..]));
            }
            for row in removed {
                lanes = simd.sub(lanes, simd.load(&row[index][start..]));
            }
            simd.store(&mut child[start..], lanes);
        }
    }
}

//! The fast perft: counts the last three plies with SIMD, on several positions at a time.
//!
//! 1. The search's generator lists the moves of the third ply from the end. They are made in SIMD
//!    lanes, and the resulting positions are queued as *parents*.
//! 2. [`expand`](mod@expand) finds the moves of the parents. For most of them, [`forecast`]
//!    predicts the number of replies. The others are made, and the resulting positions are queued
//!    as *children*.
//! 3. [`rules`] counts the legal moves of the children.
//!
//! The same source serves eight lanes in AVX-512, four in AVX2, two in SSE2 and one everywhere else.

/// A `for` loop that is always unrolled, so that each copy of the body shifts by constants.
macro_rules! unrolled {
    ($name:pat in [$($value:expr),*] $body:block) => {$({
        let $name = $value;
        $body
    })*};
}

mod boards;
mod expand;
mod forecast;
mod queue;
mod rules;

use crate::board::Position;
use crate::cpu::lanes::{Lanes, MAX_WIDTH};
#[cfg(target_arch = "x86_64")]
use crate::cpu::{
    Avx2, Portable,
    lanes::{Eight, Four, Two},
};
use crate::cpu::{Simd, Token};
use crate::types::{Move, Square};
use boards::Boards;
use expand::{MOVER, expand};
use queue::Queue;
use rules::Rules;

/// The length of the paths that a [`Pipeline`] counts.
pub(super) const DEPTH: u32 = 3;

/// Adds up the paths of [`DEPTH`] moves from any number of positions.
pub(super) trait Pipeline {
    /// Queues `position` for counting. `moves` must be its legal moves.
    fn feed(&mut self, position: &Position, moves: &[Move]);

    /// Returns the number of paths from all the positions that were fed since the last call.
    fn finish(&mut self) -> u64;
}

/// The pipeline with the widest lanes that `level` has.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn pipeline(level: Token) -> Box<dyn Pipeline> {
    #[cfg(target_arch = "x86_64")]
    match (level, Portable::detect()) {
        (Token::Avx512(simd), _) => Stages::boxed(simd, Eight::from(simd)),
        (Token::Avx512bw(simd), _) => Stages::boxed(Avx2::from(simd), Four::from(simd)),
        (Token::Avx2(simd), _) => Stages::boxed(simd, Four::from(simd)),
        (_, sse2) => {
            let simd = sse2.expect("every x86-64 processor has SSE2");
            Stages::boxed(simd, Two::from(simd))
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    Stages::boxed(crate::cpu::Scalar, crate::cpu::lanes::One(0))
}

struct Stages<S, L> {
    simd: S,
    lanes: L,
    parents: Queue,
    children: Queue,
    paths: u64,
}

impl<S: Simd, L: Lanes + 'static> Pipeline for Stages<S, L> {
    fn feed(&mut self, position: &Position, moves: &[Move]) {
        self.simd.vectorize(
            #[inline(always)]
            || self.queue_parents(position, moves),
        );
        if self.parents.has_batch() {
            self.expand_parents();
        }
    }

    fn finish(&mut self) -> u64 {
        self.parents.pad::<L>();
        self.expand_parents();
        self.children.pad::<L>();
        self.count_children();
        std::mem::take(&mut self.paths)
    }
}

impl<S: Simd, L: Lanes + 'static> Stages<S, L> {
    fn boxed(simd: S, lanes: L) -> Box<dyn Pipeline> {
        Box::new(Self { simd, lanes, parents: Queue::new(), children: Queue::new(), paths: 0 })
    }

    #[inline(always)]
    fn queue_parents(&mut self, position: &Position, moves: &[Move]) {
        let (lanes, us) = (self.lanes, !MOVER);
        let boards = Boards::splat(lanes, position, us);
        let is_flipped = position.side_to_move() != us;
        for moves in moves.chunks(L::WIDTH) {
            let (mut origins, mut targets) = ([0; MAX_WIDTH], [0; MAX_WIDTH]);
            for (lane, &mv) in moves.iter().enumerate() {
                if mv.is_promotion() || mv.is_castle() || mv.is_en_passant() {
                    let mut first_lane = [0; MAX_WIDTH];
                    first_lane[0] = 1;
                    let parent = Boards::splat(lanes, &position.after(mv), MOVER);
                    self.parents.push(&parent, lanes.load(&first_lane));
                } else {
                    let seen = |square: Square| {
                        if is_flipped { square.flip() } else { square }
                    };
                    origins[lane] = seen(mv.from()).bitboard().0;
                    targets[lane] = seen(mv.to()).bitboard().0;
                }
            }
            let (from, to) = (lanes.load(&origins), lanes.load(&targets));
            self.parents.push(&boards.play(us, from, to), to);
        }
    }

    #[inline(never)]
    fn expand_parents(&mut self) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut paths = self.lanes.zero();
                for index in 0..self.parents.vectors::<L>() {
                    let boards = self.parents.vector(self.lanes, index);
                    paths = paths + expand(&boards, &mut self.children);
                    if self.children.has_batch() {
                        self.count_children();
                    }
                }
                self.parents.keep_rest::<L>();
                self.paths += paths.sum();
            },
        );
    }

    #[inline(never)]
    fn count_children(&mut self) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut paths = self.lanes.zero();
                for index in 0..self.children.vectors::<L>() {
                    let boards = self.children.vector(self.lanes, index);
                    paths = paths + Rules::new(&boards, !MOVER).count();
                }
                self.children.keep_rest::<L>();
                self.paths += paths.sum();
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;
    use crate::cpu::{Scalar, lanes::One};

    /// Every x86-64 level has at least two lanes, so no other test covers the single-lane code
    /// there.
    #[test]
    fn a_single_lane_counts_kiwipete() {
        let fen = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
        let root = Position::from_fen(fen, Variant::Standard).unwrap();
        let mut pipeline = Stages::boxed(Scalar, One(0));
        for position in root.legal_moves().into_iter().map(|mv| root.after(mv)) {
            pipeline.feed(&position, &position.legal_moves());
        }
        assert_eq!(pipeline.finish(), 4_085_603);
    }
}

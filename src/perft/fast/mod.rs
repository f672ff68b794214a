//! The fast perft: counts the last three plies with SIMD, on several positions at a time.
//!
//! 1. The search's generator lists the moves of the third ply from the end. They are made in SIMD
//!    lanes, and the resulting positions are queued as *parents*.
//! 2. [`expand`] finds the moves of the parents. For most of them, [`forecast`] predicts the number
//!    of replies. The others are made, and the resulting positions are queued as *children*.
//! 3. [`rules`] counts the legal moves of the children.
//!
//! For statistics, step 2 makes every move, and in step 3 a [`census`] sorts the children's moves
//! by kind.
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
mod census;
mod expand;
mod forecast;
mod quad;
mod queue;
mod rules;
mod stages;

pub(super) use quad::Quad;

use super::Tally;
use crate::board::Position;
use crate::cpu::Token;
#[cfg(target_arch = "x86_64")]
use crate::cpu::{
    Avx2, Portable,
    lanes::{Eight, Four, Two},
};
use crate::types::Move;
use stages::Stages;

/// The length of the paths that [`Pipeline::feed`] counts.
pub(super) const DEPTH: u32 = 3;

/// Adds up the paths from any number of positions.
pub(super) trait Pipeline {
    /// Queues `position` for counting its paths of [`DEPTH`] moves. `moves` must be its legal moves.
    fn feed(&mut self, position: &Position, moves: &[Move]);

    /// Queues positions for counting their paths of two moves. White is to move in them, and each
    /// must have been reached by a legal move.
    fn feed_parents(&mut self, parents: &[Quad]);

    /// Returns the paths from all the positions that were fed since the last call.
    fn finish(&mut self) -> Tally;

    /// Makes every move of `parents`, which are as in [`Self::feed_parents`], and appends the
    /// resulting positions to `children`. Nothing that was fed may be unfinished.
    fn make_moves(&mut self, parents: &[Quad], children: &mut Vec<Quad>);
}

/// The pipeline with the widest lanes that `level` has.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn pipeline(level: Token, with_stats: bool) -> Box<dyn Pipeline> {
    #[cfg(target_arch = "x86_64")]
    match (level, Portable::detect()) {
        (Token::Avx512(simd), _) => Stages::boxed(simd, Eight::from(simd), with_stats),
        (Token::Avx512bw(simd), _) => Stages::boxed(Avx2::from(simd), Four::from(simd), with_stats),
        (Token::Avx2(simd), _) => Stages::boxed(simd, Four::from(simd), with_stats),
        (_, sse2) => {
            let simd = sse2.expect("every x86-64 processor has SSE2");
            Stages::boxed(simd, Two::from(simd), with_stats)
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    Stages::boxed(crate::cpu::Scalar, crate::cpu::lanes::One(0), with_stats)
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
        let mut pipeline = Stages::boxed(Scalar, One(0), false);
        for position in root.legal_moves().into_iter().map(|mv| root.after(mv)) {
            pipeline.feed(&position, &position.legal_moves());
        }
        assert_eq!(pipeline.finish().nodes, 4_085_603);
    }
}

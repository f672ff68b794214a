//! Finds checks and pins by sliders without a table or a branch, for perft's SIMD code.

use super::setwise::Direction;
use crate::cpu::lanes::Lanes;

/// The rays that a king and the enemy's sliders cast along one axis (a file, rank or diagonal). In
/// each pair, index 0 is the axis's own direction and index 1 the opposite one.
#[derive(Clone, Copy)]
pub struct Crossfire<L> {
    /// The rays from the king, up to and including the first piece.
    pub sight: [L; 2],
    /// The squares that the enemy's sliders attack.
    pub threats: [L; 2],
    /// The sliders that give check.
    pub checkers: L,
    /// Where a ray from the king overlaps a slider's ray coming the other way. That is either the
    /// only piece between the two (pinned, if it is the king's own), or the empty squares between
    /// the king and a checking slider.
    pub meeting: L,
}

impl<L: Lanes> Crossfire<L> {
    /// Casts the rays along `Direction::AXES[axis]`. `sliders` must hold only enemy pieces that can
    /// move along that axis.
    #[inline(always)]
    pub fn new(axis: usize, king: L, sliders: L, empty: L) -> Self {
        let (forwards, back) = (Direction::AXES[axis], Direction::AXES[axis].reversed());
        let sight = [forwards.ray(king, empty), back.ray(king, empty)];
        let threats = [forwards.ray(sliders, empty), back.ray(sliders, empty)];
        Self {
            sight,
            threats,
            checkers: (sight[0] | sight[1]) & sliders,
            meeting: (sight[0] & threats[1]) | (sight[1] & threats[0]),
        }
    }
}

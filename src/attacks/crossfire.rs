//! Checks and pins by sliders, for making a move and for perft's vectors of boards alike.

use super::setwise::Direction;
use crate::cpu::lanes::Lanes;

/// The rays of a king and of the enemy's sliders along one axis: first forwards, then back.
#[derive(Clone, Copy)]
pub struct Crossfire<L> {
    /// What the king sees.
    pub sight: [L; 2],
    /// What the sliders attack.
    pub threats: [L; 2],
    /// The sliders that give check.
    pub checkers: L,
    /// Where the king's rays meet the sliders': on a lone shield, or all along a check.
    pub meeting: L,
}

impl<L: Lanes> Crossfire<L> {
    /// Looks along the axis numbered `axis` in [`Direction::AXES`], on which `sliders` must move.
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

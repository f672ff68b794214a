//! The variants of the search. Each is compiled apart, so that none slows another.

use crate::board::Position;
use crate::types::Score;

/// What a variant does differently from [`Play`].
pub trait Mode {
    /// Without it the score is the plain minimax value: nothing is pruned, reduced, extended or
    /// corrected, no draw depends on the path, and the TT answers only at equal depth.
    const PRUNES: bool = true;

    /// Sees each position that the network evaluates, with the network's score. None is in check.
    #[inline(always)]
    fn visit_leaf(&mut self, _: &Position, _: Score) {}
}

/// The search that plays and analyses.
pub struct Play;

impl Mode for Play {}

//! The variants of the search. Each is compiled separately, so a variant costs the others no time.

use crate::board::Position;
use crate::types::Score;

/// What a variant does differently from [`Play`].
pub trait Mode {
    /// If false, the search returns the plain minimax value, which tests rely on. Nothing is
    /// pruned, reduced, extended or corrected, repetitions and the fifty-move rule are ignored, and
    /// a TT entry cuts off only at exactly its own depth.
    const PRUNES: bool = true;

    /// Sees each position that the network evaluates, with the network's score. None is in check.
    #[inline(always)]
    fn visit_leaf(&mut self, _: &Position, _: Score) {}
}

/// The search that plays and analyses.
pub struct Play;

impl Mode for Play {}

//! Telling a fortress from the scores of the iterations.

use crate::board::Position;
use crate::endgame::Verdict;
use crate::search::report::PvLine;
use crate::types::{Move, Role, Score};

/// A winning score that has not grown over this many iterations suggests a fortress.
const FORTRESS_ITERATIONS: usize = 8;
/// Shallower iterations are too short for that to mean anything.
const FORTRESS_FROM_DEPTH: i32 = 20;
const FORTRESS_MIN_SCORE: Score = Score::new(400);

/// Guid and Bratko's test: real advantages grow with depth, and their lines change something.
pub fn is_likely(root: &Position, best: &PvLine, scores: &[Score]) -> bool {
    let Some(recent) = scores.last_chunk::<FORTRESS_ITERATIONS>() else { return false };
    let size = |score: Score| score.get().abs();
    let stands_still =
        recent.iter().all(|&score| (score - best.score).abs() <= size(best.score) / 10)
            && size(best.score) <= size(recent[0]) + size(recent[0]) / 100;
    let mut position = *root;
    let is_idle = |&mv: &Move| {
        let is_idle = !mv.is_capture() && position.mover(mv).role != Role::Pawn;
        position = position.after(mv);
        is_idle
    };
    best.depth >= FORTRESS_FROM_DEPTH
        && (FORTRESS_MIN_SCORE.get()..Verdict::KNOWN_WIN.get()).contains(&size(best.score))
        && stands_still
        && best.moves.iter().all(is_idle)
}

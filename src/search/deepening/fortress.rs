//! Detecting a likely fortress from the scores of successive iterations. It only warns the user,
//! and does not change the search.

use crate::board::Position;
use crate::endgame::Verdict;
use crate::search::report::PvLine;
use crate::types::{Move, Role, Score};

/// A winning score that has not grown over this many iterations suggests a fortress.
const FORTRESS_ITERATIONS: usize = 8;
/// Below this depth, a steady score is no evidence of a fortress.
const FORTRESS_FROM_DEPTH: i32 = 20;
const FORTRESS_MIN_SCORE: Score = Score::new(400);

/// Guid and Bratko's test. A real advantage grows with depth, and its line has captures or pawn
/// moves. A large score with neither suggests a fortress. `scores` has one for each iteration.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;
    use crate::types::{Bound, Depth, Ply};

    const SHUFFLING: &str = "e2e1 b8a8 e1e2 a8b8";

    /// Whether there is a warning at `depth`, if the best line is `moves` and has the last score.
    fn warns(depth: i32, moves: &str, scores: &[i32]) -> bool {
        let root: Position = "1k6/1b6/8/3n4/8/8/P3Q3/7K w".parse().unwrap();
        let mut position = root;
        let play = |text| {
            let mv = position.parse_uci(text, Variant::Standard).unwrap();
            position = position.after(mv);
            mv
        };
        let scores: Vec<Score> = scores.iter().copied().map(Score::new).collect();
        let best = PvLine {
            score: *scores.last().unwrap(),
            bound: Bound::Exact,
            depth: Depth::new(depth),
            seldepth: Ply::ROOT,
            moves: moves.split(' ').map(play).collect(),
        };
        is_likely(&root, &best, &scores)
    }

    #[test]
    fn a_steady_advantage_with_a_shuffling_line_is_suspect_for_either_side() {
        assert!(warns(20, SHUFFLING, &[600; 8]));
        assert!(warns(20, SHUFFLING, &[-600; 8]));
        assert!(warns(30, SHUFFLING, &[100, 620, 580, 640, 600, 590, 610, 600, 600]));
    }

    #[test]
    fn a_short_search_is_no_evidence() {
        assert!(!warns(19, SHUFFLING, &[600; 8]));
        assert!(!warns(20, SHUFFLING, &[600; 7]));
    }

    #[test]
    fn a_score_that_grows_or_swings_is_not_suspect() {
        assert!(!warns(20, SHUFFLING, &[600, 605, 610, 615, 620, 625, 630, 635]));
        assert!(!warns(20, SHUFFLING, &[600, 600, 600, 450, 600, 600, 600, 600]));
    }

    #[test]
    fn a_small_advantage_or_a_known_win_is_not_suspect() {
        assert!(!warns(20, SHUFFLING, &[399; 8]));
        assert!(!warns(20, SHUFFLING, &[Verdict::KNOWN_WIN.get(); 8]));
    }

    #[test]
    fn a_capture_or_a_pawn_move_is_progress() {
        assert!(!warns(20, "e2e1 b8a8 a2a3", &[600; 8]));
        assert!(!warns(20, "e2b5 b8a8 b5d5", &[600; 8]));
    }
}

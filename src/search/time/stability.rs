//! Scaling the soft time limit by how clear the choice of move is.

use crate::search::params;
use crate::search::report::PvLine;
use crate::types::{Move, Score};

/// How settled the search is, from one iteration to the next.
#[derive(Default)]
pub struct Stability {
    best_move: Option<Move>,
    /// The number of iterations for which the best move has stayed the same.
    stable_for: i32,
    average: Option<Score>,
    /// How far the last score lies below the average of those before it.
    fall: i32,
}

impl Stability {
    /// Records the best line of a finished iteration.
    pub fn note(&mut self, best: &PvLine) {
        let best_move = best.moves.first().copied();
        self.stable_for = if best_move == self.best_move { self.stable_for + 1 } else { 0 };
        self.best_move = best_move;
        let average = self.average.unwrap_or(best.score);
        self.fall = average - best.score;
        self.average = Some(average.towards(best.score, 1, 3));
    }

    /// The factor for the soft limit. It is smaller if the best move took a large `share` of the
    /// nodes, which means that the other moves were refuted quickly. It is also smaller if the best
    /// move has stayed the same, and larger if the score is falling.
    pub fn factor(&self, share: f64) -> f64 {
        let by_nodes =
            f64::from(params::time_effort_base()) - share * f64::from(params::time_effort_weight());
        let stability =
            params::time_unstable() - self.stable_for.min(8) * params::time_per_stable_iteration();
        let trend = 1024 + self.fall.clamp(-20, 70) * params::time_per_unit_fallen();
        by_nodes.max(256.0) * f64::from(stability) * f64::from(trend) / 1024f64.powi(3)
    }
}

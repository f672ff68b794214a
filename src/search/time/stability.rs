//! Scaling the soft limit by how easy the move is.

use crate::search::params;
use crate::search::report::PvLine;
use crate::types::{Move, Score};

/// How settled the search is, from one iteration to the next.
#[derive(Default)]
pub struct Stability {
    best_move: Option<Move>,
    /// The iterations for which the best move has stayed.
    stable_for: i32,
    average: Option<Score>,
    /// How far the last score lies below the average of those before it.
    fall: i32,
}

impl Stability {
    /// Takes in an iteration's best line.
    pub fn note(&mut self, best: &PvLine) {
        let best_move = best.moves.first().copied();
        self.stable_for = if best_move == self.best_move { self.stable_for + 1 } else { 0 };
        self.best_move = best_move;
        let average = self.average.unwrap_or(best.score);
        self.fall = average - best.score;
        self.average = Some(average.towards(best.score, 1, 3));
    }

    /// What to multiply the soft limit by. A move is easy if it took most of the nodes (`share`), so
    /// that its rivals were soon refuted; if it has stayed best; and if its score is not falling.
    pub fn factor(&self, share: f64) -> f64 {
        let by_nodes =
            f64::from(params::time_effort_base()) - share * f64::from(params::time_effort_weight());
        let stability =
            params::time_unstable() - self.stable_for.min(8) * params::time_per_stable_iteration();
        let trend = 1024 + self.fall.clamp(-20, 70) * params::time_per_unit_fallen();
        by_nodes.max(256.0) * f64::from(stability) * f64::from(trend) / 1024f64.powi(3)
    }
}

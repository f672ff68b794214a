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
    /// The score of the same side's last move.
    last_move: Option<Score>,
    /// How often the best move has changed. Each iteration counts half as much as the next.
    changes: f64,
}

impl Stability {
    pub fn new(last_move: Option<Score>) -> Self {
        Self { last_move, ..Self::default() }
    }

    /// The running average of the iterations' scores.
    pub fn average(&self) -> Option<Score> {
        self.average
    }

    /// Records the best line of a finished iteration, in which the best move had so many `changes`.
    pub fn note(&mut self, best: &PvLine, changes: u32) {
        self.changes = self.changes / 2.0 + f64::from(changes);
        let best_move = best.moves.first().copied();
        self.stable_for = if best_move == self.best_move { self.stable_for + 1 } else { 0 };
        self.best_move = best_move;
        let average = self.average.unwrap_or(best.score);
        self.fall = average - best.score;
        self.average = Some(average.towards(best.score, 1, 3));
    }

    /// The factor for the soft limit. It is smaller if the best move took a large `share` of the
    /// nodes, which means that the other moves were refuted quickly. It is also smaller if the best
    /// move has stayed the same, and larger if the score is falling or the best move changes often.
    pub fn factor(&self, share: f64) -> f64 {
        let by_nodes =
            f64::from(params::time_effort_base()) - share * f64::from(params::time_effort_weight());
        let stability =
            params::time_unstable() - self.stable_for.min(8) * params::time_per_stable_iteration();
        let drop = self.last_move.zip(self.average).map_or(0, |(before, now)| before - now);
        let trend = 1024
            + self.fall.clamp(-20, 70) * params::time_per_unit_fallen()
            + drop.clamp(-30, 70) * params::time_per_unit_dropped();
        let stability =
            f64::from(stability) + self.changes.min(4.0) * f64::from(params::time_per_change());
        by_nodes.max(256.0) * stability * f64::from(trend) / 1024f64.powi(3)
    }
}

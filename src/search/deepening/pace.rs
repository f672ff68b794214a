//! When a thread wants to end a search that is on a clock.

use crate::search::report::PvLine;
use crate::search::time::Stability;
use crate::search::tree::{Mode, Search};

/// How settled one thread's search is, and how the thread has voted on stopping.
pub struct Pace {
    pub stability: Stability,
    wants_to_stop: bool,
}

impl Pace {
    pub fn new(search: &Search<impl Mode>) -> Self {
        Self { stability: Stability::new(*search.last_score), wants_to_stop: false }
    }

    /// Votes on whether searching on is worth its time, and returns whether the threads have
    /// decided to stop.
    pub fn is_time_up(&mut self, search: &Search<impl Mode>, best: &PvLine) -> bool {
        let (clock, nodes) = (&search.job.clock, search.counter.nodes().max(1));
        let share = search.root.nodes_of(best.moves[0]) as f64 / nodes as f64;
        let is_late = clock.is_running() && clock.is_past_soft_limit(self.stability.factor(share));
        let is_up = clock.vote(&mut self.wants_to_stop, is_late);
        // The main thread ends the search itself, once it has reported.
        if is_up && !search.reporter.is_main() {
            clock.end();
        }
        is_up
    }
}

//! Ending a search: by its time, its nodes, or a signal.

use super::limits::TimeLimits;
use crate::instant::Instant;
use crate::search::request::{Request, Signals};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// A thread checks its limits every this many nodes, which is a fraction of a millisecond.
const POLL_INTERVAL: u64 = 256;
/// The first iteration may use this many nodes whatever the limits, so that its move is sensible.
const GRACE_NODES: u64 = 2048;
/// Tablebase probes may take this long whatever the limits, which is ample unless the disk is slow.
const GRACE_TIME: Duration = Duration::from_millis(20);

/// The error that unwinds the search when it must end. The scores of the interrupted nodes must not
/// be used or stored.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// The time and the nodes of one search, as all its threads share them.
pub struct Clock {
    started: Instant,
    grace_ends: Instant,
    time: TimeLimits,
    node_limit: Option<u64>,
    signals: Arc<Signals>,
    is_over: AtomicBool,
    nodes: AtomicU64,
    /// The threads that want to search on, minus those that want to stop.
    majority: AtomicIsize,
}

impl Clock {
    pub fn new(request: &Request, signals: Arc<Signals>) -> Self {
        let move_number = request.game.position().fullmove_number().into();
        Self {
            started: request.started,
            grace_ends: Instant::now() + GRACE_TIME,
            time: TimeLimits::new(&request.limits, request.move_overhead, move_number),
            node_limit: request.limits.nodes,
            signals,
            is_over: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            majority: AtomicIsize::new(1),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The total of the node counts that the threads have added so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether the search is on a game clock and is not pondering.
    pub fn is_running(&self) -> bool {
        self.time.soft.is_some() && !self.signals.is_pondering()
    }

    /// Whether `factor` times the soft limit has passed, so that no new iteration should start.
    pub fn is_past_soft_limit(&self, factor: f64) -> bool {
        self.time.soft.is_some_and(|soft| self.elapsed() >= soft.mul_f64(factor))
    }

    pub fn is_past_hard_limit(&self) -> bool {
        !self.signals.is_pondering() && self.time.hard.is_some_and(|hard| self.elapsed() >= hard)
    }

    /// Whether tablebase probing, which may wait for a disk, must end now.
    pub fn must_end(&self) -> bool {
        (self.is_told_to_stop() || self.is_past_hard_limit()) && Instant::now() >= self.grace_ends
    }

    /// Whether the ranking of the root moves has used half of the move's time, and should make way
    /// for the first iteration.
    pub fn should_hurry(&self) -> bool {
        let is_late =
            self.time.soft.or(self.time.hard).is_some_and(|time| self.elapsed() >= time / 2);
        self.must_end() || (is_late && !self.signals.is_pondering())
    }

    /// Whether there is time for work that only improves what is shown.
    pub fn has_time_to_spare(&self) -> bool {
        let is_late = self.is_running() && self.is_past_soft_limit(0.5);
        !(is_late || self.signals.is_stopped() || self.is_past_hard_limit())
    }

    /// Gives each of the `helpers` a vote on when to stop, beside that of the main thread.
    pub fn add_voters(&self, helpers: usize) {
        self.majority.fetch_add(helpers as isize, Relaxed);
    }

    /// Replaces a thread's last `vote` with a new one. Returns whether at least half of the threads
    /// want to stop.
    pub fn vote(&self, vote: &mut bool, wants_to_stop: bool) -> bool {
        let change = 2 * (isize::from(*vote) - isize::from(wants_to_stop));
        *vote = wants_to_stop;
        self.majority.fetch_add(change, Relaxed) + change <= 0
    }

    /// Stops all threads.
    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    fn is_told_to_stop(&self) -> bool {
        self.signals.is_stopped() || self.is_over.load(Relaxed)
    }
}

/// Counts one thread's nodes, and checks the [`Clock`] at regular intervals of them.
pub struct NodeCounter<'a> {
    clock: &'a Clock,
    keeps_time: bool,
    has_grace: bool,
    nodes: u64,
    published: u64,
    next_poll: u64,
}

impl<'a> NodeCounter<'a> {
    /// `keeps_time` is true only for the main thread, which checks the time limit for all of them.
    pub fn new(clock: &'a Clock, keeps_time: bool) -> Self {
        Self { clock, keeps_time, has_grace: true, nodes: 0, published: 0, next_poll: 0 }
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
    }

    /// The first iteration is done, and the limits apply from now on.
    pub fn end_grace(&mut self) {
        self.has_grace = false;
    }

    /// Makes the next node check the limits, since a tablebase probe can take as long as thousands
    /// of nodes.
    pub fn after_probe(&mut self) {
        self.next_poll = self.nodes;
        self.has_grace = self.has_grace && !self.clock.must_end();
    }

    /// Ends the search if it has been told to, or has used its nodes or its time.
    #[inline(always)]
    pub fn check_limits(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let (clock, total) = (self.clock, self.publish());
        let nodes_left = clock.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        if self.has_grace && self.nodes < GRACE_NODES {
            return Ok(());
        }
        let is_done = nodes_left == 0
            || clock.is_told_to_stop()
            || (self.keeps_time && clock.is_past_hard_limit());
        if is_done { Err(Stopped) } else { Ok(()) }
    }

    /// Adds this thread's new nodes to the shared total, and returns the total.
    pub fn publish(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.clock.nodes.fetch_add(new, Relaxed) + new
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Game;
    use crate::search::limits::Limits;

    #[test]
    fn half_of_the_threads_end_the_search_and_a_vote_can_be_taken_back() {
        let clock = Clock::new(&Request::new(Game::default(), Limits::default()), Arc::default());
        clock.add_voters(3);
        let [mut first, mut second] = [false; 2];
        assert!(!clock.vote(&mut first, true) && !clock.vote(&mut first, true));
        assert!(!clock.vote(&mut first, false) && !clock.vote(&mut second, true));
        assert!(clock.vote(&mut first, true));
    }

    #[test]
    fn a_slow_probe_brings_the_next_look_at_the_clock_forward_even_in_the_first_iteration() {
        let signals = Arc::new(Signals::default());
        let clock = Clock::new(&Request::new(Game::default(), Limits::default()), signals.clone());
        let mut counter = NodeCounter::new(&clock, true);
        assert!(counter.check_limits().is_ok());
        std::thread::sleep(GRACE_TIME);
        assert!(!clock.must_end() && !clock.should_hurry());
        signals.stop();
        assert!(counter.check_limits().is_ok());
        counter.after_probe();
        assert!(counter.check_limits().is_err() && clock.must_end() && clock.should_hurry());
    }
}

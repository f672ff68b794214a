//! When a search ends.

use crate::search::{self, GameClock, Signals};
use crate::types::Depth;
use std::sync::Arc;
use std::time::Duration;

/// When a search ends: at the first limit that it reaches. However low, each gives a legal move.
///
/// ```
/// # use ravelin::Limits;
/// # use std::time::Duration;
/// let limits = Limits::new().depth(20).time(Duration::from_secs(1));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[must_use]
pub struct Limits(pub(super) search::Limits);

impl Limits {
    /// No limits yet. Such a search needs a [`Stopper`].
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits};
    /// assert!(Engine::new().search(&Game::default(), Limits::new()).is_err());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// At most so many half-moves deep. The search goes no deeper than 240.
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits};
    /// let analysis = Engine::new().search(&Game::default(), Limits::new().depth(3))?;
    /// assert_eq!(analysis.lines[0].depth, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn depth(mut self, plies: u32) -> Self {
        self.0.depth = Some(Depth::new(plies.min(Depth::MAX.get() as u32) as i32));
        self
    }

    /// At most so many nodes. With one thread the result is then the same on every machine.
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits};
    /// let analysis = Engine::new().search(&Game::default(), Limits::new().nodes(0))?;
    /// assert!(analysis.best_move.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.0.nodes = Some(nodes);
        self
    }

    /// At most this long.
    ///
    /// ```
    /// # use ravelin::Limits;
    /// # use std::time::Duration;
    /// let limits = Limits::new().time(Duration::from_millis(500));
    /// ```
    pub fn time(mut self, time: Duration) -> Self {
        self.0.move_time = Some(time);
        self
    }

    /// A share of the mover's clock, which has `remaining` on it and gains `increment` a move.
    ///
    /// ```
    /// # use ravelin::Limits;
    /// # use std::time::Duration;
    /// let blitz = Limits::new().clock(Duration::from_secs(180), Duration::from_secs(2));
    /// ```
    pub fn clock(mut self, remaining: Duration, increment: Duration) -> Self {
        self.0.clock = Some(GameClock { remaining, increment, moves_to_go: None });
        self
    }
}

/// Ends a search, from any thread. Its clones are one stopper, and once stopped it stays so.
///
/// ```
/// # use ravelin::{Engine, Game, Limits, Stopper};
/// let stopper = Stopper::new();
/// let remote = stopper.clone();
/// std::thread::spawn(move || remote.stop());
/// let analysis = Engine::new().search_with(&Game::default(), Limits::new(), &stopper, |_| {})?;
/// assert!(analysis.best_move.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stopper(pub(super) Arc<Signals>);

impl Stopper {
    /// A stopper that has not been used.
    ///
    /// ```
    /// let stopper = ravelin::Stopper::new();
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes each search that has this stopper give its answer at once.
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits, Stopper};
    /// let stopper = Stopper::new();
    /// stopper.stop();
    /// Engine::new().search_with(&Game::default(), Limits::new(), &stopper, |_| {})?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stop(&self) {
        self.0.stop();
    }
}

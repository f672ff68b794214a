//! When a search ends.

use crate::types::Depth;
use std::time::Duration;

/// The clock of the side to move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct GameClock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is given.
    pub moves_to_go: Option<u32>,
}

/// The limits of a search, which ends at the first that it reaches. However low a limit is, the
/// search gives a legal move.
///
/// ```
/// # use ravelin::Limits;
/// # use std::time::Duration;
/// let limits = Limits::new().depth(20).time(Duration::from_secs(1));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[must_use]
pub struct Limits {
    /// The depth of the last iteration.
    pub(crate) depth: Option<Depth>,
    /// The most nodes that all threads together may search.
    pub(crate) nodes: Option<u64>,
    /// A fixed time for the move.
    pub(crate) move_time: Option<Duration>,
    /// A game clock, from which time management takes a share for the move.
    pub(crate) clock: Option<GameClock>,
    /// The search ends when it has found a mate in this many moves or fewer.
    pub(crate) mate: Option<u32>,
}

impl Limits {
    /// No limits yet. Such a search needs a [`Stopper`](crate::Stopper).
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits};
    /// assert!(Engine::new().search(&Game::default(), Limits::new()).is_err());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the depth, in half-moves. The search never goes deeper than 240.
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits};
    /// let analysis = Engine::new().search(&Game::default(), Limits::new().depth(3))?;
    /// assert_eq!(analysis.lines[0].depth, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn depth(mut self, plies: u32) -> Self {
        self.depth = Some(Depth::new(plies.min(Depth::MAX.get() as u32) as i32));
        self
    }

    /// Limits the nodes. With one thread the result is then the same on every machine.
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits};
    /// let analysis = Engine::new().search(&Game::default(), Limits::new().nodes(0))?;
    /// assert!(analysis.best_move.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Limits the time.
    ///
    /// ```
    /// # use ravelin::Limits;
    /// # use std::time::Duration;
    /// let limits = Limits::new().time(Duration::from_millis(500));
    /// ```
    pub fn time(mut self, time: Duration) -> Self {
        self.move_time = Some(time);
        self
    }

    /// Lets the engine manage its own time, as in a game. The side to move has `remaining` on its
    /// clock, and gains `increment` with each move.
    ///
    /// ```
    /// # use ravelin::Limits;
    /// # use std::time::Duration;
    /// let blitz = Limits::new().clock(Duration::from_secs(180), Duration::from_secs(2));
    /// ```
    pub fn clock(mut self, remaining: Duration, increment: Duration) -> Self {
        self.clock = Some(GameClock { remaining, increment, moves_to_go: None });
        self
    }
}

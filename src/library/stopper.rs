//! Stopping a search from another thread.

use crate::search::Signals;
use std::sync::Arc;

/// Ends a search from any thread. Stopping one clone stops them all, and a stopper cannot be reset.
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

//! The public methods of [`Engine`] that take options as text and return an [`Analysis`].

use super::analysis::Analysis;
use super::stopper::Stopper;
use crate::board::{Game, Position};
use crate::engine::{Engine, Event, Go, OptionError};
use crate::eval::Value;
use crate::search::{Limits, Report};
use crate::uci::options;
use std::borrow::Borrow;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

/// Why an option cannot be set, a search cannot start, or an autosave after it has failed. The
/// engine can still be used.
///
/// ```
/// # use ravelin::Engine;
/// let error = Engine::new().set_option("Hash", "plenty").unwrap_err();
/// assert!(error.to_string().contains("Hash"));
/// ```
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(String);

impl EngineError {
    fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

impl Engine {
    /// Sets a UCI option, such as `Hash`, `Threads`, `MultiPV`, `UCI_Elo` or `SyzygyPath`. A
    /// button's value is ignored, and a number out of range is refused.
    ///
    /// Returns the messages that UCI would print as `info string`, such as how many tablebases were
    /// found.
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits};
    /// let mut engine = Engine::new();
    /// engine.set_option("MultiPV", 3)?;
    /// assert_eq!(engine.search(&Game::default(), Limits::new().depth(4))?.lines.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_option(
        &mut self,
        name: &str,
        value: impl Display,
    ) -> Result<Vec<String>, EngineError> {
        let parsed = options::parse(name, value.to_string().as_ref());
        let (setting, clamped) = parsed.map_err(EngineError::new)?;
        if let Some(clamped) = clamped {
            return Err(EngineError::new(clamped.limits()));
        }
        let notices = self.set(setting).map_err(EngineError::new)?;
        Ok(notices.iter().map(ToString::to_string).collect())
    }

    /// The static evaluation of each position for its side to move, as [`Self::evaluate`] gives it.
    /// The values are computed as they are asked for, so there may be any number of positions.
    ///
    /// ```
    /// # use ravelin::{Engine, Game};
    /// let mut game = Game::default();
    /// game.play_san("e4")?;
    /// let values: Vec<_> = Engine::new().evaluate_all(game.positions()).collect();
    /// assert_eq!(values.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate_all(
        &self,
        positions: impl IntoIterator<Item: Borrow<Position>>,
    ) -> impl Iterator<Item = Value> {
        positions.into_iter().map(|position| self.evaluate(position.borrow()))
    }

    /// Searches the current position of `game`, taking repetitions of its earlier positions into
    /// account. It is an error if `limits` sets no limit.
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits, Value};
    /// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// let analysis = Engine::new().search(&game, Limits::new().depth(4))?;
    /// assert_eq!(analysis.lines[0].value, Value::Mates(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(&mut self, game: &Game, limits: Limits) -> Result<Analysis, EngineError> {
        if limits == Limits::new() {
            return Err(EngineError::new("a search without a stopper needs a limit"));
        }
        self.search_with(game, limits, &Stopper::new(), |_| {})
    }

    /// Searches like [`Self::search`], but `stopper` can end the search, and `on_progress` is
    /// called for each new depth. The callback runs on the search's thread, and the search waits
    /// until it returns. With [`Limits::clock`], deep iterations that follow each other quickly are
    /// not reported.
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits, Stopper};
    /// let (game, stopper) = (Game::default(), Stopper::new());
    /// let analysis = Engine::new().search_with(&game, Limits::new(), &stopper, |progress| {
    ///     println!("{:+} after {} nodes", progress.lines[0].value, progress.nodes);
    ///     if progress.lines[0].depth >= 5 {
    ///         stopper.stop();
    ///     }
    /// })?;
    /// assert!(analysis.lines[0].depth >= 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: Limits,
        stopper: &Stopper,
        mut on_progress: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis, EngineError> {
        let (mut analysis, mut panicked, mut failed_save) = (Analysis::default(), None, None);
        let listener = |event| match event {
            Event::Search(Report::Progress(progress)) if panicked.is_none() => {
                let Some(news) = Analysis::of(&progress) else { return };
                analysis = news;
                // Unwinding through the search would leave its helper threads running.
                panicked = panic::catch_unwind(AssertUnwindSafe(|| on_progress(&analysis))).err();
                panicked.iter().for_each(|_| stopper.stop());
            }
            // As in UCI, the search goes on without a persistent hash file that cannot be loaded.
            Event::Refused(OptionError::LoadHash { .. }) => {}
            Event::Refused(error) => failed_save = Some(EngineError::new(error)),
            _ => {}
        };
        let decision = self.think_and_autosave(game, Go::new(limits), &stopper.0, listener);
        if let Some(payload) = panicked {
            panic::resume_unwind(payload);
        }
        analysis.best_move = decision.map_err(EngineError::new)?.line.first().copied();
        failed_save.map_or(Ok(analysis), Err)
    }
}

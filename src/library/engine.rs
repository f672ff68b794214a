//! The engine as other programs call it.

use super::analysis::Analysis;
use super::limits::{Limits, Stopper};
use crate::board::{Game, Position};
use crate::engine::{self, Command, Event, Go};
use crate::eval::Value;
use crate::search::{Report, on_search_stack};
use crate::uci::options::{self, Effect};
use std::fmt::{self, Display};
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

/// A chess engine with its options and its hash table. Engines share nothing that changes, so
/// several can search side by side.
///
/// ```
/// # use ravelin::{Engine, Game, Limits};
/// let (mut engine, mut game) = (Engine::new(), Game::default());
/// let reply = engine.search(&game, Limits::new().nodes(1_000))?.best_move;
/// game.play(reply.ok_or("the game is over")?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Engine(engine::Engine);

impl Engine {
    /// An engine with one thread, a hash table of 16 MB and the built-in network.
    ///
    /// ```
    /// # use ravelin::Engine;
    /// let engine = Engine::new();
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a UCI option, such as `Hash`, `Threads`, `MultiPV`, `UCI_Elo` or `SyzygyPath`. A
    /// button's value is ignored, and a number out of range is refused.
    ///
    /// Gives the remarks that UCI would show, such as how many tablebases were found.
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
        match options::parse(name, value.to_string().as_ref()).map_err(EngineError::new)? {
            (_, Some(clamped)) => Err(EngineError::new(clamped.limits())),
            (Effect::Set(setting), None) => {
                let notices = self.0.set(setting).map_err(EngineError::new)?;
                Ok(notices.iter().map(ToString::to_string).collect())
            }
            (Effect::LogTo(_), None) => Err(EngineError::new("the library speaks no UCI to log")),
            (Effect::None, None) => Ok(Vec::new()),
        }
    }

    /// Forgets what earlier searches have learnt, so that the next does not depend on them.
    ///
    /// ```
    /// # use ravelin::{Engine, Game, Limits};
    /// let (mut engine, game, limits) = (Engine::new(), Game::default(), Limits::new().depth(5));
    /// let first = engine.search(&game, limits)?;
    /// engine.new_game();
    /// assert_eq!(engine.search(&game, limits)?.nodes, first.nodes);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new_game(&mut self) {
        self.0.new_game();
    }

    /// The static evaluation for the side to move, as the search uses it. It looks at no move, so
    /// it knows neither mate nor a piece that is about to be taken.
    ///
    /// ```
    /// # use ravelin::{Engine, Value};
    /// let rook_down = "4k3/pppp4/8/8/8/8/PPPP4/R3K3 b".parse()?;
    /// assert!(matches!(Engine::new().evaluate(&rook_down), Value::Centipawns(..-200)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&self, position: &Position) -> Value {
        self.0.evaluate(position)
    }

    /// Searches the current position of `game`, with its repetitions. It takes at least one limit.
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

    /// As [`Self::search`], but `stopper` can end it, and `on_progress` hears of each new depth.
    /// That runs on the search's thread, and holds the search up until it returns. On a clock,
    /// deep iterations that follow each other quickly are left out.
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
        let (mut analysis, mut panicked) = (Analysis::default(), None);
        let mut hear = |event| match event {
            Event::Search(Report::Progress(progress)) if panicked.is_none() => {
                let Some(news) = Analysis::of(&progress) else { return };
                analysis = news;
                // Unwinding through the search would leave its helper threads running.
                panicked = panic::catch_unwind(AssertUnwindSafe(|| on_progress(&analysis))).err();
                panicked.iter().for_each(|_| stopper.stop());
            }
            Event::BestMove(line) => analysis.best_move = line.first().copied(),
            _ => {}
        };
        let commands =
            [Command::SetGame(Some(Box::new(game.clone()))), Command::Go(Go::new(limits.0))];
        on_search_stack(|| commands.map(|command| self.0.execute(command, &stopper.0, &mut hear)))
            .map_err(|error| EngineError(format!("cannot start the search: {error}")))?;
        if let Some(payload) = panicked {
            panic::resume_unwind(payload);
        }
        self.0.autosave().map_err(EngineError::new)?;
        Ok(analysis)
    }
}

/// With `Persistent Hash`, dropping the engine saves its table.
impl Drop for Engine {
    fn drop(&mut self) {
        // Nobody is left to hear of a failure. A caller who must know sets `Save Hash` before.
        let _ = self.0.close();
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

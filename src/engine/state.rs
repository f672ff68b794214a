//! The state of an engine, and its simple methods.

use super::hash::{HashFile, HashKeeper, HashOutcome};
use super::human::Intuition;
use super::setting::Options;
use crate::board::{Game, Position};
use crate::book::Book;
use crate::endgame::Tablebases;
use crate::eval::{self, Evaluator, Network, Value};
use crate::search::Searcher;
use crate::search::tt::file::Fingerprint;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use std::cell::RefCell;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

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
pub struct Engine {
    pub(super) options: Options,
    pub(super) game: Option<Game>,
    pub(super) searcher: Searcher,
    pub(super) network: Arc<Network>,
    /// The accumulators of [`Self::evaluate`], which makes them when it is first called.
    pub(super) evaluator: RefCell<Option<Evaluator>>,
    pub(super) book: Option<Book>,
    pub(super) tablebases: Option<Arc<Tablebases>>,
    pub(super) hash: HashKeeper,
    pub(super) random: Xoshiro256PlusPlus,
    /// The model of people's moves. It is set up when the strength is first limited.
    pub(super) intuition: Option<Intuition>,
}

impl Engine {
    /// An engine with one thread, a hash table of 16 MB and the built-in network.
    ///
    /// ```
    /// # use ravelin::Engine;
    /// let engine = Engine::new();
    /// ```
    pub fn new() -> Self {
        Self::with(Arc::default())
    }

    pub(super) fn with(hash_file: Arc<HashFile>) -> Self {
        // The system seeds every `RandomState`, so book moves and weak play differ from run to run.
        let random = Xoshiro256PlusPlus::seed_from_u64(RandomState::new().hash_one(()));
        let searcher = Searcher::new();
        Self {
            hash: HashKeeper::new(hash_file, &searcher),
            options: Options::default(),
            game: Some(Game::default()),
            searcher,
            network: Network::embedded(),
            evaluator: RefCell::default(),
            book: None,
            tablebases: None,
            intuition: None,
            random,
        }
    }

    /// Seeds the random choices of book moves and limited strength. WebAssembly needs this, since
    /// it has no random seed from the system.
    #[cfg(target_family = "wasm")]
    pub(crate) fn seeded(mut self, seed: u64) -> Self {
        self.random = Xoshiro256PlusPlus::seed_from_u64(seed);
        self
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
        self.hash.new_game(&mut self.searcher);
    }

    /// Whether the table has come from the hash file, or is to be saved without a `Save Hash`.
    #[cfg(feature = "cli")]
    pub(crate) fn uses_hash_file(&self) -> bool {
        self.hash.uses_file()
    }

    /// Loads the hash file if `Persistent Hash` is on and has not done so yet. Each search and
    /// `ucinewgame` begins with this.
    pub(crate) fn resume(&mut self) -> HashOutcome {
        self.hash.resume(&mut self.searcher)
    }

    /// Saves the table if `Persistent Hash` is on. Dropping the engine does the same, but cannot
    /// report the outcome.
    pub(crate) fn close(&mut self) -> HashOutcome {
        self.hash.close()
    }

    /// The current values of the options.
    #[cfg(feature = "cli")]
    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The static evaluation for the side to move, as the search uses it. It looks at no move, so
    /// it knows neither mate nor a piece that is about to be taken.
    ///
    /// It is fastest when `position` is a move or two away from the last one that was evaluated.
    /// The value never depends on that.
    ///
    /// ```
    /// # use ravelin::{Engine, Value};
    /// let rook_down = "4k3/pppp4/8/8/8/8/PPPP4/R3K3 b".parse()?;
    /// assert!(matches!(Engine::new().evaluate(&rook_down), Value::Centipawns(..-200)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&self, position: &Position) -> Value {
        let mut evaluator = self.evaluator.borrow_mut();
        let evaluator = evaluator.get_or_insert_with(|| {
            Evaluator::new(Arc::clone(&self.network)).expect("out of memory")
        });
        let output = crate::with_simd!(|simd| evaluator.evaluate_root(simd, position));
        Value::new(eval::known_eval(output, position), position)
    }

    /// The network and tablebases that a search would use now.
    pub(super) fn fingerprint(&self) -> Fingerprint {
        let pieces = self.tablebases.as_ref().map_or(0, |tables| tables.max_pieces());
        Fingerprint { network: self.network.checksum(), tablebase_pieces: pieces as u16 }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// With `Persistent Hash`, dropping the engine saves its table.
impl Drop for Engine {
    fn drop(&mut self) {
        // A failure cannot be reported from here. A caller who needs to know sets `Save Hash` first.
        let _ = self.close();
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

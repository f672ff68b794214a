//! What an engine holds.

use super::breakdown;
use super::hash_file::HashFile;
use super::setting::Options;
use super::strength::Skill;
use crate::board::{Game, Position, Variant};
use crate::book::Book;
use crate::endgame::Tablebases;
use crate::eval::{Network, Value};
use crate::search::Searcher;
use crate::search::tt::file::Fingerprint;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

/// A chess player with its options, its memory and the game in front of it.
pub struct Engine {
    pub(super) options: Options,
    pub(super) game: Option<Game>,
    pub(super) searcher: Searcher,
    pub(super) network: Arc<Network>,
    pub(super) book: Option<Book>,
    pub(super) tablebases: Option<Arc<Tablebases>>,
    pub(super) hash_file: Arc<HashFile>,
    /// Whether the TT came from a file and has not been searched with yet.
    pub(super) table_is_loaded: bool,
    /// Whether `Persistent Hash` has had its chance to load the file.
    pub(super) has_resumed: bool,
    pub(super) random: Xoshiro256PlusPlus,
    /// Weak play misjudges a position in the same way throughout one game.
    pub(super) noise_seed: u64,
}

impl Engine {
    /// An engine with the default options, in the start position.
    pub fn new() -> Self {
        Self::with(HashFile::new())
    }

    pub(super) fn with(hash_file: Arc<HashFile>) -> Self {
        // The system seeds every `RandomState`, so book moves and weak play differ from run to run.
        let mut random = Xoshiro256PlusPlus::seed_from_u64(RandomState::new().hash_one(()));
        let engine = Self {
            hash_file,
            options: Options::default(),
            game: Some(Game::default()),
            searcher: Searcher::new(),
            network: Network::embedded(),
            book: None,
            tablebases: None,
            table_is_loaded: false,
            has_resumed: false,
            noise_seed: random.next_u64(),
            random,
        };
        engine.hash_file.change_table().commit(engine.searcher.table(), engine.fingerprint(), None);
        engine
    }

    /// Lets `seed` decide the chances that it takes. WebAssembly has no seed of its own.
    #[cfg(target_family = "wasm")]
    pub fn seeded(mut self, seed: u64) -> Self {
        self.random = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.noise_seed = self.random.next_u64();
        self
    }

    /// Forgets what earlier searches have learnt.
    pub fn new_game(&mut self) {
        // A GUI announces a new game before it analyses, which must not undo `Load Hash`.
        if !self.table_is_loaded && !self.options.persistent_hash {
            self.clear_hash();
        }
        self.noise_seed = self.random.next_u64();
    }

    /// How castling is written.
    pub fn variant(&self) -> Variant {
        self.options.variant
    }

    /// The static evaluation for the side to move, within what a recognizer proves.
    pub fn evaluate(&self, position: &Position) -> Value {
        Value::new(breakdown::known_eval(&self.network, position), position)
    }

    /// The rating that play is limited to, if it is.
    pub fn elo(&self) -> Option<u16> {
        self.options.limit_strength.then_some(self.options.elo)
    }

    pub(super) fn clear_hash(&mut self) {
        let change = self.hash_file.change_table();
        self.searcher.clear();
        change.commit(self.searcher.table(), self.fingerprint(), None);
        self.table_is_loaded = false;
    }

    /// The network, and the weak level that blurs its judgement, if one does.
    pub(super) fn fingerprint(&self) -> Fingerprint {
        let elo = if self.options.limit_strength { self.options.elo } else { 0 };
        Fingerprint(u64::from(self.network.checksum()) | u64::from(elo) << 32)
    }

    pub(super) fn skill(&self) -> Option<Skill> {
        self.elo().map(Skill::at)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

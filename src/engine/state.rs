//! What an engine holds.

use super::breakdown;
use super::hash::{HashFile, HashKeeper, HashOutcome};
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
    pub(super) hash: HashKeeper,
    pub(super) random: Xoshiro256PlusPlus,
    /// Weak play misjudges a position in the same way throughout one game.
    pub(super) noise_seed: u64,
}

impl Engine {
    /// An engine with the default options, in the start position.
    pub fn new() -> Self {
        Self::with(Arc::default())
    }

    pub(super) fn with(hash_file: Arc<HashFile>) -> Self {
        // The system seeds every `RandomState`, so book moves and weak play differ from run to run.
        let mut random = Xoshiro256PlusPlus::seed_from_u64(RandomState::new().hash_one(()));
        let searcher = Searcher::new();
        Self {
            hash: HashKeeper::new(hash_file, &searcher),
            options: Options::default(),
            game: Some(Game::default()),
            searcher,
            network: Network::embedded(),
            book: None,
            tablebases: None,
            noise_seed: random.next_u64(),
            random,
        }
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
        self.hash.new_game(&mut self.searcher);
        self.noise_seed = self.random.next_u64();
    }

    /// Whether the table has come from the hash file, or is to be saved without a `Save Hash`.
    pub fn uses_hash_file(&self) -> bool {
        self.hash.uses_file()
    }

    /// Loads the hash file if `Persistent Hash` asks for that, as the first game or search would.
    pub fn resume(&mut self) -> HashOutcome {
        self.hash.resume(&mut self.searcher)
    }

    /// Saves the table if `Hash Autosave` is due. An [`super::EngineThread`] sees to that itself.
    pub fn autosave(&self) -> HashOutcome {
        self.hash.autosave()
    }

    /// Saves the table if `Persistent Hash` asks for that. The engine's owner calls this last.
    pub fn close(&mut self) -> HashOutcome {
        self.hash.close()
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

    /// What a search would make its scores with now.
    pub(super) fn fingerprint(&self) -> Fingerprint {
        let pieces = self.tablebases.as_ref().map_or(0, |tables| tables.max_pieces());
        Fingerprint { network: self.network.checksum(), tablebase_pieces: pieces as u16 }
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

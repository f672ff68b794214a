//! The options, the current game, and the starting and stopping of searches.
//!
//! An [`Engine`] does one thing at a time. A [`Worker`] runs one on a thread of its own, so that
//! the caller stays free to stop it.

mod breakdown;
mod configure;
mod machine;
mod options;
mod play;
mod strength;
mod value;
mod worker;

pub use breakdown::Breakdown;
pub use configure::{Notice, OptionError};
pub use options::{Key, Kind, Spec};
pub use play::{Go, Outcome};
pub use value::{optional_path, read_number};
pub use worker::{Ending, Turn, Worker};

use crate::board::{Game, Variant};
use crate::book::Book;
use crate::endgame::Tablebases;
use crate::eval::Network;
use crate::search::Searcher;
use options::Settings;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

/// A chess player with its options, its memory and the game in front of it.
pub struct Engine {
    settings: Settings,
    /// `None` after a position that could not be used, so that the one before is never searched.
    game: Option<Game>,
    searcher: Searcher,
    network: Arc<Network>,
    book: Option<Book>,
    tablebases: Option<Arc<Tablebases>>,
    /// Whether the hash table came from a file and has not been searched with yet.
    table_is_loaded: bool,
    random: Xoshiro256PlusPlus,
    /// Weak play misjudges a position in the same way throughout one game.
    noise_seed: u64,
}

impl Engine {
    /// An engine with the default options, in the start position.
    pub fn new() -> Self {
        // The system seeds every `RandomState`, so book moves and weak play differ from run to run.
        let mut random = Xoshiro256PlusPlus::seed_from_u64(RandomState::new().hash_one(()));
        Self {
            settings: Settings::default(),
            game: Some(Game::default()),
            searcher: Searcher::new(),
            network: Network::embedded(),
            book: None,
            tablebases: None,
            table_is_loaded: false,
            noise_seed: random.next_u64(),
            random,
        }
    }

    /// Forgets what earlier searches have learnt.
    pub fn new_game(&mut self) {
        // A GUI announces a new game before it analyses, which must not undo `Load Hash`.
        if !self.table_is_loaded {
            self.searcher.clear();
        }
        self.noise_seed = self.random.next_u64();
    }

    /// The game to be searched, unless the last one given could not be used.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// Sets the game to be searched, or records that there is none.
    pub fn set_game(&mut self, game: Option<Game>) {
        self.game = game;
    }

    /// How castling is written.
    pub fn variant(&self) -> Variant {
        self.settings.variant
    }

    /// Whether scores are to come with the chances of a win, a draw and a loss.
    pub fn shows_wdl(&self) -> bool {
        self.settings.show_wdl
    }

    /// The static evaluation of the current position, taken apart.
    pub fn breakdown(&self) -> Option<Breakdown> {
        self.game().map(|game| Breakdown::new(game.position(), &self.network))
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

//! Syzygy tablebases: which files are used, and what they say about a position or the root's moves.

mod files;
mod header;
mod material;
#[cfg_attr(not(feature = "syzygy"), path = "absent.rs")]
mod prober;
mod ranking;

pub use ranking::{Interrupts, RootRanking};

use crate::board::Position;
use prober::Prober;
use std::ffi::OsStr;

/// The result for the side to move. A win that the fifty-move rule spoils is a draw.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[allow(missing_docs)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

/// Distance to zeroing (DTZ): the plies, with best play, to the next capture, pawn move or mate.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Dtz {
    /// Positive when the side to move wins, negative when it loses, and zero in a draw. A magnitude
    /// above 100 means that the fifty-move rule turns the result into a draw.
    pub plies: i32,
    /// Whether the table counts in whole moves, so that the distance may be one ply longer.
    pub is_rounded: bool,
}

/// A set of tables. A probe that needs a missing or damaged one gives `None`.
pub struct Tablebases {
    prober: Prober,
    max_pieces: u32,
}

impl Tablebases {
    /// Opens the tables of up to `probe_limit` pieces in `paths`, a list of folders in the syntax
    /// of the platform's `PATH`. Also returns messages for the user, which name what was skipped
    /// and then say what was found.
    pub fn open(paths: &OsStr, probe_limit: u32) -> (Self, Vec<String>) {
        let mut prober = Prober::new();
        let (max_pieces, notes) = if paths.is_empty() || paths == "<empty>" {
            (0, Vec::new())
        } else if cfg!(feature = "syzygy") {
            files::load(paths, probe_limit, |path| prober.add(path))
        } else {
            (
                0,
                vec![
                    "Syzygy: this build lacks the feature `syzygy`, and uses no tables".to_owned(),
                ],
            )
        };
        (Self { prober, max_pieces }, notes)
    }

    /// The number of men in the largest table, or zero.
    #[inline(always)]
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// The result of `position`. It is `None` unless the halfmove clock is zero, because WDL tables
    /// assume that.
    pub fn probe_wdl(&self, position: &Position) -> Option<Wdl> {
        (position.halfmove_clock() == 0).then(|| self.wdl_at_clock_zero(position))?
    }

    /// The distance to zeroing of `position`, whatever its halfmove clock.
    pub fn probe_dtz(&self, position: &Position) -> Option<Dtz> {
        self.covers(position).then(|| self.prober.dtz(position))?
    }

    fn wdl_at_clock_zero(&self, position: &Position) -> Option<Wdl> {
        self.covers(position).then(|| self.prober.wdl(position))?
    }

    /// Whether the tables are large enough for `position`, and nobody can castle.
    pub fn covers(&self, position: &Position) -> bool {
        position.occupied().count() <= self.max_pieces && position.castling_rooks().is_empty()
    }
}

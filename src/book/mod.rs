//! Opening books in the Polyglot format: entries of 16 bytes, sorted by the key of their position.
//!
//! A book is binary-searched on disk, so a large one needs no memory. The module [`openings`] is
//! separate: it holds the built-in list of named openings.

mod constants;
mod key;
#[cfg(feature = "cli")]
pub mod openings;
mod random;
#[cfg(test)]
mod tests;

pub use key::keys;

pub use random::random_moves;

use crate::board::Position;
use crate::files::open_plain;
use crate::types::{Move, Square};
use rand_xoshiro::rand_core::Rng;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const ENTRY_SIZE: u64 = 16;

/// The most entries that are read for one position. No position has this many legal moves.
const MAX_ENTRIES_PER_POSITION: u64 = 1024;

/// Why a file cannot be used as a book.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the book {}: {cause}", path.display())]
pub struct BookError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

#[derive(Debug, thiserror::Error)]
enum BookFault {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("its {0} bytes are not whole entries of 16; it is cut short, or not a Polyglot book")]
    Size(u64),
    #[error("entry {0} is out of order; it is damaged, or not a Polyglot book")]
    Unsorted(u64),
    #[error("it holds no moves")]
    Empty,
}

struct BookEntry {
    key: u64,
    code: u16,
    weight: u16,
}

impl BookEntry {
    fn read(input: &mut impl Read) -> io::Result<Self> {
        let mut bytes = [0; ENTRY_SIZE as usize];
        input.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Self {
            key: (bits >> 64) as u64,
            code: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }

    /// The move among `legal` that the entry names.
    fn named_move(&self, legal: &[Move]) -> Option<Move> {
        let code = usize::from(self.code);
        let (from, to) = (Square::from_index(code >> 6), Square::from_index(code));
        let candidates = legal.iter().copied().filter(|mv| {
            mv.from() == from && mv.promotion().map_or(0, |role| role.index()) == code >> 12
        });
        // Polyglot writes castling as king takes rook (`e1h1`), but some books write `e1g1`.
        let castles_there = |mv: &Move| mv.is_castle() && mv.castled_squares().0 == to;
        candidates
            .clone()
            .find(|mv| mv.to() == to)
            .or_else(|| candidates.clone().find(castles_there))
    }
}

/// An open Polyglot book.
#[derive(Debug)]
pub struct Book {
    file: Mutex<File>,
    entries: u64,
}

impl Book {
    /// Opens the book at `path`, and reads it through once to check it.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        Self::checked(path)
            .map_err(|fault| BookError { path: path.into(), cause: fault.to_string() })
    }

    fn checked(path: &Path) -> Result<Self, BookFault> {
        let file = open_plain(path)?;
        let metadata = file.metadata()?;
        if !metadata.len().is_multiple_of(ENTRY_SIZE) {
            return Err(BookFault::Size(metadata.len()));
        }
        let entries = metadata.len() / ENTRY_SIZE;
        let mut input = BufReader::new(file);
        let mut last_key = 0;
        for number in 1..=entries {
            let key = BookEntry::read(&mut input)?.key;
            if key < last_key {
                return Err(BookFault::Unsorted(number));
            }
            last_key = key;
        }
        // Entries with the key zero hold a description of the book, not moves.
        if last_key == 0 {
            return Err(BookFault::Empty);
        }
        Ok(Self { file: Mutex::new(input.into_inner()), entries })
    }

    /// The book's legal moves for `position`, with their weights. Moves of weight zero are left
    /// out. The list is empty if the file can no longer be read.
    pub fn moves(&self, position: &Position) -> Vec<(Move, u16)> {
        let legal = position.legal_moves();
        keys(position)
            .into_iter()
            .flat_map(|key| self.entries_with(key).unwrap_or_default())
            .filter(|entry| entry.weight > 0)
            .filter_map(|entry| Some((entry.named_move(&legal)?, entry.weight)))
            .collect()
    }

    /// Picks one of the book's moves for `position` at random, in proportion to its weight.
    pub fn choose(&self, position: &Position, rng: &mut impl Rng) -> Option<Move> {
        by_weight(self.moves(position), rng)
    }

    fn entries_with(&self, key: u64) -> io::Result<Vec<BookEntry>> {
        let mut file = self.file.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut entry_at = |index| {
            file.seek(SeekFrom::Start(index * ENTRY_SIZE))?;
            BookEntry::read(&mut *file)
        };
        let (mut first, mut end) = (0, self.entries);
        while first < end {
            let middle = first.midpoint(end);
            if entry_at(middle)?.key < key { first = middle + 1 } else { end = middle }
        }
        (first..self.entries.min(first + MAX_ENTRIES_PER_POSITION))
            .map(entry_at)
            .take_while(|entry| entry.as_ref().map_or(true, |entry| entry.key == key))
            .collect()
    }
}

/// Picks one of `moves` at random, in proportion to its weight.
fn by_weight(moves: Vec<(Move, u16)>, rng: &mut impl Rng) -> Option<Move> {
    let total = moves.iter().map(|&(_, weight)| u64::from(weight)).sum();
    let mut ticket = rng.next_u64().checked_rem(total)?;
    for (mv, weight) in moves {
        match ticket.checked_sub(weight.into()) {
            Some(rest) => ticket = rest,
            None => return Some(mv),
        }
    }
    None
}

//! What the prover knows about the positions that it has searched.

use super::numbers::{Numbers, Turn};
use crate::board::{Game, Key, Position};
use crate::types::Move;
use rustc_hash::FxHashMap;
use std::collections::HashSet;

/// The memory that an entry takes, with its key and the map's spare room.
const ENTRY_BYTES: usize = 64;
const LEAST_ENTRIES: usize = 1 << 18;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The fewest moves in which the attacker is known to mate.
    mates_in: Option<u8>,
    /// The attacker's first move of that mate.
    key_move: Option<Move>,
    /// The most moves in which the attacker is known not to mate.
    fails_in: Option<u8>,
    /// The numbers of the last unfinished search, with the moves that the attacker had left.
    open: Option<(u8, Numbers)>,
    /// The nodes spent on the position.
    work: u32,
}

pub struct Table {
    entries: FxHashMap<(Key, u16), Entry>,
    capacity: usize,
    /// The positions that draw if they occur once more.
    repeated: HashSet<Key>,
    /// Whether a line can reach the fifty-move rule, so that the halfmove clock matters.
    heeds_clock: bool,
}

impl Table {
    /// A table of about `megabytes`, for a mate in `moves` from the end of `game`.
    pub fn new(game: &Game, moves: u8, megabytes: usize) -> Self {
        Self {
            entries: FxHashMap::default(),
            capacity: megabytes.saturating_mul((1 << 20) / ENTRY_BYTES).max(LEAST_ENTRIES),
            repeated: game.repeated(),
            heeds_clock: game.position().halfmove_clock().saturating_add(2 * u16::from(moves))
                > 100,
        }
    }

    pub fn key(&self, position: &Position) -> (Key, u16) {
        (position.key(), position.halfmove_clock() * u16::from(self.heeds_clock))
    }

    /// The numbers of `position`, from its entry or else by estimate.
    pub fn numbers(&self, position: &Position, turn: Turn) -> Numbers {
        let entry = self.entries.get(&self.key(position)).copied().unwrap_or_default();
        if entry.mates_in.is_some_and(|moves| moves <= turn.moves_left) {
            Numbers::settled(turn, true)
        } else if entry.fails_in >= Some(turn.moves_left) || self.repeated.contains(&position.key())
        {
            Numbers::settled(turn, false)
        } else {
            let open = entry.open.filter(|&(moves, _)| moves == turn.moves_left);
            open.map_or_else(|| Numbers::estimate(position, turn), |(_, numbers)| numbers)
        }
    }

    /// The attacker's move in a position that is proved to be won.
    pub fn key_move(&self, position: &Position) -> Option<Move> {
        self.entries.get(&self.key(position))?.key_move
    }

    /// Stores the result of a search of `nodes`, in which `best` was the most promising move.
    pub fn store(
        &mut self,
        position: &Position,
        turn: Turn,
        numbers: Numbers,
        best: Option<Move>,
        nodes: u64,
    ) {
        let entry = self.entries.entry(self.key(position)).or_default();
        entry.work = entry.work.saturating_add(nodes.try_into().unwrap_or(u32::MAX));
        if numbers == Numbers::settled(turn, false) {
            entry.fails_in = entry.fails_in.max(Some(turn.moves_left));
        } else if numbers != Numbers::settled(turn, true) {
            entry.open = Some((turn.moves_left, numbers));
        } else if entry.mates_in.is_none_or(|moves| moves > turn.moves_left) {
            (entry.mates_in, entry.key_move) = (Some(turn.moves_left), best);
        }
    }

    /// Whether there is room to search on. A full table first drops the entries that took the least
    /// work. Proofs always stay, because the mating line is read from them.
    pub fn make_room(&mut self) -> bool {
        if self.entries.len() < self.capacity {
            return true;
        }
        (6..=32).any(|bits| {
            self.entries.retain(|_, it| it.mates_in.is_some() || u64::from(it.work) >> bits > 0);
            self.entries.len() <= self.capacity / 4 * 3
        })
    }
}

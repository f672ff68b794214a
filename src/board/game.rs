//! A game so far, and the repetitions in it.

use super::{Key, Position};
use crate::attacks::Sliders;
use crate::types::{Bitboard, Move, Role};
use std::collections::HashSet;

/// What is kept of an earlier position.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    key: Key,
    occupied: Bitboard,
}

impl Footprint {
    /// The footprint of `position`.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        Self { key: position.key(), occupied: position.occupied() }
    }
}

/// The positions before the current one, oldest first.
///
/// Each question takes `reversible`, the number of half-moves that may be looked back over, and
/// `in_tree`, how many of those belong to a search. A position that comes twice after the root of
/// a search is a draw, since what was best once is best again; any other must come three times.
#[derive(Clone, Debug, Default)]
pub struct History(Vec<Footprint>);

impl History {
    /// Records `position` as it is left.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) {
        self.0.push(Footprint::of(position));
    }

    /// Forgets the latest position.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.0.pop();
    }

    /// The last `plies` footprints, or all there are.
    #[inline(always)]
    fn recent(&self, plies: usize) -> &[Footprint] {
        &self.0[self.0.len().saturating_sub(plies)..]
    }

    /// Whether the position with `key` is drawn by repetition.
    #[inline(always)]
    pub fn is_repetition(&self, key: Key, reversible: usize, in_tree: usize) -> bool {
        let recent = self.recent(reversible);
        let mut seen = false;
        let mut back = 4;
        while back <= recent.len() {
            if recent[recent.len() - back].key == key {
                if seen || back < in_tree {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }

    /// Whether the side to move has a move that draws by repetition.
    ///
    /// Such an earlier position differs in the occupancy of just two squares, which name the move.
    #[inline(always)]
    pub fn can_repeat(
        &self,
        position: &Position,
        reversible: usize,
        in_tree: usize,
        sliders: impl Sliders,
    ) -> bool {
        let recent = self.recent(reversible);
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let mut back = 3;
        while back <= recent.len() {
            let (older, earlier) = (&recent[..recent.len() - back], recent[recent.len() - back]);
            let (left, entered) = (occupied & !earlier.occupied, earlier.occupied & !occupied);
            if !left.several() && (left & position.side(us)).any() && entered.any() {
                let (from, to) = (left.single(), entered.single());
                let piece = position.role_on(from).unwrap_or(Role::Pawn).of(us);
                let after =
                    position.key() ^ Key::turn() ^ Key::piece(piece, from) ^ Key::piece(piece, to);
                if after == earlier.key
                    && sliders.piece(piece, from, occupied).contains(to)
                    && (back < in_tree || older.iter().any(|footprint| footprint.key == after))
                {
                    return true;
                }
            }
            back += 2;
        }
        false
    }
}

/// A position together with the way to it.
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    history: History,
}

impl Game {
    /// A game that starts in `position`.
    pub fn new(position: Position) -> Self {
        Self { position, history: History::default() }
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The earlier positions that can still come again.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Plays the legal move `mv`.
    pub fn play(&mut self, mv: Move) {
        self.history.push(&self.position);
        self.position = self.position.play(mv);
        if self.position.halfmove_clock() == 0 {
            self.history.0.clear();
        }
    }

    /// The game as it would be after the legal move `mv`.
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// How often the current position has stood on the board, this time included.
    pub fn occurrences(&self) -> usize {
        1 + self.history.0.iter().filter(|footprint| footprint.key == self.position.key()).count()
    }

    /// The positions that have come twice since the last capture or pawn move, this one included.
    /// Whoever reaches one of them again allows a draw.
    pub fn repeated(&self) -> HashSet<Key> {
        let mut seen = HashSet::from([self.position.key()]);
        self.history
            .0
            .iter()
            .map(|footprint| footprint.key)
            .filter(|&key| !seen.insert(key))
            .collect()
    }

    /// Whether a draw can be claimed or has happened: by threefold repetition, the fifty-move rule
    /// or dead material. Mate comes first, and is for the caller to rule out.
    pub fn is_drawn_by_rule(&self) -> bool {
        self.position.halfmove_clock() >= 100 || self.position.is_dead() || self.occurrences() >= 3
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::start())
    }
}

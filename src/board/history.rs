//! Earlier positions, and their repetitions.

use super::{Key, Position};
use crate::attacks::Sliders;
use crate::types::{Bitboard, Role};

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

    /// Forgets all positions, since none can come again.
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// The keys of the positions, oldest first.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.iter().map(|footprint| footprint.key)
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

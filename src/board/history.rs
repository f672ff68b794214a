//! The history of positions, for detecting repetitions.

use super::{Key, Position};
use crate::attacks::Sliders;
use crate::types::{Bitboard, Role};

/// What the history stores of a position: its key and its occupancy.
#[derive(Clone, Copy, Debug)]
struct Footprint {
    key: Key,
    occupied: Bitboard,
}

/// The positions before the current one, oldest first.
///
/// The repetition tests take two counts of half-moves. `reversible` says how far back a repetition
/// is possible, and `in_tree` how far back the root of the search is. A position that occurs twice
/// after the root counts as a draw, because the same best moves would repeat it again. Any other
/// position must occur three times.
#[derive(Clone, Debug, Default)]
pub struct History(Vec<Footprint>);

impl History {
    /// Appends `position`. Call this just before making a move from it.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) {
        self.0.push(Footprint { key: position.key(), occupied: position.occupied() });
    }

    /// Forgets the latest position.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.0.pop();
    }

    /// The keys of the last `plies` positions, oldest first.
    pub(super) fn keys(&self, plies: usize) -> impl Iterator<Item = Key> {
        self.recent(plies).iter().map(|footprint| footprint.key)
    }

    /// The last `plies` entries, or all entries if there are fewer.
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
    /// This is upcoming repetition detection. An earlier position that is one move away differs
    /// from the current occupancy in exactly two squares, and those are the move's origin and
    /// target.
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

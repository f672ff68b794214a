//! The result of a count: the number of paths, and statistics on their last moves.

use super::Error;
use crate::board::Position;
use crate::types::Move;

/// A number of paths. With statistics it also says what their last moves do.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    /// The number of paths.
    pub nodes: u128,
    /// How many paths end in each of [`Self::KINDS`]. None exceeds `nodes`, so only that can
    /// overflow.
    pub kinds: [u128; 6],
}

impl Tally {
    /// The kinds of last moves. Captures include en passant, and checks include mates.
    pub const KINDS: [&str; 6] =
        ["Captures", "En passant", "Castles", "Promotions", "Checks", "Checkmates"];

    /// A tally of `nodes` paths, without statistics.
    pub fn of(nodes: u128) -> Self {
        Self { nodes, ..Self::default() }
    }

    /// Counts a path that ends with `mv`, in the position `after`.
    pub(super) fn record(&mut self, mv: Move, after: &Position) {
        let is_of_kind = [
            mv.is_capture(),
            mv.is_en_passant(),
            mv.is_castle(),
            mv.is_promotion(),
            after.in_check(),
            after.is_checkmate(),
        ];
        self.nodes += 1;
        for (count, applies) in self.kinds.iter_mut().zip(is_of_kind) {
            *count += u128::from(applies);
        }
    }

    /// Adds the counts of `other` to this tally.
    pub(super) fn include(&mut self, other: &Self) -> Result<(), Error> {
        self.nodes = self.nodes.checked_add(other.nodes).ok_or(Error::Overflow)?;
        for (count, more) in self.kinds.iter_mut().zip(other.kinds) {
            *count += more;
        }
        Ok(())
    }

    /// The sum of `factor` tallies like this one.
    pub(super) fn times(&self, factor: u128) -> Result<Self, Error> {
        let nodes = self.nodes.checked_mul(factor).ok_or(Error::Overflow)?;
        Ok(Self { nodes, kinds: self.kinds.map(|count| count * factor) })
    }
}

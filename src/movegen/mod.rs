//! Legal moves. Pins and checks restrict the targets beforehand, so no move is made to be tested.

mod generate;
mod legality;
mod sink;

pub use generate::{Selection, generate};
pub use sink::{EachMove, MoveCount, Sink};

use crate::attacks::Magic;
use crate::board::Position;
use crate::types::Move;
use arrayvec::ArrayVec;

/// More moves than any position has. A game can reach 218; composed positions stay below 300.
pub const MAX_MOVES: usize = 320;

/// The moves of one position, on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

impl Position {
    /// Every legal move, in no particular order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        generate(self, Selection::All, Magic, &mut EachMove(|mv| moves.push(mv)));
        moves
    }

    /// Whether the side to move is neither mated nor stalemated.
    #[doc(hidden)]
    pub fn has_legal_move(&self) -> bool {
        let mut counter = MoveCount::default();
        generate(self, Selection::All, Magic, &mut counter);
        counter.0 > 0
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && !self.has_legal_move()
    }
}

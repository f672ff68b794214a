//! Legal move generation. Pin and check masks restrict each piece's targets, so no move has to be
//! made to test its legality.

mod generate;
mod legality;
mod outcome;
mod sink;

pub use generate::{Selection, generate};
pub use outcome::Outcome;
pub use sink::{EachMove, MoveCount, Sink};

use crate::attacks::Magic;
use crate::board::Position;
use crate::types::Move;
use arrayvec::ArrayVec;

/// An upper bound on the number of legal moves in a position. A position from a game has at most
/// 218, and composed positions stay below 300.
pub const MAX_MOVES: usize = 320;

/// The moves of one position, on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

impl Position {
    /// Every legal move, in no particular order.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().legal_moves().len(), 20);
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        generate(self, Selection::All, Magic, &mut EachMove(|mv| moves.push(mv)));
        moves
    }

    /// The position after `mv`, or `None` if that is not one of this position's legal moves.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let e4 = Position::start().parse_san("e4")?;
    /// let next = Position::start().try_play(e4).ok_or("illegal")?;
    /// assert_eq!(next.try_play(e4), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn try_play(&self, mv: Move) -> Option<Self> {
        self.is_legal(mv, Magic).then(|| self.after(mv))
    }

    /// The position after `mv`. A move that is not legal here changes nothing.
    ///
    /// ```
    /// # use ravelin::{Color, Position};
    /// let e4 = Position::start().parse_san("e4")?;
    /// assert_eq!(Position::start().play(e4).side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn play(&self, mv: Move) -> Self {
        self.try_play(mv).unwrap_or(*self)
    }

    /// Whether the side to move is neither mated nor stalemated.
    #[doc(hidden)]
    pub fn has_legal_move(&self) -> bool {
        let mut counter = MoveCount::default();
        generate(self, Selection::All, Magic, &mut counter);
        counter.0 > 0
    }

    /// Whether the side to move is mated.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert!("R3k3/8/4K3/8/8/8/8/8 b".parse::<Position>()?.is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && !self.has_legal_move()
    }
}

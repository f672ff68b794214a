//! Legal move generation. Pin and check masks restrict each piece's targets, so no move has to be
//! made to test its legality.

mod generate;
mod legality;
mod list;
mod outcome;
mod play;
mod sink;

pub use generate::{Selection, generate};
pub use list::{MAX_MOVES, MoveList, Moves, MovesIter};
pub use outcome::Outcome;
pub use sink::{EachMove, MoveCount, Sink};

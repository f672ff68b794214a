//! The result of comparing perft counts with another engine.

use super::{MoveLine, PeerError};

/// The outcome of a comparison.
#[derive(Debug)]
pub enum Finding {
    /// Both engines count this many paths, and they also agree on the count below each move.
    Agreed(u128),
    /// The other engine goes wrong in the position at the end of `line`. `culprit` is set if the
    /// bug is in making a move: the engine is right when it is given the FEN after that move.
    #[allow(missing_docs)]
    Differs { line: Box<MoveLine>, fault: Discrepancy, culprit: Option<Culprit> },
}

/// What the other engine does wrong.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Discrepancy {
    /// Its list of moves differs from the legal moves. A move that it lists twice counts as extra.
    Moves { missing: Vec<String>, extra: Vec<String> },
    /// Its count for each move is right, but the total that it prints is wrong.
    Total { depth: u32, theirs: u128, ours: u128 },
    /// Its count is right when this position is the root, but was wrong when it counted from the
    /// parent position.
    Unrepeatable { depth: u32, theirs: u128, ours: u128 },
    /// It crashes or hangs.
    NoAnswer { depth: u32, cause: PeerError },
}

/// A move that the other engine makes wrongly.
#[derive(Debug)]
pub struct Culprit {
    /// The FEN of the position before the move.
    pub fen: String,
    /// The move, as UCI writes it.
    pub name: String,
}

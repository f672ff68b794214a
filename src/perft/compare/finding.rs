//! What a comparison comes to.

use super::{MoveLine, PeerError};

/// The outcome of a comparison.
#[derive(Debug)]
pub enum Finding {
    /// Both engines count so many paths, and the same number below each move.
    Agreed(u128),
    /// The other engine goes wrong at the end of `line`. With a `culprit` it is right when it is
    /// given the FEN after that move.
    #[allow(missing_docs)]
    Differs { line: Box<MoveLine>, fault: Discrepancy, culprit: Option<Culprit> },
}

/// What the other engine does wrong.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Discrepancy {
    /// Its moves are not the legal ones. A move that it lists twice is extra.
    Moves { missing: Vec<String>, extra: Vec<String> },
    /// Its total is not the sum of its own lines.
    Total { depth: u32, theirs: u128, ours: u128 },
    /// It is right when it starts here, but counted otherwise from one move before.
    Unrepeatable { depth: u32, theirs: u128, ours: u128 },
    /// It crashes or hangs.
    NoAnswer { depth: u32, cause: PeerError },
}

/// A move that the other engine makes wrongly.
#[derive(Debug)]
pub struct Culprit {
    /// The position before it.
    pub fen: String,
    /// The move, as UCI writes it.
    pub name: String,
}

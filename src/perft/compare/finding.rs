//! The result of comparing perft counts with another engine.

use super::{MoveLine, PeerError};
use serde::Serialize;

/// The outcome of a comparison.
#[derive(Debug)]
pub enum Finding {
    /// Both engines count this many paths, and they also agree on the count below each move.
    Agreed(u128),
    /// The other engine goes wrong in the position at the end of `line`. `culprit` is set if the
    /// bug is in making a move: the engine is right when it is given the FEN after that move.
    Differs { line: Box<MoveLine>, fault: Discrepancy, culprit: Option<Culprit> },
}

/// What the other engine does wrong. The fields are also members of `ravelin perft --json`.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Discrepancy {
    /// Its list of moves differs from the legal moves. A move that it lists twice counts as extra.
    /// `right_from_fen` says that the list is right if the engine is given the position's FEN.
    Moves { missing: Vec<String>, extra: Vec<String>, right_from_fen: bool },
    /// Its count for each move is right, but the total that it prints is wrong.
    Total { depth: u32, engine_nodes: u128, nodes: u128 },
    /// Its count is right when this position is the root, but was wrong when it counted from the
    /// parent position.
    Unrepeatable { depth: u32, engine_nodes: u128, nodes: u128 },
    /// It crashes or hangs.
    NoAnswer {
        depth: u32,
        #[serde(skip)]
        cause: PeerError,
    },
}

/// A move that the other engine makes wrongly.
#[derive(Debug, Serialize)]
pub struct Culprit {
    /// The move, as UCI writes it.
    pub wrongly_made: String,
    /// The FEN of the position before the move.
    pub made_in: String,
}

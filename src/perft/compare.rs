//! Following a count that another engine gets wrong down to its cause.

use super::peer::Answer;
use super::{Counter, Error, MAX_DEPTH, Peer, PeerError, Watcher};
use crate::board::{Position, Variant};
use crate::types::Move;

/// Why a comparison has no verdict.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum CompareError {
    #[error(transparent)]
    Count(#[from] Error),
    #[error(transparent)]
    Peer(#[from] PeerError),
}

/// The outcome of a comparison.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Finding {
    /// Both engines count so many paths, and the same number below each move.
    Agreed(u128),
    /// The other engine goes wrong in `position`, which `moves` lead to from the root.
    #[allow(missing_docs)]
    Differs { position: Box<Position>, moves: Vec<String>, fault: Discrepancy },
}

/// What the other engine does wrong.
#[derive(Clone, PartialEq, Eq, Debug)]
#[allow(missing_docs)]
pub enum Discrepancy {
    /// Its moves are not the legal ones. A move that it lists twice is extra. If it is
    /// `right_from_fen`, it goes wrong in making the moves before, and not in generating these.
    Moves { missing: Vec<String>, extra: Vec<String>, right_from_fen: bool },
    /// Its total is not the sum of its own lines.
    Total { depth: u32, theirs: u128, ours: u128 },
    /// It is right when it starts here, but counted otherwise from one move before.
    Unrepeatable { depth: u32, theirs: u128, ours: u128 },
}

/// Two engines and the position from which both count.
pub struct Comparison<'a> {
    /// The counter that is trusted.
    pub counter: &'a Counter,
    /// The engine that is examined.
    pub peer: &'a mut Peer,
    /// The position that the engine is given as a FEN.
    pub root: Position,
    /// The moves from there that the engine has to make before it counts.
    pub moves: Vec<Move>,
    /// How castling is written.
    pub variant: Variant,
}

impl Comparison<'_> {
    /// Compares each depth up to `depth`, since the shallowest fault is the quickest to find.
    /// `on_step` is told of each depth and line of moves that is about to be counted.
    pub fn run(
        mut self,
        depth: u32,
        on_step: &mut dyn FnMut(u32, &[String]),
    ) -> Result<Finding, CompareError> {
        if depth > MAX_DEPTH {
            return Err(Error::TooDeep(depth).into());
        }
        let mut verdict = Finding::Agreed(1);
        for depth in 1..=depth {
            verdict = self.descend(depth, None, on_step)?;
            if matches!(verdict, Finding::Differs { .. }) {
                break;
            }
        }
        Ok(verdict)
    }

    /// `claimed` is the wrong count that the engine gave for this position from its parent.
    fn descend(
        &mut self,
        depth: u32,
        claimed: Option<u128>,
        on_step: &mut dyn FnMut(u32, &[String]),
    ) -> Result<Finding, CompareError> {
        let position = self.moves.iter().fold(self.root, |position, &mv| position.play(mv));
        let moves: Vec<String> = self.moves.iter().map(|mv| mv.to_uci(self.variant)).collect();
        on_step(depth, &moves);
        let answer = self.peer.ask(&self.root.to_fen(), &moves, depth)?;
        let division = self.counter.divide(&position, depth, Watcher::NONE)?;
        let ours = division.total.nodes;

        let (missing, extra) = self.unmatched(&position, &answer);
        let miscounted = division.moves.iter().find_map(|(mv, tally)| {
            let name = mv.to_uci(self.variant);
            let (_, theirs) = answer.moves.iter().find(|(listed, _)| *listed == name)?;
            (*theirs != tally.nodes).then_some((*mv, *theirs))
        });
        let fault = if !missing.is_empty() || !extra.is_empty() {
            let right_from_fen = !moves.is_empty() && self.is_right_from_fen(&position);
            Discrepancy::Moves { missing, extra, right_from_fen }
        } else if let Some((mv, theirs)) = miscounted.filter(|_| depth > 1) {
            self.moves.push(mv);
            return self.descend(depth - 1, Some(theirs), on_step);
        } else if answer.total != ours {
            Discrepancy::Total { depth, theirs: answer.total, ours }
        } else if let Some(theirs) = claimed {
            Discrepancy::Unrepeatable { depth, theirs, ours }
        } else {
            return Ok(Finding::Agreed(ours));
        };
        Ok(Finding::Differs { position: Box::new(position), moves, fault })
    }

    /// The legal moves that `answer` lacks, and those of its moves that are left over.
    fn unmatched(&self, position: &Position, answer: &Answer) -> (Vec<String>, Vec<String>) {
        let mut extra: Vec<String> = answer.moves.iter().map(|(name, _)| name.clone()).collect();
        let mut missing = Vec::new();
        for name in position.legal_moves().into_iter().map(|mv| mv.to_uci(self.variant)) {
            match extra.iter().position(|listed| *listed == name) {
                Some(index) => drop(extra.remove(index)),
                None => missing.push(name),
            }
        }
        (missing, extra)
    }

    /// Only a hint: the verdict stands even if the engine fails to answer.
    fn is_right_from_fen(&mut self, position: &Position) -> bool {
        let answer = self.peer.ask(&position.to_fen(), &[], 1);
        answer.is_ok_and(|answer| self.unmatched(position, &answer) == (Vec::new(), Vec::new()))
    }
}

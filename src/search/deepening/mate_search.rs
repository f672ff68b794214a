//! `go mate`: after each iteration the prover has a turn, and either may find the mate.

use crate::search::job::Job;
use crate::search::mate::{Answer, Prover};
use crate::search::report::PvLine;
use crate::search::time::NodeCounter;
use crate::types::{Bound, Depth, Ply, Score};

/// The prover's nodes for each node of the normal search. They are cheaper by about as much, so the
/// two get equal time.
const SHARE: u64 = 4;
/// If there is no mate, the search still goes this deep, so that its move is a good one.
const DEPTH_WITHOUT_MATE: Depth = Depth::new(12);

/// The main thread's search for the mate that was asked for.
pub struct MateSearch<'a> {
    job: &'a Job,
    moves: u32,
    prover: Prover<'a>,
    /// The thread's node count after the prover's last turn.
    nodes: u64,
}

impl<'a> MateSearch<'a> {
    /// `None` unless the search is for a mate.
    pub fn new(job: &'a Job) -> Option<Self> {
        let moves = job.request.limits.mate?;
        Some(Self { job, moves, prover: Prover::new(job, moves), nodes: 0 })
    }

    /// Follows an iteration that found `lines`, and puts a mate in front of them if the prover finds
    /// one. Returns whether the search should end.
    pub fn follow(&mut self, lines: &mut Vec<PvLine>, counter: &mut NodeCounter) -> bool {
        if self.is_asked_for(&lines[0]) {
            return true;
        }
        // The normal search soon runs out of depth once it has found a longer mate.
        let (depth, spent) = (lines[0].depth, counter.nodes() - self.nodes);
        let nodes = if depth == Depth::MAX { u64::MAX } else { SHARE * spent };
        let answer = self.prover.work(counter, nodes);
        self.nodes = counter.nodes();
        match answer {
            Ok(Answer::Mate(moves)) => {
                let same = lines.iter().position(|line| line.moves[0] == moves[0]);
                let replaced = lines.remove(same.unwrap_or(lines.len() - 1));
                let end = Ply::new(moves.len() as u8);
                let (score, seldepth) = (Score::mate_at(end), replaced.seldepth.max(end));
                lines.insert(0, PvLine { score, bound: Bound::Exact, depth, seldepth, moves });
                true
            }
            Ok(Answer::NoMate) => depth >= DEPTH_WITHOUT_MATE,
            Ok(Answer::Open) => false,
            Err(_) => true,
        }
    }

    fn is_asked_for(&self, line: &PvLine) -> bool {
        let mut shown = line.clone();
        shown.tidy(&self.job.tt, &self.job.request.game);
        shown.score.moves_to_mate().is_some_and(|found| found > 0 && found as u32 <= self.moves)
    }
}

//! Finds the cause of another engine's wrong perft count, by descending into the move whose count
//! differs.

use super::peer::Answer;
use super::{Culprit, Discrepancy, Finding, MoveLine, Peer, PeerError};
use crate::perft::{Counter, Error, MAX_DEPTH, Watcher};

/// If the engine fails on this many moves of a position and succeeds on none, no single move is
/// blamed. It is five because a bug in promotions can fail on four moves in a row.
const MOVES_TO_BLAME: usize = 5;

/// A comparison of Ravelin's perft counts with those of another engine.
pub struct Comparison<'a> {
    /// The counter that is trusted.
    pub counter: &'a Counter,
    /// The engine that is examined.
    pub peer: &'a mut Peer,
    /// Called with the depth and the line before each request to the other engine, to show
    /// progress.
    pub on_step: &'a dyn Fn(u32, &MoveLine),
}

impl Comparison<'_> {
    /// Compares each depth up to `depth`, since the shallowest fault is the quickest to find.
    pub fn run(&mut self, line: &MoveLine, depth: u32) -> anyhow::Result<Finding> {
        if depth > MAX_DEPTH {
            return Err(Error::TooDeep(depth).into());
        }
        let mut finding = Finding::Agreed(1);
        for depth in 1..=depth {
            finding = self.descend(line.clone(), depth, None)?;
            if matches!(finding, Finding::Differs { .. }) {
                break;
            }
        }
        Ok(finding)
    }

    fn ask(&mut self, line: &MoveLine, depth: u32) -> Result<Answer, PeerError> {
        (self.on_step)(depth, line);
        self.peer.ask(line, depth)
    }

    /// Compares the counts at the end of `line`, and recurses into the first move whose count
    /// differs. `claimed` is the wrong count that the engine gave for this position when it was
    /// asked about the parent.
    fn descend(
        &mut self,
        line: MoveLine,
        depth: u32,
        claimed: Option<u128>,
    ) -> anyhow::Result<Finding> {
        let answer = match self.ask(&line, depth) {
            Ok(answer) => answer,
            Err(cause @ PeerError::Absent { .. }) => return Err(cause.into()),
            Err(cause) => {
                self.peer.expect_shallower_counts();
                return Ok(self.narrow_failure(line, depth, cause));
            }
        };
        let division = self.counter.divide(&line.position(), depth, Watcher::NONE)?;
        let ours = division.total.nodes;

        let (missing, extra) = unmatched(&line, &answer);
        let miscounted = division.moves.iter().find_map(|(mv, tally)| {
            let name = mv.to_uci(line.variant);
            let (_, theirs) = answer.moves.iter().find(|(listed, _)| *listed == name)?;
            (*theirs != tally.nodes).then_some((*mv, *theirs))
        });
        let mut culprit = None;
        let fault = if !missing.is_empty() || !extra.is_empty() {
            culprit = self.culprit_in(&line);
            Discrepancy::Moves { missing, extra, right_from_fen: culprit.is_some() }
        } else if let Some((mv, theirs)) = miscounted.filter(|_| depth > 1) {
            return self.descend(line.then(mv), depth - 1, Some(theirs));
        } else if let Some(theirs) = answer.total.filter(|&theirs| theirs != ours) {
            Discrepancy::Total { depth, engine_nodes: theirs, nodes: ours }
        } else if let Some(theirs) = claimed {
            Discrepancy::Unrepeatable { depth, engine_nodes: theirs, nodes: ours }
        } else {
            return Ok(Finding::Agreed(ours));
        };
        Ok(Finding::Differs { line: Box::new(line), fault, culprit })
    }

    /// Narrows down a crash or hang. It descends into any move after which the engine also fails at
    /// one ply less, until there is no such move.
    fn narrow_failure(&mut self, line: MoveLine, depth: u32, cause: PeerError) -> Finding {
        if depth > 1 {
            for mv in line.position().legal_moves() {
                if let Err(cause) = self.ask(&line.then(mv), depth - 1) {
                    return self.narrow_failure(line.then(mv), depth - 1, cause);
                }
            }
        }
        let culprit =
            (depth == 1).then(|| self.culprit_in(&line).or_else(|| self.fatal_move(&line)));
        let fault = Discrepancy::NoAnswer { depth, cause };
        Finding::Differs { line: Box::new(line), fault, culprit: culprit.flatten() }
    }

    /// Finds the move of `line` that the engine makes wrongly. That is the last move for which the
    /// engine is right when given the FEN after it, but wrong when given the FEN before it.
    fn culprit_in(&mut self, line: &MoveLine) -> Option<Culprit> {
        let plies = line.moves.len();
        if plies == 0 || !self.is_right(&line.rooted_after(plies)) {
            return None;
        }
        let at = (1..plies).rfind(|&at| !self.is_right(&line.rooted_after(at))).unwrap_or(0);
        let made_in = line.rooted_after(at).root_fen();
        Some(Culprit { wrongly_made: line.names().swap_remove(at), made_in })
    }

    /// Finds a move at the end of `line` that makes the engine crash or hang, while other moves
    /// from the same position do not.
    fn fatal_move(&mut self, line: &MoveLine) -> Option<Culprit> {
        let here = line.rooted_after(line.moves.len());
        let (mut fatal, mut has_survived) = (None, false);
        for (tried, mv) in (1..).zip(here.root.legal_moves()) {
            match self.ask(&here.then(mv), 1) {
                Ok(_) => has_survived = true,
                Err(_) => fatal = fatal.or(Some(mv)),
            }
            if fatal.is_some() && (has_survived || tried == MOVES_TO_BLAME) {
                break;
            }
        }
        self.culprit_in(&here.then(fatal.filter(|_| has_survived)?))
    }

    fn is_right(&mut self, line: &MoveLine) -> bool {
        self.ask(line, 1).is_ok_and(|answer| unmatched(line, &answer) == (Vec::new(), Vec::new()))
    }
}

/// Compares `answer` with the legal moves at the end of `line`. Returns the legal moves that it
/// lacks, and the moves that it lists but should not.
fn unmatched(line: &MoveLine, answer: &Answer) -> (Vec<String>, Vec<String>) {
    let mut extra: Vec<String> = answer.moves.iter().map(|(name, _)| name.clone()).collect();
    let mut missing = Vec::new();
    for name in line.position().legal_moves().into_iter().map(|mv| mv.to_uci(line.variant)) {
        match extra.iter().position(|listed| *listed == name) {
            Some(index) => drop(extra.remove(index)),
            None => missing.push(name),
        }
    }
    (missing, extra)
}

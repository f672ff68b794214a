//! What a search tells its listener.

use super::tt::TranspositionTable;
use crate::attacks::Magic;
use crate::board::{Game, Position};
use crate::eval::{Value, wdl};
use crate::types::{Bound, Depth, Move, Ply, Score};
use std::time::Duration;

/// A principal variation.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct PvLine {
    /// Its value for the side to move.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The iteration that found it.
    pub depth: Depth,
    /// The furthest ply that the iteration reached.
    pub seldepth: Ply,
    /// The moves. There are none only if the root has no legal move.
    pub moves: Vec<Move>,
}

impl PvLine {
    /// Extends the line with best moves from the TT, for as long as they are legal and the line is
    /// shorter than `len`.
    pub(super) fn extend_from(&mut self, table: &TranspositionTable, game: &Game, len: usize) {
        let mut position =
            self.moves.iter().fold(*game.position(), |position, &mv| position.after(mv));
        while self.moves.len() < len {
            let stored =
                table.probe(table.key(&position), Ply::ROOT).and_then(|entry| entry.best_move);
            let Some(mv) = stored.filter(|&mv| position.is_legal(mv, Magic)) else { break };
            self.moves.push(mv);
            position = position.after(mv);
        }
    }

    /// Prepares the line for display. A fail high leaves only one move, so such a line is extended
    /// from the TT. A line is cut at a draw by rule. A mate score is kept only if the moves deliver
    /// that mate. Otherwise it becomes a bound at the largest evaluation.
    pub(super) fn tidy(&mut self, table: &TranspositionTable, game: &Game) {
        if let Some(plies) = self.score.plies_to_mate() {
            self.extend_from(table, game, plies as usize);
        } else if let [first] = self.moves[..]
            && self.depth > 1
        {
            self.moves.extend(likeliest_move(table, &game.position().after(first)));
            self.extend_from(table, game, self.depth.get() as usize);
        }
        let mut game = game.clone();
        let is_over = |&mv: &Move| {
            game.make(mv);
            game.is_drawn_by_rule()
        };
        if let Some(last) = self.moves.iter().position(is_over) {
            self.moves.truncate(last + 1);
        }
        if let Some(plies) = self.score.plies_to_mate()
            && !(self.moves.len() == plies as usize && game.position().is_checkmate())
        {
            self.bound = if self.score.is_win() { Bound::Lower } else { Bound::Upper };
            self.score = Score::eval(self.score.get());
        }
    }
}

/// The best move in `position` according to the TT. A node that has only ever failed low has no
/// stored move, and then the move after which the TT gives the opponent the lowest score is taken.
fn likeliest_move(table: &TranspositionTable, position: &Position) -> Option<Move> {
    let entry = |position: &Position| table.probe(table.key(position), Ply::ROOT);
    let (stored, moves) = (entry(position)?.best_move, position.legal_moves());
    stored.filter(|mv| moves.contains(mv)).or_else(|| {
        let scored = moves.into_iter().filter_map(|mv| {
            let after = entry(&position.after(mv))?;
            Some((after.bound.map(|_| after.score).or(after.raw_eval)?, mv))
        });
        scored.min_by_key(|&(score, _)| score).map(|(_, mv)| mv)
    })
}

/// The speed of a search.
pub fn nodes_per_second(nodes: u64, elapsed: Duration) -> u128 {
    u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)
}

/// The state of a search.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Progress {
    /// The position that is being searched.
    pub root: Box<Position>,
    /// All lines that were asked for, best first.
    pub lines: Vec<PvLine>,
    /// The first moves of those lines that are proved to draw.
    pub drawing_moves: Vec<Move>,
    /// The nodes searched by all threads.
    pub nodes: u64,
    /// The positions found in the tablebases.
    pub tablebase_hits: u64,
    /// The thousandths of the table that this search has filled.
    pub hashfull: u32,
    /// The time since the clock started.
    pub elapsed: Duration,
}

impl Progress {
    /// The score of one of the lines, in centipawns or as a mate or tablebase result.
    pub fn value(&self, line: &PvLine) -> Value {
        Value::new(line.score, &self.root)
    }

    /// The chances of a win, a draw and a loss after one of the lines, in thousandths.
    pub fn chances(&self, line: &PvLine) -> [u32; 3] {
        let is_drawn = line.moves.first().is_some_and(|mv| self.drawing_moves.contains(mv));
        if is_drawn { [0, 1000, 0] } else { wdl::per_mille(line.score, &self.root) }
    }
}

/// A report from a running search.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Report {
    /// There are new lines.
    Progress(Progress),
    /// A long search has started on another root move.
    CurrentMove {
        /// The move.
        mv: Move,
        /// Its number in the order of the root moves, counted from 1.
        number: usize,
        /// The iteration.
        depth: Depth,
    },
    /// The tablebases call the root won or lost.
    TablebaseDistance {
        /// Whether it is won.
        wins: bool,
        /// The plies to the next capture, pawn move or mate.
        plies: i32,
    },
    /// A winning score has not grown for many iterations, and its line has no capture or pawn move.
    FortressLikely,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_without_its_moves_becomes_a_bound() {
        let start = Position::start();
        let mut line = PvLine {
            score: Score::mate_at(Ply::new(5)),
            bound: Bound::Exact,
            depth: Depth::new(9),
            seldepth: Ply::new(9),
            moves: vec![start.legal_moves()[0]],
        };
        line.tidy(&TranspositionTable::new(1).unwrap(), &Game::new(start));
        assert_eq!((line.score, line.bound), (Score::eval(i32::MAX), Bound::Lower));
    }
}

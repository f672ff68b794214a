//! What a review asks of an engine.

use super::material;
use crate::board::Game;
use crate::eval::Value;
use crate::search::Limits;
use crate::types::{Depth, Move};
use std::io;

/// A line that is shown has from `SHORTEST` to `LONGEST` half-moves. It ends at the first quiet
/// position in that range.
const SHORTEST: usize = 6;
const LONGEST: usize = 16;

/// The depth of the searches that extend a principal variation which is too short to show.
const EXTENSION_DEPTH: i32 = 9;

/// What a search found.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Opinion {
    /// The value for the side to move.
    pub value: Value,
    /// The principal variation. It is empty in mate or stalemate.
    pub line: Vec<Move>,
}

impl Opinion {
    /// The value once the first move is made, for the same player. A mate is one move nearer.
    pub fn value_after(&self) -> Value {
        match self.value {
            Value::Mates(moves) => Value::Mates(moves.saturating_sub(1)),
            other => other,
        }
    }
}

/// An engine that a review can ask.
pub trait Analyst {
    /// Searches each move in `among`, and returns an opinion of each, the best first. If `among` is
    /// empty, it searches all moves and returns one opinion, of the best.
    fn opinions(&mut self, game: &Game, limits: Limits, among: &[Move])
    -> io::Result<Vec<Opinion>>;

    /// The opinion of the best move.
    fn opinion(&mut self, game: &Game, limits: Limits) -> io::Result<Opinion> {
        Ok(self.opinions(game, limits, &[])?.swap_remove(0))
    }
}

/// The limits of a search that checks an earlier result: three times the nodes or the time, or two
/// plies more.
pub(super) fn deeper(limits: Limits) -> Limits {
    Limits {
        depth: limits.depth.map(|depth| (depth + 2).min(Depth::MAX)),
        nodes: limits.nodes.map(|nodes| nodes.saturating_mul(3)),
        move_time: limits.move_time.map(|time| time.saturating_mul(3)),
        ..limits
    }
}

/// A depth limit of at most `plies`, and no other limit. Such a search is quick, and always
/// finishes its last iteration.
pub(super) fn shallow(limits: Limits, plies: i32) -> Limits {
    let depth = limits.depth.unwrap_or(Depth::MAX).min(Depth::new(plies));
    Limits { depth: Some(depth), ..Limits::default() }
}

/// The line of `opinion`, shortened or extended by further searches so that it ends in a quiet
/// position, where a reader can count the material.
pub(super) fn full_line(
    analyst: &mut impl Analyst,
    mut game: Game,
    opinion: &Opinion,
    limits: Limits,
) -> io::Result<Vec<Move>> {
    let mut line = opinion.line.clone();
    if line.is_empty() || matches!(opinion.value, Value::Mates(_) | Value::IsMated(_)) {
        return Ok(line);
    }
    let mut positions = Vec::new();
    // The loop looks two half-moves past the end of the line, to see whether a capture is still to
    // come.
    for ply in 0..LONGEST + 2 {
        if ply == line.len() {
            line.extend(analyst.opinion(&game, shallow(limits, EXTENSION_DEPTH))?.line);
        }
        positions.push(*game.position());
        game.make(line[ply]);
        if game.is_drawn_by_rule() || !game.position().has_legal_move() {
            line.truncate(ply + 1);
            return Ok(line);
        }
        if ply > SHORTEST
            && !line[ply - 1..=ply].iter().any(|mv| mv.is_noisy())
            && material::is_settled(&positions[ply - 1])
        {
            line.truncate(ply - 1);
            return Ok(line);
        }
    }
    line.truncate(LONGEST);
    Ok(line)
}

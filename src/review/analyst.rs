//! What a review asks of an engine, and how much search it spends on each question.

use super::{material, scale};
use crate::board::Game;
use crate::eval::Value;
use crate::search::Limits;
use crate::types::{Depth, Move};
use std::io;

/// A full line has from `SHORTEST` to `LONGEST` half-moves. It ends at the first quiet position in
/// that range.
const SHORTEST: usize = 8;
const LONGEST: usize = 16;

/// The depth of the searches that extend a principal variation which is too short to show.
const EXTENSION_DEPTH: i32 = 7;

/// The longest mate, in moves, that a sacrifice is searched for.
const LONGEST_MATE: u32 = 8;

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

    /// The opinion of `mv`, if this is the opinion of the position after it.
    pub(super) fn backed_up(&self, mv: Move) -> Self {
        let value = match -self.value {
            Value::Mates(moves) => Value::Mates(moves + 1),
            other => other,
        };
        Self { value, line: [&[mv], &self.line[..]].concat() }
    }
}

/// An engine that a review can ask.
pub trait Analyst {
    /// Searches the moves in `among`, or all moves if it is empty. Returns an opinion of each of the
    /// best `count` moves, the best first.
    fn opinions(
        &mut self,
        game: &Game,
        limits: Limits,
        among: &[Move],
        count: usize,
    ) -> io::Result<Vec<Opinion>>;

    /// The opinion of the best move.
    fn opinion(&mut self, game: &Game, limits: Limits) -> io::Result<Opinion> {
        Ok(self.opinions(game, limits, &[], 1)?.swap_remove(0))
    }
}

/// How much search a question gets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Effort {
    /// The first search of every position.
    Glance,
    /// The least search on which a move is called bad or praised.
    Check,
    /// The search that decides a verdict which is still in doubt.
    Study,
}

/// How much work goes into a review.
#[derive(Clone, Copy, Debug)]
pub struct Thoroughness {
    /// The limits of the first search of each position.
    pub limits: Limits,
    /// The factor by which the nodes and the time grow from one effort to the next. A depth grows
    /// by two plies for each doubling.
    pub growth: u32,
    /// Whether all legal alternatives to a marked move are judged too, for the page's "try it
    /// again" mode. This changes no mark, line or reason.
    pub with_attempts: bool,
}

/// An [`Analyst`] as the review uses it: it is asked by effort, and answers on Lichess's scale.
pub(super) struct Adviser<'a> {
    pub analyst: &'a mut dyn Analyst,
    pub thoroughness: Thoroughness,
}

impl Adviser<'_> {
    /// The opinion of the best move in `among`, or of all moves if it is empty.
    pub fn best(&mut self, game: &Game, effort: Effort, among: &[Move]) -> io::Result<Opinion> {
        Ok(self.ask(game, self.limits(effort), among, 1)?.swap_remove(0))
    }

    /// The opinion of a sacrifice. Whether a short search sees a mate behind one is a matter of
    /// luck, so the mate search looks too.
    pub fn sacrifice(&mut self, game: &Game, mv: Move) -> io::Result<Opinion> {
        let is_mate = |opinion: &Opinion| matches!(opinion.value, Value::Mates(_));
        let opinion = self.best(game, Effort::Check, &[mv])?;
        if is_mate(&opinion) {
            return Ok(opinion);
        }
        let limits = Limits { mate: Some(LONGEST_MATE), ..self.limits(Effort::Check) };
        Ok(self.ask(game, limits, &[mv], 1)?.into_iter().find(is_mate).unwrap_or(opinion))
    }

    /// An opinion of each of `moves`, the best first. The moves share the effort.
    pub fn each(
        &mut self,
        game: &Game,
        effort: Effort,
        moves: &[Move],
    ) -> io::Result<Vec<Opinion>> {
        self.ask(game, self.limits(effort), moves, moves.len())
    }

    /// An opinion of each of `moves` from a search of at most `plies`, the best first.
    pub fn skim(&mut self, game: &Game, plies: i32, moves: &[Move]) -> io::Result<Vec<Opinion>> {
        self.ask(game, self.shallow(plies), moves, moves.len())
    }

    /// The line of `opinion`, shortened or extended by further searches so that it ends in a quiet
    /// position, where a reader can count the material.
    pub fn full_line(&mut self, mut game: Game, opinion: &Opinion) -> io::Result<Vec<Move>> {
        let mut line = opinion.line.clone();
        if line.is_empty() || matches!(opinion.value, Value::Mates(_) | Value::IsMated(_)) {
            return Ok(line);
        }
        for ply in 0..=LONGEST {
            if ply == line.len() {
                line.extend(self.analyst.opinion(&game, self.shallow(EXTENSION_DEPTH))?.line);
            }
            if ply >= SHORTEST && !line[ply].is_noisy() && material::is_settled(game.position()) {
                line.truncate(ply);
                break;
            }
            game.make(line[ply]);
            if game.is_drawn_by_rule() || !game.position().has_legal_move() {
                line.truncate(ply + 1);
                break;
            }
        }
        line.truncate(LONGEST);
        Ok(line)
    }

    fn ask(
        &mut self,
        game: &Game,
        limits: Limits,
        among: &[Move],
        count: usize,
    ) -> io::Result<Vec<Opinion>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let mut opinions = self.analyst.opinions(game, limits, among, count)?;
        opinions.iter_mut().for_each(|it| it.value = scale::rescaled(it.value, game.position()));
        Ok(opinions)
    }

    fn limits(&self, effort: Effort) -> Limits {
        let limits = self.thoroughness.limits;
        let factor = self.thoroughness.growth.pow(effort as u32);
        Limits {
            depth: limits.depth.map(|depth| (depth + 2 * factor.ilog2() as i32).min(Depth::MAX)),
            nodes: limits.nodes.map(|nodes| nodes.saturating_mul(factor.into())),
            move_time: limits.move_time.map(|time| time.saturating_mul(factor)),
            ..limits
        }
    }

    /// A depth limit of at most `plies`, and no other limit. Such a search is quick, and always
    /// finishes its last iteration.
    fn shallow(&self, plies: i32) -> Limits {
        let depth = self.thoroughness.limits.depth.unwrap_or(Depth::MAX).min(Depth::new(plies));
        Limits { depth: Some(depth), ..Limits::default() }
    }
}

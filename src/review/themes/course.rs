//! A line with the positions along it, and the material that it wins by force.

use crate::board::Position;
use crate::review::material::{self, Trade};
use crate::types::{Color, Move, Role, Square};
use std::ops::Range;

/// No line counts as forced for more plies than this.
const LONGEST_FORCED: usize = 12;

/// Material that is won without forcing moves counts only within this many plies.
const LONGEST_SLOW: usize = 9;

/// A line of moves with the position before each, and the position at its end.
#[derive(Clone, Debug)]
pub(super) struct Course {
    pub moves: Vec<Move>,
    pub positions: Vec<Position>,
}

/// Material that a line wins by force.
pub(super) struct Gain {
    pub trade: Trade,
    /// The number of plies after which the material is won.
    pub secured: usize,
    /// The greatest number of plies after which the count is still the same.
    pub kept: usize,
}

impl Course {
    pub fn new(start: Position, moves: &[Move]) -> Self {
        let mut positions = vec![start];
        for &mv in moves {
            positions.push(positions[positions.len() - 1].play(mv));
        }
        Self { moves: moves.to_vec(), positions }
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Where the piece on `square` stands after the moves with the indices `plies`, unless it is taken
    /// or castles.
    pub fn follow(&self, square: Square, plies: Range<usize>) -> Option<Square> {
        self.moves[plies].iter().try_fold(square, |square, &mv| match mv {
            _ if mv.victim_square() == square || (mv.is_castle() && mv.from() == square) => None,
            _ if mv.from() == square => Some(mv.to()),
            _ => Some(square),
        })
    }

    /// The material that `side` wins in the first `plies` moves.
    pub fn trade(&self, plies: usize, side: Color) -> Trade {
        Trade::of(self.positions[0], &self.moves[..plies], side)
    }

    /// Whether material can be counted after `plies` moves, because no exchange is under way.
    pub fn is_at_rest(&self, plies: usize) -> bool {
        material::is_settled(&self.positions[plies])
            && !self.moves.get(plies).is_some_and(|mv| mv.is_noisy())
    }

    /// What `side` has won, or lost, where the line stops being forced. What either player gives up
    /// of their own free will after that does not count. Returns `None` if the line ends in the
    /// middle of an exchange.
    pub fn gain(&self, side: Color) -> Option<Gain> {
        let first = 1 + usize::from(self.positions[0].side_to_move() != side);
        let last = self.moves.len().min(LONGEST_FORCED);
        let is_quiet = |&plies: &usize| material::is_settled(&self.positions[plies]);
        let end = (first.min(last)..=last).find(|&plies| !self.is_forced(plies, side));
        let end = end.or_else(|| (first..=last).rev().find(|&plies| self.is_at_rest(plies)));
        let total = self.trade(end.filter(is_quiet)?, side).points();
        // A pawn more or less beside a piece is no reason to follow the line any further.
        let slack = i32::from(total >= 3);
        let is_secured = |&plies: &usize| {
            self.is_at_rest(plies) && (self.trade(plies, side).points() - total).abs() <= slack
        };
        let secured = (first..end?).find(is_secured).or(end)?;
        Some(self.gain_after(secured, side))
    }

    /// Material that `side` wins soon and keeps to the end of the line, although the line has
    /// quiet moves, as when a piece is rounded up.
    pub fn slow_gain(&self, side: Color) -> Option<Gain> {
        let points = |plies: usize| self.trade(plies, side).points();
        let total = points(self.moves.len());
        let is_secured = |&plies: &usize| {
            self.is_at_rest(plies)
                && points(plies) > 0
                && (points(plies) - total).abs() <= i32::from(total >= 2)
        };
        Some(self.gain_after((2..=self.moves.len().min(LONGEST_SLOW)).find(is_secured)?, side))
    }

    fn gain_after(&self, secured: usize, side: Color) -> Gain {
        let trade = self.trade(secured, side);
        let is_kept = |&plies: &usize| self.is_at_rest(plies) && self.trade(plies, side) == trade;
        let kept = (secured..=self.moves.len()).rev().find(is_kept).unwrap_or(secured);
        Gain { trade, secured, kept }
    }

    /// Whether the move after the first `plies` is still part of the forced play by which `side`
    /// tries to win material.
    fn is_forced(&self, plies: usize, side: Color) -> bool {
        let position = &self.positions[plies];
        if !material::is_settled(position) {
            return true;
        }
        let Some(&mv) = self.moves.get(plies) else { return false };
        let (after, is_ahead) = (&self.positions[plies + 1], self.trade(plies, side).points() >= 2);
        let is_attacker = position.side_to_move() == side;
        if is_ahead && material::is_sacrifice(position, mv) {
            return false;
        }
        let is_cashed = self.moves.get(plies + 2).is_some_and(|it| it.is_noisy());
        mv.is_noisy()
            || (after.in_check() && (is_attacker || is_cashed))
            || (is_threatened(position) && (is_cashed || !is_attacker || !is_ahead))
            || (is_threatened(after) && (is_cashed || (is_attacker && !is_ahead)))
            || (!is_ahead && self.is_racing(plies, side))
    }

    /// Whether the next or the last move of `side` pushes a pawn that goes on to promote.
    fn is_racing(&self, plies: usize, side: Color) -> bool {
        let ply = plies - usize::from(self.positions[plies].side_to_move() != side);
        let mv = self.moves[ply];
        let mut later = self.moves[ply..].iter().step_by(2);
        self.positions[ply].mover(mv).role == Role::Pawn
            && later.any(|it| it.is_promotion() && it.from().file() == mv.to().file())
    }
}

/// Whether the side to move would lose material or be mated at once if it passed.
fn is_threatened(position: &Position) -> bool {
    position
        .play_null()
        .is_some_and(|passed| !material::is_settled(&passed) || passed.mate_in_one().is_some())
}

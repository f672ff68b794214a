//! Finds out why a marked move is bad, by reading its refutation and the better line.
//!
//! Each kind of reason is a method of [`Evidence`], and [`Evidence::explain`] tries them in order of
//! importance. `cli/review/wording` turns the reasons into a sentence.

// Each group of modules imports only from the groups above it.
mod board;
mod course;
mod theme;

mod positional;
mod tactics;

mod reason;

mod draw;
mod material;
mod threat;

pub use board::Placed;
pub use positional::{Defect, Flaw, Post};
pub use reason::{Explanation, Point, Reason, Source};
pub use tactics::{Motif, Tactic};
pub use theme::Theme;

use super::analyst::{Adviser, Opinion};
use super::judgement::SHORT_MATE;
use super::phase::Standing;
use crate::board::{Game, Position};
use crate::eval::Value;
use crate::types::Move;
use course::Course;
use std::io;
use tactics::Combination;

/// A marked move with its refutation and the better line.
pub(super) struct Evidence<'a> {
    /// The game before the move.
    pub game: &'a Game,
    /// The opponent's last move, with the position in which it was played.
    pub previous: Option<(Position, Move)>,
    pub mv: Move,
    /// The evaluation after the move, from the mover's point of view.
    pub value: Value,
    pub refutation: &'a [Move],
    pub best: &'a Opinion,
}

impl Evidence<'_> {
    /// The reasons that the lines support. Only the check for a threat needs a search.
    pub fn explain(&self, adviser: &mut Adviser) -> io::Result<Explanation> {
        let (allowed, missed) = self.tactical_points();
        let threat = match &allowed {
            Some(point) => self.ignored_threat(point, adviser)?,
            None => None,
        };
        let found = [(Source::Refutation, allowed), (Source::BetterLine, missed)];
        let reason = |(source, point): (_, Option<_>)| Some(Reason { source, point: point? });
        let mut reasons: Vec<Reason> = found.into_iter().filter_map(reason).collect();

        if reasons.is_empty() {
            let found = positional::find(&self.played(), &self.better(), self.drop());
            reasons.extend(
                found.map(|(source, flaw)| Reason { source, point: Point::Positional(flaw) }),
            );
        }
        Ok(Explanation { reasons, threat })
    }

    /// What the move allows and what it misses, as far as each is worth telling.
    fn tactical_points(&self) -> (Option<Point>, Option<Point>) {
        let missed =
            self.missed_mate().or_else(|| self.missed_material()).or_else(|| self.missed_draw());
        // Material that the move gives up is beside the point if it misses much more.
        let is_outweighed = |lost: &Point| match (lost, &missed) {
            (_, Some(Point::Mate { .. })) => Standing::of(self.value) == Standing::Won,
            (Point::Tactic(_), Some(_)) => !self.mv.is_capture(),
            (Point::Material { trade: lost, .. }, Some(Point::Material { trade, .. })) => {
                lost.points() == 1 && trade.points() >= 3
            }
            _ => false,
        };
        let lost = || self.lost_material().or_else(|| self.tactic(Source::Refutation));
        let allowed = (self.allowed_mate())
            .or_else(|| self.allowed_draw())
            .or_else(|| lost().filter(|it| !is_outweighed(it)));
        match allowed {
            Some(_) => (allowed, missed.filter(|it| self.is_worth_adding(it))),
            None => (None, missed.or_else(|| self.tactic(Source::BetterLine))),
        }
    }

    /// Whether something that the move misses deserves a place beside what it allows: it would have
    /// given the player the upper hand, and takes few words.
    fn is_worth_adding(&self, missed: &Point) -> bool {
        match missed {
            Point::Material { trade, tactics, .. } => {
                trade.points() >= 2
                    && !tactics.is_empty()
                    && Standing::of(self.best.value) >= Standing::Better
            }
            _ => true,
        }
    }

    /// The centipawns that the move loses. If a mate is at stake, they have no limit.
    fn drop(&self) -> i32 {
        match (self.best.value, self.value) {
            (Value::Centipawns(best), Value::Centipawns(played)) => best - played,
            _ => i32::MAX,
        }
    }

    /// The move that was played, followed by its refutation.
    fn played(&self) -> Course {
        Course::new(*self.game.position(), &[&[self.mv], self.refutation].concat())
    }

    fn better(&self) -> Course {
        Course::new(*self.game.position(), &self.best.line)
    }

    /// The first `plies` moves of one of the two lines.
    fn combination(&self, source: Source, plies: usize) -> Combination {
        let before = *self.game.position();
        match source {
            Source::Refutation => Combination::new(
                before.play(self.mv),
                &self.refutation[..plies],
                Some((before, self.mv)),
            ),
            Source::BetterLine => Combination::new(before, &self.best.line[..plies], self.previous),
        }
    }

    fn allowed_mate(&self) -> Option<Point> {
        let Value::IsMated(moves) = self.value else { return None };
        Some(self.mate(moves, Source::Refutation, self.refutation))
    }

    fn missed_mate(&self) -> Option<Point> {
        let Value::Mates(moves) = self.best.value else { return None };
        Some(self.mate(moves, Source::BetterLine, &self.best.line))
    }

    /// A long mate is a matter of technique, so the tactics along the way are not named.
    fn mate(&self, moves: u32, source: Source, line: &[Move]) -> Point {
        let is_shown = moves <= SHORT_MATE + 2 && line.len() + 1 == 2 * moves as usize;
        let tactics = is_shown.then(|| self.combination(source, line.len()).tactics());
        Point::Mate { moves, tactics: tactics.unwrap_or_default() }
    }
}

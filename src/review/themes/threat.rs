//! Finds the threat that a move ignored.

use super::Evidence;
use super::course::Course;
use super::reason::Point;
use crate::board::Game;
use crate::eval::Value;
use crate::review::analyst::{Adviser, Effort};
use crate::review::judgement;
use crate::types::Move;
use std::io;

impl Evidence<'_> {
    /// The first move of the refutation, if it would have done the same harm had the player passed.
    /// `point` is what the refutation achieves.
    pub(super) fn ignored_threat(
        &self,
        point: &Point,
        adviser: &mut Adviser,
    ) -> io::Result<Option<Move>> {
        let (Some(passed), Some(&mv)) = (self.game.position().play_null(), self.refutation.first())
        else {
            return Ok(None);
        };
        let is_tactic = matches!(point, Point::Mate { .. } | Point::Material { .. });
        if !is_tactic || mv.to() == self.mv.to() || !passed.is_legal_move(mv) {
            return Ok(None);
        }
        let game = Game::new(passed);
        let opinion = adviser.best(&game, Effort::Glance, &[mv])?;
        let does_the_same = match point {
            Point::Material { trade, .. } => {
                let course = Course::new(passed, &adviser.full_line(game, &opinion)?);
                let gain = course.gain(passed.side_to_move());
                gain.is_some_and(|it| it.trade.points() >= trade.points())
                    && judgement::loss(self.best.value, -opinion.value) >= judgement::INACCURACY
            }
            _ => matches!(opinion.value, Value::Mates(_)),
        };
        Ok(does_the_same.then_some(mv))
    }
}

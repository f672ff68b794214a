//! Reasons that are about a forced draw: the move allows one, or misses one that would save the game.

use super::Evidence;
use super::reason::Point;
use crate::board::Game;
use crate::eval::Value;
use crate::types::Move;

/// An evaluation within this many centipawns of zero can stand for a forced draw.
const DRAWN: i32 = 15;

/// A line that does not reach a repetition is a perpetual check if it has at least this many checks
/// by one piece, and no other move of the checking side.
const LEAST_CHECKS: usize = 4;

impl Evidence<'_> {
    pub(super) fn allowed_draw(&self) -> Option<Point> {
        draw(self.game.after(self.mv), self.refutation, self.value)
    }

    pub(super) fn missed_draw(&self) -> Option<Point> {
        draw(self.game.clone(), &self.best.line, self.best.value)
            .filter(|it| *it != Point::Repetition)
    }
}

/// The draw in which `line` ends, if `value` agrees that it is one.
fn draw(mut game: Game, line: &[Move], value: Value) -> Option<Point> {
    if !matches!(value, Value::Centipawns(centipawns) if centipawns.abs() <= DRAWN) {
        return None;
    }
    let mut checks = Vec::new();
    for (ply, &mv) in line.iter().enumerate() {
        game.make(mv);
        checks.extend((ply % 2 == 0).then(|| game.position().in_check()));
    }
    let (end, is_repeated) = (game.position(), game.occurrences() >= 2);
    // The checks may start after one move of preparation, such as a sacrifice.
    let only_checks = checks.len() >= 2 && checks[1..].iter().all(|&it| it);
    let keeps_checking =
        checks.len() > LEAST_CHECKS && !line[line.len() - 4..].iter().any(|it| it.is_capture());
    if end.is_stalemate() {
        Some(Point::Stalemate)
    } else if only_checks && (is_repeated || keeps_checking) {
        Some(Point::PerpetualCheck)
    } else {
        (game.occurrences() >= 3).then_some(Point::Repetition)
    }
}

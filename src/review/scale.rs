//! Puts the engine's evaluations on the scale that players know from Lichess.
//!
//! Every evaluation in a review passes through [`rescaled`], so Lichess's formulas for marks and
//! accuracy apply unchanged to the numbers that the reader sees. This is the only place in the
//! review that depends on the network. After a change of the network or of its win model, run
//! `python3 benches/review.py scale ENGINE marked.pgn` and copy the constants that it prints.

use crate::board::Position;
use crate::eval::{Value, wdl};

/// Lichess's centipawns for each of the engine's in a level position, with bare kings and with full
/// material. Between the two the slope is interpolated linearly.
const SLOPE: [f64; 2] = [1.60, 0.90];

/// How much a large evaluation shrinks: one of `x` centipawns is divided by `1 + DAMPING * x`.
const DAMPING: f64 = 0.0004;

/// An evaluation of this many centipawns or more stands for a known win, and is not converted.
pub const KNOWN_WIN: i32 = 10_000;

/// Converts the engine's `value` of `position` to Lichess's scale.
pub(super) fn rescaled(value: Value, position: &Position) -> Value {
    match value {
        Value::Centipawns(centipawns) if centipawns.abs() < KNOWN_WIN => {
            let slope = SLOPE[0] + (SLOPE[1] - SLOPE[0]) * wdl::material(position);
            let centipawns = f64::from(centipawns);
            let damped = centipawns / (1.0 + DAMPING * centipawns.abs());
            Value::Centipawns((slope * damped).round() as i32)
        }
        exact => exact,
    }
}

/// A key that sorts values from the worst to the best. Unlike the expected points, it tells a
/// faster mate from a slower one.
pub(super) fn rank(value: Value) -> (i8, i64) {
    match value {
        Value::IsMated(moves) => (-2, moves.into()),
        Value::TablebaseLoss(_) => (-1, 0),
        Value::Centipawns(centipawns) => (0, centipawns.into()),
        Value::TablebaseWin(_) => (1, 0),
        Value::Mates(moves) => (2, -i64::from(moves)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::expected_points;

    #[test]
    fn the_conversion_keeps_order_sign_and_exact_results() {
        let convert = |value| rescaled(value, &Position::start());
        let values = [-20_000, -9_999, -300, 0, 40, 900, 9_999, 10_000].map(Value::Centipawns);
        assert!(values.map(|it| rank(convert(it))).is_sorted_by(|low, high| low < high));
        assert!(values.iter().all(|&it| convert(-it) == -convert(it)));
        assert_eq!(convert(Value::Mates(4)), Value::Mates(4));
        assert_eq!((100.0 * expected_points(Value::Centipawns(300))).round(), 75.0);
    }
}

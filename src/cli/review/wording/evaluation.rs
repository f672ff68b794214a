//! Puts a change of the evaluation into words.

use crate::eval::Value;
use crate::review::{GamePhase, KNOWN_WIN, MoveReview, Standing};

/// Describes a move that changes the result of an endgame. Only an evaluation within a quarter of a
/// pawn of zero is called a draw.
pub(super) fn ending_change(review: &MoveReview) -> Option<&'static str> {
    let is_draw = |value| matches!(value, Value::Centipawns(-25..=25));
    let (before, after) = (review.best.value, review.value);
    match (Standing::of(before), Standing::of(after)) {
        _ if GamePhase::of(&review.position) != GamePhase::Endgame => None,
        (Standing::Won, _) if is_draw(after) => Some("turns a won ending into a draw"),
        (_, Standing::Lost) if is_draw(before) => Some("turns a drawn ending into a loss"),
        _ => None,
    }
}

/// Describes a move for which the lines show no reason.
pub(super) fn evaluation_change(review: &MoveReview) -> String {
    let (before, after) = (review.best.value, review.value);
    let name = |standing| match standing {
        Standing::Lost => "a lost",
        Standing::Worse => "a worse",
        Standing::Level => "a level",
        Standing::Better => "a better",
        Standing::Won => "a won",
    };
    let change = match (ending_change(review), Standing::of(before), Standing::of(after)) {
        (Some(change), ..) => change.to_owned(),
        (_, Standing::Won, Standing::Better) => "lets much of the advantage slip".to_owned(),
        (_, Standing::Better, Standing::Level) => "lets the advantage slip".to_owned(),
        (_, from, to) if from != to => {
            format!("turns {} position into {} one", name(from), name(to))
        }
        (_, Standing::Better | Standing::Won, _) => "gives up part of the advantage".to_owned(),
        (_, Standing::Level, _) => "gives ground".to_owned(),
        _ => "makes a bad position worse".to_owned(),
    };
    let [before, after] = [before, after].map(|it| shown(it.for_white(review.player())));
    format!("{change}: the evaluation goes from {before} to {after}")
}

/// A value for White, in pawns, or in words if it is a known win.
pub(super) fn shown(value: Value) -> String {
    match value {
        Value::Centipawns(-4..=4) => "0.0".to_owned(),
        Value::Centipawns(centipawns) if centipawns.abs() < KNOWN_WIN => {
            format!("{:+.1}", f64::from(centipawns) / 100.0)
        }
        value if Standing::of(value) == Standing::Won => "a win for White".to_owned(),
        _ => "a win for Black".to_owned(),
    }
}

//! Puts a review into English. All output formats use these sentences.

mod evaluation;
mod pieces;
mod positional;
mod tactics;

pub use pieces::role;

use crate::board::Position;
use crate::eval::Value;
use crate::review::{Lesson, MoveReview, Point, Praise, Reason, Source, Standing};
use crate::types::{Color, Move};
use tactics::Story;

/// Each move of `line` in SAN. White's moves and the first move also get a move number.
pub fn numbered(mut position: Position, line: &[Move]) -> Vec<String> {
    let write = |(index, &mv): (usize, &Move)| {
        let text = match index == 0 || position.side_to_move() == Color::White {
            true => format!("{} {}", position.move_number(), position.to_san(mv)),
            false => position.to_san(mv),
        };
        position.make(mv);
        text
    };
    line.iter().enumerate().map(write).collect()
}

/// `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// What the review says of a marked or praised move, as a phrase that can follow the move:
/// `allows mate in 3.` It is always a single sentence.
pub fn remark(review: &MoveReview) -> Option<String> {
    let reason = review.lesson.as_ref().map(|lesson| reason(review, lesson));
    Some(reason.or_else(|| review.praise.map(|it| praise(review, it)))? + ".")
}

fn reason(review: &MoveReview, lesson: &Lesson) -> String {
    let tell = |reason, is_brief| tell(review, lesson, reason, is_brief);
    let (main, first) = match &lesson.explanation.reasons[..] {
        [] => return evaluation::evaluation_change(review),
        [only] => (tell(only, false), only),
        [first, second, ..] => {
            return format!("{}; it also {}", tell(first, false), tell(second, true));
        }
    };
    match (&first.point, evaluation::ending_change(review)) {
        (Point::Material { .. } | Point::Positional(_), Some(change)) => {
            format!("{main}; that {change}")
        }
        _ => main,
    }
}

/// Words one reason. A brief one leaves out the details of its tactic.
fn tell(review: &MoveReview, lesson: &Lesson, reason: &Reason, is_brief: bool) -> String {
    let (start, line) = review.line(reason.source);
    let story = Story { start, line, is_brief };
    let first = line.first().map(|&mv| start.to_san(mv)).unwrap_or_default();

    match (reason.source, &reason.point) {
        (_, Point::Positional(flaw)) => positional::tell(review, reason.source, flaw),
        (_, Point::Recapture(square)) => format!("fails to take back on {square} with {first}"),
        (Source::Refutation, Point::Mate { moves, tactics }) => match lesson.explanation.threat {
            Some(_) => format!(
                "allows mate in {moves} by ignoring the threat of {first}{}",
                story.details_of_mate(tactics)
            ),
            None => format!("allows mate in {moves}{}", story.of_mate(tactics)),
        },
        (Source::BetterLine, Point::Mate { moves, tactics }) => {
            format!("misses mate in {moves}{}", story.of_mate(tactics))
        }
        (Source::Refutation, Point::Tactic(tactics)) => {
            format!("allows {first}{}", story.of_chance(tactics))
        }
        (Source::BetterLine, Point::Tactic(tactics)) => {
            format!("misses {first}{}", story.of_chance(tactics))
        }
        (Source::Refutation, Point::Material { trade, tactics, plies, .. }) => {
            let threat =
                lesson.explanation.threat.map(|_| format!("ignores the threat of {first}, and "));
            threat.unwrap_or_default() + &story.of_loss(trade, tactics, *plies)
        }
        (Source::BetterLine, Point::Material { trade, tactics, plies, .. }) => {
            format!("misses {first}, which {}", story.of_gain(trade, tactics, *plies))
        }
        (Source::Refutation, Point::Stalemate) if line.is_empty() => "gives stalemate".to_owned(),
        (Source::Refutation, Point::Stalemate) => format!("allows stalemate after {first}"),
        (Source::BetterLine, Point::Stalemate) => {
            format!("misses {first}, which draws by stalemate")
        }
        (_, Point::Repetition) => "allows a draw by repetition".to_owned(),
        (Source::Refutation, Point::PerpetualCheck) => {
            format!("allows a perpetual check, starting with {first}")
        }
        (Source::BetterLine, Point::PerpetualCheck) => {
            format!("misses {first}, which draws by perpetual check")
        }
    }
}

fn praise(review: &MoveReview, praise: Praise) -> String {
    let shown = |value: Value| evaluation::shown(value.for_white(review.player()));
    match (praise, review.value) {
        (Praise::OnlyMove { otherwise }, value) => {
            let aim = match (Standing::of(value), Standing::of(otherwise)) {
                (Standing::Won, other) if other < Standing::Won => "the only move that wins",
                (Standing::Better, other) if other < Standing::Better => {
                    "the only move that keeps the advantage"
                }
                (Standing::Level, Standing::Lost) => "the only move that holds",
                _ => "the only good move",
            };
            format!(
                "finds {aim}: the next best gives {}, against {}",
                shown(otherwise),
                shown(value)
            )
        }
        (Praise::Sacrifice(piece), Value::Mates(moves)) => {
            format!("sacrifices the {} to force mate in {}", role(piece), moves + 1)
        }
        (Praise::Sacrifice(piece), value) => {
            format!(
                "offers the {} in a sound sacrifice: the evaluation is {}",
                role(piece),
                shown(value)
            )
        }
    }
}

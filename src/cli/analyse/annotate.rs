//! Writing the engine's opinions into a game.

use crate::cli::thinker::{Opinion, Value};
use crate::notation::pgn::{AnnotatedMove, Glyph, NOT_READ, Record, Variation};
use crate::types::Color;

/// The expected points that a move must throw away to get each mark.
const MARKS: [(f64, Glyph); 3] =
    [(0.15, Glyph::BLUNDER), (0.10, Glyph::MISTAKE), (0.05, Glyph::INACCURACY)];

/// The half-moves shown of a better line.
const LINE_LENGTH: usize = 8;

const EVAL: &str = "[%eval";

/// What the analysis of a game comes to.
#[derive(Default)]
pub(super) struct Review {
    /// White's expected points after each move.
    pub expectations: Vec<f64>,
    /// Each marked move, as in `12. Nf3??`, with its player.
    pub mistakes: Vec<(Color, String)>,
}

/// Adds evaluations, marks and better lines. `opinions` has one more entry than there are moves.
pub(super) fn annotate(record: &mut Record, opinions: &[Opinion]) -> Review {
    if record.tag("Annotator").is_none() {
        let name = concat!("Ravelin ", env!("CARGO_PKG_VERSION"));
        record.tags.push(("Annotator".to_owned(), name.to_owned()));
    }
    let (mut review, mut position) = (Review::default(), record.start);
    for (played, [before, after]) in record.main_line.moves.iter_mut().zip(opinions.array_windows())
    {
        let player = position.side_to_move();
        let outcome = after.value.for_white(!player);
        review.expectations.push(outcome.expectation());
        set_eval(played, Some(outcome).filter(|_| after.value != Value::IsMated(0)));

        if let Some(mv) = played.mv.filter(|mv| before.line.first() != Some(mv))
            && let Some(glyph) = mark(before.value, after.value)
        {
            let (number, suffix) = (position.move_number(), glyph.suffix().unwrap_or_default());
            review.mistakes.push((player, format!("{number} {}{suffix}", position.to_san(mv))));
            // What a person has said of the move stands.
            if played.glyphs.iter().all(|glyph| glyph.suffix().is_none()) {
                played.glyphs.insert(0, glyph);
            }
            add_better_line(played, before, player);
        }
        position = played.play(&position);
    }
    review
}

/// The mark for a move, from the value for its player before it and for the opponent after it.
fn mark(before: Value, after: Value) -> Option<Glyph> {
    let loss = before.expectation() - (1.0 - after.expectation());
    MARKS.into_iter().find(|&(least, _)| loss >= least).map(|(_, glyph)| glyph)
}

fn add_better_line(played: &mut AnnotatedMove, best: &Opinion, player: Color) {
    let as_move = |&mv| AnnotatedMove { mv: Some(mv), ..AnnotatedMove::default() };
    let mut moves: Vec<AnnotatedMove> = best.line.iter().take(LINE_LENGTH).map(as_move).collect();
    let Some(first) = moves.first_mut() else { return };
    if played.variations.iter().all(|known| known.moves[0].mv != first.mv) {
        // Like every evaluation it is of the position after the move, which may be mate already.
        let value = match best.value {
            Value::Mates(1) => None,
            Value::Mates(moves) => Some(Value::Mates(moves - 1)),
            other => Some(other),
        };
        set_eval(first, value.map(|value| value.for_white(player)));
        played.variations.push(Variation { moves, ..Variation::default() });
    }
}

/// Puts `value` in place of any evaluation that the comments had.
fn set_eval(played: &mut AnnotatedMove, value: Option<Value>) {
    // An evaluation among moves that could not be read is of one of those.
    let own = played.comments.iter().take_while(|it| !it.starts_with(NOT_READ)).count();
    let kept: Vec<_> = played.comments[..own].iter().filter_map(|it| without_eval(it)).collect();
    played.comments.splice(..own, kept);
    if let Some(value) = value {
        played.comments.insert(0, format!("{EVAL} {value}]"));
    }
}

fn without_eval(comment: &str) -> Option<String> {
    let (mut words, mut rest) = (Vec::new(), comment);
    while let Some((before, command)) = rest.split_once(EVAL)
        && let Some((_, after)) =
            command.strip_prefix(char::is_whitespace).and_then(|it| it.split_once(']'))
    {
        words.extend(before.split_ascii_whitespace());
        rest = after;
    }
    words.extend(rest.split_ascii_whitespace());
    (!words.is_empty()).then(|| words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::Value::{Centipawns, IsMated, Mates};
    use super::*;

    #[test]
    fn marks_follow_the_expected_points_and_not_the_pawns() {
        for (before, after, expected) in [
            (Centipawns(0), Centipawns(50), None),
            (Centipawns(0), Centipawns(55), Some(Glyph::INACCURACY)),
            (Centipawns(0), Centipawns(110), Some(Glyph::MISTAKE)),
            (Centipawns(0), Centipawns(165), Some(Glyph::BLUNDER)),
            (Centipawns(1500), Centipawns(-900), None),
            (Mates(2), IsMated(5), None),
            (Mates(2), Centipawns(0), Some(Glyph::BLUNDER)),
            (Centipawns(-30), Mates(1), Some(Glyph::BLUNDER)),
        ] {
            assert_eq!(mark(before, after), expected, "{before} {after}");
        }
    }

    #[test]
    fn only_the_evaluation_leaves_a_comment() {
        assert_eq!(without_eval("[%eval #3]"), None);
        assert_eq!(without_eval("[%eval\u{a0}#3]"), None);
        assert_eq!(without_eval("a [%eval 0.2,20] [%clk 0:05:00]").unwrap(), "a [%clk 0:05:00]");
        assert_eq!(without_eval("[%evaluation x] [%eval").unwrap(), "[%evaluation x] [%eval");
    }
}

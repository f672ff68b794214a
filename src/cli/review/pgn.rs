//! A review as annotated PGN, which is the output of `analyse`.

use super::wording;
use crate::cli::output::ANALYST_TAGS;
use crate::eval::Value;
use crate::notation::pgn::{AnnotatedMove, Glyph, Record, Variation};
use crate::review::earlier::{ACCURACY, SIGNATURE};
use crate::review::{GameReview, MoveReview, comments};
use crate::types::Color;
use crate::uci::printer;

/// A copy of the game with evaluations, marks, praise, better lines and accuracies added.
pub(super) fn annotated(game: &GameReview) -> Record {
    let mut record = game.record.clone();
    let is_free = |tag: &&str| record.tag(tag).is_none_or(|it| it.starts_with("Ravelin "));
    if let Some(tag) = ANALYST_TAGS.into_iter().find(is_free)
        && record.tag(tag).is_none()
        && record.foreign_movetext.is_none()
    {
        record.set_tag(tag, printer::NAME);
    }
    for (played, review) in record.main_line.moves.iter_mut().zip(&game.moves) {
        set_eval(played, review.value, review);
        if let (Some(glyph), Some(remark)) = (review.glyph(), wording::remark(review)) {
            add_mark(played, review, glyph, &remark);
        }
    }
    record.main_line.foreword.extend(accuracies(game));
    record
}

/// The comment before the first move that gives the accuracy of each side that moved.
fn accuracies(game: &GameReview) -> Option<String> {
    let of = |color| Some(format!("{color} {:.1}", game.performance(color).accuracy()?.0));
    let sides: Vec<String> = Color::ALL.into_iter().filter_map(of).collect();
    (!sides.is_empty()).then(|| format!("{ACCURACY} {}.", sides.join(", ")))
}

/// Adds the glyph, a comment with the reason, and the better line if there is one. The comment starts
/// with [`SIGNATURE`], by which a later analysis recognises all three as Ravelin's.
fn add_mark(played: &mut AnnotatedMove, review: &MoveReview, glyph: Glyph, reason: &str) {
    // A later analysis removes the mark that this comment quotes. So if a person has already given
    // the same mark, the comment quotes the move without it.
    let name = if played.glyphs.contains(&glyph) { review.label() } else { review.marked_label() };
    let is_unmarked = played.glyphs.iter().all(|glyph| glyph.suffix().is_none());
    if is_unmarked {
        played.glyphs.insert(0, glyph);
    }
    let sentence = format!("{SIGNATURE} {name} {reason}");
    let as_move = |&mv| AnnotatedMove { mv: Some(mv), ..AnnotatedMove::default() };
    let mut moves: Vec<AnnotatedMove> = review.best.line.iter().map(as_move).collect();
    if review.lesson.is_some()
        && played.variations.iter().all(|known| known.moves[0].mv != moves[0].mv)
    {
        moves[0].comments.push(sentence);
        set_eval(&mut moves[0], review.best.value_after(), review);
        played.variations.push(Variation { moves, ..Variation::default() });
    } else if is_unmarked {
        comments::edit_own(played, |own| own.push(sentence));
    }
}

/// Replaces any `[%eval]` on `played` with `value`, which is from the point of view of the player
/// who made the reviewed move. A move that gives checkmate gets no `[%eval]`.
fn set_eval(played: &mut AnnotatedMove, value: Value, review: &MoveReview) {
    comments::drop_eval(played);
    if value != Value::Mates(0) {
        played.comments.insert(0, format!("[%eval {}]", value.for_white(review.player())));
    }
}

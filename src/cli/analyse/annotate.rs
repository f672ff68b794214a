//! Writing a review into its game.

use crate::cli::games::wording;
use crate::eval::Value;
use crate::notation::pgn::{AnnotatedMove, Record, Variation};
use crate::review::comments::{self, SIGNATURE};
use crate::review::{GameReview, MoveReview};

/// The game with evaluations, marks and better lines.
pub(super) fn annotated(game: &GameReview) -> Record {
    let mut record = game.record.clone();
    if record.foreign_movetext.is_none() && record.tag("Annotator").is_none() {
        record.set_tag("Annotator", concat!("Ravelin ", env!("CARGO_PKG_VERSION")));
    }
    for (played, review) in record.main_line.moves.iter_mut().zip(&game.moves) {
        set_eval(played, review.value, review);
        if let Some(glyph) = review.judgement.glyph() {
            // What a person has said of the move stands.
            if played.glyphs.iter().all(|glyph| glyph.suffix().is_none()) {
                played.glyphs.insert(0, glyph);
            }
            add_better_line(played, review);
        }
    }
    record
}

fn add_better_line(played: &mut AnnotatedMove, review: &MoveReview) {
    let as_move = |&mv| AnnotatedMove { mv: Some(mv), ..AnnotatedMove::default() };
    let mut moves: Vec<AnnotatedMove> = review.best.line.iter().map(as_move).collect();
    let (Some(first), Some(reason)) = (moves.first_mut(), wording::reason(review)) else { return };
    if played.variations.iter().all(|known| known.moves[0].mv != first.mv) {
        first.comments.push(format!("{SIGNATURE} {} {reason}", wording::marked_move(review)));
        set_eval(first, review.best.value_after(), review);
        played.variations.push(Variation { moves, ..Variation::default() });
    }
}

/// Puts `value`, which is for the player of `review`, in place of any evaluation in the comments.
fn set_eval(played: &mut AnnotatedMove, value: Value, review: &MoveReview) {
    let own = comments::own_comments(played);
    let without_eval = |it: &String| comments::without_commands(it, |name| name == "eval");
    let (count, kept) = (own.len(), own.iter().filter_map(without_eval).collect::<Vec<_>>());
    played.comments.splice(..count, kept);
    if value != Value::Mates(0) {
        played.comments.insert(0, format!("[%eval {}]", value.for_white(review.player())));
    }
}

//! Removes an earlier engine analysis from a game and keeps the notes that people wrote.

use super::comments::{self, command, without_commands};
use crate::board::Position;
use crate::notation::pgn::{AnnotatedMove, Record, Variation};

/// The word that starts each comment which Ravelin writes. The move comes next, as in
/// `Ravelin: 3... Nf6?? allows mate in 1.`
pub const SIGNATURE: &str = "Ravelin:";

/// The words that start Ravelin's comment before the first move, as in
/// `Ravelin: accuracy White 81.5, Black 64.0.`
pub const ACCURACY: &str = "Ravelin: accuracy";

/// The sentences with which Lichess's computer analysis starts its comment on a bad move.
const VERDICTS: [&str; 6] = [
    "Inaccuracy.",
    "Mistake.",
    "Blunder.",
    "Checkmate is now unavoidable.",
    "Lost forced checkmate sequence.",
    "Not the best checkmate sequence.",
];

/// Removes the marks, comments and variations that Ravelin added to the main line.
///
/// A mark counts as Ravelin's only if Ravelin's comment quotes the move with that mark. If a person
/// has added a note to one of Ravelin's variations, the variation stays and only Ravelin's comment
/// is removed.
pub fn drop_own_analysis(record: &mut Record) {
    take_from_comments(&mut record.main_line.foreword, without_accuracy);
    for played in &mut record.main_line.moves {
        let mut named = take_from(played, without_own_sentence);
        played.variations.retain_mut(|line| {
            let Some(first) = line.moves.first_mut() else { return true };
            let found = take_from(first, without_own_sentence);
            if found.is_empty() {
                return true;
            }
            named.extend(found);
            comments::drop_eval(first);
            has_notes(line)
        });
        let marks: Vec<&str> =
            named.iter().filter_map(|it| Some(&it[it.find(['?', '!'])?..])).collect();
        played.glyphs.retain(|glyph| glyph.suffix().is_none_or(|it| !marks.contains(&it)));
    }
}

/// Removes all marks, Lichess's verdicts and all engine variations from the main line, as
/// `--replace` asks.
pub fn drop_any_analysis(record: &mut Record) {
    drop_own_analysis(record);
    let mut position = record.start;
    for played in &mut record.main_line.moves {
        drop_from_move(played, &position);
        position = played.play(&position);
    }
}

fn drop_from_move(played: &mut AnnotatedMove, position: &Position) {
    let was_marked = played.glyphs.iter().any(|glyph| glyph.suffix().is_some());
    let advice = take_from(played, without_verdict);
    let advised: Vec<_> = advice.iter().flat_map(|san| position.parse_san(san)).collect();
    played.glyphs.retain(|glyph| glyph.suffix().is_none());
    played.variations.retain(|line| {
        let Some(first @ AnnotatedMove { mv: Some(mv), .. }) = line.moves.first() else {
            return true;
        };
        let is_engines = command(first, "eval").is_some()
            || advised.contains(mv)
            || (was_marked && position.play(*mv).is_checkmate());
        !is_engines || has_notes(line)
    });
}

/// A comment split around an engine's remark: the text before the remark, the move that the remark
/// names, and the text after it. `None` means that the comment has no such remark.
type RemarkParts<'a> = Option<(&'a str, &'a str, &'a str)>;

/// Removes the remarks that `cut` finds in the comments on `played`, and returns the moves that
/// they name.
fn take_from(played: &mut AnnotatedMove, cut: fn(&str) -> RemarkParts) -> Vec<String> {
    let mut named = Vec::new();
    comments::edit_own(played, |own| named = take_from_comments(own, cut));
    named
}

fn take_from_comments(comments: &mut Vec<String>, cut: fn(&str) -> RemarkParts) -> Vec<String> {
    let mut named = Vec::new();
    for comment in comments.iter_mut() {
        if let Some((before, mv, after)) = cut(comment) {
            named.push(mv.to_owned());
            *comment = [before.trim(), after.trim()].join(" ").trim().to_owned();
        }
    }
    comments.retain(|it| !it.is_empty());
    named
}

fn without_accuracy(comment: &str) -> RemarkParts<'_> {
    let (before, rest) = comment.rsplit_once(ACCURACY)?;
    let (figures, after) = after_sentence(rest)?;
    figures.ends_with(|it: char| it.is_ascii_digit()).then_some((before, "", after))
}

fn without_own_sentence(comment: &str) -> RemarkParts<'_> {
    let (before, sentence) = comment.rsplit_once(SIGNATURE)?;
    let (number, rest) = sentence.trim_start().split_once(". ")?;
    number.trim_end_matches('.').parse::<u32>().ok()?;
    let (mv, reason) = rest.split_once(' ')?;
    Some((before, mv, after_sentence(reason)?.1))
}

/// Finds a Lichess verdict such as `(0.39 → -4.17) Blunder. c3 was best.` Older exports end it with
/// `Best move was c3.` or `The best move was c3.`
fn without_verdict(comment: &str) -> RemarkParts<'_> {
    VERDICTS.iter().find_map(|verdict| {
        let (before, rest) = comment.split_once(verdict)?;
        let without_change = without_change_of_value(before);
        let advice = after_sentence(rest.trim_start()).and_then(|(sentence, after)| {
            let san = (sentence.strip_suffix(" was best"))
                .or_else(|| sentence.strip_prefix("Best move was "))
                .or_else(|| sentence.strip_prefix("The best move was "))?;
            (!san.contains(' ')).then_some((san, after))
        });
        // A person may also write `Blunder.`, so the word counts as Lichess's only if the better
        // move or the change of evaluation comes with it.
        let (san, after) = advice.or(without_change.map(|_| ("", rest)))?;
        Some((without_change.unwrap_or(before), san, after))
    })
}

/// If `text` ends with a change of evaluation such as `(0.39 → -4.17)`, returns the text before it.
/// The arrow is not checked, because a legacy encoding may have replaced it.
fn without_change_of_value(text: &str) -> Option<&str> {
    let (before, change) = text.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    let values = change.split(' ').filter(|word| word.parse::<f64>().is_ok()).count();
    let is_prose = change.replace("Mate in", "").contains(|it: char| it.is_ascii_alphabetic());
    (values == 2 && !is_prose).then_some(before)
}

/// Splits `text` into its first sentence, without the full stop, and the rest.
fn after_sentence(text: &str) -> Option<(&str, &str)> {
    text.split_once(". ").or_else(|| Some((text.strip_suffix('.')?, "")))
}

/// Whether `line` has a glyph, a variation or a comment other than `[%eval]`. These are taken to be
/// a person's additions.
fn has_notes(line: &Variation) -> bool {
    let is_prose = |it: &String| without_commands(it, |name| name == "eval").is_some();
    line.foreword.iter().chain(&line.afterword).any(is_prose)
        || line.moves.iter().any(|it| {
            !it.glyphs.is_empty() || !it.variations.is_empty() || it.comments.iter().any(is_prose)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;
    use crate::notation::{pgn::PgnReader, text::Text};

    fn read(moves: &str) -> Record {
        let pgn = format!("1. e4 e5 2. Nf3 {moves} *");
        let mut games = PgnReader::new(Text::new("game", pgn.as_bytes()), Variant::Standard);
        games.next().unwrap().unwrap().record
    }

    fn assert_drops(drop: fn(&mut Record), before: &str, after: &str) {
        let mut record = read(before);
        drop(&mut record);
        assert_eq!(record.to_string(), read(after).to_string(), "{before}");
    }

    #[test]
    fn every_wording_of_lichess_is_dropped_with_its_line() {
        for verdict in [
            "Mistake. Nc6 was best.",
            "(0.20 → 1.60) Mistake. Best move was Nc6.",
            "(0.20 → 1.60) Inaccuracy. The best move was Nc6.",
            "(0.20 ? Mate in 9) Checkmate is now unavoidable. Best move was Nc6.",
        ] {
            let before = format!("f6? {{ Oh. {verdict} [%clk 0:01:00] }} (2... Nc6 3. Bb5)");
            assert_drops(drop_any_analysis, &before, "f6 { Oh. [%clk 0:01:00] }");
        }
        assert_drops(drop_any_analysis, "f6?? { (0.20 → 4.60) Blunder. }", "f6");
        let persons = "f6 { (move 2 of 40) Blunder. I was tired. } (2... Nc6)";
        assert_drops(drop_any_analysis, persons, persons);
    }

    #[test]
    fn only_what_ravelin_wrote_is_its_own() {
        let said = "Ravelin: 2... f6? gives ground: the evaluation goes from +0.2 to +1.6.";
        for (before, after) in [
            ("f6? (2... Nc6 { [%eval 0.2] } { SAID } 3. Bb5)", "f6"),
            ("f6? $16 (2... d6) (2... Nc6 { [%eval 0.2] SAID } 3. Bb5)", "f6 $16 (2... d6)"),
            ("f6!? (2... Nc6 { [%eval 0.2] SAID })", "f6!?"),
            ("f6? (2... Nc6 { [%eval 0.2] SAID Yes. })", "f6 (2... Nc6 { Yes. })"),
            ("f6? (2... Nc6 { [%eval 0.2] SAID } 3. Bb5!)", "f6 (2... Nc6 3. Bb5!)"),
            ("f6? { Oh. SAID Yes. } (2... Nc6)", "f6 { Oh. Yes. } (2... Nc6)"),
            ("f6? (2... Nc6 { Ravelin: 2... f6 gives ground. })", "f6?"),
            ("f6? { Ravelin: too harsh. I like it. }", "f6? { Ravelin: too harsh. I like it. }"),
            ("f6? (2... Nc6 { [%eval 0.2] })", "f6? (2... Nc6 { [%eval 0.2] })"),
            (
                "f6!! { Ravelin: 2... f6!! offers the pawn: the evaluation is +0.2. Yes. }",
                "f6 { Yes. }",
            ),
        ] {
            assert_drops(drop_own_analysis, &before.replace("SAID", said), after);
        }
    }
}

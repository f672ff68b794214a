//! Writing a game in the standard's export format.

use super::record::{AnnotatedMove, Record, Variation};
use super::tag::ROSTER;
use crate::board::Position;
use crate::types::Color;
use std::fmt::{self, Write};

const LINE_WIDTH: usize = 79;

/// Writes the game as PGN, followed by a blank line. The seven tag roster comes first, and then the
/// other tags in ASCII order. Lines are shorter than 80 characters where the text allows.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self.result.text();
        let mut tags: Vec<(&str, &str)> = self.tags.iter().map(|it| (&*it.0, &*it.1)).collect();
        match tags.iter_mut().find(|(name, _)| *name == "Result") {
            Some((_, value)) => *value = result,
            None => tags.push(("Result", result)),
        }
        for unknown in ROSTER {
            tags.extend(tags.iter().all(|&(name, _)| name != unknown.0).then_some(unknown));
        }
        let place = |name| ROSTER.iter().position(|it| it.0 == name).unwrap_or(ROSTER.len());
        tags.sort_by_key(|&(name, _)| (place(name), name));
        let mut text = MoveText::default();
        for (name, value) in tags {
            text.lines.extend(["[", name, " \""]);
            for character in value.chars() {
                text.lines.extend(matches!(character, '\\' | '"').then_some('\\'));
                text.lines.push(character);
            }
            text.lines += "\"]\n";
        }
        text.lines.push('\n');
        if let Some(movetext) = self.foreign_movetext.as_ref().filter(|it| !it.is_empty()) {
            text.lines.extend([movetext.trim_end_matches('\n'), "\n"]);
        }
        text.variation(&self.main_line, self.start);
        text.word(result);
        text.end_word();
        f.write_str(&(text.lines + "\n\n"))
    }
}

/// The movetext, which is built from unbreakable words. A line may break only between two of them.
#[derive(Default)]
struct MoveText {
    lines: String,
    /// The offset in `lines` of the word that is being written, and the column before that word.
    word_start: Option<usize>,
    column: usize,
    after_bracket: bool,
}

impl MoveText {
    fn variation(&mut self, variation: &Variation, mut position: Position) {
        self.comments(&variation.foreword);
        let mut was_interrupted = true;
        for played in &variation.moves {
            self.annotated_move(played, &position, was_interrupted);
            self.comments(&played.comments);
            for inner in &played.variations {
                self.word("(");
                self.after_bracket = true;
                self.variation(inner, position);
                self.attach(")");
                self.comments(&inner.afterword);
            }
            was_interrupted = !played.comments.is_empty() || !played.variations.is_empty();
            position = played.play(&position);
        }
    }

    fn annotated_move(
        &mut self,
        played: &AnnotatedMove,
        position: &Position,
        was_interrupted: bool,
    ) {
        self.word("");
        if was_interrupted || position.side_to_move() == Color::White {
            _ = write!(self.lines, "{}", position.fullmove_number());
            self.attach(if position.side_to_move() == Color::White { ". " } else { "... " });
        }
        match played.mv {
            Some(mv) => position.append_san(mv, &mut self.lines),
            None => self.attach("--"),
        }
        for glyph in &played.glyphs {
            self.word("$");
            _ = write!(self.lines, "{}", glyph.0);
        }
    }

    /// Writes `comments` as one, since some readers stop at a second comment in a row.
    fn comments(&mut self, comments: &[String]) {
        if comments.is_empty() {
            return;
        }
        let comment = comments.join(" ");
        // A comment that contains `}` has to be written with `;`, which runs to the end of the
        // line.
        if comment.contains('}') {
            return self.word(&format!("; {comment}\n"));
        }
        self.word("{");
        let mut in_command = false;
        for (index, word) in comment.split(' ').enumerate() {
            // Never start a line with `[` or `%`. Other readers would take it for a tag, or skip
            // it.
            if index == 0 || in_command || word.starts_with(['[', '%']) {
                self.lines.extend([" ", word]);
            } else {
                self.word(word);
            }
            in_command = match word.rsplit_once(']') {
                Some((_, after)) => after.contains("[%"),
                None => in_command || word.contains("[%"),
            };
        }
        self.attach(" }");
    }

    fn word(&mut self, word: &str) {
        if !std::mem::take(&mut self.after_bracket) {
            self.end_word();
            self.lines.extend((self.column > 0).then_some(' '));
            self.word_start = Some(self.lines.len());
        }
        self.attach(word);
    }

    fn attach(&mut self, text: &str) {
        self.lines += text;
    }

    /// Moves the last word to a new line if it does not fit.
    fn end_word(&mut self) {
        let Some(start) = self.word_start.take() else { return };
        let word = &self.lines[start..];
        let width = word.chars().count();
        let last_line = word.rsplit_once('\n').map(|(_, tail)| tail.chars().count());
        if self.column > 0 && self.column + 1 + width > LINE_WIDTH {
            self.lines.replace_range(start - 1..start, "\n");
            self.column = 0;
        }
        self.column = last_line.unwrap_or(self.column + usize::from(self.column > 0) + width);
    }
}

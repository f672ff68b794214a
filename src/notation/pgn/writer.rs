//! Writing a game, in lines of under 80 characters where the text allows.

use super::{Record, Step, Variation};
use crate::board::Position;
use crate::notation::untypeset;
use crate::types::Color;
use std::fmt;

const LINE_WIDTH: usize = 79;

/// The game as PGN, ending in a blank line.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in &self.tags {
            writeln!(f, "[{name} \"{}\"]", escaped(value))?;
        }
        if !self.tags.is_empty() {
            writeln!(f)?;
        }
        let mut text = MoveText::default();
        text.variation(&self.main_line, self.start);
        text.word(self.result);
        write!(f, "{}\n\n", text.into_lines())
    }
}

fn escaped(value: &str) -> String {
    let mut text = String::new();
    let mut rest = value.chars();
    while let Some(character) = rest.next() {
        let would_end_tag = || untypeset(character) == '"' && rest.as_str().trim().starts_with(']');
        if matches!(character, '\\' | '"') || would_end_tag() {
            text.push('\\');
        }
        text.push(character);
    }
    text
}

/// The pieces of text between which a line may break.
#[derive(Default)]
struct MoveText {
    words: Vec<String>,
    after_bracket: bool,
}

impl MoveText {
    fn variation(&mut self, variation: &Variation, mut position: Position) {
        self.comments(&variation.foreword);
        let mut was_interrupted = true;
        for step in &variation.steps {
            self.step(step, &position, was_interrupted);
            self.comments(&step.comments);
            for inner in &step.variations {
                self.word("(");
                self.after_bracket = true;
                self.variation(inner, position);
                self.attach(")");
                self.comments(&inner.afterword);
            }
            was_interrupted = !step.comments.is_empty() || !step.variations.is_empty();
            position = step.play(&position);
        }
    }

    fn step(&mut self, step: &Step, position: &Position, was_interrupted: bool) {
        let san = step.mv.map_or("--".to_owned(), |mv| position.to_san(mv));
        if was_interrupted || position.side_to_move() == Color::White {
            self.word(&format!("{} {san}", position.move_number()));
        } else {
            self.word(&san);
        }
        for (index, glyph) in step.glyphs.iter().enumerate() {
            match glyph.suffix() {
                Some(suffix) if index == 0 => self.attach(suffix),
                _ => self.word(&format!("${}", glyph.0)),
            }
        }
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            // Only a comment that runs to the end of its line can hold a closing brace.
            if comment.contains('}') {
                self.word(&format!("; {comment}\n"));
                continue;
            }
            self.word("{");
            let mut previous = "[%";
            for word in comment.split(' ') {
                // Other readers take a line that starts with `[` for a tag, and skip one with `%`.
                if word.starts_with(['[', '%']) || previous.starts_with("[%") {
                    self.attach(&format!(" {word}"));
                } else {
                    self.word(word);
                }
                previous = word;
            }
            self.attach(" }");
        }
    }

    fn word(&mut self, word: &str) {
        if std::mem::take(&mut self.after_bracket) {
            self.attach(word);
        } else {
            self.words.push(word.to_owned());
        }
    }

    fn attach(&mut self, text: &str) {
        if let Some(last) = self.words.last_mut() {
            last.push_str(text);
        }
    }

    fn into_lines(self) -> String {
        let (mut lines, mut column) = (String::new(), 0);
        for word in self.words {
            let width = word.chars().count();
            if column > 0 {
                let fits = column + 1 + width <= LINE_WIDTH;
                lines.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
            }
            column = word.rsplit_once('\n').map_or(column + width, |(_, tail)| tail.len());
            lines += &word;
        }
        lines
    }
}

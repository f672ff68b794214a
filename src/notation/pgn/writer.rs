//! Writing a game in the standard's export format.

use super::record::{AnnotatedMove, Record, Variation};
use super::tag::ROSTER;
use crate::board::Position;
use crate::types::Color;
use std::fmt;

const LINE_WIDTH: usize = 79;

/// Writes the game as PGN, followed by a blank line. The seven tag roster comes first, and then the
/// other tags in ASCII order. Lines are shorter than 80 characters where the text allows.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self.result.to_string();
        let mut tags: Vec<(&str, &str)> = self.tags.iter().map(|it| (&*it.0, &*it.1)).collect();
        match tags.iter_mut().find(|(name, _)| *name == "Result") {
            Some((_, value)) => *value = &result,
            None => tags.push(("Result", &result)),
        }
        for unknown in ROSTER {
            tags.extend(tags.iter().all(|&(name, _)| name != unknown.0).then_some(unknown));
        }
        let place = |name| ROSTER.iter().position(|it| it.0 == name).unwrap_or(ROSTER.len());
        tags.sort_by_key(|&(name, _)| (place(name), name));
        for (name, value) in tags {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        writeln!(f)?;
        if let Some(movetext) = self.foreign_movetext.as_ref().filter(|it| !it.is_empty()) {
            writeln!(f, "{}", movetext.trim_end_matches('\n'))?;
        }
        let mut text = MoveText::default();
        text.variation(&self.main_line, self.start);
        text.word(&result);
        write!(f, "{}\n\n", text.into_lines())
    }
}

/// The movetext as a list of unbreakable pieces. A line may break only between two of them.
#[derive(Default)]
struct MoveText {
    words: Vec<String>,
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
        let san = played.mv.map_or("--".to_owned(), |mv| position.to_san(mv));
        if was_interrupted || position.side_to_move() == Color::White {
            self.word(&format!("{} {san}", position.move_number()));
        } else {
            self.word(&san);
        }
        for glyph in &played.glyphs {
            self.word(&format!("${}", glyph.0));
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
                self.attach(&format!(" {word}"));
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
            column =
                word.rsplit_once('\n').map_or(column + width, |(_, tail)| tail.chars().count());
            lines += &word;
        }
        lines
    }
}

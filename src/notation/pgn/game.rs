//! Builds a game's record from its lexemes: the tags, the start position and the result.

use super::fault::{PgnFault, Problem};
use super::language::Language;
use super::lexer::{Gap, Located};
use super::movetext::TreeBuilder;
use super::reading::Reading;
use super::record::{Record, Variation};
use super::result::{GameResult, WrittenResult};
use super::start;
use super::word::Lexeme;
use crate::board::{Position, Variant};
use crate::notation::excerpt;
use crate::types::Color;
use std::collections::HashSet;

/// The tag that preserves a result that PGN cannot express, such as a forfeit.
const ORIGINAL_RESULT: &str = "OriginalResult";

/// The lexemes of one game, split into title, tags and movetext.
pub(super) struct WrittenGame<'a> {
    /// The tags with their line numbers, including malformed tags that could be repaired.
    tags: Vec<(u64, &'a (String, String))>,
    mended_lines: Vec<u64>,
    /// The text before the first tag. It is empty if that text looks like a damaged tag or like
    /// moves.
    title: &'a [Located],
    /// Anything else that comes before the last tag.
    prologue: Vec<&'a Located>,
    movetext: &'a [Located],
    /// The index in `movetext` of the result, or of a last word that may be a result.
    last_at: Option<usize>,
}

impl<'a> WrittenGame<'a> {
    /// `result_at` is the index in `lexemes` of the result that ended the game, if there was one.
    pub fn new(lexemes: &'a [Located], result_at: Option<usize>) -> Self {
        let header_length = lexemes.iter().rposition(Located::is_tag).map_or(0, |at| at + 1);
        let (header, movetext) = lexemes.split_at(header_length);
        let (title, header) = header.split_at(title_length(header));
        let last_at = result_at.map(|at| at - header_length).or_else(|| last_word_at(movetext));
        let mut game =
            Self { tags: vec![], mended_lines: vec![], title, prologue: vec![], movetext, last_at };
        let sound = header.iter().filter_map(|it| match &it.lexeme {
            Lexeme::Tag((name, _)) => Some(name),
            _ => None,
        });
        let mut names: HashSet<&String> = sound.collect();
        for next in header {
            match &next.lexeme {
                Lexeme::Tag(pair) => game.tags.push((next.line, pair)),
                Lexeme::BrokenTag(Some(pair)) if names.insert(&pair.0) => {
                    game.tags.push((next.line, pair));
                    game.mended_lines.push(next.line);
                }
                _ => game.prologue.push(next),
            }
        }
        game
    }

    /// The words before the result that have the form of a move.
    pub fn moves(&self) -> impl Iterator<Item = &'a Located> + use<'a> {
        let end = self.last_at.map_or(self.movetext.len(), |at| at + 1);
        self.movetext[..end].iter().filter(|it| it.lexeme == Lexeme::Move)
    }

    /// Plays the moves with the piece letters of `language`. The variant is `default`, unless the
    /// tags or the castling show another.
    pub fn read(&self, default: Variant, language: Language) -> Reading {
        let named = self.tag("Variant");
        let variant = match named {
            Some((line, name)) => match start::variant_named(name) {
                Some(variant) => variant,
                None => {
                    return self.foreign(Problem { line, fault: PgnFault::Variant(excerpt(name)) });
                }
            },
            None => default,
        };
        let Some((line, fen)) = self.tag("FEN") else {
            return self.play(TreeBuilder::new(Position::start(), false, language));
        };
        let mut reading = match Position::from_fen(fen, variant) {
            Ok(position) => self.play(TreeBuilder::new(position, true, language)),
            Err(error) => return self.without_start(Problem { line, fault: PgnFault::Fen(error) }),
        };
        if let Some(position) = start::as_chess960(fen).filter(|_| named.is_none()) {
            let other = self.play(TreeBuilder::new(position, true, language));
            if start::is_set_up(&position) || other.move_count() > reading.move_count() {
                reading = other;
            }
        }
        if named.is_none() && reading.record.start.variant() == Variant::Chess960 {
            reading.record.set_tag("Variant", "Chess960");
        }
        reading.record.set_tag("SetUp", "1");
        reading
    }

    /// A reading that keeps all moves as unread text, with the tags and start position of `record`.
    pub fn unread(&self, record: &Record, cause: Problem) -> Reading {
        let mut reading = self.play(TreeBuilder::all_text("", cause));
        (reading.record.start, reading.record.tags) = (record.start, record.tags.clone());
        reading
    }

    /// The line number and value of a tag, unless it is missing, empty or `?`.
    fn tag(&self, wanted: &str) -> Option<(u64, &'a str)> {
        let &(line, (_, value)) = self.tags.iter().find(|(_, (name, _))| name == wanted)?;
        Some((line, value.trim())).filter(|(_, value)| !matches!(*value, "" | "?"))
    }

    fn play(&self, mut tree: TreeBuilder<'a>) -> Reading {
        self.mended_lines.iter().for_each(|&line| tree.report(line, PgnFault::Tag));
        tree.add_remark(self.title);
        tree.add_prologue(&self.prologue);
        let (moves, end) = self.movetext.split_at(self.last_at.unwrap_or(self.movetext.len()));
        moves.iter().for_each(|next| tree.add(next));
        let marker = end.first().filter(|last| self.is_result(moves, last, tree.position()));
        if marker.is_none() {
            end.iter().for_each(|next| tree.add(next));
        }
        tree.close();

        let mut record = self.without_moves();
        if let Some(marker) = marker {
            if let Some(fault) = settle_result(&mut record, &marker.source) {
                tree.report(marker.line, fault);
                tree.add_epilogue(&end[..1]);
            }
            let is_echo = |it: &&Located| it.source == marker.source;
            tree.add_epilogue(&end[end.iter().take_while(is_echo).count()..]);
        }
        tree.finish(record)
    }

    /// Reads a game with an invalid FEN, by keeping all its moves as text. The FEN tag moves into
    /// that text too, because other programs would skip a game with such a tag.
    fn without_start(&self, problem: Problem) -> Reading {
        let is_start = |name: &str| matches!(name, "FEN" | "SetUp");
        let tags = self.tags.iter().filter(|(_, (name, _))| is_start(name));
        let tags: Vec<_> = tags.map(|(_, (name, value))| format!("[{name} \"{value}\"]")).collect();
        let mut reading = self.play(TreeBuilder::all_text(&tags.join(" "), problem));
        reading.record.tags.retain(|(name, _)| !is_start(name));
        reading
    }

    /// Reads a game of an unsupported variant. Its movetext is kept as it is, so that a program
    /// that knows the variant can still read the output.
    fn foreign(&self, problem: Problem) -> Reading {
        let mut record = self.without_moves();
        let mut text = String::new();
        let marker = self.last_at.map(|at| &self.movetext[at]);
        let marker = marker.filter(|it| it.lexeme == Lexeme::Result);
        let is_marker = |it: &Located| marker.is_some_and(|marker| std::ptr::eq(marker, it));
        let all = self.title.iter().chain(self.prologue.iter().copied()).chain(self.movetext);
        let kept: Vec<&Located> = all.filter(|it| !is_marker(it)).collect();
        for run in kept.chunk_by(|one, next| one.comment().and(next.comment()).is_some()) {
            match run[0].gap {
                _ if text.is_empty() || text.ends_with('\n') => {}
                Gap::None => {}
                Gap::Space => text.push(' '),
                Gap::LineEnd | Gap::BlankLine => text.push('\n'),
            }
            let comments: Vec<&str> = run.iter().filter_map(|it| it.comment()).collect();
            match comments.join(" ") {
                _ if comments.is_empty() => text += &run[0].source,
                comment if comment.contains('}') => text += &format!("; {comment}\n"),
                comment => text += &format!("{{ {comment} }}"),
            }
        }
        if let Some(marker) = marker {
            settle_result(&mut record, &marker.source);
        }
        record.foreign_movetext = Some(text);
        Reading { record, problems: vec![problem], language: Language::ENGLISH, is_legal: true }
    }

    /// A record with only the tags, and the result that the `Result` tag gives.
    fn without_moves(&self) -> Record {
        let mut record = Record {
            tags: self.tags.iter().map(|&(_, pair)| pair.clone()).collect(),
            start: Position::start(),
            main_line: Variation::default(),
            result: GameResult::Unknown,
            foreign_movetext: None,
        };
        if let Some((_, value)) = self.tag("Result") {
            take_result(&mut record, value);
        }
        record
    }

    /// Whether `last`, the word after `moves`, is the game's result. That is not always obvious:
    /// `0-0` may be castling in `position`, `+/-` a glyph, and `--` a null move.
    fn is_result(&self, moves: &[Located], last: &Located, position: Option<&Position>) -> bool {
        let Some(written) = WrittenResult::parse(&last.source) else { return false };
        let tagged = self.tag("Result").map(|(_, value)| WrittenResult::of_tag(value));
        let is_number = |it: &Located| matches!(it.lexeme, Lexeme::Number(..));
        let has_number = moves.last().is_some_and(is_number);
        match last.lexeme {
            Lexeme::Result => true,
            Lexeme::Move if tagged.is_some_and(|it| it.result != GameResult::Unknown) => false,
            Lexeme::Move => match position.filter(|it| it.parse_san(&last.source).is_ok()) {
                None => !has_number || tagged == Some(written),
                Some(_) if has_number => false,
                Some(position) => {
                    let lacks_number =
                        position.side_to_move() == Color::White && moves.iter().any(is_number);
                    let castles_with_letters = moves.iter().any(|it| it.source.starts_with("O-O"));
                    tagged == Some(written) || lacks_number || castles_with_letters
                }
            },
            _ => !has_number && (tagged == Some(written) || !moves.iter().any(Located::is_move)),
        }
    }
}

fn title_length(header: &[Located]) -> usize {
    let title = &header[..header.iter().position(Located::is_tag).unwrap_or(0)];
    let is_numbered =
        title.first().is_some_and(|it| matches!(it.lexeme, Lexeme::Number(_, Some(_))));
    if is_numbered || title.iter().any(|it| it.source.contains(['[', ']'])) {
        0
    } else {
        title.len()
    }
}

/// The index of the last word of the main line, ignoring comments, variations and unknown words. It
/// is used when a game did not end with an unmistakable result.
fn last_word_at(movetext: &[Located]) -> Option<usize> {
    let mut depth = 0_usize;
    movetext.iter().rposition(|it| {
        match it.lexeme {
            Lexeme::Close => depth += 1,
            Lexeme::Open => depth = depth.saturating_sub(1),
            Lexeme::Comment(_) | Lexeme::OpenComment(_) | Lexeme::Filler | Lexeme::Unknown => {}
            _ => return depth == 0,
        }
        false
    })
}

/// Sets the result of `record` to `marker`, the result at the end of the movetext. If the `Result`
/// tag contradicts it, the tag wins and a warning is returned.
fn settle_result(record: &mut Record, marker: &str) -> Option<PgnFault> {
    let written = WrittenResult::of_tag(marker);
    if record.result == GameResult::Unknown || record.result == written.result {
        take_result(record, marker);
        return None;
    }
    let is_silent = written.result == GameResult::Unknown && written.is_plain;
    (!is_silent).then(|| PgnFault::TwoResults(marker.to_owned(), record.result.to_string()))
}

fn take_result(record: &mut Record, text: &str) {
    let written = WrittenResult::of_tag(text);
    record.result = written.result;
    if record.tag("Result").is_some() {
        record.set_tag("Result", &written.result.to_string());
    }
    if !written.is_plain && record.tag(ORIGINAL_RESULT).is_none() {
        record.set_tag(ORIGINAL_RESULT, text);
    }
}

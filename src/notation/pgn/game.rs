//! Reads a game from its lexemes: the tags, the start position and the result.

use super::boundary::Gathered;
use super::buffer::Buffer;
use super::fault::{PgnFault, Problem};
use super::language::Language;
use super::lexeme::{Gap, Lexeme, Located};
use super::movetext::Transcriber;
use super::reading::Reading;
use super::result::{GameResult, WrittenResult};
use super::start;
use super::tag::UsualTag;
use super::tags::Header;
use super::transcript::{Transcript, tidy};
use crate::board::{Position, Variant};
use crate::notation::excerpt;
use crate::types::Color;

/// The tag that preserves a result that PGN cannot express, such as a forfeit.
const ORIGINAL_RESULT: &str = "OriginalResult";

/// The lexemes of one game, split into header and movetext.
pub(super) struct WrittenGame<'a> {
    /// The text that the lexemes point into.
    buffer: &'a str,
    lexemes: &'a [Located],
    header: &'a Header,
    movetext: &'a [Located],
    /// The index in `movetext` of the result, or of a last word that may be a result.
    last_at: Option<usize>,
    /// Whether a move is not in strict English SAN.
    pub has_odd_moves: bool,
}

impl<'a> WrittenGame<'a> {
    pub fn new(buffer: &'a Buffer, header: &'a Header, game: &Gathered) -> Self {
        let Gathered { length, result_at, has_odd_moves, .. } = *game;
        let (lexemes, movetext) =
            (&buffer.lexemes[..length], &buffer.lexemes[header.length..length]);
        let last_at = result_at.map(|at| at - header.length).or_else(|| last_word_at(movetext));
        Self { buffer: &buffer.text, lexemes, header, movetext, last_at, has_odd_moves }
    }

    /// The words before the result that have the form of a move, with their line numbers.
    pub fn moves(&self) -> impl Iterator<Item = (u64, &'a str)> + use<'a> {
        let (end, buffer) = (self.last_at.map_or(self.movetext.len(), |at| at + 1), self.buffer);
        let moves = self.movetext[..end].iter().filter(|it| matches!(it.lexeme, Lexeme::Move(_)));
        moves.map(move |it| (it.line, it.source(buffer)))
    }

    /// Plays the moves with the piece letters of `language`, and puts the game into `reading`. The
    /// variant is `default`, unless the tags or the castling show another.
    pub fn read(&self, default: Variant, language: Language, reading: &mut Reading) {
        let named = self.header.known(UsualTag::Variant);
        let variant = match named.map(|(line, name)| (line, name, start::variant_named(name))) {
            Some((line, name, None)) => {
                let fault = PgnFault::Variant(excerpt(name));
                return self.foreign(Problem { line, fault }, reading);
            }
            Some((_, _, Some(variant))) => variant,
            None => default,
        };
        let Some((line, fen)) = self.header.known(UsualTag::Fen) else {
            return self.play(self.transcriber(reading, None, language));
        };
        match Position::from_fen(fen, variant) {
            Ok(position) => self.play(self.transcriber(reading, Some(&position), language)),
            Err(error) => {
                return self.without_start(Problem { line, fault: PgnFault::Fen(error) }, reading);
            }
        }
        if let Some(position) = named.is_none().then(|| start::as_chess960(fen)).flatten() {
            let mut other = Reading::default();
            self.play(self.transcriber(&mut other, Some(&position), language));
            if start::is_set_up(&position) || other.move_count() > reading.move_count() {
                *reading = other;
            }
        }
        let Transcript { tags, start, .. } = &mut reading.transcript;
        if named.is_none() && start.variant() == Variant::Chess960 {
            tags.set("Variant", "Chess960");
        }
        tags.set("SetUp", "1");
    }

    /// A reading that keeps all moves as unread text, with the tags and start position of `model`.
    pub fn unread(&self, model: &Transcript, cause: Problem) -> Reading {
        let mut reading = Reading::default();
        let mut transcriber = self.transcriber(&mut reading, Some(&model.start), Language::ENGLISH);
        transcriber.keep_all_as_text("", cause);
        self.play(transcriber);
        reading.transcript.tags.clone_from(&model.tags);
        reading
    }

    fn title(&self) -> &'a [Located] {
        &self.lexemes[..self.header.title_length]
    }

    fn prologue(&self) -> impl Iterator<Item = &'a Located> {
        self.header.prologue.iter().map(|&at| &self.lexemes[at])
    }

    /// Starts `reading` afresh, from the position of a `fen` or else from the usual one.
    fn transcriber<'r>(
        &'r self,
        reading: &'r mut Reading,
        fen: Option<&Position>,
        language: Language,
    ) -> Transcriber<'r> {
        reading.restart(fen.unwrap_or(&Position::start()), language);
        let has_only_tags = self.title().is_empty() && self.header.prologue.is_empty();
        let range = match if has_only_tags { self.movetext } else { self.lexemes } {
            [] => 0..0,
            all @ [first, ..] => first.span.range().start..all[all.len() - 1].span.range().end,
        };
        Transcriber::new(reading, self.buffer, range, fen.is_some())
    }

    fn play<'r>(&'r self, mut out: Transcriber<'r>) {
        self.header.mended_lines.iter().for_each(|&line| out.report(line, PgnFault::Tag));
        out.add_remark(self.title());
        out.add_prologue(self.header.prologue.iter().map(|&at| &self.lexemes[at]));
        let (moves, end) = self.movetext.split_at(self.last_at.unwrap_or(self.movetext.len()));
        out.add_all(moves);
        let marker = end.first().filter(|last| self.is_result(moves, last, out.position()));
        if marker.is_none() {
            out.add_all(end);
        }
        out.close();

        self.copy_tags(&mut out.reading.transcript);
        if let Some(marker) = marker {
            let source = marker.source(self.buffer);
            if let Some(fault) = settle_result(&mut out.reading.transcript, source) {
                out.report(marker.line, fault);
                out.add_epilogue(&end[..1]);
            }
            let is_echo = |it: &&Located| it.source(self.buffer) == source;
            out.add_epilogue(&end[end.iter().take_while(is_echo).count()..]);
        }
        out.reading.problems.sort_by_key(|problem| problem.line);
    }

    /// Reads a game with an invalid FEN, by keeping all its moves as text. The FEN tag moves into
    /// that text too, because other programs would skip a game with such a tag.
    fn without_start(&self, problem: Problem, reading: &mut Reading) {
        let is_start = |name: &str| matches!(name, "FEN" | "SetUp");
        let tags = self.header.tags.iter().filter(|(name, _)| is_start(name));
        let tags: Vec<_> = tags.map(|(name, value)| format!("[{name} \"{value}\"]")).collect();
        let mut transcriber = self.transcriber(reading, None, Language::ENGLISH);
        transcriber.keep_all_as_text(&tags.join(" "), problem);
        self.play(transcriber);
        reading.transcript.tags.remove(is_start);
    }

    /// Reads a game of an unsupported variant. Its movetext is kept as it is, so that a program
    /// that knows the variant can still read the output.
    fn foreign(&self, problem: Problem, reading: &mut Reading) {
        let mut text = String::new();
        let marker = self.last_at.map(|at| &self.movetext[at]);
        let marker = marker.filter(|it| it.lexeme == Lexeme::Result);
        let is_marker = |it: &Located| marker.is_some_and(|marker| std::ptr::eq(marker, it));
        let all = self.title().iter().chain(self.prologue()).chain(self.movetext);
        let kept: Vec<&Located> = all.filter(|it| !is_marker(it)).collect();
        for run in kept.chunk_by(|one, next| one.is_comment() && next.is_comment()) {
            match run[0].gap {
                _ if text.is_empty() || text.ends_with('\n') => {}
                Gap::None => {}
                Gap::Space => text.push(' '),
                Gap::LineEnd | Gap::BlankLine => text.push('\n'),
            }
            let parts: Vec<_> = run.iter().map(|it| tidy(&self.buffer[it.span.range()])).collect();
            match parts.join(" ") {
                _ if !run[0].is_comment() => text += run[0].source(self.buffer),
                comment if comment.contains('}') => text += &format!("; {comment}\n"),
                comment => text += &format!("{{ {comment} }}"),
            }
        }
        reading.restart(&Position::start(), Language::ENGLISH);
        reading.problems.push(problem);
        self.copy_tags(&mut reading.transcript);
        if let Some(marker) = marker {
            settle_result(&mut reading.transcript, marker.source(self.buffer));
        }
        reading.transcript.foreign_movetext = Some(text);
    }

    /// Gives `game` the tags, and the result that the `Result` tag gives.
    fn copy_tags(&self, game: &mut Transcript) {
        game.tags.clone_from(&self.header.tags);
        game.result = GameResult::Unknown;
        if let Some((_, value)) = self.header.known(UsualTag::Result) {
            take_result(game, value);
        }
    }

    /// Whether `last`, the word after `moves`, is the game's result. That is not always obvious:
    /// `0-0` may be castling in `position`, `+/-` a glyph, and `--` a null move.
    fn is_result(&self, moves: &[Located], last: &Located, position: Option<&Position>) -> bool {
        let source = last.source(self.buffer);
        let Some(written) = WrittenResult::parse(source) else { return false };
        if last.lexeme == Lexeme::Result {
            return true;
        }
        let tagged =
            self.header.known(UsualTag::Result).map(|(_, value)| WrittenResult::of_tag(value));
        let has_number = moves.last().is_some_and(Located::is_number);
        match last.lexeme {
            Lexeme::Move(_) if tagged.is_some_and(|it| it.result != GameResult::Unknown) => false,
            Lexeme::Move(_) => match position.filter(|it| it.parse_san(source).is_ok()) {
                None => !has_number || tagged == Some(written),
                Some(_) if has_number => false,
                Some(position) => {
                    let lacks_number = position.side_to_move() == Color::White
                        && moves.iter().any(Located::is_number);
                    let castles_with_letters =
                        moves.iter().any(|it| it.source(self.buffer).starts_with("O-O"));
                    tagged == Some(written) || lacks_number || castles_with_letters
                }
            },
            _ => !has_number && (tagged == Some(written) || !moves.iter().any(Located::is_move)),
        }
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
            Lexeme::Comment | Lexeme::OpenComment | Lexeme::Filler | Lexeme::Unknown => {}
            _ => return depth == 0,
        }
        false
    })
}

/// Sets the result of `game` to `marker`, the result at the end of the movetext. If the `Result`
/// tag contradicts it, the tag wins and a warning is returned.
fn settle_result(game: &mut Transcript, marker: &str) -> Option<PgnFault> {
    let written = WrittenResult::of_tag(marker);
    if game.result == GameResult::Unknown || game.result == written.result {
        take_result(game, marker);
        return None;
    }
    let is_silent = written.result == GameResult::Unknown && written.is_plain;
    (!is_silent).then(|| PgnFault::TwoResults(marker.to_owned(), game.result.to_string()))
}

fn take_result(game: &mut Transcript, text: &str) {
    let written = WrittenResult::of_tag(text);
    game.result = written.result;
    if game.tags.get("Result").is_some() {
        game.tags.set("Result", written.result.text());
    }
    if !written.is_plain && game.tags.get(ORIGINAL_RESULT).is_none() {
        game.tags.set(ORIGINAL_RESULT, text);
    }
}

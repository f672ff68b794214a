//! Parsing a line of UCI input into the engine's commands.

use super::input::MAX_LINE_BYTES;
use super::options;
use super::printer::info_string;
use super::words::{Words, read_number};
use super::{encoding, genfens, go, position};
use crate::board::{Game, Position, Variant};
use crate::engine::{Command, Setting};
use crate::types::Depth;
use std::fmt::Display;
use std::path::PathBuf;

/// One thing that a line of input asks for.
#[derive(Debug)]
pub enum Action {
    /// Give the engine this command.
    Send(Command),
    /// Print this once all earlier commands have finished.
    Say(String),
    /// Print this once all earlier commands have finished, or at once during a search.
    Reply(String),
    /// Answer `uci`.
    Identify,
    /// Begin or end the debug log.
    LogTo(Option<PathBuf>),
    /// Stop every search, perft and benchmark.
    Stop,
    /// The opponent has played the expected move.
    PonderHit,
    /// Exit.
    Quit,
}

/// Parses the lines of one session in order. It remembers the variant and the position, which it
/// needs to read the moves in later lines.
pub struct Parser {
    variant: Variant,
    /// The position that the engine will have when it reaches the current line. The engine may
    /// still be busy with earlier commands.
    root: Option<Position>,
}

impl Default for Parser {
    fn default() -> Self {
        Self { variant: Variant::Standard, root: Some(Position::start()) }
    }
}

impl Parser {
    /// Parses one line, which may hold any bytes. Unknown words before the command are skipped.
    pub fn parse(&mut self, line: &[u8]) -> Vec<Action> {
        let mut words = Words::new(line);
        while let Some(word) = words.next() {
            return vec![match &*word {
                "uci" => Action::Identify,
                "isready" => Action::Reply("readyok".into()),
                "setoption" => return self.set_option(words),
                "ucinewgame" => Action::Send(Command::NewGame),
                "position" => return self.set_position(words),
                "go" => return self.go(words),
                "stop" => Action::Stop,
                "ponderhit" => Action::PonderHit,
                "quit" => Action::Quit,
                "bench" => bench(words),
                "genfens" => genfens::parse(&String::from_utf8_lossy(words.rest()))
                    .map_or_else(refuse, |order| Action::Send(Command::Genfens(order))),
                "d" => Action::Send(Command::ShowPosition),
                "eval" => Action::Send(Command::Evaluate),
                "help" => Action::Reply(include_str!("help.txt").trim_end().into()),
                "debug" | "register" => return Vec::new(),
                _ => continue,
            }];
        }
        match Words::new(line).next().as_deref() {
            // There is no answer to these, since a GUI that tries the XBoard protocol first might
            // take any output as support for it.
            None | Some("xboard" | "protover") => Vec::new(),
            Some(word) => vec![refuse(format_args!("unknown command `{word}`; try `help`"))],
        }
    }

    /// Handles a line that was too long, of which only the `start` was kept. If it was a `position`
    /// command, the engine is left without a position.
    pub fn skip_long_line(&mut self, start: &[u8]) -> Vec<Action> {
        let cause = format!("skipped a line that is too long: over {MAX_LINE_BYTES} bytes");
        let is_position = |action: &Action| matches!(action, Action::Send(Command::SetGame(_)));
        let lost = Self::default().parse(start).iter().any(is_position);
        [refuse(cause)].into_iter().chain(lost.then(|| self.set_game(None))).collect()
    }

    fn set_option(&mut self, mut words: Words) -> Vec<Action> {
        words.until("name");
        let name = words.until("value");
        if name.is_empty() {
            return vec![refuse("expected `setoption name NAME value VALUE`")];
        }
        let (setting, clamped) = match options::parse(&name, &encoding::os_string(words.rest())) {
            Ok(parsed) => parsed,
            Err(error) => return vec![warn(error)],
        };
        if let Setting::Variant(variant) = setting {
            self.variant = variant;
        }
        let action = match setting {
            Setting::DebugLog(path) => Action::LogTo(path),
            setting => Action::Send(Command::Set(setting)),
        };
        clamped.map(warn).into_iter().chain([action]).collect()
    }

    fn set_position(&mut self, words: Words) -> Vec<Action> {
        match position::parse(words, self.variant) {
            Ok(game) => vec![self.set_game(Some(game))],
            Err(error) => vec![warn(error), self.set_game(None)],
        }
    }

    fn set_game(&mut self, game: Option<Game>) -> Action {
        self.root = game.as_ref().map(|game| *game.position());
        Action::Send(Command::SetGame(game.map(Box::new)))
    }

    fn go(&self, words: Words) -> Vec<Action> {
        let mut after_perft = words.clone();
        if !after_perft.any(|word| word == "perft") {
            let (go, warnings) = go::parse(words, self.root.as_ref(), self.variant);
            return warnings.into_iter().map(warn).chain([Action::Send(Command::Go(go))]).collect();
        }
        vec![match after_perft.next().and_then(|word| read_number(&word)) {
            Some(depth @ 0..) => Action::Send(Command::Perft(depth.try_into().unwrap_or(u32::MAX))),
            _ => refuse("expected `go perft DEPTH`, with a depth of 0 or more"),
        }]
    }
}

fn bench(mut words: Words) -> Action {
    let Some(word) = words.next() else { return Action::Send(Command::Bench(None)) };
    match Depth::parse(&word) {
        Some(depth) => Action::Send(Command::Bench(Some(depth))),
        _ => refuse(format_args!("bench takes a depth from 1 to {}, not `{word}`", Depth::MAX)),
    }
}

/// An `info string` that refuses a line. It is printed at once, even during a search.
fn refuse(cause: impl Display) -> Action {
    Action::Reply(info_string(cause))
}

/// An `info string` about a command, which is printed in order with the engine's output.
fn warn(cause: impl Display) -> Action {
    Action::Say(info_string(cause))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    const VOCABULARY: &str = "setoption name value position startpos fen moves go searchmoves \
        ponder wtime btime winc binc movestogo depth nodes mate movetime infinite perft bench \
        e2e4 e7e5 e1g1 a7a8q 0000 w b KQkq - e3 0 1 -1 1.5 1e999 18446744073709551616 é \
        r3k2r/P7/8/8/8/8/8/R3K2R";

    /// Parses `line` under both variants, and checks that each warning is a single `info string`
    /// line.
    fn digest(line: &[u8]) {
        for variant in [Variant::Standard, Variant::Chess960] {
            for action in (Parser { variant, ..Parser::default() }).parse(line) {
                if let Action::Say(text) = action {
                    assert!(text.starts_with("info string ") && !text.contains(['\r', '\n']));
                }
            }
        }
    }

    fn word() -> impl Strategy<Value = Vec<u8>> {
        let known = prop::sample::select(VOCABULARY.split(' ').collect::<Vec<_>>());
        prop_oneof![8 => known.prop_map(Vec::from), 1 => prop::collection::vec(any::<u8>(), 0..6)]
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn no_bytes_panic(bytes in prop::collection::vec(any::<u8>(), 0..80)) {
            for start in ["", "go ", "position fen ", "position startpos moves ", "setoption "] {
                digest(&[start.as_bytes(), &bytes].concat());
            }
        }

        #[test]
        fn no_row_of_words_panics(words in prop::collection::vec(word(), 0..12)) {
            for start in ["", "go ", "position ", "position fen r3k2r/P7/8/8/8/8/8/R3K2R w "] {
                digest(&[start.as_bytes(), &words.join(&b' ')].concat());
            }
        }
    }

    #[test]
    fn a_value_keeps_its_inner_spaces_and_keywords() {
        let line = b"setoption  name Debug \t Log File value  a  value name\tquit \r";
        let actions = Parser::default().parse(line);
        assert!(
            matches!(&actions[..], [Action::LogTo(Some(path))] if path == "a  value name\tquit")
        );
    }
}

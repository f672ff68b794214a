//! From a line of bytes to a command.

use super::encoding;
use super::go::GoCommand;
use super::position::PositionCommand;
use super::words::Words;
use crate::engine::read_number;
use crate::types::Depth;
use std::ffi::OsString;

/// What a line of input asks for.
#[derive(Clone, PartialEq, Eq, Debug)]
#[allow(missing_docs)]
pub enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: OsString,
    },
    NewGame,
    Position(PositionCommand),
    Go(GoCommand),
    Stop,
    PonderHit,
    Quit,
    Perft(u32),
    Bench(Option<Depth>),
    Diagram,
    Eval,
    Help,
    /// A line that needs no answer.
    Nothing,
    /// A line that cannot be obeyed, and why.
    Refused(String),
}

impl Command {
    /// Reads any bytes. Unknown words before the command are skipped.
    pub fn parse(line: &[u8]) -> Self {
        let mut words = Words::new(line);
        while let Some(word) = words.next() {
            return match &*word {
                "uci" => Self::Uci,
                "isready" => Self::IsReady,
                "setoption" => set_option(words),
                "ucinewgame" => Self::NewGame,
                "position" => Self::Position(PositionCommand::parse(words)),
                "go" => go(words),
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "quit" => Self::Quit,
                "bench" => bench(words),
                "d" => Self::Diagram,
                "eval" => Self::Eval,
                "help" => Self::Help,
                "debug" | "register" => Self::Nothing,
                _ => continue,
            };
        }
        match Words::new(line).next().as_deref() {
            // A GUI that tries the XBoard protocol first might take any answer for a yes.
            None | Some("xboard" | "protover") => Self::Nothing,
            Some(word) => Self::Refused(format!("unknown command `{word}`; try `help`")),
        }
    }
}

fn set_option(mut words: Words) -> Command {
    words.until("name");
    let name = words.until("value");
    if name.is_empty() {
        return Command::Refused("expected `setoption name NAME value VALUE`".into());
    }
    Command::SetOption { name, value: encoding::os_string(words.rest()) }
}

fn go(words: Words) -> Command {
    let mut after_perft = words.clone();
    if !after_perft.any(|word| word == "perft") {
        return Command::Go(GoCommand::parse(words));
    }
    match after_perft.next().and_then(|word| read_number(&word)) {
        Some(depth @ 0..) => Command::Perft(depth.try_into().unwrap_or(u32::MAX)),
        _ => Command::Refused("expected `go perft DEPTH`, with a depth of 0 or more".into()),
    }
}

fn bench(mut words: Words) -> Command {
    let Some(word) = words.next() else { return Command::Bench(None) };
    match Depth::parse(&word) {
        Some(depth) => Command::Bench(Some(depth)),
        _ => {
            Command::Refused(format!("bench takes a depth from 1 to {}, not `{word}`", Depth::MAX))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Position, Variant};
    use crate::types::Color;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const VOCABULARY: &str = "setoption name value position startpos fen moves go searchmoves \
        ponder wtime btime winc binc movestogo depth nodes mate movetime infinite perft bench \
        e2e4 e7e5 e1g1 a7a8q 0000 w b KQkq - e3 0 1 -1 1.5 1e999 18446744073709551616 é \
        r3k2r/P7/8/8/8/8/8/R3K2R";

    /// Parses `line`, and does what else is done to a command before it reaches the engine.
    fn digest(line: &[u8]) {
        match Command::parse(line) {
            Command::Position(position) => drop(position.game(Variant::Chess960)),
            Command::Go(go) => {
                go.limits(Color::Black);
                go.root_moves(&Position::start(), Variant::Standard);
            }
            _ => {}
        }
    }

    fn word() -> impl Strategy<Value = Vec<u8>> {
        let known = prop::sample::select(VOCABULARY.split(' ').collect::<Vec<_>>());
        prop_oneof![8 => known.prop_map(Vec::from), 1 => prop::collection::vec(any::<u8>(), 0..6)]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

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
        assert_eq!(
            Command::parse(b"setoption  name Debug \t Log File value  a  value name\tquit \r"),
            Command::SetOption {
                name: "Debug Log File".into(),
                value: "a  value name\tquit".into()
            }
        );
    }
}

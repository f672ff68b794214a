//! Any lines give commands that the engine can take. Nothing is searched.
#![no_main]

use ravelin::Position;
use ravelin::internals::{Action, Command, Parser};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for first in ["", "setoption name UCI_Chess960 value true"] {
        let (mut parser, mut legal) = (Parser::default(), Position::start().legal_moves());
        let lines = [first.as_bytes()].into_iter().chain(bytes.split(|&byte| byte == b'\n'));
        for action in lines.flat_map(|line| parser.parse(line)) {
            match action {
                Action::Send(Command::SetGame(game)) => {
                    legal = game.map(|game| game.position().legal_moves()).unwrap_or_default();
                }
                Action::Send(Command::Go(go)) => {
                    assert!(go.root_moves.iter().all(|mv| legal.contains(mv)));
                }
                _ => {}
            }
        }
    }
});

//! Any lines give commands, which can be made ready for the engine. Nothing is searched.
#![no_main]

use ravelin::uci::Command;
use ravelin::{Position, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for variant in [Variant::Standard, Variant::Chess960] {
        let mut position = Position::start();
        for line in bytes.split(|&byte| byte == b'\n') {
            match Command::parse(line) {
                Command::Position(command) => {
                    position = command.game(variant).map_or(position, |game| *game.position());
                }
                Command::Go(go) => {
                    go.limits(position.side_to_move());
                    let (moves, _) = go.root_moves(&position, variant);
                    assert!(moves.iter().all(|mv| position.legal_moves().contains(mv)));
                }
                Command::SetOption { value, .. } => {
                    ravelin::engine::read_number(&value.to_string_lossy());
                }
                _ => {}
            }
        }
    }
});

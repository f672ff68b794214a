//! Every game that loads is written as a text that loads as the same game.
#![no_main]

use ravelin::Variant;
use ravelin::notation::{pgn::Reader, text::Text};

fn games(bytes: &[u8]) -> Reader<'_> {
    Reader::new(Text::new("input", bytes), Variant::Standard)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in games(bytes).flatten() {
        let written = game.to_string();
        let again: Result<Vec<_>, _> = games(written.as_bytes()).collect();
        assert_eq!(again.map_err(|error| error.to_string()), Ok(vec![game]), "{written}");
    }
});

//! Every game is written as one sound game, which is written the same again.
#![no_main]

use ravelin::Variant;
use ravelin::internals::{Encoding, ParsedGame, PgnReader, Text};

fn games(text: Text) -> impl Iterator<Item = ParsedGame> {
    PgnReader::new(text, Variant::Standard).flatten()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The guess is slow, and the other target tries it.
    let name = ["windows-1252", "windows-1251", "shift_jis", "utf-8"][bytes.len() % 4];
    let text = Text::new("input", bytes).with_encoding(Encoding::for_label(name.as_bytes()));
    for game in games(text) {
        let written = game.record.to_string();
        if game.record.foreign_movetext.is_some() {
            continue;
        }
        let text = Text::new("output", written.as_bytes());
        let again: Vec<_> = games(text.with_encoding(Encoding::for_label(b"utf-8"))).collect();
        let [again] = &again[..] else { panic!("{written}") };
        assert!(again.problems.iter().all(|it| it.fault.is_warning()), "{written}{again:?}");
        assert_eq!(again.record.to_string(), written);
    }
});

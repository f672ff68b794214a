//! A file in any encoding gives errors, or goals made of legal moves.
#![no_main]

use ravelin::internals::{Case, Text};
use ravelin::{Epd, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut text = Text::new("input", bytes);
    while let Some(line) = text.next_record() {
        let Ok(line) = line else { continue };
        assert!(!line.text.parse::<Case>().is_ok_and(|case| case.counts.is_empty()));
        let Ok(epd) = Epd::parse(&line.text, Variant::Chess960) else { continue };
        let Ok(goal) = epd.goal() else { continue };
        for mv in goal.best.into_iter().chain(goal.avoid) {
            assert_eq!(epd.position().parse_san(&epd.position().to_san(mv)), Ok(mv));
        }
    }
});

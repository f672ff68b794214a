use super::*;
use crate::board::Variant;
use crate::notation::text::Text;

/// Each game of `pgn` as it is written back, or its error.
fn games(pgn: &str) -> Vec<String> {
    let read = |pgn: &str| -> Vec<_> {
        Reader::new(Text::new("f", pgn.as_bytes()), Variant::Standard).collect()
    };
    let show = |game: Result<Record, PgnError>| match game {
        Ok(record) => {
            let written = record.to_string();
            assert!(matches!(&read(&written)[..], [Ok(again)] if *again == record), "{written}");
            written.trim_end().to_owned()
        }
        Err(error) => error.to_string(),
    };
    read(pgn).into_iter().map(show).collect()
}

#[test]
fn a_clean_game_is_written_back_unchanged() {
    let pgn = "[Event \"The \\\"Big\\\" [one] \\\\\"]\n[White \"Réti\"]\n\n\
        { Before } 1. e4! $14 { one } { two } (1. d4 d5 (1... Nf6 2. c4) 2. c4) { so }\n\
        ({ or } 1. c4) 1... e5 2. -- Nc6?! 1/2-1/2";
    assert_eq!(games(pgn), [pgn]);
}

#[test]
fn moves_are_read_as_people_write_them() {
    let clean = "1. e4 Nf6 2. e5 d5 3. exd6!? e6 4. Nf3 Be7 5. Bb5+ c6 6. O-O $16 0-1";
    for pgn in [
        "1.e4 Nf6 2.e5 d5 3.exd6 e.p.!? e6 4.Nf3 Be7 5.Bb5 c6 6.0-0 +/- 0-1",
        "# note\n% escape\n1 e2-e4, 1. ... ♞f6\t2. e5 2…d5 3. ed6e.p.$5 e6 Nf3 Be7 Bb5 + c6 O–O ± 0–1",
    ] {
        assert_eq!(games(pgn), [clean], "{pgn}");
    }
}

#[test]
fn tags_are_read_as_people_write_them() {
    assert_eq!(
        games("[ Event “A” ] [Site \"a \"b\" c\"]\n\n[Path \"C:\\x\\\"]\n[Result \"1-0\"] e4"),
        [
            "[Event \"A\"]\n[Site \"a \\\"b\\\" c\"]\n[Path \"C:\\\\x\\\\\"]\n[Result \"1-0\"]\n\n1. e4 1-0"
        ]
    );
}

#[test]
fn games_are_told_apart_without_results_tags_or_moves() {
    assert_eq!(
        games(
            "1. e4 e5 2. d4\n1. d4\n[Event \"A\"]\n\n[Event \"B\"]\n1. c4 1-0 {resigns} 1. f4 *\n{end}"
        ),
        [
            "1. e4 e5 2. d4 *",
            "1. d4 *",
            "[Event \"A\"]\n\n*",
            "[Event \"B\"]\n\n1. c4 { resigns } 1-0",
            "1. f4 *"
        ]
    );
}

#[test]
fn nothing_passes_from_one_game_into_the_next() {
    assert_eq!(games("1. e4 e5\n1. d4 d5\n"), ["1. e4 e5 *", "1. d4 d5 *"]);
    for pgn in ["1. e4\n1... e5", "1. e4\n1. e5", "e4\n1... e5", "e4\n1. ... e5", "e4\n1…e5"] {
        assert_eq!(games(pgn), ["1. e4 e5 *"], "{pgn}");
    }
    assert_eq!(games("1. e4 1-0 (on time)\n1. d4"), ["1. e4 { on time } 1-0", "1. d4 *"]);
    assert_eq!(games("Games\n\n1. e4 e5")[1], "1. e4 e5 *");
    let unclosed = games("1. e4 {open e5 1-0\n\n[White \"b\"]\n\n1. d4 {x} 0-1");
    assert!(unclosed[0].contains("not closed"), "{unclosed:?}");
    assert_eq!(unclosed[1..], ["[White \"b\"]\n\n1. d4 { x } 0-1"]);
}

#[test]
fn a_sign_may_touch_its_move() {
    assert_eq!(
        games("1. e4± f5+/- 2. Qh5++- g6= 3. Nf3 N"),
        ["1. e4 $16 f5 $16 2. Qh5+ $18 g6 $10 3. Nf3 $146 *"]
    );
}

#[test]
fn no_comment_is_lost() {
    assert_eq!(
        games("{file}\n[Event \"A\"]\n1. e4 ; a } b\n({only words}) e5 {two\n  lines} *"),
        ["[Event \"A\"]\n\n{ file } 1. e4 ; a } b\n{ only words } 1... e5 { two lines } *"]
    );
}

#[test]
fn no_line_of_moves_starts_like_a_tag_or_an_escape() {
    let written = &games(&format!("e4 {{{}}}", "word [%clk 0:01:00] 5 % ".repeat(40)))[0];
    assert!(written.lines().count() > 10);
    assert!(written.lines().all(|line| line.len() < 80 && !line.starts_with(['[', '%'])));
}

#[test]
fn chess960_castling_follows_the_variant_tag() {
    let tags = "[Variant \"Fischer Random\"]\n[FEN \"1r2k3/8/8/8/8/8/8/5KR1 w Kq - 0 7\"]\n\n";
    assert_eq!(games(&format!("{tags}0-0 0-0-0")), [format!("{tags}7. O-O O-O-O *")]);
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    let nested = |depth| format!("e4 {}{}", "(d4 ".repeat(depth), ")".repeat(depth));
    assert!(games(&nested(MAX_NESTING))[0].starts_with("1. e4 (1. d4 (1. d4"));
    for (bad, message) in [
        ("1. e4 e4 2. d4 1-0", "e4 is an illegal move for Black"),
        ("Some title", "`Some` is not a move such as e4, Nf3 or O-O"),
        ("[Round 1]\n[Site \"x\"]\ne4 *", "a tag does not have the form [Name \"value\"]"),
        ("[FEN \"8/8 w\"] e4", "in the FEN tag, the board has 2 ranks, not 8"),
        ("[Variant \"Atomic\"] e4", "the variant `Atomic` is neither standard chess nor Chess960"),
        ("e4 f5 Qh5 Z0", "a null move is played in check"),
        ("e4 $256", "`$256` is not an annotation glyph from $0 to $255"),
        ("e4 {open\ne5 1-0", "a comment is opened with `{` and not closed"),
        ("e4 (d4\nd5 1-0", "a variation is opened with `(` and not closed"),
        ("e4 )", "`)` closes nothing"),
        ("(d4) e4", "a variation comes before any move that it could replace"),
        (&nested(MAX_NESTING + 1), "variations are nested more than 100 deep"),
        (&nested(100_000), "variations are nested more than 100 deep"),
        (
            &format!("e4 {{{}}}", "x".repeat(MAX_TOKEN)),
            "a comment, tag or move is longer than 65536 bytes",
        ),
        (&"Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_GAME / 11), "the game is longer than 1048576 bytes"),
    ] {
        assert_eq!(
            games(&format!("\n{bad}\n[Event \"B\"]\n1. d4 {{fine}} *")),
            [&format!("f:2: game 1: {message}"), "[Event \"B\"]\n\n1. d4 { fine } *"]
        );
    }
}

#[test]
fn a_game_cut_short_by_a_damaged_file_is_not_passed_off_as_whole() {
    let read = games("1. e4 1-0\n1. d4 d5\0 2. c4 0-1");
    assert!(read.len() == 2 && read[0] == "1. e4 1-0" && read[1].contains("zero byte"), "{read:?}");
}

use super::fault::{MAX_GAME, MAX_NESTING, PgnFault, SkippedText};
use super::*;
use crate::board::Variant;
use crate::notation::text::{Encoding, Text};
use encoding_rs::{UTF_8, WINDOWS_1252};

fn read(pgn: &str) -> Vec<Result<ParsedGame, SkippedText>> {
    PgnReader::new(Text::new("f", pgn.as_bytes()), Variant::Standard).collect()
}

/// Writes `record` as PGN, and asserts that reading and writing that text again gives the same.
pub(super) fn written(record: &Record) -> String {
    let written = record.to_string();
    let [Ok(again)] = &read(&written)[..] else { panic!("not one game: {written}") };
    let is_sound = again.problems.iter().all(|it| it.fault.is_warning());
    assert!(is_sound || record.foreign_movetext.is_some(), "{:?}: {written}", again.problems);
    assert_eq!(again.record.to_string(), written);
    written
}

/// Each game of `pgn` on one line, followed by its problems. The `Result` tag and the tags with
/// unknown values are left out.
fn games(pgn: &str) -> Vec<String> {
    let is_telling =
        |line: &&str| !(line.is_empty() || line.ends_with("?\"]") || line.starts_with("[Result "));
    let show = |game: Result<ParsedGame, SkippedText>| match game {
        Ok(game) => {
            let text =
                written(&game.record).lines().filter(is_telling).collect::<Vec<_>>().join(" ");
            game.problems.iter().fold(text, |text, it| format!("{text} <{}>", it.fault))
        }
        Err(error) => error.to_string(),
    };
    read(pgn).into_iter().map(show).collect()
}

fn assert_read(cases: &[(&str, &str)]) {
    for (pgn, expected) in cases {
        assert_eq!(games(pgn).join(" | "), *expected, "{pgn}");
    }
}

#[test]
fn a_game_is_written_in_the_export_format() {
    let pgn = "[WhiteElo \"2000\"]\n[white \"Réti\"]\n[Event \"The \\\"Big\\\" [one] \\\\\"]\n[ECO \"C20\"]\n\
        {Before} 1.e4! += {one}{two} (1.d4 d5 (Nf6 2.c4) 2.c4) {so} ({or} c4) e5 2.Z0 Nc6?! ½-½";
    let expected = r#"[Event "The \"Big\" [one] \\"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Réti"]
[Black "?"]
[Result "1/2-1/2"]
[ECO "C20"]
[WhiteElo "2000"]

{ Before } 1. e4 $1 $14 { one two } (1. d4 d5 (1... Nf6 2. c4) 2. c4) { so }
({ or } 1. c4) 1... e5 2. -- Nc6 $6 1/2-1/2

"#;
    assert_eq!(written(&read(pgn).remove(0).unwrap().record), expected);
}

#[test]
fn moves_are_read_as_people_write_them() {
    let clean = "1. e4 Nf6 2. e5 d5 3. exd6 $5 e6 4. Nf3 Be7 5. Bb5+ c6 6. O-O $16 0-1";
    for pgn in [
        "1.e4 Nf6 2.e5 d5 3.exd6 e.p.!? e6 4.Nf3 Be7 5.Bb5 c6 6.0-0 +/- 0-1",
        "1e4 Nf6 2e5 d5 3exd6(ep)(!?) e6 4Nf3 Be7 5Bb5† c6 6 00 [±] 0 : 1",
        "1 e2-e4, 1. ... ♞f6\t2. e5 2…d5 3. ed6e.p.$5 e6 Nf3 Be7 Bb5 + c6 O–O ± 0–1",
    ] {
        assert_eq!(games(pgn), [clean], "{pgn}");
    }
}

#[test]
fn promotions_are_read_in_every_spelling() {
    let game = |moves: &str| games(&format!("[FEN \"8/k3P3/8/8/8/8/8/4K3 w - - 0 1\"] 1. {moves}"));
    for piece in ["Q", "N", "B", "q", "♘"] {
        let clean = game(&format!("e8={piece} Ka6"));
        assert!(!clean[0].contains('<'), "{clean:?}");
        for form in ["e8_", "e8(_)", "e8/_", "e8 _", "e8 = _", "e8= _", "e8 (_)", "e7-e8(=_)+"] {
            assert_eq!(game(&format!("{} Ka6", form.replace('_', piece))), clean, "{form}");
        }
    }
    assert_eq!(game("e8=Q+- Ka6"), game("e8(Q) $18 Ka6"));
    assert_eq!(game("e8=NN"), game("e8=N $146"));
}

#[test]
fn a_glyph_stays_a_glyph_wherever_it_stands() {
    assert_read(&[
        (
            "1. e4± f5+/- 2. Qh5++- g6= 3. Nf3 N",
            "1. e4 $16 f5 $16 2. Qh5+ $18 g6 $10 3. Nf3 $146 *",
        ),
        ("1. e4N e5⁉ 2. Nf3² =/∞ Nc6‼↑ *", "1. e4 $146 e5 $5 2. Nf3 $14 $44 Nc6 $3 $36 *"),
        ("1. e4 (=) e5 (+-) (1... c5 (!)) *", "1. e4 $10 e5 $18 (1... c5 $1) *"),
        (
            "1. e4 ($142 1. d4) (⌓1. c4) (1. RR b3) *",
            "1. e4 (1. d4 $142) (1. c4 $142) (1. b3 $145) *",
        ),
        ("1. e4 + - e5 - + 2. d4 + = *", "1. e4 $18 e5 $19 2. d4 $14 *"),
        ("$10 {level} 1. e4 ($2 {rash}) *", "{ level } 1. e4 $10 $2 { rash } *"),
    ]);
}

#[test]
fn brackets_and_quotation_marks_in_a_value_are_text() {
    for value in
        ["a \"b\" c", "a [\"b\"] c", "\"a\"] b", "[Site \"b\"]", "“a”] b", "C:\\x\\", "a]", "{a"]
    {
        for line in
            [format!("[Event \"{value}\"]\n"), format!("[ Event \"{value}\" ] [Site \"s\"] ")]
        {
            let game = read(&format!("{line}1. e4 *")).remove(0).unwrap();
            assert_eq!((game.record.tag("Event"), &game.problems[..]), (Some(value), &[][..]));
            assert!(written(&game.record).ends_with("\n1. e4 *\n\n"));
        }
    }
    assert_read(&[(
        "[Event “A”] [Result \"1-0\"] e4 {\"x\"]}",
        "[Event \"A\"] 1. e4 { \"x\"] } 1-0",
    )]);
}

#[test]
fn results_are_read_as_programs_and_arbiters_write_them() {
    let italian = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for (spellings, result, is_kept) in [
        ("1-0|1:0|1 - 0|1–0|1.0-0.0", "1-0", false),
        ("1/2-1/2|1/2|½-½|0.5-0.5|0,5:0,5|.5-.5|1/2 - 1/2|=-=", "1/2-1/2", false),
        ("+/-|+-|+:-|+--|+ - -|1F-0F", "1-0", true),
        ("-/+|-+|-:+|--+|- - +|0F-1F", "0-1", true),
        ("0-0|0:0|-/-|-:-|--|- - -|½-0|0-1/2", "*", true),
    ] {
        for text in spellings.split('|') {
            let original =
                if is_kept { format!("[OriginalResult \"{text}\"] ") } else { String::new() };
            let tag = format!("[Result \"{text}\"]\n\n");
            assert_read(&[(
                &format!("{tag}{text}\n\n{tag}{italian} {text} {{why}}\n\n{tag}1. d4"),
                &format!(
                    "{original}{result} | {original}{italian} {{ why }} {result} | {original}1. d4 {result}"
                ),
            )]);
        }
    }
    assert_read(&[
        ("1. e4 e5 0-0", "[OriginalResult \"0-0\"] 1. e4 e5 *"),
        (&format!("{italian} 0-0"), &format!("[OriginalResult \"0-0\"] {italian} *")),
        (&format!("{italian} 4. 0-0"), &format!("{italian} 4. O-O *")),
        (&format!("{italian} 4. 0-0 Nf6 5. d3 0-0"), &format!("{italian} 4. O-O Nf6 5. d3 O-O *")),
        (
            &format!("[Result \"0-0\"] {italian} 4. 0-0 0-0 (both late)"),
            &format!("[OriginalResult \"0-0\"] {italian} 4. O-O {{ both late }} *"),
        ),
        ("[Result \"1-0\"] 1. e4 +-", "1. e4 $18 1-0"),
        ("[Result \"1-0\"] 1. e4 *", "1. e4 1-0"),
        ("[Result \"adjourned\"] 1. e4 *", "[OriginalResult \"adjourned\"] 1. e4 *"),
        (
            "[Result \"1-0\"] 1. e4 0-1",
            "1. e4 { 0-1 } 1-0 <the moves end in `0-1`, but the Result tag says `1-0`, which is kept>",
        ),
    ]);
}

#[test]
fn games_are_told_apart_without_results_tags_or_moves() {
    assert_read(&[
        (
            "1. e4 e5 2. d4\n1. d4\n[Event \"A\"]\n\n[Event \"B\"]\n1. c4 1-0 {resigns} 1. f4 *",
            "1. e4 e5 2. d4 * | 1. d4 * | [Event \"A\"] * | [Event \"B\"] 1. c4 { resigns } 1-0 | 1. f4 *",
        ),
        ("1. e4 e5\n1. d4 d5\n", "1. e4 e5 * | 1. d4 d5 *"),
        ("1 e4 1-0\n1 d4 *", "1. e4 1-0 | 1. d4 *"),
        ("1. e4 1-0 1-0\n\n1. d4 *", "1. e4 1-0 | 1. d4 *"),
        ("Only words.\n", ""),
    ]);
    for pgn in ["1. e4\n1... e5", "1. e4\n1. e5", "e4\n1... e5", "e4\n1. ... e5", "e4\n1…e5"] {
        assert_eq!(games(pgn), ["1. e4 e5 *"], "{pgn}");
    }
}

#[test]
fn a_game_without_moves_is_not_merged_with_the_next() {
    let players = |pgn: &str| -> Vec<String> {
        let show = |game: ParsedGame| {
            let names = ["Event", "White", "Black"].map(|it| game.record.tag(it).unwrap_or("?"));
            written(&game.record);
            format!("{} {}", names.concat(), game.record.main_line.moves.len())
        };
        read(pgn).into_iter().map(|game| show(game.unwrap())).collect()
    };
    for result in ["-/+", "+/-", "+-", "0-0", "--", "-/-", "0-1", "1F-0F", "*"] {
        let first = format!("[White \"A\"]\n[Black \"B\"]\n[Result \"{result}\"]\n");
        for end in
            ["\n_\n\n", "_\n", "\n{late} _\n\n", "\n_ {late}\n", "\n{late}\n\n", "\nlate\n", "\n"]
        {
            for (next, expected) in [
                ("[Event \"E\"]\n[Date \"2026.03.01\"]\n\n", "E?? 2"),
                ("[Round \"2\"]\n[Black \"D\"]\n[White \"C\"]\n", "?CD 2"),
                ("[White \"C\"]\n", "?C? 2"),
            ] {
                let pgn = format!("{first}{}{next}1. c4 c5 *", end.replace('_', result));
                assert_eq!(players(&pgn), ["?AB 0", expected], "{pgn}");
                assert_eq!(read(&pgn)[0].as_ref().unwrap().record.tag("Round"), None, "{pgn}");
            }
        }
        assert_eq!(players(&format!("{first}\n{result}\n\n1. c4 c5 *")), ["?AB 0", "??? 2"]);
    }
    assert_eq!(players("[White \"A\"]\n\n+/-\n\n[Event \"E\"]\n1. c4 *"), ["?A? 0", "E?? 1"]);
    for one_game in [
        "[White \"A\"]\n\n[Result \"*\"]\n\n[Event \"E\"]\n\n1. c4 *",
        "[Event \"E\"]\n[White \"A\"]\n[Result \"*\"]\n\n[ECO \"A10\"]\n1. c4 *",
        "[Event \"E\"]\n[White \"A\"]\n[Result \"*\"]\n% note\n[ECO \"A10\"]\n1. c4 *",
        "[Event \"E\"][White \"A\"][Result \"1-0\"][FEN \"k7/8/8/8/8/8/8/KR6 w\"]\n+-\n1. Rb2",
    ] {
        assert_eq!(players(one_game), ["EA? 1"], "{one_game}");
    }
}

#[test]
fn a_null_move_is_read_in_every_spelling() {
    for null in ["--", "Z0", "<>", "0000", "@@@@"] {
        assert_eq!(
            games(&format!("1. d4 {null} 2. c4 d5 3.{null} *")),
            ["1. d4 -- 2. c4 d5 3. -- *"]
        );
    }
}

#[test]
fn piece_letters_are_read_in_each_language() {
    let english = "1. e4 d5 2. exd5 Nf6 3. Bb5+ c6 4. dxc6 Qb6 (4... Nxc6 5. Ke2) 5. cxb7+ Kd8 \
        6. bxa8=Q {Bb5} Rg8 7. Nf3 e5 8. O-O 1-0";
    let clean = games(english);
    assert!(!clean[0].contains('<'), "{clean:?}");
    for letters in [
        "K D T L S",
        "K D T L P",
        "R D T F C",
        "R D T A C",
        "R D T B C",
        "K H W G S",
        "K D V S J",
        "K V B F H",
        "Кр Ф Л С К",
    ] {
        let letters: Vec<&str> = letters.split(' ').collect();
        let translate = |text: &str| -> String {
            let letter = |it| "KQRBN".find(it).map_or(String::from(it), |at| letters[at].into());
            text.chars().map(letter).collect()
        };
        let pgn = translate(english).replace(&translate("{Bb5}"), "{Bb5}");
        for promotion in ["=Q", "Q", "(Q)", " Q"] {
            let pgn = pgn.replace(&translate("=Q"), &translate(promotion));
            assert_eq!(games(&format!("{pgn}\n{english}\n{pgn}")), [&*clean[0]; 3], "{pgn}");
        }
    }
}

#[test]
fn letters_that_english_has_too_are_read_by_what_is_legal() {
    let read_as = |name| format!("<{}>", PgnFault::ReadAs(name));
    let rook = "[FEN \"k7/8/8/8/8/8/8/4K1R1 w - - 0 1\"] [SetUp \"1\"]";
    assert_read(&[
        (
            "1. e4 e5 2. Pf3 Pc6 3. d4 exd4 *",
            &format!("1. e4 e5 2. Nf3 Nc6 3. d4 exd4 * {}", read_as("Dutch")),
        ),
        ("1. e4 e5 2. Re2 *", &format!("1. e4 e5 2. Ke2 * {}", read_as("French"))),
        ("1. Pe4 Pe5 2. Pf3 *", "1. e4 e5 2. f3 *"),
        ("1. e4 Nc6 2. Pf3 *", "1. e4 Nc6 2. f3 *"),
        (&format!("{rook} 1. Rf1 *"), &format!("{rook} 1. Rf1 *")),
    ]);
    assert_eq!(games(&format!("1. Sf3 *\n{rook} 1. Rf1 *"))[1], format!("{rook} 1. Rf1 *"));
    assert!(games("1. e4 e5 2. Pf3 Pc6 3. d5")[0].starts_with("1. e4 e5 2. Nf3 Nc6 { Not read"));
    assert!(
        games(&format!("1. Cf3 *\n1. e4 *\n{rook} 1. Rf1 *"))[2].contains("English piece letters")
    );
}

#[test]
fn letters_that_cannot_be_read_are_named_as_the_cause() {
    let two = |word: &str, one, other| PgnFault::TwoLanguages(word.into(), one, other);
    assert_read(&[
        (
            "1. Pf3 Pc6 *",
            &format!("{{ Not read: 1. Pf3 Pc6 }} * <{}>", two("Pf3", "English", "Dutch")),
        ),
        (
            "e4 e5 Se2 *",
            &format!("{{ Not read: e4 e5 Se2 }} * <{}>", two("Se2", "German", "Czech")),
        ),
        (
            "1. Sf3 d5 2. Lb5 *",
            "1. Nf3 d5 { Not read: 2. Lb5 } * <Lb5 (Bb5 in English) is an illegal move for White>",
        ),
    ]);
    let mixed = read("1. Nf3 Sf6 *").remove(0).unwrap();
    assert_eq!(mixed.first_error().unwrap().fault, PgnFault::MixedLanguages("Sf6".into()));
}

/// For each game: the White tag, the first comment, and whether its encoding was guessed.
fn decoded(bytes: &[u8], named: Option<&'static Encoding>) -> Vec<String> {
    let show = |game: ParsedGame| {
        let comments = game.record.main_line.moves[0].comments.join(" ");
        let remark = game.guess.map(|_| " (guess)").or(game.loss().map(|_| " (loss)"));
        format!("{} {comments}{}", game.record.tag("White").unwrap(), remark.unwrap_or_default())
    };
    let games = PgnReader::new(Text::new("f", bytes).with_encoding(named), Variant::Standard);
    games.map(|game| show(game.unwrap())).collect()
}

#[test]
fn each_game_has_its_own_encoding() {
    let legacy = |text: &str| WINDOWS_1252.encode(text).0.into_owned();
    let utf8 = "[White \"Müller\"]\n\n1. e4 {schön}\n1-0";
    // In Windows-1252, `ß…` is valid UTF-8.
    let other = legacy("[White \"Weiß…\"]\n\n1. e4 {Weiß…\nfür Jörg\ngroß…}\n½-½");
    let plain = b"[White \"A\"] 1. e4 {b} *";
    for gap in ["\n\n", "\r\n", "\n\u{feff}"] {
        let file = [utf8.as_bytes(), &other, plain, utf8.as_bytes()].join(gap.as_bytes());
        let expected = |remark| {
            ["Müller schön", &format!("Weiß… Weiß… für Jörg groß…{remark}"), "A b", "Müller schön"]
                .map(str::to_owned)
        };
        assert_eq!(decoded(&file, None), expected(" (guess)"));
        assert_eq!(decoded(&file, Some(WINDOWS_1252)), expected(""));
    }
    let unparted = [utf8.as_bytes(), &legacy("[White \"Jörg\"] 1. e4 *")].concat();
    assert_eq!(decoded(&unparted, None), ["Müller schön", "Jörg  (guess)"]);
    let titled = [&legacy("# für Jörg\n"), utf8.as_bytes()].concat();
    assert_eq!(decoded(&titled, None), ["Müller schön (guess)"]);
}

#[test]
fn a_stray_byte_spoils_only_its_game() {
    for (byte, named) in [(0xff, Some(UTF_8)), (0, None)] {
        let file = [&b"[White \"A\"] e4 {a"[..], &[byte], "} *\n[White \"É\"] e4 {b} *".as_bytes()];
        assert_eq!(decoded(&file.concat(), named), ["A a\u{fffd} (loss)", "É b"]);
    }
}

#[test]
fn what_follows_a_result_stays_with_its_game() {
    for after in [
        " {on time}\n",
        "\n{on time}\n",
        "\n\n{on time}\n\n",
        " (on time)\n",
        " on time\n",
        "\n; on time\n",
    ] {
        assert_read(&[(
            &format!("1. e4 1-0{after}[Event \"B\"]\n1. d4 0-1{after}"),
            "1. e4 { on time } 1-0 | [Event \"B\"] 1. d4 { on time } 0-1",
        )]);
    }
    assert_read(&[
        ("1. e4 1-0\n\n{next}\n[Event \"B\"] *", "1. e4 1-0 | [Event \"B\"] { next } *"),
        ("1. e4 1-0\n{last}\n\n{next}\n\n1. d4 *", "1. e4 { last } 1-0 | { next } 1. d4 *"),
        ("1. e4 1-0 (1... e5 holds)\n1. d4 *", "1. e4 { 1... e5 holds } 1-0 | 1. d4 *"),
    ]);
}

#[test]
fn a_title_is_a_comment() {
    for title in ["Club games, 2024", "Round 1. March 3.", "The \"Open\" (A)", "Für Jörg ====="] {
        let game = format!("[Event \"A\"] {{ {title} }} 1. e4 *");
        let pgn = format!("{title}\n\n[Event \"A\"]\n1. e4 *\n\n{title}\n[Event \"A\"]\n1. e4 *");
        assert_eq!(games(&pgn), [&*game; 2]);
    }
}

#[test]
fn a_game_in_small_letters_keeps_its_bishops() {
    let pgn = "1. e4 e5 2. Nf3 Nc6 3. b4 Bc5 4. Bb5 Nf6 5. bxc5 O-O 6. Bxc6 bxc6 *";
    assert_eq!(games(&pgn.to_lowercase()), [pgn]);
}

#[test]
fn no_comment_is_lost() {
    assert_read(&[
        (
            "{file}\n[Event \"A\"]\n1. e4 ; a } b\n({only words}) e5 {two\n  lines\u{a0}!} *",
            "[Event \"A\"] { file } 1. e4 ; a } b only words 1... e5 { two lines\u{a0}! } *",
        ),
        (
            "% top\n[Event \"A\"]\n# 1. d4\n1. e4 1-0\n\n# Coach: {look}\n\n1. d4 *\n%end",
            "[Event \"A\"] { % top # 1. d4 } 1. e4 1-0 | ; # Coach: {look} 1. d4 { %end } *",
        ),
        ("1. e4 (1. d4 1-0) (1972) *", "1. e4 (1. d4 { 1-0 }) { 1972 } *"),
    ]);
}

#[test]
fn no_line_of_moves_starts_like_a_tag_or_an_escape() {
    let pgn = format!("e4 {{{}}}", "word [%clk 0:01:00] 5 % ".repeat(40));
    let written = written(&read(&pgn).remove(0).unwrap().record);
    let lines: Vec<&str> = written.lines().skip(8).collect();
    assert!(lines.len() > 10);
    assert!(lines.iter().all(|line| line.len() < 80 && !line.starts_with(['[', '%'])));
}

#[test]
fn a_command_stays_on_one_line() {
    for command in ["[%cal Ge2e4, Gd2d4, Rg1f3]", "a[%clk 0:01:00]", "[%eval 0.1][%emt 0:00:05]"] {
        for length in 30..80 {
            let pgn = format!("e4 {{{} {command} and more}}", "x".repeat(length));
            assert!(written(&read(&pgn).remove(0).unwrap().record).contains(command), "{pgn}");
        }
    }
}

#[test]
fn what_was_not_read_is_told_from_the_comment_that_it_was_joined_to() {
    let text = written(&read("1. e4 {good} e4 {[%clk 0:01]} *").remove(0).unwrap().record);
    let comments = read(&text).remove(0).unwrap().record.main_line.moves.remove(0).comments;
    assert_eq!(comments, ["good", "Not read: e4 [%clk 0:01]"]);
}

#[test]
fn move_numbers_are_kept_or_warned_of() {
    let fen = "[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 1\"]";
    assert_read(&[
        (
            &format!("{fen} 40... Kd7 (40... Kf7) 41. Ra7+"),
            &format!("{fen} [SetUp \"1\"] 40... Kd7 (40... Kf7) 41. Ra7+ *"),
        ),
        (
            "5. e4 e5 6. d4",
            "5. e4 e5 6. d4 * <the first move has the number 5, but there is no FEN tag; moves may be missing>",
        ),
        (
            "1. e4 e5 3. d4 d5 4. c4",
            "1. e4 e5 2. d4 d5 3. c4 * <a move's number does not fit; moves may be missing. `3.` is written as `2.`>",
        ),
    ]);
    for pgn in ["0. e4", "70000. e4", "1... e4", "1. e4 (2. d4)", "e4 e5 9. d4"] {
        assert!(games(pgn)[0].contains("does not fit"), "{pgn}");
    }
}

#[test]
fn chess960_is_known_by_its_tag_its_start_or_its_castling() {
    let game = |tags: &str, fen: &str, moves: &str| {
        let game = read(&format!("{tags}[FEN \"{fen}\"] {moves}")).remove(0).unwrap();
        assert_eq!(game.problems, [], "{fen}");
        written(&game.record);
        (game.record.start.variant(), game.record.tag("Variant").map(str::to_owned))
    };
    let chess960 = |name: &str| (Variant::Chess960, Some(name.to_owned()));
    let ending = "1r2k3/8/8/8/8/8/8/5KR1 w Kq - 0 7";
    assert_eq!(
        game("[Variant \"Fischer Random\"]", ending, "0-0 0-0-0"),
        chess960("Fischer Random")
    );
    let freestyle = game("[Variant \"Freestyle Chess\"]", ending, "Ke1");
    assert_eq!(freestyle, chess960("Freestyle Chess"));
    assert_eq!(game("", ending, "7. O-O"), chess960("Chess960"));
    let start = "bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w KQkq - 0 1";
    assert_eq!(game("", start, "1. g3"), chess960("Chess960"));
    for careless in ["r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1", "r3k2r/8/8/8/8/8/8/R4K1R w KQkq - 0 1"]
    {
        assert_eq!(game("", careless, "1. Ra2"), (Variant::Standard, None));
    }
}

#[test]
fn what_cannot_be_read_is_kept_as_text_and_the_next_game_is_read() {
    let not_a_tag = "<a tag does not have the form [Name \"value\"]>";
    for (bad, expected) in [
        (
            "1. e4 e4! {why} 2. d4 (2. c4) 1-0",
            "1. e4 { Not read: e4! why 2. d4 (2. c4) } 1-0 <e4 is an illegal move for Black>",
        ),
        (
            "1. e4 (1... e5 {b} 2. d4 (2. c4)) (1. d4 d4) e5 *",
            "1. e4 { Not read: 1... e5 b 2. d4 (2. c4) } (1. d4 { Not read: d4 }) 1... e5 * \
             <e5 is an illegal move for White> <d4 is an illegal move for Black>",
        ),
        (
            "1. e4 e5 Diagram 2. Zf3 Zc6 3. d4 *",
            "1. e4 e5 { Not read: Diagram Not read: 2. Zf3 Zc6 3. d4 } * \
             <`Diagram` is not a move such as e4, Nf3 or O-O> <`Zf3` is not a move such as e4, Nf3 or O-O>",
        ),
        (
            "[Site \"x\"] Club games\n[ECO \"y\"]\n1. e4 *",
            "[Site \"x\"] [ECO \"y\"] { Not read: Club games } 1. e4 * <`Club` is neither a tag, a move nor a comment>",
        ),
        (
            "Games\n\n1. e4 *",
            "{ Not read: Games } 1. e4 * <`Games` is not a move such as e4, Nf3 or O-O>",
        ),
        (
            "[Round 1]\n[Site \"x\"]\ne4 *",
            &format!("[Site \"x\"] [Round \"1\"] 1. e4 * {not_a_tag}"),
        ),
        ("[Site \"x]\ne4 *", &format!("[Site \"x\"] 1. e4 * {not_a_tag}")),
        ("[Site \"x\"\ne4 *", &format!("[Site \"x\"] 1. e4 * {not_a_tag}")),
        ("Site \"x\"]\ne4 *", &format!("[Site \"x\"] 1. e4 * {not_a_tag}")),
        ("[\"x\"]\ne4 *", &format!("{{ Not read: [\"x\"] }} 1. e4 * {not_a_tag}")),
        (
            "[FEN \"8/8 w\"] 1. e4 {a} 1-0",
            "{ Not read: [FEN \"8/8 w\"] 1. e4 a } 1-0 <in the FEN tag, the board has 2 ranks, not 8>",
        ),
        (
            "[Variant \"Crazyhouse\"] 1. e4 {a} P@e5 1-0",
            "[Variant \"Crazyhouse\"] 1. e4 { a } P@e5 1-0 <the variant `Crazyhouse` is neither standard chess nor Chess960>",
        ),
        ("e4 f5 Qh5 Z0", "1. e4 f5 2. Qh5+ { Not read: Z0 } * <a null move is played in check>"),
        (
            "e4 $256 e5",
            "1. e4 { Not read: $256 } 1... e5 * <`$256` is not an annotation glyph from $0 to $255>",
        ),
        (
            "e4 [%clk 0:01] e5",
            "1. e4 { Not read: [%clk 0:01] } 1... e5 * <`[%clk 0:01]` is neither a tag, a move nor a comment>",
        ),
        (
            "e4 {open\ne5 1-0",
            "1. e4 { open e5 1-0 } * <a comment is opened with `{` and not closed>",
        ),
        ("e4 (d4\nd5 1-0", "1. e4 (1. d4 d5) 1-0 <a variation is opened with `(` and not closed>"),
        (
            "e4 {a {b} c} e5",
            "1. e4 { a {b Not read: c) } 1... e5 * <`c` is not a move such as e4, Nf3 or O-O>",
        ),
        ("e4 ) e5", "1. e4 { Not read: ) } 1... e5 * <`)` closes nothing>"),
        (
            "(d4) e4",
            "{ Not read: (d4) } 1. e4 * <a variation comes before any move that it could replace>",
        ),
    ] {
        let pgn = format!("\n{bad}\n[Event \"B\"]\n1. d4 {{fine}} *");
        assert_eq!(games(&pgn), [expected, "[Event \"B\"] 1. d4 { fine } *"]);
        assert_eq!(read(&pgn).remove(0).unwrap().problems[0].line, 2, "{bad}");
    }
}

#[test]
fn limits_are_named() {
    let nested = |depth| games(&format!("e4 {}{} e5", "(d4 ".repeat(depth), ")".repeat(depth)));
    assert!(nested(MAX_NESTING)[0].ends_with(")) 1... e5 *"));
    for depth in [MAX_NESTING + 1, 10_000] {
        let game = &nested(depth)[0];
        assert!(game.ends_with(" 1... e5 * <variations are nested more than 100 deep>"));
        assert_eq!(game.matches("d4").count(), depth);
    }
    assert_eq!(
        games(&format!("\ne4 {{{}}} e5 *\n1. d4 *", "x".repeat(MAX_GAME))),
        ["f:2: game 1: the game is longer than 4194304 bytes", "1. d4 *"]
    );
}

#[test]
fn a_file_may_be_one_line() {
    let game = format!("[Event \"A\"] 1. e4 {{{}}} * ", "x".repeat(MAX_GAME / 4));
    let games = read(&game.repeat(9));
    assert_eq!(games.len(), 9);
    for game in games.into_iter().map(Result::unwrap) {
        assert_eq!(game.record.main_line.moves[0].comments[0].len(), MAX_GAME / 4);
    }
}

#[test]
fn a_game_cut_short_by_a_damaged_file_is_not_passed_off_as_whole() {
    let read = games("1. e4 1-0\n1. d4 d5\0\0 2. c4 0-1");
    assert!(read.len() == 2 && read[0] == "1. e4 1-0" && read[1].contains("zero byte"), "{read:?}");
}

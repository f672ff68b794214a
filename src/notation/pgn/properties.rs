//! Property tests. However one token of a file is damaged, no game and no comment is lost, and
//! skipping games finds the same ones as reading them. The short cuts agree with the general rules.

use super::lexeme::Lexeme;
use super::tests::written;
use super::*;
use crate::board::{Position, Variant};
use crate::notation::san::Pattern;
use crate::notation::text::Text;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const DEBRIS: [&str; 26] = [
    "", "{", "}", "(", ")", "[", "]", "\"", "\\", ";", "$", "$999", "*", "1-0", "0-0", "+-", "--",
    "1.", "77...", "Ke9", "Qh5", "e8=Q", "é", "[Event", "\n", "\n\n",
];

/// Writes random games. Each tag value and comment contains a unique word, so that its loss can be
/// detected.
struct Author {
    random: Xoshiro256PlusPlus,
    tokens: Vec<String>,
    words: Vec<String>,
}

impl Author {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn word(&mut self) -> String {
        self.words.push(format!("word{}z", self.words.len()));
        self.words[self.words.len() - 1].clone()
    }

    fn maybe_comment(&mut self) {
        if self.below(3) == 0 {
            let rest = ["", " [%clk 0:01:00]", " (or 1. e4)", "\n\"1-0\""][self.below(4)];
            let comment = format!("{{{}{rest}}} ", self.word());
            self.tokens.push(comment);
        }
    }

    fn line(&mut self, mut position: Position, depth: usize) {
        self.maybe_comment();
        for _ in 0..=self.below(8) {
            let moves = position.legal_moves();
            if moves.is_empty() {
                return;
            }
            let mv = moves[self.below(moves.len())];
            let space = [" ", " ", "\n"][self.below(3)];
            self.tokens.extend([position.move_number() + " ", position.to_san(mv) + space]);
            if self.below(5) == 0 {
                self.tokens.push("$14 ".to_owned());
            }
            self.maybe_comment();
            if depth < 2 && self.below(5) == 0 {
                self.tokens.push("(".to_owned());
                self.line(position, depth + 1);
                self.tokens.push(") ".to_owned());
            }
            position = position.play(mv);
        }
    }

    fn game(&mut self) {
        for name in ["Event", "White", "Black"] {
            let tag = format!("[{name} \"{}\"]\n", self.word());
            self.tokens.push(tag);
        }
        if self.below(3) == 0 {
            self.tokens.push(format!("[FEN \"{}\"]\n", Position::start().to_fen()));
        }
        self.tokens.push("\n".to_owned());
        self.line(Position::start(), 0);
        let result = ["1-0\n", "1/2-1/2\n", "*\n"][self.below(3)];
        self.tokens.push(result.to_owned());
        self.maybe_comment();
        self.tokens.push("\n\n".to_owned());
    }
}

fn read(pgn: &str) -> Vec<ParsedGame> {
    PgnReader::new(Text::new("f", pgn.as_bytes()), Variant::Standard).map(Result::unwrap).collect()
}

/// The tags of each game, with its moves read or skipped.
fn headers(pgn: &str, reads_moves: bool) -> Vec<tags::Tags> {
    let mut reader = PgnReader::new(Text::new("f", pgn.as_bytes()), Variant::Standard);
    let next = || {
        reader.next_header()?.unwrap();
        if reads_moves {
            reader.read_game(&mut Reading::default()).unwrap();
        }
        Some(reader.tags().clone())
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn a_skipped_game_ends_where_a_read_one_does() {
    let moves =
        "1. e4 {1-0 [a] (b} e5 2. Nf3 {\n*} Nc6 (2... d6 1-0)\n3. Bb5 a6 4. O-O Nf6\n5. Re1";
    let ends = [
        "1-0",
        "1 - 0",
        "½-½",
        "*",
        "{a}1/2",
        "\n",
        "; 1-0\n",
        "\n% 1-0\n",
        "(b5\n",
        "{a\n",
        "0-0",
    ];
    let starts = [
        " 1. d4",
        "\n1. d4",
        "\n  1 d4",
        "\n\nd4",
        " [Site \"x\"] d4",
        "\nSite \"x\"]\nd4",
        "\n[Site x]\n",
    ];
    for (end, start) in ends.into_iter().flat_map(|end| starts.map(|start| (end, start))) {
        // The padding moves the end through a block of the skimmer.
        for padding in (0..64).step_by(7).map(|length| " ".repeat(length)) {
            let pgn = format!("{moves} {padding}{end}{start} {{{:80}}} *\n[Event \"A\"] *", "");
            assert_eq!(headers(&pgn, false), headers(&pgn, true), "{pgn}");
        }
    }
}

#[test]
fn a_plain_word_is_what_the_general_rules_make_of_it() {
    const PIECES: [&str; 30] = [
        "N", "Q", "K", "b", "e", "x", "b5", "e8", "c4", "a1", "1", "0", "12", ".", "...", "+", "#",
        "=", "!", "?", "O-O", "-O", "-", "/2", " ", " ", ")", "\n", "\n", "…",
    ];
    let (mut random, mut plain_words) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for _ in 0..40_000 {
        let text = [(); 5].map(|()| PIECES[random.next_u32() as usize % PIECES.len()]).concat();
        let Some((lexeme, length)) = plain::word(&scan::padded(text.as_bytes(), 0)) else {
            continue;
        };
        let general = match lexeme {
            Lexeme::Move(pattern) => {
                assert_eq!(pattern, Pattern::read(&text[..length]), "{text:?}");
                Lexeme::Move(None)
            }
            other => other,
        };
        assert_eq!(word::read(text.lines().next().unwrap()), (general, length), "{text:?}");
        plain_words += 1;
    }
    assert!(plain_words > 3000, "{plain_words}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_damaged_token_loses_nothing(
        seed: u64,
        (token, from, length) in any::<(Index, Index, Index)>(),
        is_whole: bool,
        debris in select(&DEBRIS[..]),
    ) {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut author = Author { random, tokens: Vec::new(), words: Vec::new() };
        let ends = [(); 3].map(|()| {
            author.game();
            author.tokens.len()
        });
        let Author { mut tokens, words, .. } = author;
        let clean = read(&tokens.concat());
        prop_assert!(clean.len() == 3 && clean.iter().all(|game| game.problems.is_empty()));

        // Replace the token, or up to two of its characters, with the debris.
        let at = token.index(tokens.len());
        let size = tokens[at].trim_end().len();
        let from = from.index(size + 1);
        let range = if is_whole { 0..size } else { from..size.min(from + length.index(3)) };
        tokens[at].replace_range(range, debris);
        let pgn = tokens.concat();
        let games = read(&pgn);
        let output: String = games.iter().map(|game| written(&game.record)).collect();

        for word in words.iter().filter(|&word| pgn.contains(word)) {
            prop_assert!(output.contains(word), "{word} is lost:\n{pgn}\n{output}");
        }
        prop_assert_eq!(headers(&pgn, false), headers(&pgn, true), "{}", pgn);
        prop_assert!(games.len() >= 3, "a game is lost:\n{pgn}\n{output}");
        let damaged = ends.iter().position(|&end| at < end);
        for (_, game) in clean.iter().enumerate().filter(|&(index, _)| Some(index) != damaged) {
            let moves = |game: &ParsedGame| -> Vec<_> {
                game.record.main_line.moves.iter().map(|it| it.mv).collect()
            };
            let is_same = |it: &ParsedGame| {
                it.record.tag("White") == game.record.tag("White") && moves(it) == moves(game)
            };
            prop_assert!(games.iter().any(is_same), "a sound game is spoilt:\n{pgn}\n{output}");
        }
    }
}

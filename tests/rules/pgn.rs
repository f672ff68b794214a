//! SAN against shakmaty, and the public PGN types against pgn-reader.

use crate::samples::{Dice, SAMPLES};
use pgn_reader::{Nag, RawComment, RawTag, Reader, SanPlus, Skip, Visitor};
use ravelin::{Glyph, Move, Pgn, PgnLine, PgnMoveMut, PgnStream, Position, Value, Variant};
use shakmaty::{CastlingMode, Chess, Position as _, fen::Fen, san::San};
use std::ops::ControlFlow::{self, Continue};
use std::time::Duration;

fn uci(mv: shakmaty::Move) -> String {
    mv.to_uci(CastlingMode::Chess960).to_string()
}

#[test]
fn san_is_written_and_read_as_shakmaty_does() {
    let (mut dice, mut compared) = (Dice::new(1), 0);
    for position in SAMPLES.iter().step_by(5).map(|it| it.position) {
        let fen: Fen = position.to_fen().parse().unwrap();
        let Ok(peer) = fen.into_position::<Chess>(CastlingMode::Chess960) else { continue };
        let ours =
            |text: &str| position.parse_san(text).ok().map(|it| it.to_uci(Variant::Chess960));
        for mv in peer.legal_moves() {
            let text = SanPlus::from_move(peer.clone(), mv).to_string();
            assert_eq!(ours(&text), Some(uci(mv)), "{text} in {position}");
            assert_eq!(position.to_san(position.parse_san(&text).unwrap()), text, "{position}");
            compared += 1;
        }
        // Most of these are illegal or ambiguous. Unlike shakmaty, we do not insist on the `x`.
        for _ in 0..20 {
            let piece = dice.pick(&["N", "B", "R", "Q", "K", "Ra", "N1", "Qd"]).unwrap();
            let to = ravelin::Square::from_index(dice.below(64));
            let text =
                format!("{piece}{}{to}", if position.piece_on(to).is_some() { "x" } else { "" });
            let theirs = text.parse::<San>().unwrap().to_move(&peer).ok().map(uci);
            assert_eq!(ours(&text), theirs, "{text} in {position}");
        }
    }
    assert!(compared > 30_000, "{compared}");
}

#[test]
fn a_move_from_another_position_is_written_in_uci_notation() {
    for pair in SAMPLES.windows(3).step_by(9) {
        let (position, legal) = (pair[0].position, pair[0].position.legal_moves());
        for mv in pair[2].position.legal_moves() {
            assert_eq!(
                position.to_san(mv) == mv.to_string(),
                !legal.contains(&mv),
                "{mv} in {position}"
            );
        }
    }
}

fn random_line(dice: &mut Dice, mut position: Position, most: usize) -> Vec<Move> {
    let length = 1 + dice.below(most);
    let next = || dice.pick(&position.legal_moves()).inspect(|&mv| position = position.after(mv));
    std::iter::from_fn(next).take(length).collect()
}

/// Gives random notes to `first` and the moves after it, and checks that each reads back.
fn annotate(dice: &mut Dice, first: PgnMoveMut, depth: usize) {
    let mut next = Some(first);
    while let Some(mut played) = next {
        if depth < 2 && dice.below(8) == 0 {
            let line = random_line(dice, *played.get().before(), 4);
            annotate(dice, played.add_variation(&line).unwrap(), depth + 1);
        }
        let clock = (dice.below(2) == 0).then(|| Duration::from_millis(dice.word() % 40_000_000));
        let evals = [
            Value::Centipawns(dice.below(4000) as i32 - 2000),
            Value::IsMated(3),
            Value::Mates(12),
        ];
        let eval = evals.get(dice.below(8)).copied();
        let words = ["Für Jörg.", "1-0 (or 1. e4)", "a \"b\" ; c"].get(dice.below(12)).copied();
        let glyphs: Vec<Glyph> = (0..dice.below(7) / 3).map(|_| Glyph(dice.word() as u8)).collect();
        played.set_comment("To be replaced. [%clk 0:00:01]").unwrap();
        played.set_glyphs(&[Glyph::BLUNDER]);
        played.set_clock(clock);
        played.set_glyphs(&glyphs);
        played.set_comment(words.unwrap_or_default()).unwrap();
        played.set_eval(eval);
        let now = played.get();
        assert_eq!((now.clock(), now.eval(), now.comment().as_deref()), (clock, eval, words));
        assert!(now.glyphs().eq(glyphs));
        next = played.into_next();
    }
}

fn random_file(dice: &mut Dice, games: usize) -> String {
    let game = |number: usize| {
        let mut game = ravelin::Game::default();
        random_line(dice, Position::start(), 120).into_iter().for_each(|mv| game.make(mv));
        let mut pgn = Pgn::from(&game);
        pgn.set_tag("Event", ["Open", "The \"Big\" one", "Réti \\ memorial"][number % 3]).unwrap();
        pgn.set_tag("Round", &number.to_string()).unwrap();
        annotate(dice, pgn.edit(0).unwrap(), 0);
        pgn.to_string()
    };
    (0..games).map(game).collect()
}

/// Lists the moves, glyphs, comments and brackets of `line`.
fn list(line: PgnLine, events: &mut Vec<String>) {
    for played in line {
        events.push(played.mv().unwrap().to_uci(Variant::Chess960));
        events.extend(played.glyphs().map(|it| format!("${}", it.0)));
        events.extend(played.comments().map(String::from));
        for variation in played.variations() {
            events.push("(".into());
            list(variation, events);
            events.push(")".into());
        }
    }
}

/// Lists the same with pgn-reader, after the tags.
struct Lister(Vec<String>);

impl Visitor for Lister {
    type Tags = ();
    /// For each open line, the positions before and after its last move.
    type Movetext = Vec<[Chess; 2]>;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        Continue(())
    }

    fn tag(&mut self, (): &mut (), name: &[u8], value: RawTag) -> ControlFlow<()> {
        self.0.push(format!("{}={}", str::from_utf8(name).unwrap(), value.decode_utf8().unwrap()));
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<(), Self::Movetext> {
        Continue(vec![Default::default()])
    }

    fn san(&mut self, lines: &mut Self::Movetext, san: SanPlus) -> ControlFlow<()> {
        let [before, after] = lines.last_mut().unwrap();
        let mv = san.san.to_move(after).unwrap();
        *before = after.clone();
        after.play_unchecked(mv);
        self.0.push(uci(mv));
        Continue(())
    }

    fn nag(&mut self, _: &mut Self::Movetext, nag: Nag) -> ControlFlow<()> {
        self.0.push(format!("${}", nag.0));
        Continue(())
    }

    fn comment(&mut self, _: &mut Self::Movetext, comment: RawComment) -> ControlFlow<()> {
        let words: Vec<&str> =
            str::from_utf8(comment.as_bytes()).unwrap().split_whitespace().collect();
        self.0.push(words.join(" "));
        Continue(())
    }

    fn begin_variation(&mut self, lines: &mut Self::Movetext) -> ControlFlow<(), Skip> {
        let before = lines.last().unwrap()[0].clone();
        lines.push([before.clone(), before]);
        self.0.push("(".into());
        Continue(Skip(false))
    }

    fn end_variation(&mut self, lines: &mut Self::Movetext) -> ControlFlow<()> {
        lines.pop();
        self.0.push(")".into());
        Continue(())
    }

    fn end_game(&mut self, _: Self::Movetext) {}
}

#[test]
fn annotated_games_are_read_as_pgn_reader_reads_them() {
    let mut dice = Dice::new(2);
    let file = random_file(&mut dice, 60);
    // The reader's buffers are refilled twice.
    assert!(file.len() > 140_000, "{}", file.len());
    let games: Vec<Pgn> = Pgn::read(file.as_bytes()).map(Result::unwrap).collect();
    assert!(games.iter().map(Pgn::to_string).collect::<String>() == file);

    for saved in [file.clone(), file.replace('\n', "\r\n")] {
        let (mut stream, mut peer) =
            (PgnStream::new(saved.as_bytes()), Reader::new(saved.as_bytes()));
        for game in &games {
            let mut theirs = Lister(Vec::new());
            peer.read_game(&mut theirs).unwrap().unwrap();
            let header = stream.next_game().unwrap().unwrap();
            let mut ours: Vec<String> =
                header.tags().map(|(name, value)| format!("{name}={value}")).collect();
            if dice.below(2) == 0 {
                let (pgn, positions) = header.replay().unwrap();
                assert_eq!(pgn, game);
                assert!(pgn.main_line().map(|it| it.after()).eq(positions[1..].iter().copied()));
            }
            list(game.main_line(), &mut ours);
            assert_eq!(ours, theirs.0);
        }
        assert!(stream.next_game().is_none());
    }
}

#[test]
fn lines_are_counted_through_games_that_are_skipped() {
    let file = random_file(&mut Dice::new(3), 30);
    let expected =
        format!("PGN:{}: game 31: e5 is an illegal move for White", file.lines().count() + 2);
    for line_end in ["\n", "\r\n", "\r"] {
        let saved = format!("{file}[Event \"Last\"]\n1. e5 *").replace('\n', line_end);
        let mut stream = PgnStream::new(saved.as_bytes());
        (0..30).for_each(|_| assert!(stream.next_game().unwrap().is_ok()));
        assert_eq!(stream.next_game().unwrap().unwrap().read().unwrap_err().to_string(), expected);
        assert_eq!(Pgn::read(saved.as_bytes()).last().unwrap().unwrap_err().to_string(), expected);
    }
}

#[test]
fn what_is_set_stays_text_or_is_refused() {
    let mut pgn: Pgn = "1. e4 { Not read: 1... e4 [%clk 0:00:09] } *".parse().unwrap();
    let (e4, mut first) = (pgn.game().moves()[0], pgn.edit(0).unwrap());
    assert!(first.set_comment("a\0b").is_err() && first.set_command("a b", None).is_err());
    assert!(first.set_command("cal", Some("]} 1-0")).is_err());
    assert!(first.add_variation(&[]).is_err() && first.add_variation(&[e4, e4]).is_err());
    first.set_clock(None);
    first.set_comment("} 1-0\n\n[Event \"x\"]").unwrap();
    let again: Pgn = pgn.to_string().parse().unwrap();
    let first = again.main_line().next().unwrap();
    assert!(first.comments().eq(["} 1-0 [Event \"x\"] Not read: 1... e4 [%clk 0:00:09]"]));
    assert_eq!(first.clock(), None);

    fn nest(mut played: PgnMoveMut, mv: Move) -> usize {
        played.add_variation(&[mv]).map_or(0, |inner| 1 + nest(inner, mv))
    }
    assert_eq!(nest(pgn.edit(0).unwrap(), e4), 100);
    assert!(pgn.to_string().parse::<Pgn>().is_ok());
}

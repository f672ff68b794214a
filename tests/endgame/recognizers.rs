//! What can be checked about the recognizers without tablebases.

use crate::support::{Dice, LOSS, WIN, for_each_position, position, verdict, with_clock};
use ravelin::Position;
use ravelin::internals::{Bitboard, Score, Verdict, endgame};

const DRAW: Verdict = Verdict::DRAW;

fn evaluate(position: &Position) -> Score {
    endgame::adjust(position, Score::new(1))
}

#[test]
fn kpk_has_the_published_number_of_wins() {
    let (mut positions, mut wins) = ([0; 2], [0; 2]);
    for_each_position("KPk", Bitboard::FULL, |position| {
        let turn = position.side_to_move().index();
        positions[turn] += 1;
        wins[turn] += u32::from(verdict(position).unwrap() != DRAW);
    });
    assert_eq!((positions, wins), ([163_328, 168_024], [124_960, 97_604]));
}

#[test]
fn hanging_pieces_stalemates_and_mates_are_seen() {
    for (fen, name, expected) in [
        ("8/8/8/3k4/8/8/8/K7 w - - 0 1", "KK: draw", Some(DRAW)),
        ("8/8/8/3k4/8/8/8/KN6 w - - 0 1", "KNK: draw", Some(DRAW)),
        ("8/8/8/3k4/8/8/8/KB6 b - - 0 1", "KBK: draw", Some(DRAW)),
        ("8/8/8/3k4/8/8/8/K1B1B3 w - - 0 1", "bishops of one colour: draw", Some(DRAW)),
        ("8/8/8/3k4/8/8/8/KNN5 w - - 0 1", "KNNK: draw", Some(DRAW)),
        ("k7/3N4/1K6/3N4/8/8/8/8 w - - 0 1", "KNNK: White wins", Some(WIN)),
        ("k7/2NN4/1K6/8/8/8/8/8 b - - 0 1", "KNNK: left to the search", None),
        (
            "kb6/8/1K6/8/8/8/8/5B2 w - - 0 1",
            "minor piece against minor piece: White wins",
            Some(WIN),
        ),
        ("8/8/8/3k4/8/8/8/KQ6 b - - 0 1", "KQK: White wins", Some(LOSS)),
        ("8/8/8/3k4/4Q3/8/8/K7 b - - 0 1", "KQK: draw", Some(DRAW)),
        ("k7/2Q5/8/8/8/8/8/K7 b - - 0 1", "KQK: draw", Some(DRAW)),
        ("k7/1Q6/1K6/8/8/8/8/8 b - - 0 1", "KQK: left to the search", None),
        ("8/8/8/3k4/4R3/8/8/K7 w - - 0 1", "KRK: White wins", Some(WIN)),
        ("k7/1R6/1K6/8/8/8/8/8 b - - 0 1", "KRK: draw", Some(DRAW)),
        ("8/8/8/3k4/8/8/8/KBB5 w - - 0 1", "KBBK: White wins", Some(WIN)),
        ("8/8/8/3k4/8/8/8/KBN5 b - - 0 1", "KBNK: White wins", Some(LOSS)),
        ("8/8/8/3k4/2N5/8/8/KB6 b - - 0 1", "KBNK: draw", Some(DRAW)),
        ("8/8/8/3k4/8/8/8/KBN5 b - - 60 1", "KBNK: draw", Some(DRAW)),
        ("8/8/8/3k4/8/8/8/KR6 b - - 80 1", "KRK: left to the search", None),
        ("2k5/8/8/P7/8/8/8/K1B5 b - - 0 1", "KBPK, bishop and rook pawn: draw", Some(DRAW)),
        ("2k5/8/8/P7/8/8/8/KB6 b - - 0 1", "KBPK, bishop and rook pawn: White wins", Some(LOSS)),
        // Only a knight wins.
        ("8/P7/1kBK4/8/8/8/8/8 w - - 0 1", "KBPK, bishop and rook pawn: White wins", Some(WIN)),
    ] {
        let position = position(fen);
        assert_eq!(verdict(&position), expected, "{fen}");
        assert_eq!(verdict(&position.color_flipped()), expected, "{fen}");
        assert_eq!(endgame::describe(&position).as_deref(), Some(name), "{fen}");
    }
}

#[test]
fn ordinary_positions_are_left_alone() {
    for position in [Position::start(), position("4k3/pp3r2/8/8/8/8/P4RP1/4K3 w - - 0 1")] {
        assert_eq!((verdict(&position), endgame::describe(&position)), (None, None));
        assert_eq!(evaluate(&position), Score::new(1));
    }
}

#[test]
fn no_win_is_claimed_once_the_clock_has_run_out() {
    let mut dice = Dice::new(3);
    for material in ["KPk", "KQk", "KRk", "KBBk", "KBNk", "KBHk"] {
        for _ in 0..200 {
            let position = with_clock(&dice.ending(material), 99);
            let mates =
                position.legal_moves().into_iter().any(|mv| position.after(mv).is_checkmate());
            assert!(
                mates || verdict(&position).is_none_or(|verdict| verdict == DRAW),
                "{}",
                position.to_fen()
            );
        }
    }
}

#[test]
fn evaluations_keep_to_the_verdicts_and_are_never_decisive() {
    let mut dice = Dice::new(4);
    for material in ["KPk", "KRk", "KBNk", "KBHk", "KNNk", "KBkn", "KPPNk", "KQQQQQQQQQQQk"] {
        for _ in 0..500 {
            let position = dice.ending(material);
            let score = evaluate(&position);
            assert!(!score.is_decisive(), "{}", position.to_fen());
            assert_eq!(verdict(&position).map_or(score, |verdict| verdict.limit(score)), score);
        }
    }
}

#[test]
fn promoting_pays_and_giving_a_man_away_does_not() {
    let mut dice = Dice::new(5);
    let mut range = |material| {
        let scores = (0..2_000).map(|_| evaluate(&dice.ending(material)).get().abs());
        let wins = scores.filter(|&score| score > 1);
        wins.fold((i32::MAX, 0), |(low, high), score| (low.min(score), high.max(score)))
    };
    for (worse, better) in [
        ("KPk", "KRk"),
        ("KPk", "KBPk"),
        ("KBPk", "KBNk"),
        ("KBNk", "KQBk"),
        ("KRk", "KQk"),
        ("KRPk", "KRQk"),
        ("KQk", "KQRk"),
    ] {
        let ((_, high), (low, top)) = (range(worse), range(better));
        assert!(0 < high && high < low && low <= top, "{worse} is not below {better}");
    }
}

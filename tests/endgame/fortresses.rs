//! The wrong bishop, and rook and pawn against queen.

use crate::support::{Dice, position, verdict};
use ravelin::Position;
use ravelin::internals::{Score, Verdict, endgame};

const ADVANTAGE: Score = Score::new(1_600);

/// White is to move in each, and is the attacker.
fn is_suspected(fen: &str) -> bool {
    let position = position(fen);
    let score = endgame::adjust(&position, ADVANTAGE);
    assert_eq!(endgame::adjust(&position.color_flipped(), ADVANTAGE), score, "{fen}");
    assert_eq!(endgame::adjust(&position, -ADVANTAGE), -ADVANTAGE, "{fen}");
    assert_eq!(verdict(&position), None, "{fen}");
    let is_named = endgame::describe(&position).is_some_and(|name| name.starts_with("suspected"));
    assert_eq!(is_named, Score::DRAW < score && score < ADVANTAGE, "{fen}");
    is_named
}

#[test]
fn the_wrong_bishop_is_only_suspected_while_the_defender_has_men() {
    assert!(is_suspected("k7/8/6p1/P7/P7/8/8/K1B5 w - - 0 1"));
    assert!(is_suspected("8/6k1/6p1/8/8/7P/7P/KB6 w - - 0 1"));
    assert!(!is_suspected("k7/8/6p1/P7/P7/8/8/KB6 w - - 0 1"));
    assert!(!is_suspected("k7/8/6p1/P7/1P6/8/8/K1B5 w - - 0 1"));
    assert!(!is_suspected("5k2/8/6p1/P7/P7/8/8/K1B5 w - - 0 1"));
}

#[test]
fn rook_and_pawn_hold_the_queen_only_in_the_known_forms() {
    assert!(is_suspected("4k3/4p3/3r4/8/4K3/8/8/1Q6 w - - 0 1"));
    assert!(is_suspected("8/6k1/6p1/5r2/8/4K3/8/1Q6 w - - 0 1"));
    assert!(is_suspected("8/k7/p7/1r6/8/4K3/8/7Q w - - 0 1"));
    // A centre pawn that has moved, a king that has got through, and a loose rook.
    assert!(!is_suspected("8/4k3/4p3/3r4/8/4K3/8/1Q6 w - - 0 1"));
    assert!(!is_suspected("4k3/1K2p3/3r4/8/8/8/8/1Q6 w - - 0 1"));
    assert!(!is_suspected("4k3/4p3/2r5/8/4K3/8/8/1Q6 w - - 0 1"));
}

/// Beyond four men there are no tables to ask, so the proof is played out: whatever the pawns' side
/// does, the king has an answer that is recognized again, or is stalemated.
#[test]
fn a_king_in_the_wrong_corner_always_has_an_answer() {
    let is_draw = |position: &Position| verdict(position) == Some(Verdict::DRAW);
    let (mut dice, mut checked) = (Dice::new(8), 0);
    while checked < 500 {
        let material = dice.pick(&["KBHHk", "KBBHk", "KHHHk", "KBBHHk"]);
        let position = dice.ending(material);
        if !is_draw(&position) || !position.side(position.side_to_move()).several() {
            continue;
        }
        checked += 1;
        for mv in position.legal_moves() {
            let next = position.after(mv);
            let answers = next.legal_moves();
            let is_stalemate = answers.is_empty() && !next.in_check();
            let holds = answers.into_iter().any(|answer| is_draw(&next.after(answer)));
            assert!(is_stalemate || holds, "{} {mv:?}", position.to_fen());
        }
    }
}

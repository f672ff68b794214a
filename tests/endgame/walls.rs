//! Locked pawn chains.

use crate::support::{Dice, position, verdict};
use ravelin::internals::{Bound, Score, Verdict, endgame};
use ravelin::{Color, Position, Role};

fn holds(defender: Color, position: &Position) -> bool {
    let lost = if position.side_to_move() == defender { Bound::Upper } else { Bound::Lower };
    verdict(position).is_some_and(|verdict| verdict.score == Score::DRAW && verdict.bound != lost)
}

#[test]
fn sealed_walls_are_drawn() {
    for fen in [
        "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/R3K2R b KQ - 0 1",
        // Bishops that meet only their own pawns, and one that is outside with the enemy king.
        "3bk3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/RB2K2R w - - 0 1",
        "B2k4/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/R3K2R w - - 0 1",
        // Gaps that only a king would need, and spare pawn moves.
        "4k3/8/8/1p2p2p/1P2P2P/8/1P2P3/4K3 w - - 0 1",
    ] {
        let position = position(fen);
        assert_eq!(verdict(&position), Some(Verdict::DRAW), "{fen}");
        assert_eq!(endgame::adjust(&position, Score::new(2_000)), Score::DRAW);
        assert_eq!(endgame::describe(&position).unwrap(), "fortress, locked pawn chain: draw");
    }
}

#[test]
fn one_side_can_be_safe_alone() {
    let position = position("4k3/8/8/p1p1p1p1/PpPpPpPp/RP1P1P1P/8/4K2R w - - 0 1");
    assert_eq!(verdict(&position), Some(Verdict { bound: Bound::Upper, score: Score::DRAW }));
    assert_eq!(endgame::adjust(&position, Score::new(2_000)), Score::DRAW);
    assert_eq!(endgame::adjust(&position, Score::new(-50)), Score::new(-50));
    assert_eq!(
        endgame::describe(&position).unwrap(),
        "fortress, locked pawn chain: White cannot win"
    );
}

#[test]
fn no_way_through_is_overlooked() {
    for (way, fen) in [
        ("a bishop sacrifice", "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/R1B1K3 w - - 0 1"),
        ("a knight", "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/RN2K3 w - - 0 1"),
        ("a queen", "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/3QK3 w - - 0 1"),
        ("an open file", "4k3/8/8/p1p1p1p1/PpPpPpP1/1P1P1P2/8/R3K3 w - - 0 1"),
        ("a rook outside", "R7/4k3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 w - - 0 1"),
        ("a king outside", "K3k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/R7 w - - 0 1"),
        ("a pawn lever", "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/P7/R3K3 w - - 0 1"),
        ("a passed pawn", "4k3/8/P7/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/R3K3 w - - 0 1"),
        ("a piece for a pawn to take", "4k3/8/8/prp1p1p1/PpPpPpPp/1P1P1P1P/8/R3K3 w - - 0 1"),
        ("en passant", "4k3/8/1p1p4/pPpPp1p1/P1P1PpPp/5P1P/8/R3K3 w - c6 0 1"),
        ("mate behind the wall", "kb6/b7/8/p1p1p1pB/PpPpPpPp/1P1P1P1P/8/R3K3 w - - 0 1"),
        ("zugzwang", "k7/Pp6/1P6/2p1p1p1/1pPpPpPp/1P1P1P1P/8/4K3 b - - 0 1"),
    ] {
        let position = position(fen);
        assert!(!holds(Color::Black, &position), "{way}");
        assert!(!holds(Color::White, &position.color_flipped()), "{way}");
    }
}

/// The proof by induction, played out with real moves: whatever the attacker does, it takes no
/// pawn, and the defending king has a quiet step after which the proof holds again.
#[test]
fn the_defender_always_has_an_answer() {
    let (mut dice, mut checked) = (Dice::new(9), 0);
    while checked < 500 {
        let mut position = dice.disturbed_wall();
        let defender = !position.side_to_move();
        if !holds(defender, &position) {
            continue;
        }
        checked += 1;
        for _ in 0..30 {
            let answer = |mv| {
                let next = position.after(mv);
                assert!(position.victim(mv) != Some(Role::Pawn) && mv.promotion().is_none());
                let steps = next.legal_moves().into_iter();
                steps
                    .filter(|step| step.from() == next.king(defender) && !step.is_capture())
                    .map(|step| next.after(step))
                    .find(|after| holds(defender, after))
                    .unwrap_or_else(|| panic!("{} {mv:?}", position.to_fen()))
            };
            let continuations: Vec<_> = position.legal_moves().into_iter().map(answer).collect();
            if !continuations.is_empty() {
                position = dice.pick(&continuations);
            }
        }
    }
}

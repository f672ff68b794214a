//! Threats, checks and pins.

use crate::samples::{SAMPLES, Sample};
use ravelin::internals::{Bitboard, CheckSquares, Magic, Threats};
use ravelin::{Role, Square};

#[test]
fn check_squares_foretell_the_check_that_the_move_gives() {
    for Sample { position, .. } in SAMPLES.iter() {
        let squares = CheckSquares::new(position, Magic);
        let moves = position.legal_moves().into_iter();
        for mv in moves.filter(|mv| !mv.is_castle() && !mv.is_promotion() && !mv.is_en_passant()) {
            let checks = position.play(mv).in_check();
            assert_eq!(squares.is_check(position, mv), checks, "{} {mv:?}", position.to_fen());
        }
    }
}

#[test]
fn threats_are_the_attacks_on_the_0x88_board() {
    for Sample { position, model } in SAMPLES.iter() {
        let threats = Threats::new(position, Magic);
        let by_cheaper =
            ["", "p", "p", "pnb", "pnbr", ""].map(|it| Bitboard(model.threats(it.as_bytes())));
        let is_outranked = |&square: &Square| {
            by_cheaper[position.role_on(square).unwrap().index()].contains(square)
        };
        let outranked = position.side(position.side_to_move()).into_iter().filter(is_outranked);
        let fen = position.to_fen();
        assert_eq!(threats.all, Bitboard(model.threats(b"pnbrqk")), "{fen}");
        assert_eq!(threats.by_cheaper(), by_cheaper, "{fen}");
        assert_eq!(threats.outranked(position), outranked.collect(), "{fen}");
    }
}

#[test]
fn a_piece_is_pinned_if_lifting_it_uncovers_a_check() {
    for Sample { position, .. } in SAMPLES.iter() {
        let us = position.side_to_move();
        let checkers =
            |occupied| position.attackers(position.king(us), occupied, Magic) & position.side(!us);
        let shields = (position.side(us) & !position.role(Role::King))
            .into_iter()
            .filter(|&square| checkers(position.occupied() ^ square) != position.checkers());
        assert_eq!(position.checkers(), checkers(position.occupied()), "{}", position.to_fen());
        assert_eq!(position.pinned(), shields.collect(), "{}", position.to_fen());
    }
}

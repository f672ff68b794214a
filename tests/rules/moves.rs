//! Generating and making moves.

use crate::mailbox::Mailbox;
use crate::samples::{SAMPLES, Sample};
use ravelin::internals::{
    Bitboard, EachMove, Magic, MoveCount, MoveKind, Selection, Sliders, generate, knight_attacks,
};
use ravelin::{Color, Move, Position, Role, Square, Variant};
use std::collections::HashSet;

fn selected(position: &Position, selection: Selection) -> Vec<Move> {
    let mut moves = Vec::new();
    generate(position, selection, Magic, &mut EachMove(|mv| moves.push(mv)));
    moves.sort_by_key(|&mv| Move::encode(Some(mv)));
    moves
}

#[test]
fn moves_and_checks_are_those_of_the_0x88_generator() {
    for Sample { position, model } in SAMPLES.iter() {
        let uci = |mv: Move| mv.to_uci(Variant::Chess960);
        let mut ours: Vec<_> = position.legal_moves().into_iter().map(uci).collect();
        let mut theirs: Vec<_> = model.legal_steps().into_iter().map(|step| step.uci()).collect();
        ours.sort();
        theirs.sort();
        let (fen, is_checked) =
            (position.to_fen(), model.is_checked(position.side_to_move() == Color::White));
        assert_eq!(ours, theirs, "{fen}");
        assert_eq!(position.in_check(), is_checked, "{fen}");
        assert_eq!(position.is_checkmate(), is_checked && theirs.is_empty(), "{fen}");
    }
}

#[test]
fn every_move_leads_where_it_does_on_the_0x88_board() {
    for sample in SAMPLES.iter().step_by(4) {
        for step in sample.model.legal_steps() {
            let Sample { position, model } = sample.play(step);
            let fen = position.to_fen();
            assert_eq!(
                Mailbox::from_fen(&fen),
                model,
                "{} {}",
                sample.position.to_fen(),
                step.uci()
            );
            let has_capture = position.legal_moves().iter().any(|mv| mv.is_en_passant());
            assert_eq!(position.en_passant().is_some(), has_capture, "{fen}");
        }
    }
}

#[test]
fn noisy_and_quiet_moves_make_up_all_and_are_counted_alike() {
    for Sample { position, .. } in SAMPLES.iter() {
        let all = selected(position, Selection::All);
        let material = |it: &Position| Role::ALL.map(|role| it.role(role).count());
        let changes_material = |&mv: &Move| material(&position.play(mv)) != material(position);
        let (noisy, quiet): (Vec<_>, Vec<_>) = all.iter().copied().partition(changes_material);
        assert!(noisy.iter().all(|mv| mv.is_noisy()) && !quiet.iter().any(|mv| mv.is_noisy()));
        for (selection, moves) in
            [(Selection::Noisy, noisy), (Selection::Quiet, quiet), (Selection::All, all)]
        {
            let mut counter = MoveCount::default();
            generate(position, selection, Magic, &mut counter);
            assert_eq!(selected(position, selection), moves, "{}", position.to_fen());
            assert_eq!(counter.0 as usize, moves.len(), "{}", position.to_fen());
        }
    }
}

#[test]
fn any_sixteen_bits_are_legal_exactly_when_generated() {
    for Sample { position, .. } in SAMPLES.iter().step_by(7) {
        let codes = (0..=u16::MAX).filter_map(Move::decode);
        let legal: Vec<Move> = codes.filter(|&mv| position.is_legal(mv, Magic)).collect();
        assert_eq!(legal, selected(position, Selection::All), "{}", position.to_fen());
    }
}

#[test]
fn both_colours_have_the_same_moves() {
    for Sample { position, .. } in SAMPLES.iter() {
        let flip = |mv: Move| Move::new(mv.from().flip(), mv.to().flip(), mv.kind());
        let flipped = position.color_flipped();
        let expected: HashSet<Move> = position.legal_moves().into_iter().map(flip).collect();
        assert_eq!(HashSet::from_iter(flipped.legal_moves()), expected, "{}", position.to_fen());
        assert_eq!(flipped.color_flipped(), *position);
    }
}

#[test]
fn of_the_butterfly_pairs_1792_are_possible_moves() {
    let pairs = |targets: fn(Square) -> Bitboard| -> HashSet<usize> {
        let index = |from, to| Move::new(from, to, MoveKind::QUIET).butterfly();
        Square::all()
            .flat_map(|from| targets(from).into_iter().map(move |to| index(from, to)))
            .collect()
    };
    let by_piece = [
        pairs(|from| Magic.rook(from, Bitboard::EMPTY)),
        pairs(|from| Magic.bishop(from, Bitboard::EMPTY)),
        pairs(knight_attacks),
    ];
    assert_eq!(by_piece.each_ref().map(HashSet::len), [896, 560, 336]);

    let possible: HashSet<usize> = by_piece.into_iter().flatten().collect();
    let played = SAMPLES.iter().flat_map(|sample| sample.position.legal_moves());
    assert_eq!(possible.len(), 1792);
    assert_eq!(played.map(Move::butterfly).collect::<HashSet<_>>(), possible);
}

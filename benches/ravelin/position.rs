//! Benchmarks generating and making moves, and finding keys, checks and threats.

use crate::games::Turn;
use crate::harness::{checksum, contest, group};
use crate::perft::{cozy, cozy_perft};
use criterion::Criterion;
use ravelin::internals::{
    Backend, CheckSquares, EachMove, Key, MoveCount, MoveList, Selection, Threats, generate,
};
use ravelin::{Color, Move, Position};
use std::hint::black_box;

pub fn bench(criterion: &mut Criterion, games: &[Turn]) {
    ravelin::with_backend!(|backend| positions(criterion, games, backend));
}

#[inline(always)]
fn fresh_key(position: &Position) -> u64 {
    let mut key = Key::castling(position.castling_rooks());
    for square in position.occupied() {
        key ^= position.piece_on(square).map_or(Key(0), |piece| Key::piece(piece, square));
    }
    key ^= position.en_passant().map_or(Key(0), Key::en_passant);
    (if position.side_to_move() == Color::Black { key ^ Key::turn() } else { key }).0
}

/// Times each operation on every position of the games, with the backend that the search uses.
fn positions(criterion: &mut Criterion, games: &[Turn], backend: impl Backend) {
    let (mut group, simd) = (group(criterion, "position", games.len()), backend.simd());
    macro_rules! enter {
        ($name:literal, $expected:expr, |$position:ident, $played:pat_param| $answer:expr) => {
            contest!(group, $name, simd, $expected, {
                checksum!(games, |&Turn { position: ref $position, played: $played }| $answer)
            })
        };
    }
    let counts = checksum!(games, |turn| cozy_perft(&cozy(&turn.position), 1));
    enter!("count-moves", counts, |position, _| {
        let mut counter = MoveCount::default();
        generate(position, Selection::All, backend, &mut counter);
        counter.0.into()
    });
    enter!("list-moves", counts, |position, _| {
        let mut moves = MoveList::new();
        generate(position, Selection::All, backend, &mut EachMove(|mv| moves.push(mv)));
        black_box(&moves).len() as u64
    });

    let keys = checksum!(games, |turn| fresh_key(&turn.position.after(turn.played)));
    enter!("make-move", keys, |position, played| black_box(&position.after(played)).key().0);
    enter!("key-afresh", checksum!(games, |turn| turn.position.key().0), |position, _| {
        fresh_key(position)
    });

    let is_plain = |mv: Move| !mv.is_promotion() && !mv.is_castle() && !mv.is_en_passant();
    let is_check =
        |Turn { position, played }: &Turn| is_plain(*played) && position.after(*played).in_check();
    enter!("check-squares", checksum!(games, |turn| is_check(turn).into()), |position, mv| {
        (CheckSquares::new(position, backend).is_check(position, mv) && is_plain(mv)).into()
    });
    let checks = checksum!(games, |turn| turn.position.in_check().into());
    enter!("threats", checks, |position, _| {
        let threats = black_box(Threats::new(position, backend));
        threats.all.contains(position.king(position.side_to_move())).into()
    });
}

//! Benchmarks the combined attacks of all sliders of one side, found by fills or by one look-up for
//! each piece.

mod army;
#[cfg(target_arch = "x86_64")]
pub mod x86;

use crate::games::Turn;
use crate::harness::{checksum, contest, group};
use crate::walk::Walk;
use army::{Army, sliders_by_fill};
use criterion::Criterion;
use ravelin::Square;
use ravelin::internals::{Bitboard, Direction, Magic, One, Scalar, Sliders, bishops, rooks};

/// The Dumb7 fill: one square at a time, seven times.
#[derive(Clone, Copy)]
pub struct Dumb7;

impl Dumb7 {
    #[inline(always)]
    fn ray(direction: usize, sliders: u64, empty: u64) -> u64 {
        let step = Direction::towards(direction);
        let (mut front, mut reached) = (sliders, sliders);
        for _ in 0..6 {
            front = step.of(One(front)).0 & empty;
            reached |= front;
        }
        step.of(One(reached)).0
    }

    #[inline(always)]
    fn attacks(Army { straight, diagonal, empty }: Army) -> u64 {
        let files = Self::ray(0, straight, empty) | Self::ray(4, straight, empty);
        let ranks = Self::ray(1, straight, empty) | Self::ray(5, straight, empty);
        let rising = Self::ray(2, diagonal, empty) | Self::ray(6, diagonal, empty);
        files | ranks | rising | Self::ray(3, diagonal, empty) | Self::ray(7, diagonal, empty)
    }
}

sliders_by_fill!(Dumb7, |_, army| Self::attacks(army));

#[inline(always)]
fn kogge_stone(Army { straight, diagonal, empty }: Army) -> u64 {
    (rooks(One(straight), One(empty)) | bishops(One(diagonal), One(empty))).0
}

#[inline(always)]
fn piece_by_piece(army: Army, sliders: impl Sliders) -> u64 {
    let (occupied, mut attacks) = (Bitboard(!army.empty), Bitboard::EMPTY);
    for square in Bitboard(army.straight) {
        attacks |= sliders.rook(square, occupied);
    }
    for square in Bitboard(army.diagonal) {
        attacks |= sliders.bishop(square, occupied);
    }
    attacks.0
}

pub fn bench(criterion: &mut Criterion, games: &[Turn]) {
    let army = |Turn { position, .. }: &Turn| {
        let ours = position.side(position.side_to_move());
        Army {
            straight: (position.straight_sliders() & ours).0,
            diagonal: (position.diagonal_sliders() & ours).0,
            empty: !position.occupied().0,
        }
    };
    let armies: Vec<Army> = games.iter().map(army).collect();
    let expected = checksum!(armies, |&army| piece_by_piece(army, Walk));
    let mut group = group(criterion, "side-attacks", armies.len());
    macro_rules! enter {
        ($name:literal, $simd:expr, |$army:ident| $attacks:expr) => {
            contest!(group, $name, $simd, expected, checksum!(armies, |&$army| $attacks))
        };
    }
    enter!("magic", Scalar, |army| piece_by_piece(army, Magic));
    enter!("dumb7", Scalar, |army| Dumb7::attacks(army));
    enter!("kogge-stone", Scalar, |army| kogge_stone(army));
    #[cfg(target_arch = "x86_64")]
    {
        enter!("dumb7-sse2", Scalar, |army| x86::Sse2::<false>::attacks(army));
        enter!("kogge-stone-sse2", Scalar, |army| x86::Sse2::<true>::attacks(army));
        if let Ok(avx2) = ravelin::internals::Avx2::detect() {
            enter!("dumb7-avx2", avx2, |army| x86::Avx::<false>(avx2).attacks(army));
            enter!("kogge-stone-avx2", avx2, |army| x86::Avx::<true>(avx2).attacks(army));
            enter!("pext", avx2, |army| piece_by_piece(
                army,
                ravelin::internals::Pext(avx2.into())
            ));
        }
    }
}

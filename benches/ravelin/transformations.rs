//! Flipping and rotating whole boards.

use crate::harness::{checksum, contest, group};
use criterion::Criterion;
use ravelin::Square;
use ravelin::internals::{Bitboard, Scalar};

pub fn bench(criterion: &mut Criterion, words: &[u64]) {
    let mut group = group(criterion, "transform", words.len());
    let by_squares = |moved: fn(Square) -> Square| {
        checksum!(words, |&word| Bitboard(word).into_iter().map(moved).collect::<Bitboard>().0)
    };
    let (flipped, mirrored) = (by_squares(Square::flip), by_squares(Square::mirror));
    contest!(group, "flip", Scalar, flipped, checksum!(words, |&it| Bitboard(it).flip().0));
    contest!(group, "mirror", Scalar, mirrored, checksum!(words, |&it| Bitboard(it).mirror().0));
    contest!(group, "flip-by-squares", Scalar, flipped, by_squares(Square::flip));
}

//! Benchmarks slider look-ups: the attacks of each bishop, rook and queen in the games' positions.

use crate::fills;
use crate::games::Turn;
use crate::harness::{Group, checksum, contest, group};
use crate::rotated::{Boards, Tables};
use crate::walk::Walk;
use criterion::Criterion;
use ravelin::Square;
#[cfg(target_arch = "x86_64")]
use ravelin::internals::{Avx2, Popcnt};
use ravelin::internals::{Bitboard, Hyperbola, KoggeStone, Magic, SLOTS, Scalar, Simd, Sliders};
#[cfg(target_arch = "x86_64")]
use ravelin::internals::{HyperbolaSimd, Pdep, Pext};

/// The occupancy of one position, and the squares to look up there.
struct Query {
    occupied: Bitboard,
    bishops: Vec<Square>,
    rooks: Vec<Square>,
}

#[inline(always)]
fn look_up(queries: &[Query], sliders: impl Sliders) -> u64 {
    checksum!(queries, |Query { occupied, bishops, rooks }| {
        checksum!(bishops, |&square| sliders.bishop(square, *occupied).0)
            ^ checksum!(rooks, |&square| sliders.rook(square, *occupied).0)
    })
}

/// The rotated boards are updated incrementally from one position to the next, as in a search, and
/// that update is part of the time.
#[inline(always)]
fn look_up_rotated(queries: &[Query], tables: &Tables) -> u64 {
    let (mut boards, mut before) = (Boards::default(), Bitboard::EMPTY);
    checksum!(queries, |Query { occupied, bishops, rooks }| {
        tables.toggle(&mut boards, std::mem::replace(&mut before, *occupied) ^ *occupied);
        checksum!(bishops, |&square| tables.bishop(&boards, square).0)
            ^ checksum!(rooks, |&square| tables.rook(&boards, square).0)
    })
}

/// Every square with every relevant occupancy.
fn every_query() -> Vec<Query> {
    let queries = SLOTS.iter().flat_map(|slot| {
        let squares = vec![Square::from_index(slot.square)];
        let query =
            move |occupied| Query { occupied, bishops: squares.clone(), rooks: squares.clone() };
        Bitboard(slot.mask).subsets().map(query)
    });
    queries.collect()
}

struct Contest<'a> {
    group: Group<'a>,
    queries: Vec<Query>,
    every_query: Vec<Query>,
    expected: u64,
    expected_of_every: u64,
}

impl Contest<'_> {
    fn enter(&mut self, name: &str, simd: impl Simd, sliders: impl Sliders) {
        assert_eq!(look_up(&self.every_query, sliders), self.expected_of_every, "{name} is wrong");
        contest!(self.group, name, simd, self.expected, look_up(&self.queries, sliders));
    }

    fn enter_portable(&mut self, simd: impl Simd) {
        self.enter("walk", simd, Walk);
        self.enter("dumb7", simd, fills::Dumb7);
        self.enter("kogge-stone", simd, KoggeStone);
        self.enter("hyperbola", simd, Hyperbola);
        self.enter("magic", simd, Magic);
        let tables = Tables::new();
        assert_eq!(look_up_rotated(&self.every_query, &tables), self.expected_of_every);
        contest!(
            self.group,
            "rotated",
            simd,
            self.expected,
            look_up_rotated(&self.queries, &tables)
        );
    }
}

pub fn bench(criterion: &mut Criterion, games: &[Turn]) {
    let query = |Turn { position, .. }: &Turn| Query {
        occupied: position.occupied(),
        bishops: position.diagonal_sliders().into_iter().collect(),
        rooks: position.straight_sliders().into_iter().collect(),
    };
    let (queries, every_query): (Vec<Query>, _) =
        (games.iter().map(query).collect(), every_query());
    let look_ups = queries.iter().map(|query| query.bishops.len() + query.rooks.len()).sum();
    let mut contest = Contest {
        group: group(criterion, "sliders", look_ups),
        expected: look_up(&queries, Walk),
        expected_of_every: look_up(&every_query, Walk),
        queries,
        every_query,
    };
    #[cfg(target_arch = "x86_64")]
    match (Avx2::detect(), Popcnt::detect()) {
        (Ok(avx2), Ok(ssse3)) => {
            contest.enter_portable(avx2);
            contest.enter("kogge-stone-sse2", avx2, fills::x86::Sse2::<true>);
            contest.enter("kogge-stone-avx2", avx2, fills::x86::Avx::<true>(avx2));
            contest.enter("hyperbola-simd", avx2, HyperbolaSimd(ssse3));
            contest.enter("pext", avx2, Pext(avx2.into()));
            contest.enter("pdep", avx2, Pdep(avx2.into()));
            return;
        }
        (_, Ok(ssse3)) => contest.enter("hyperbola-simd", ssse3, HyperbolaSimd(ssse3)),
        _ => {}
    }
    contest.enter_portable(Scalar);
}

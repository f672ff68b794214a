//! `Bitboard` against sets of files and ranks.

use crate::samples::seeded;
use proptest::prelude::*;
use ravelin::internals::Bitboard;
use ravelin::{Color, Square};
use std::collections::{BTreeSet, HashSet};

/// Rank and file, so that the order is that of the squares' numbers.
type Model = BTreeSet<(u8, u8)>;

fn model_where(holds: impl Fn(u8, u8) -> bool) -> Model {
    (0..64).map(|it| (it / 8, it % 8)).filter(|&(rank, file)| holds(rank, file)).collect()
}

fn model(set: Bitboard) -> Model {
    model_where(|rank, file| set.0 >> (8 * rank + file) & 1 == 1)
}

/// Sets of every size, from empty to full.
fn sets() -> impl Strategy<Value = Bitboard> {
    let sparse = prop::collection::vec(0..64, 0..6)
        .prop_map(|bits| bits.iter().fold(0, |set, bit| set | 1u64 << bit));
    prop_oneof![any::<u64>(), sparse.clone(), sparse.prop_map(|set| !set)].prop_map(Bitboard)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn operators_are_those_of_sets(a in sets(), b in sets()) {
        prop_assert_eq!(model(a & b), &model(a) & &model(b));
        prop_assert_eq!(model(a | b), &model(a) | &model(b));
        prop_assert_eq!(model(a ^ b), &model(a) ^ &model(b));
        prop_assert_eq!(model(!a), &model_where(|_, _| true) - &model(a));
    }

    #[test]
    fn squares_are_counted_and_listed_in_order(set in sets()) {
        let squares: Vec<Square> = model(set).iter().map(|&(rank, file)| Square::new(file, rank)).collect();
        prop_assert!(set.into_iter().eq(squares.iter().copied()));
        prop_assert!(set.into_iter().rev().eq(squares.iter().copied().rev()));
        prop_assert!(Square::all().all(|it| set.contains(it) == squares.contains(&it)));
        prop_assert_eq!((set.first(), set.last()), (squares.first().copied(), squares.last().copied()));
        prop_assert_eq!(set.count() as usize, squares.len());
        prop_assert_eq!((set.is_empty(), set.any()), (squares.is_empty(), !squares.is_empty()));
        prop_assert_eq!(set.several(), squares.len() > 1);
        prop_assert_eq!(Bitboard::from_iter(squares), set);
    }

    #[test]
    fn shifts_and_reflections_move_each_square(set in sets()) {
        let before = model(set);
        let had = |rank: u8, file: u8| before.contains(&(rank, file));
        prop_assert_eq!(model(set.flip()), model_where(|rank, file| had(7 - rank, file)));
        prop_assert_eq!(model(set.mirror()), model_where(|rank, file| had(rank, 7 - file)));
        prop_assert_eq!(model(set.west()), model_where(|rank, file| had(rank, file + 1)));
        prop_assert_eq!(model(set.east()), model_where(|rank, file| file > 0 && had(rank, file - 1)));
        let (up, down) = (set.forward(Color::White), set.forward(Color::Black));
        prop_assert_eq!(model(up), model_where(|rank, file| rank > 0 && had(rank - 1, file)));
        prop_assert_eq!(model(down), model_where(|rank, file| had(rank + 1, file)));
    }

    #[test]
    fn each_subset_comes_once(set in sets()) {
        let set: Bitboard = set.into_iter().rev().step_by(2).take(8).collect();
        let subsets: Vec<Bitboard> = set.subsets().collect();
        prop_assert!(subsets.iter().all(|&subset| subset & set == subset));
        prop_assert_eq!(subsets.len(), 1 << set.count());
        prop_assert_eq!(HashSet::<Bitboard>::from_iter(subsets).len(), 1 << set.count());
    }
}

#[test]
fn the_named_sets_hold_their_squares() {
    assert_eq!(model(Bitboard::LIGHT), model_where(|rank, file| (rank + file) % 2 == 1));
    assert_eq!(model(Bitboard::BACK_RANKS), model_where(|rank, _| rank == 0 || rank == 7));
    for line in 0..8 {
        assert_eq!(model(Bitboard::file(line)), model_where(|_, file| file == line));
        assert_eq!(model(Color::White.rank(line)), model_where(|rank, _| rank == line));
        assert_eq!(model(Color::Black.rank(line)), model_where(|rank, _| rank == 7 - line));
    }
    for square in Square::all() {
        assert_eq!(model(square.bitboard()), Model::from([(square.rank(), square.file())]));
        assert_eq!(
            (square.bitboard().first(), square.bitboard().last()),
            (Some(square), Some(square))
        );
    }
}

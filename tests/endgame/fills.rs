//! Fills against a breadth-first search that goes square by square.

use crate::support::Dice;
use ravelin::internals::{Bitboard, fills};
use ravelin::{Color, Square};
use std::collections::VecDeque;

type IsStep = fn(i8, i8) -> bool;
type Step = fn(Bitboard) -> Bitboard;

const KNIGHT: IsStep = |files, ranks| (files * ranks).abs() == 2;

fn neighbours(from: Square, is_step: IsStep) -> impl Iterator<Item = Square> {
    Square::all().filter(move |to| {
        is_step(to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
    })
}

fn distances(start: Bitboard, open: Bitboard, is_step: IsStep) -> [Option<u8>; 64] {
    let mut distances = [None; 64];
    let mut queue: VecDeque<_> = start.into_iter().map(|square| (square, 0)).collect();
    while let Some((from, distance)) = queue.pop_front() {
        if distances[from.index()].is_none() {
            distances[from.index()] = Some(distance);
            let next = neighbours(from, is_step).filter(|&to| open.contains(to));
            queue.extend(next.map(|to| (to, distance + 1)));
        }
    }
    distances
}

fn reached(start: Bitboard, open: Bitboard, is_step: IsStep) -> Bitboard {
    let distances = distances(start, open, is_step);
    Square::all().filter(|square| distances[square.index()].is_some()).collect()
}

#[test]
fn steps_and_floods_match_the_search() {
    let pieces: [(Step, IsStep); 4] = [
        (fills::king_step, |files, ranks| files.abs().max(ranks.abs()) == 1),
        (fills::straight_step, |files, ranks| files.abs() + ranks.abs() == 1),
        (fills::diagonal_step, |files, ranks| (files * ranks).abs() == 1),
        (fills::knight_step, KNIGHT),
    ];
    let mut dice = Dice::new(1);
    for _ in 0..300 {
        let (start, open) = (dice.squares() & dice.squares(), dice.squares() | dice.squares());
        for (step, is_step) in pieces {
            let one_step = start.into_iter().flat_map(|from| neighbours(from, is_step)).collect();
            assert_eq!(step(start), one_step);
            assert_eq!(fills::flood(start, open, step), reached(start, open, is_step));
        }
        let up = reached(start, open, |files, ranks| (files, ranks) == (0, 1));
        assert_eq!(fills::pawn_fill(Color::White, start, open), up);
        assert_eq!(fills::pawn_fill(Color::Black, start.flip(), open.flip()), up.flip());
    }
}

/// The number of moves that a knight needs between two squares of an empty board.
fn knight_distance(from: Square, to: Square) -> u8 {
    let (mut front, mut moves) = (from.bitboard(), 0);
    while !front.contains(to) {
        front = fills::knight_step(front);
        moves += 1;
    }
    moves
}

#[test]
fn knight_distances_match_the_search() {
    for from in Square::all() {
        let expected = distances(from.bitboard(), Bitboard::FULL, KNIGHT);
        for to in Square::all() {
            assert_eq!(Some(knight_distance(from, to)), expected[to.index()]);
        }
    }
}

#[test]
fn a_fork_square_attacks_two_targets() {
    let mut dice = Dice::new(2);
    for _ in 0..300 {
        let targets = dice.squares() & dice.squares();
        let forks = |&from: &Square| {
            neighbours(from, KNIGHT).filter(|&to| targets.contains(to)).count() > 1
        };
        assert_eq!(fills::knight_forks(targets), Square::all().filter(forks).collect());
    }
}

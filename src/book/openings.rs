//! The built-in list of named openings. An opening is looked up by position, so transpositions are
//! recognised.

use super::by_weight;
use crate::board::{Key, Position};
use crate::types::Move;
use rand_xoshiro::rand_core::Rng;
use std::collections::HashMap;
use std::sync::LazyLock;

/// [`choose`] plays a move only if at least this many named lines contain it. That leaves out traps
/// and joke openings.
const MIN_LINES: u16 = 4;

static POSITIONS: LazyLock<HashMap<Key, NamedPosition>> = LazyLock::new(read);

/// An opening or a variation of one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings.
    pub eco: &'static str,
    /// Its name, as in `Sicilian Defense: Najdorf Variation`.
    pub name: &'static str,
}

#[cfg(feature = "cli")]
impl Opening {
    /// The named opening whose line ends in exactly `position`, if there is one.
    pub fn of(position: &Position) -> Option<Self> {
        POSITIONS.get(&position.key())?.opening
    }

    /// The name without its variation.
    pub fn family(self) -> &'static str {
        self.name.split([':', ',']).next().unwrap_or(self.name)
    }
}

/// Parses the list of openings now, so that its first use does not cost time during a game.
pub fn warm_up() {
    LazyLock::force(&POSITIONS);
}

/// Whether `position` occurs anywhere in the line of a named opening.
#[cfg(feature = "cli")]
pub fn is_book(position: &Position) -> bool {
    POSITIONS.contains_key(&position.key())
}

/// Picks an opening move at random, in proportion to the number of named lines that contain it.
pub fn choose(position: &Position, rng: &mut impl Rng) -> Option<Move> {
    let continuations = POSITIONS.get(&position.key())?.continuations.iter();
    let known = continuations.filter(|it| it.lines >= MIN_LINES).map(|it| (it.mv, it.lines));
    by_weight(known.collect(), rng)
}

#[derive(Default)]
struct NamedPosition {
    opening: Option<Opening>,
    continuations: Vec<Continuation>,
}

struct Continuation {
    san: &'static str,
    mv: Move,
    lines: u16,
}

fn read() -> HashMap<Key, NamedPosition> {
    let (mut positions, start) = (HashMap::<Key, NamedPosition>::new(), Position::start());
    for line in include_str!("openings.tsv").lines().skip(1) {
        let [eco, name, moves] = line.split('\t').collect::<Vec<_>>()[..] else {
            unreachable!("each built-in opening has three fields")
        };
        let mut position = start;
        for san in moves.split(' ').filter(|word| !word.ends_with('.')) {
            let continuations = &mut positions.entry(position.key()).or_default().continuations;
            let index = continuations.iter().position(|it| it.san == san).unwrap_or_else(|| {
                let mv = position.parse_san(san).expect("the built-in openings are legal");
                continuations.push(Continuation { san, mv, lines: 0 });
                continuations.len() - 1
            });
            continuations[index].lines += 1;
            position.make(continuations[index].mv);
        }
        positions.entry(position.key()).or_default().opening = Some(Opening { eco, name });
    }
    positions
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};

    fn after(moves: &str) -> Position {
        moves.split(' ').fold(Position::start(), |it, san| it.play(it.parse_san(san).unwrap()))
    }

    #[test]
    fn an_opening_is_found_after_a_transposition() {
        let opening = Opening::of(&after("c4 e6 Nc3 Nf6 d4 Bb4")).unwrap();
        assert_eq!((opening.eco, opening.family()), ("E20", "Nimzo-Indian Defense"));
        assert!(is_book(&after("e4 e5 f4")) && !is_book(&after("e4 e5 Ba6")));
    }

    #[test]
    fn main_lines_are_chosen_most_and_traps_never() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let start = Position::start();
        let first: Vec<_> =
            (0..200).map(|_| start.to_san(choose(&start, &mut rng).unwrap())).collect();
        let usual = first.iter().filter(|san| ["e4", "d4", "c4", "Nf3"].contains(&san.as_str()));
        assert!(usual.count() > 180, "{first:?}");
        assert_eq!(choose(&after("f3 e5"), &mut rng), None);
    }
}

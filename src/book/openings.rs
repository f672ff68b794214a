//! The built-in list of named openings. An opening is looked up by position, so transpositions are
//! recognised.

use crate::board::{Key, Position};
use crate::types::Move;
use std::collections::HashMap;
use std::sync::LazyLock;

static POSITIONS: LazyLock<HashMap<Key, NamedPosition>> = LazyLock::new(read);

/// An opening or a variation of one.
#[derive(Clone, Copy, PartialEq, Eq, Debug, serde::Serialize)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings.
    pub eco: &'static str,
    /// Its name, as in `Sicilian Defense: Najdorf Variation`.
    pub name: &'static str,
}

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

/// Whether `position` occurs anywhere in the line of a named opening.
pub fn is_book(position: &Position) -> bool {
    POSITIONS.contains_key(&position.key())
}

#[derive(Default)]
struct NamedPosition {
    opening: Option<Opening>,
    continuations: Vec<Continuation>,
}

/// A move that has been parsed in a position, so that the many lines with it parse it only once.
struct Continuation {
    san: &'static str,
    mv: Move,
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
                continuations.push(Continuation { san, mv });
                continuations.len() - 1
            });
            position.make(continuations[index].mv);
        }
        positions.entry(position.key()).or_default().opening = Some(Opening { eco, name });
    }
    positions
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> Position {
        moves.split(' ').fold(Position::start(), |it, san| it.play(it.parse_san(san).unwrap()))
    }

    #[test]
    fn an_opening_is_found_after_a_transposition() {
        let opening = Opening::of(&after("c4 e6 Nc3 Nf6 d4 Bb4")).unwrap();
        assert_eq!((opening.eco, opening.family()), ("E20", "Nimzo-Indian Defense"));
        assert!(is_book(&after("e4 e5 f4")) && !is_book(&after("e4 e5 Ba6")));
    }
}

//! Cutting the tree into tasks, in the same way on every machine.

use crate::board::Position;
use crate::types::Move;
use std::fmt;
use std::str::FromStr;

/// One of several shares of a count, which add up to the whole.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Part {
    index: u64,
    count: u64,
}

impl Part {
    /// The only part of one.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    /// The most parts that a count can have.
    pub const MAX_COUNT: u64 = 100_000;

    /// Whether the path numbered `index`, from 0, belongs to this part.
    pub(super) fn includes(self, index: u64) -> bool {
        index % self.count == self.index
    }
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((number @ 1.., count @ ..=Self::MAX_COUNT)) if number <= count => {
                Ok(Self { index: number - 1, count })
            }
            _ => Err(format!("a part is K/N, with 1 <= K <= N <= {}", Self::MAX_COUNT)),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

/// The paths of one length that a [`Part`] has to extend: every Nth, in the generator's order.
pub(super) struct Tasks {
    /// The length of the paths.
    pub(super) plies: u32,
    /// How many there are.
    pub(super) total: u64,
    part: Part,
    passed: u64,
    /// The positions on the current path, each with the moves that remain to be tried there.
    path: Vec<(Position, std::vec::IntoIter<Move>)>,
    first_move: Option<Move>,
}

impl Tasks {
    /// Enough for threads and parts to get equal work, and for a steady estimate of the time left.
    const WANTED_PER_PART: u64 = 256;
    /// Tasks that are shallower than this cost more to hand out than they save.
    pub(super) const MIN_DEPTH: u32 = 4;

    /// The tasks for a count to `depth`, which is at least 2.
    pub(super) fn new(root: &Position, depth: u32, part: Part) -> Self {
        let wanted = Self::WANTED_PER_PART * part.count.max(8);
        let mut plies = 1;
        let mut paths = count_paths(root, plies);
        while paths < wanted && plies + Self::MIN_DEPTH < depth {
            plies += 1;
            paths = count_paths(root, plies);
        }
        Self {
            plies,
            total: paths.saturating_sub(part.index).div_ceil(part.count),
            part,
            passed: 0,
            path: vec![(*root, root.legal_moves().into_iter())],
            first_move: None,
        }
    }
}

impl Iterator for Tasks {
    /// The first move of a path, and the position at its end.
    type Item = (Move, Position);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let length = self.path.len() as u32;
            let (position, moves) = self.path.last_mut()?;
            let Some(mv) = moves.next() else {
                self.path.pop();
                continue;
            };
            if length == 1 {
                self.first_move = Some(mv);
            }
            if length < self.plies {
                let next = position.after(mv);
                self.path.push((next, next.legal_moves().into_iter()));
                continue;
            }
            self.passed += 1;
            if self.part.includes(self.passed - 1) {
                return Some((self.first_move?, position.after(mv)));
            }
        }
    }
}

fn count_paths(position: &Position, plies: u32) -> u64 {
    let moves = position.legal_moves();
    match plies {
        1 => moves.len() as u64,
        _ => moves.into_iter().map(|mv| count_paths(&position.after(mv), plies - 1)).sum(),
    }
}

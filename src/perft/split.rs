//! Splits the perft tree into tasks. The split is the same on every machine, so that separate jobs
//! can each count one part.

use crate::board::Position;
use crate::types::Move;
use std::fmt;
use std::str::FromStr;

/// Part K of N of a count, as in `--part K/N`. The counts of all N parts add up to the whole.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Part {
    index: u64,
    count: u64,
}

impl Part {
    /// Part 1 of 1: the whole count.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    /// The most parts that a count can have.
    pub const MAX_COUNT: u64 = 100_000;

    /// Whether the paths that lead to `position` belong to this part. Transpositions thus fall to
    /// the same part, where a hash can merge them.
    pub(super) fn includes(self, position: &Position) -> bool {
        position.key().0 % self.count == self.index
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

/// The tasks of one [`Part`]. A task is the subtree below one path of `plies` moves from the root.
/// The paths come in the order of their moves' codes and not in the generator's, so that a
/// checkpoint stays valid when the generator changes.
pub(super) struct Tasks {
    /// The number of moves from the root to each task's position.
    pub(super) plies: u32,
    /// About how many tasks this part has.
    pub(super) estimate: u64,
    part: Part,
    /// The positions on the current path, each with the moves that remain to be tried there.
    path: Vec<(Position, std::vec::IntoIter<Move>)>,
    first_move: Option<Move>,
}

impl Tasks {
    /// This many tasks are enough to balance the work among threads and parts, and to give a steady
    /// estimate of the time left.
    const WANTED_PER_PART: u64 = 2048;
    /// Every part has to walk all paths, so there must not be many more than this.
    const MOST_WANTED: u64 = 20_000_000;
    /// The tree is not split into tasks shallower than this, because handing them out would cost
    /// more time than it saves.
    pub(super) const MIN_DEPTH: u32 = 4;

    /// The tasks for a count to `depth`, which is at least 1.
    pub(super) fn new(root: &Position, depth: u32, part: Part) -> Self {
        let wanted = Self::MOST_WANTED.min(Self::WANTED_PER_PART * part.count);
        let mut plies = 1;
        let mut paths = count_paths(root, plies);
        while paths < wanted && plies + Self::MIN_DEPTH < depth {
            plies += 1;
            paths = count_paths(root, plies);
        }
        let (estimate, path) = (paths.div_ceil(part.count), vec![with_moves(*root)]);
        Self { plies, estimate, part, path, first_move: None }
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
            let next = position.after(mv);
            if length < self.plies {
                self.path.push(with_moves(next));
            } else if self.part.includes(&next) {
                return Some((self.first_move?, next));
            }
        }
    }
}

fn with_moves(position: Position) -> (Position, std::vec::IntoIter<Move>) {
    let mut moves = position.legal_moves();
    moves.sort_unstable_by_key(|&mv| Move::encode(Some(mv)));
    (position, moves.into_iter())
}

fn count_paths(position: &Position, plies: u32) -> u64 {
    let moves = position.legal_moves();
    match plies {
        1 => moves.len() as u64,
        _ => moves.into_iter().map(|mv| count_paths(&position.after(mv), plies - 1)).sum(),
    }
}

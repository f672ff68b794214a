//! What a search has found.

use crate::eval::{Chances, Value};
use crate::search::Progress;
use crate::types::{Bound, Move};
use std::time::Duration;

/// What a search has found so far, or in the end.
///
/// ```
/// # use ravelin::{Engine, Game, Limits};
/// let analysis = Engine::new().search(&Game::default(), Limits::new().depth(4))?;
/// assert_eq!(analysis.best_move, Some(analysis.lines[0].moves[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Analysis {
    /// The move to play, or `None` in mate or stalemate. It is the first move of the first line,
    /// unless the strength is limited.
    pub best_move: Option<Move>,
    /// The best lines, best first. In mate or stalemate there is one, without moves.
    pub lines: Vec<Line>,
    /// The nodes searched by all threads.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// A line of play, with its value.
///
/// ```
/// # use ravelin::{Engine, Game, Limits};
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
/// let line = &Engine::new().search(&game, Limits::new().depth(4))?.lines[0];
/// assert_eq!(format!("{} {}", line.moves[0], line.value), "a1a8 #1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Line {
    /// The moves that both sides are expected to make.
    pub moves: Vec<Move>,
    /// Its value for the side to move.
    pub value: Value,
    /// The chances of a win, a draw and a loss for the side to move.
    pub chances: Chances,
    /// The depth at which it was found, in half-moves.
    pub depth: u32,
}

impl Analysis {
    /// Converts a report of the search. Returns `None` if one of its scores is only a bound, which
    /// is never so in a search's last report.
    pub(super) fn of(progress: &Progress) -> Option<Self> {
        let lines = progress.lines.iter().map(|line| {
            let (value, depth) = (progress.value(line), line.depth.get().max(0) as u32);
            let [win, draw, loss] = progress.chances(line);
            let chances = Chances { win, draw, loss };
            (line.bound == Bound::Exact).then(|| Line {
                moves: line.moves.clone(),
                value,
                chances,
                depth,
            })
        });
        Some(Self {
            best_move: progress.lines.first().and_then(|line| line.moves.first().copied()),
            lines: lines.collect::<Option<_>>()?,
            nodes: progress.nodes,
            elapsed: progress.elapsed,
        })
    }
}

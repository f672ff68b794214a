//! Finds theoretical wins that are draws in the actual game, because of earlier repetitions.
//!
//! Tablebases and recognizers ignore the game's history. But a position that has already occurred
//! twice is a draw the next time, and the winner may be unable to avoid it. (One that has occurred
//! only once does no harm, because a winning line never needs to visit a position twice.) So the
//! positions near the root are solved again, with those that have occurred twice counted as draws.

use crate::board::{Game, Key, Position};
use crate::types::{Color, Move};
use std::collections::{HashMap, HashSet};

/// The most positions that are examined. King moves alone reach fewer, so a pawn ending is solved
/// completely up to its next pawn move.
const MAX_POSITIONS: usize = 10_000;

struct Vertex {
    position: Position,
    /// The indices of the positions after each move that keeps the win possible and does not reset
    /// the halfmove clock.
    children: Vec<usize>,
    /// Until a vertex is expanded it counts as won, so only proved draws are reported.
    is_won: bool,
}

struct Graph<'a> {
    winner: Color,
    may_win: &'a dyn Fn(&Position) -> bool,
    repeated: HashSet<Key>,
    vertices: Vec<Vertex>,
    indices: HashMap<Key, usize>,
}

/// Returns those of `moves` after which `winner` cannot both keep the win and avoid a threefold
/// repetition.
///
/// `may_win` must be false only for positions that `winner` cannot win even without the history,
/// and must be true after each of `moves`. When `should_hurry` returns true, no further positions
/// are examined, and the unexamined ones count as won.
pub fn spoilt_wins(
    game: &Game,
    moves: &[Move],
    winner: Color,
    may_win: &dyn Fn(&Position) -> bool,
    should_hurry: &dyn Fn() -> bool,
) -> Vec<Move> {
    let (repeated, root) = (game.repeated(), game.position());
    if repeated.is_empty() {
        return Vec::new();
    }
    let mut graph =
        Graph { winner, may_win, repeated, vertices: Vec::new(), indices: HashMap::new() };
    let reversible = moves.iter().filter(|&&mv| root.after(mv).halfmove_clock() > 0);
    let starts: Vec<_> = reversible.map(|&mv| (mv, graph.index_of(root.after(mv)))).collect();
    // Always check whether the loser can repeat with its very next move, even in a hurry. That
    // check is cheap.
    let at_least = if root.side_to_move() == winner { starts.len() } else { 0 };
    let mut next = 0;
    while next < graph.vertices.len()
        && (next < at_least || graph.vertices.len() < MAX_POSITIONS && !should_hurry())
    {
        graph.expand(next);
        next += 1;
    }
    graph.propagate_wins();
    starts.into_iter().filter(|&(_, at)| !graph.vertices[at].is_won).map(|(mv, _)| mv).collect()
}

impl Graph<'_> {
    fn index_of(&mut self, position: Position) -> usize {
        *self.indices.entry(position.key()).or_insert_with(|| {
            self.vertices.push(Vertex { position, children: Vec::new(), is_won: true });
            self.vertices.len() - 1
        })
    }

    fn expand(&mut self, at: usize) {
        let position = self.vertices[at].position;
        let children = position.legal_moves().into_iter().map(|mv| position.after(mv));
        let (resetting, mut others): (Vec<_>, Vec<_>) =
            children.partition(|child| child.halfmove_clock() == 0);
        let is_repeated = |position: &Position| self.repeated.contains(&position.key());
        // After a capture or a pawn move the history no longer matters.
        let is_winners_turn = position.side_to_move() == self.winner;
        let is_drawn = is_repeated(&position)
            || !is_winners_turn
                && (others.iter().any(is_repeated) || !resetting.iter().all(self.may_win));
        if is_drawn {
            // Mark a draw by making the vertex its own only child, so that it never becomes won.
            others = vec![position];
        } else if is_winners_turn {
            if resetting.iter().any(self.may_win) {
                return;
            }
            others.retain(|child| self.indices.contains_key(&child.key()) || (self.may_win)(child));
        }
        let children = others.into_iter().map(|child| self.index_of(child)).collect();
        self.vertices[at] = Vertex { position, children, is_won: false };
    }

    /// Propagates wins backwards until nothing changes. Any vertex that is still not won is a draw,
    /// because the loser can avoid the won ones for ever.
    fn propagate_wins(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for at in (0..self.vertices.len()).rev() {
                let Vertex { position, children, is_won: false } = &self.vertices[at] else {
                    continue;
                };
                let mut wins = children.iter().map(|&child| self.vertices[child].is_won);
                let is_winners_turn = position.side_to_move() == self.winner;
                let is_won =
                    if is_winners_turn { wins.any(|won| won) } else { wins.all(|won| won) };
                self.vertices[at].is_won = is_won;
                has_changed |= is_won;
            }
        }
    }
}

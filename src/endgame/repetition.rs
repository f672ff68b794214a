//! Wins that the game's history has spoilt.
//!
//! Tablebases and recognizers know no history. A position that has come twice is a draw the next
//! time, and the winner may have no way round it. One that has come once is harmless, since a win
//! never needs to repeat itself. So the ending is solved again near the root, with the repeated
//! positions as draws.

use crate::board::{Game, Key, Position};
use crate::types::{Color, Move};
use std::collections::{HashMap, HashSet};

/// More than two kings can reach alone, so a pawn ending is solved to its next pawn move.
const MAX_POSITIONS: usize = 10_000;

struct Vertex {
    position: Position,
    /// Where the moves lead that neither reset the halfmove clock nor give the win away.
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

/// Those of `moves` after which `winner` cannot avoid a threefold repetition without giving up the
/// win. `may_win` is false only where `winner` cannot win, history aside, and is true after each of
/// `moves`. Once `should_hurry`, only what has been seen so far counts.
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
    // The loser's direct claims cost no probes, and are always looked for.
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
            // A vertex that is its own child is never won.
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

    /// What is not won at the end is held by the loser, for ever if need be.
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

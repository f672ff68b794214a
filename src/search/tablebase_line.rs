//! Continuing the line of a tablebase win to the mate.

use super::report::PvLine;
use crate::board::{Game, Key};
use crate::endgame::Tablebases;
use crate::types::Move;
use std::collections::HashMap;
use std::sync::Mutex;

/// No line is continued beyond this many plies.
const LONGEST: usize = 400;

/// The tablebases' moves that a search has looked up. Each iteration asks for much the same ones.
#[derive(Default)]
pub struct TablebaseLines(Mutex<HashMap<Key, Option<Move>>>);

impl TablebaseLines {
    /// Makes `line` follow the tablebases to the mate, from its first position that they cover. The
    /// search's own moves from there on are dropped, since they may not keep the win. The line stays
    /// as it is if a table is missing, or if a probe is needed and `may_probe` says no.
    pub fn complete(
        &self,
        line: &mut PvLine,
        root: &Game,
        tables: &Tablebases,
        may_probe: impl Fn() -> bool,
    ) -> Option<()> {
        let (mut game, mut known) = (root.clone(), self.0.lock().ok()?);
        line.moves.iter().find(|&&mv| {
            game.make(mv);
            tables.covers(game.position())
        })?;
        let start = root.moves().len();
        while !game.position().is_checkmate() {
            if game.is_drawn_by_rule() || game.moves().len() >= start + LONGEST {
                return None;
            }
            let key = game.position().key();
            if !known.contains_key(&key) && may_probe() {
                known.insert(key, tables.best_move(&game));
            }
            game.make((*known.get(&key)?)?);
        }
        let root_side_mates = (game.moves().len() - start) % 2 == 1;
        (root_side_mates == line.score.is_win())
            .then(|| line.moves = game.moves()[start..].to_vec())
    }
}

//! Reading the mating line from a finished proof.

use super::table::Table;
use crate::board::{Key, Position};
use crate::types::Move;
use rustc_hash::FxHashMap;

/// The line after `key_move` in which the defender holds out longest against the proof's moves.
pub fn longest(table: &Table, root: &Position, key_move: Move) -> Option<Vec<Move>> {
    let mut reader = Reader { table, defences: FxHashMap::default() };
    let (mut line, mut position) = (vec![key_move], root.after(key_move));
    while let (_, Some(reply)) = reader.defence(&position)? {
        position.make(reply);
        let attack = reader.attack(&position)?;
        position.make(attack);
        line.extend([reply, attack]);
    }
    Some(line)
}

/// The moves that the attacker still needs, and the reply that makes it need so many.
type Defence = (u8, Option<Move>);

struct Reader<'a> {
    table: &'a Table,
    defences: FxHashMap<(Key, u16), Defence>,
}

impl Reader<'_> {
    fn attack(&self, position: &Position) -> Option<Move> {
        position.mate_in_one().or_else(|| self.table.key_move(position))
    }

    fn defence(&mut self, position: &Position) -> Option<Defence> {
        let key = self.table.key(position);
        if let Some(&known) = self.defences.get(&key) {
            return Some(known);
        }
        let mut best = (0, None);
        for reply in position.move_list() {
            let next = position.after(reply);
            let moves = 1 + self.defence(&next.after(self.attack(&next)?))?.0;
            if moves > best.0 {
                best = (moves, Some(reply));
            }
        }
        self.defences.insert(key, best);
        Some(best)
    }
}

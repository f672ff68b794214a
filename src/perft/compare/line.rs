//! A position as the other engine is given it: a FEN, and the moves that it has to make.

use crate::board::{Position, Variant};
use crate::types::{Move, MoveKind, Square};

/// A root and the moves from it.
#[derive(Clone, Debug)]
pub struct MoveLine {
    /// The position that the engine is given as a FEN.
    pub root: Position,
    /// The en passant square that was written for it, even if no capture there is legal.
    pub passed: Option<Square>,
    /// The moves from there.
    pub moves: Vec<Move>,
    /// How castling is written.
    pub variant: Variant,
}

impl MoveLine {
    /// The line without moves from `root`.
    pub fn at(root: Position, passed: Option<Square>) -> Self {
        Self { root, passed, moves: Vec::new(), variant: root.variant() }
    }

    /// The position at the end.
    pub fn position(&self) -> Position {
        self.moves.iter().fold(self.root, |position, &mv| position.after(mv))
    }

    /// The FEN of the end.
    pub fn fen(&self) -> String {
        self.rooted_after(self.moves.len()).root_fen()
    }

    /// The moves, as UCI writes them.
    pub fn names(&self) -> Vec<String> {
        self.moves.iter().map(|mv| mv.to_uci(self.variant)).collect()
    }

    /// It has the square after every double step, since a faulty engine may capture there.
    pub(super) fn root_fen(&self) -> String {
        let mut fields: Vec<String> = self.root.to_fen().split(' ').map(String::from).collect();
        if let Some(square) = self.passed {
            fields[3] = square.to_string();
        }
        fields.join(" ")
    }

    pub(super) fn then(&self, mv: Move) -> Self {
        Self { moves: [&self.moves[..], &[mv]].concat(), ..*self }
    }

    /// The same line, with its first `count` moves made for the engine.
    pub(super) fn rooted_after(&self, count: usize) -> Self {
        let (made, rest) = self.moves.split_at(count);
        let passed = made.last().map_or(self.passed, |mv| {
            let between = Square::from_index(mv.from().index().midpoint(mv.to().index()));
            (mv.kind() == MoveKind::DOUBLE_PUSH).then_some(between)
        });
        let root = made.iter().fold(self.root, |position, &mv| position.after(mv));
        Self { root, passed, moves: rest.to_vec(), variant: self.variant }
    }
}

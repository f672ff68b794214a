//! A position as the other engine is given it: a FEN, and the moves that it has to make.

use crate::board::{Position, Variant};
use crate::types::{Move, MoveKind, Square};

/// A root position and a sequence of moves from it.
#[derive(Clone, Debug)]
pub struct MoveLine {
    /// The position that the engine is given as a FEN.
    pub root: Position,
    /// The root's en passant square as its FEN gave it, even if no capture there is legal.
    pub passed: Option<Square>,
    /// The moves that the engine has to make from the root.
    pub moves: Vec<Move>,
    /// How castling is written.
    pub variant: Variant,
}

impl MoveLine {
    /// A line that starts at `root` and has no moves yet.
    pub fn at(root: Position, passed: Option<Square>) -> Self {
        Self { root, passed, moves: Vec::new(), variant: root.variant() }
    }

    /// The position after all the moves.
    pub fn position(&self) -> Position {
        self.moves.iter().fold(self.root, |position, &mv| position.after(mv))
    }

    /// The FEN of the position after all the moves.
    pub fn fen(&self) -> String {
        self.rooted_after(self.moves.len()).root_fen()
    }

    /// The moves, as UCI writes them.
    pub fn names(&self) -> Vec<String> {
        self.moves.iter().map(|mv| mv.to_uci(self.variant)).collect()
    }

    /// The FEN of the root. It names the en passant square even if no capture there is legal, since
    /// a faulty engine may make that capture.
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

    /// The same line with its root advanced by `count` moves. The engine gets those moves as part
    /// of the FEN, and does not have to make them.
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

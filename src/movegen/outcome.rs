//! How the rules end a game.

use super::{EachMove, Selection, generate};
use crate::attacks::Magic;
use crate::board::{CheckSquares, Game, Position};
use crate::types::{Color, Move, Role};
use std::fmt;

/// How the rules have ended a game, or let a player end it.
///
/// ```
/// # use ravelin::Outcome;
/// assert_eq!(Outcome::Stalemate.to_string(), "Draw by stalemate");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Outcome {
    /// The side to move is mated.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no move, and is not in check.
    Stalemate,
    /// At most one minor piece is left, or only bishops on one colour.
    InsufficientMaterial,
    /// The position has stood on the board three times.
    Repetition,
    /// Each side has made fifty moves without a capture or a pawn move.
    FiftyMoves,
}

impl Outcome {
    /// The winner, or `None` in a draw.
    ///
    /// ```
    /// # use ravelin::{Color, Game, Outcome};
    /// let game = Game::new("R3k3/8/4K3/8/8/8/8/8 b".parse()?);
    /// assert_eq!(game.outcome().and_then(Outcome::winner), Some(Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winner(self) -> Option<Color> {
        if let Self::Checkmate { winner } = self { Some(winner) } else { None }
    }
}

/// In words, such as `White wins by checkmate`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkmate { winner } => write!(f, "{winner} wins by checkmate"),
            Self::Stalemate => f.write_str("Draw by stalemate"),
            Self::InsufficientMaterial => f.write_str("Draw by insufficient material"),
            Self::Repetition => f.write_str("Draw by threefold repetition"),
            Self::FiftyMoves => f.write_str("Draw by the fifty-move rule"),
        }
    }
}

impl Position {
    /// Whether the side to move is mated.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert!("R3k3/8/4K3/8/8/8/8/8 b".parse::<Position>()?.is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && !self.has_legal_move()
    }

    /// Whether the side to move has no legal move, and is not in check.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert!("k7/2Q5/8/8/8/8/8/4K3 b".parse::<Position>()?.is_stalemate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_stalemate(&self) -> bool {
        !self.in_check() && !self.has_legal_move()
    }

    /// Whether the side to move is neither mated nor stalemated.
    #[doc(hidden)]
    pub fn has_legal_move(&self) -> bool {
        // Most positions have a pawn that can be pushed, which spares counting the moves.
        let us = self.side_to_move();
        let pushed = (self.pieces(us, Role::Pawn) & !self.pinned()).forward(us) & !self.occupied();
        (pushed.any() && !self.in_check()) || self.move_count() > 0
    }

    /// A move that mates, if there is one.
    pub(crate) fn mate_in_one(&self) -> Option<Move> {
        let (checks, mut mate) = (CheckSquares::new(self, Magic), None);
        let mut try_move = EachMove(|mv: Move| {
            let is_special = mv.is_promotion() || mv.is_castle() || mv.is_en_passant();
            if (is_special || checks.is_check(self, mv)) && self.after(mv).is_checkmate() {
                mate = Some(mv);
            }
        });
        generate(self, Selection::All, Magic, &mut try_move);
        mate
    }
}

impl Game {
    /// How the game ends in the current position, if it does. A draw that a player could claim
    /// counts, though further moves may be played.
    ///
    /// ```
    /// # use ravelin::{Game, Outcome};
    /// let mut game = Game::default();
    /// for san in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
    ///     game.play_san(san)?;
    /// }
    /// assert_eq!(game.outcome(), Some(Outcome::Repetition));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        if !position.has_legal_move() {
            let mate = Outcome::Checkmate { winner: !position.side_to_move() };
            Some(if position.in_check() { mate } else { Outcome::Stalemate })
        } else if position.is_dead() {
            Some(Outcome::InsufficientMaterial)
        } else if self.occurrences() >= 3 {
            Some(Outcome::Repetition)
        } else {
            (position.halfmove_clock() >= 100).then_some(Outcome::FiftyMoves)
        }
    }
}

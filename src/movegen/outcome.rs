//! How the rules end a game.

use crate::board::Game;
use crate::types::Color;
use std::fmt;

/// How the rules have ended a game, or let a player end it.
///
/// ```
/// # use ravelin::Outcome;
/// assert_eq!(Outcome::Stalemate.to_string(), "Draw by stalemate");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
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
        let rules = [
            (position.is_checkmate(), Outcome::Checkmate { winner: !position.side_to_move() }),
            (!position.has_legal_move(), Outcome::Stalemate),
            (position.is_dead(), Outcome::InsufficientMaterial),
            (self.occurrences() >= 3, Outcome::Repetition),
            (position.halfmove_clock() >= 100, Outcome::FiftyMoves),
        ];
        rules.into_iter().find_map(|(applies, outcome)| applies.then_some(outcome))
    }
}

//! Moves as UCI writes them: `e2e4`, `e7e8q`.

use crate::board::{Game, Position, Variant};
use crate::types::{Move, Role, Square};
use arrayvec::ArrayString;
use std::fmt;

/// The length of a promotion, the longest move.
const MAX_LEN: usize = 5;

/// Why a text is not a move of the position.
///
/// ```
/// # use ravelin::{MoveError, Position, Variant};
/// let error = Position::start().parse_uci("e2e5", Variant::Standard);
/// assert_eq!(error, Err(MoveError::Illegal("e2e5".into())));
/// ```
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text does not have the form of a move.
    #[error("`{0}` is not a move such as e2e4 or e7e8q")]
    Malformed(String),
    /// The move cannot be played.
    #[error("{0} is an illegal move in this position")]
    Illegal(String),
}

impl Move {
    /// The move in UCI notation. Castling that is possible only in Chess960 is written as king
    /// takes rook, whatever `variant` is.
    ///
    /// ```
    /// # use ravelin::{Position, Variant};
    /// let castle = "4k3/8/8/8/8/8/8/4K2R w K".parse::<Position>()?.parse_san("O-O")?;
    /// assert_eq!(castle.to_uci(Variant::Standard), "e1g1");
    /// assert_eq!(castle.to_uci(Variant::Chess960), "e1h1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn to_uci(self, variant: Variant) -> String {
        let mut text = String::with_capacity(MAX_LEN);
        self.append_uci(variant, &mut text);
        text
    }

    /// Adds the move in UCI notation to the end of `text`. With one `String` for many moves,
    /// nothing is allocated.
    ///
    /// ```
    /// # use ravelin::{Position, Variant};
    /// let mut command = String::from("bestmove ");
    /// Position::start().parse_san("Nf3")?.append_uci(Variant::Standard, &mut command);
    /// assert_eq!(command, "bestmove g1f3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn append_uci(self, variant: Variant, text: &mut String) {
        self.write_uci(variant, text).expect("a string takes any text");
    }

    #[inline(always)]
    fn write_uci(self, variant: Variant, out: &mut impl fmt::Write) -> fmt::Result {
        out.write_str(self.from().name())?;
        out.write_str(self.written_target(variant).name())?;
        self.promotion().map_or(Ok(()), |role| out.write_char(role.letter()))
    }

    #[inline]
    fn written_target(self, variant: Variant) -> Square {
        let is_usual =
            self.is_castle() && self.from().file() == 4 && matches!(self.to().file(), 0 | 7);
        if is_usual && variant == Variant::Standard { self.castled_squares().0 } else { self.to() }
    }
}

/// [`Move::to_uci`] for standard chess.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = ArrayString::<MAX_LEN>::new();
        self.write_uci(Variant::Standard, &mut text)?;
        f.pad(&text)
    }
}

impl Game {
    /// Plays `mv`, if it is legal.
    ///
    /// ```
    /// # use ravelin::Game;
    /// let mut game = Game::default();
    /// let e4 = game.position().parse_san("e4")?;
    /// game.play(e4)?;
    /// assert!(game.play(e4).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.position().is_legal_move(mv) {
            return Err(MoveError::Illegal(mv.to_string()));
        }
        self.make(mv);
        Ok(())
    }

    /// Plays the move that `text` names in UCI notation, and returns it.
    ///
    /// ```
    /// # use ravelin::{Game, Variant};
    /// let mut game = Game::default();
    /// for uci in "e2e4 e7e5 g1f3".split(' ') {
    ///     game.play_uci(uci, Variant::Standard)?;
    /// }
    /// assert!(game.play_uci("e1g1", Variant::Standard).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_uci(&mut self, text: &str, variant: Variant) -> Result<Move, MoveError> {
        let mv = self.position().parse_uci(text, variant)?;
        self.make(mv);
        Ok(mv)
    }
}

impl Position {
    /// The legal move that `text` names. King takes rook is castling in either variant.
    ///
    /// ```
    /// # use ravelin::{Position, Variant};
    /// let mv = Position::start().parse_uci("g1f3", Variant::Standard)?;
    /// assert_eq!(Position::start().to_san(mv), "Nf3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn parse_uci(&self, text: &str, variant: Variant) -> Result<Move, MoveError> {
        let (from, to, promotion) =
            split(text).ok_or_else(|| MoveError::Malformed(text.to_owned()))?;
        let is_named = |mv: &Move| mv.to() == to || mv.written_target(variant) == to;
        let found = self.find_move(from, to, promotion).filter(is_named);
        found.ok_or_else(|| MoveError::Illegal(text.to_owned()))
    }
}

#[inline]
fn split(text: &str) -> Option<(Square, Square, Option<Role>)> {
    let from = Square::from_name(text.get(0..2)?)?;
    let to = Square::from_name(text.get(2..4)?)?;
    match text.as_bytes()[4..] {
        [] => Some((from, to, None)),
        [letter] => Some((from, to, Some(Role::from_letter(letter.into())?))),
        _ => None,
    }
}

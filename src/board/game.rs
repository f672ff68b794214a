//! A game: a start position and the moves played from it.

use super::undo::Undo;
use super::{History, Key, Position};
use crate::types::Move;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

/// A position together with the moves that led to it. The default is a new standard game.
///
/// Two games are equal if they have the same start and the same moves.
///
/// ```
/// # use ravelin::Game;
/// let mut game = Game::default();
/// for san in ["e4", "e5", "Nf3"] {
///     game.play_san(san)?;
/// }
/// assert_eq!(game.moves().len(), 3);
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    moves: Vec<Move>,
    position: Position,
    history: History,
    /// How to take each of the moves back.
    undos: Vec<Undo>,
}

impl Game {
    /// A game that starts in `position`.
    ///
    /// ```
    /// # use ravelin::Game;
    /// let game = Game::new("4k3/8/8/8/8/8/4P3/4K3 w".parse()?);
    /// assert!(game.moves().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(position: Position) -> Self {
        let (moves, undos) = (Vec::new(), Vec::new());
        Self { start: position, moves, position, history: History::default(), undos }
    }

    /// The position before the first move.
    ///
    /// ```
    /// # use ravelin::{Game, Position};
    /// let mut game = Game::default();
    /// game.play_san("e4")?;
    /// assert_eq!(game.start(), &Position::start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves that have been played.
    ///
    /// ```
    /// # use ravelin::Game;
    /// let mut game = Game::default();
    /// let e4 = game.play_san("e4")?;
    /// assert_eq!(game.moves(), [e4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The current position.
    ///
    /// ```
    /// # use ravelin::{Color, Game};
    /// let mut game = Game::default();
    /// game.play_san("e4")?;
    /// assert_eq!(game.position().side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Every position of the game, from the start to the current one.
    ///
    /// ```
    /// # use ravelin::Game;
    /// let mut game = Game::default();
    /// game.play_san("e4")?;
    /// assert!(game.positions().eq([*game.start(), *game.position()]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Position> + Clone {
        let mut position = self.start;
        (0..self.moves.len() + 1).map(move |ply| {
            if ply > 0 {
                position.make(self.moves[ply - 1]);
            }
            position
        })
    }

    /// Takes back the last move and returns it, or returns `None` if no move has been played.
    ///
    /// ```
    /// # use ravelin::Game;
    /// let mut game = Game::default();
    /// let e4 = game.play_san("e4")?;
    /// assert_eq!(game.undo(), Some(e4));
    /// assert_eq!(game.undo(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.undos.pop()?.apply(&mut self.position, last);
        self.history.pop();
        Some(last)
    }

    /// How often the current position has stood on the board, this time included.
    ///
    /// ```
    /// # use ravelin::Game;
    /// let mut game = Game::default();
    /// for san in ["Nf3", "Nf6", "Ng1", "Ng8"] {
    ///     game.play_san(san)?;
    /// }
    /// assert_eq!(game.occurrences(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn occurrences(&self) -> usize {
        1 + self.repeatable().filter(|&key| key == self.position.key()).count()
    }
}

#[doc(hidden)]
impl Game {
    /// The positions before the current one.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Plays the legal move `mv`.
    pub fn make(&mut self, mv: Move) {
        self.moves.push(mv);
        self.history.push(&self.position);
        self.undos.push(Undo::new(&self.position, mv));
        self.position.make(mv);
    }

    /// The game as it would be after the legal move `mv`.
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    /// The keys of the earlier positions since the last capture or pawn move.
    fn repeatable(&self) -> impl Iterator<Item = Key> {
        self.history.keys(self.position.halfmove_clock().into())
    }

    /// The keys of the positions that have occurred at least twice since the last capture or pawn
    /// move, counting the current position. Reaching one of them again is a threefold repetition.
    pub fn repeated(&self) -> HashSet<Key> {
        let mut seen = HashSet::from([self.position.key()]);
        self.repeatable().filter(|&key| !seen.insert(key)).collect()
    }

    /// Whether the game is drawn, or a draw can be claimed, by threefold repetition, the fifty-move
    /// rule or insufficient material. Checkmate takes precedence, and the caller must test for it.
    pub fn is_drawn_by_rule(&self) -> bool {
        self.position.halfmove_clock() >= 100 || self.position.is_dead() || self.occurrences() >= 3
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::start())
    }
}

impl From<Position> for Game {
    fn from(position: Position) -> Self {
        Self::new(position)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.start, &self.moves) == (&other.start, &other.moves)
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.start, &self.moves).hash(state);
    }
}

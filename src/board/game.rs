//! A game: a start position and the moves played from it.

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
        Self { start: position, moves: Vec::new(), position, history: History::default() }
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
        let (&last, earlier) = self.moves.split_last()?;
        let mut replayed = Self::new(self.start);
        earlier.iter().for_each(|&mv| replayed.make(mv));
        *self = replayed;
        Some(last)
    }
}

#[doc(hidden)]
impl Game {
    /// The earlier positions since the last capture or pawn move. Only those can be repeated.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Plays the legal move `mv`.
    pub fn make(&mut self, mv: Move) {
        self.moves.push(mv);
        self.history.push(&self.position);
        self.position.make(mv);
        if self.position.halfmove_clock() == 0 {
            self.history.clear();
        }
    }

    /// The game as it would be after the legal move `mv`.
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    /// How often the current position has stood on the board, this time included.
    pub fn occurrences(&self) -> usize {
        1 + self.history.keys().filter(|&key| key == self.position.key()).count()
    }

    /// The keys of the positions that have occurred at least twice since the last capture or pawn
    /// move, counting the current position. Reaching one of them again is a threefold repetition.
    pub fn repeated(&self) -> HashSet<Key> {
        let mut seen = HashSet::from([self.position.key()]);
        self.history.keys().filter(|&key| !seen.insert(key)).collect()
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

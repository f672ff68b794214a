//! A legal position, with its rights, counters and keys.

use super::{Key, Keys};
use crate::types::{Bitboard, Color, Role, Square};
use std::hash::{Hash, Hasher};

/// A legal position: each side has one king, no pawn is on the first or last rank, and the side
/// that is not to move is not in check.
///
/// **Two positions are equal if their FENs are, move counters included.** To find transpositions
/// with `==`, a `HashSet` or a `HashMap`, use [`Self::without_counters`] or [`Self::zobrist_key`].
///
/// A position is `Copy`, and each way to play a move returns a new one:
///
/// | Method | If the move is not legal |
/// |---|---|
/// | [`try_play`](Self::try_play) | it returns `None` |
/// | [`play_unchecked`](Self::play_unchecked) | the result is nonsense; it is the fastest, for moves from [`move_list`](Self::move_list) |
/// | [`play`](Self::play) | it returns the same position, and says nothing |
///
/// ```
/// # use ravelin::Position;
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
/// let castled = position.try_play(position.parse_san("O-O")?).ok_or("illegal")?;
/// assert_eq!(castled.to_string(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C, align(64))]
pub struct Position {
    pub(super) by_role: [Bitboard; 6],
    pub(super) by_color: [Bitboard; 2],
    pub(super) roles: [Option<Role>; 64],
    pub(super) keys: Keys,
    pub(super) checkers: Bitboard,
    pub(super) pinned: Bitboard,
    pub(super) castling_rooks: Bitboard,
    pub(super) fullmove_number: u16,
    pub(super) halfmove_clock: u16,
    pub(super) en_passant: Option<Square>,
    pub(super) side_to_move: Color,
}

impl Position {
    /// The player whose turn it is.
    ///
    /// ```
    /// # use ravelin::{Color, Position};
    /// assert_eq!(Position::start().side_to_move(), Color::White);
    /// ```
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The half-moves since the last capture or pawn move.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!("4k3/8/8/8/8/8/8/R3K3 w - - 7 40".parse::<Position>()?.halfmove_clock(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the move, from 1.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().fullmove_number(), 1);
    /// ```
    #[inline(always)]
    pub fn fullmove_number(&self) -> u16 {
        self.fullmove_number
    }

    /// The castling rights of both sides, as the squares of the rooks that still have them.
    ///
    /// ```
    /// # use ravelin::{Position, Square};
    /// let position: Position = "r3k3/8/8/8/8/8/8/R3K2R w Kq".parse()?;
    /// let rooks: Vec<_> = position.castling_rooks().into_iter().map(Square::name).collect();
    /// assert_eq!(rooks, ["h1", "a8"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square on which a pawn can capture en passant. It is `None` unless such a capture is
    /// legal.
    ///
    /// ```
    /// # use ravelin::{Position, Square};
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
    /// assert_eq!(position.en_passant(), Square::from_name("d6"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// A 64-bit hash of the pieces, the side to move, the castling rights and the en passant
    /// square. The move counters are left out. Playing a move keeps it up to date, so reading it
    /// costs nothing, and it is the same in every release.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let later: Position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3".parse()?;
    /// assert_eq!(later.zobrist_key(), Position::start().zobrist_key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn zobrist_key(&self) -> u64 {
        self.key().0
    }

    /// The position with the move counters of a new game. Use it to compare or count positions that
    /// may have been reached at different moves.
    ///
    /// ```
    /// # use ravelin::Game;
    /// # use std::collections::HashSet;
    /// let mut game = Game::default();
    /// for san in ["Nf3", "Nf6", "Ng1", "Ng8"] {
    ///     game.play_san(san)?;
    /// }
    /// let distinct: HashSet<_> = game.positions().map(|it| it.without_counters()).collect();
    /// assert_eq!((game.positions().len(), distinct.len()), (5, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn without_counters(&self) -> Self {
        Self { halfmove_clock: 0, fullmove_number: 1, ..*self }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[doc(hidden)]
impl Position {
    /// The key of the whole position.
    #[inline(always)]
    pub fn key(&self) -> Key {
        self.keys.position
    }

    /// The keys of the position and its parts.
    #[inline(always)]
    pub fn keys(&self) -> &Keys {
        &self.keys
    }
}

//! Finding and playing single moves for users, who may pass a move of another position.

use crate::attacks::Magic;
use crate::board::Position;
use crate::types::{Move, MoveKind, Role, Square};

impl Position {
    /// Whether `mv` is one of this position's legal moves. It generates no moves.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let e4 = Position::start().parse_san("e4")?;
    /// assert!(Position::start().is_legal_move(e4));
    /// assert!(!Position::start().play_unchecked(e4).is_legal_move(e4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_legal_move(&self, mv: Move) -> bool {
        self.is_legal(mv, Magic)
    }

    /// The legal move from one square to another, as a user of a board would give it. `promotion`
    /// must be `None` unless a pawn reaches the last rank.
    ///
    /// Castling is the king's move onto its own rook. With both on their squares of standard chess,
    /// it is also the king's move by two files.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let position = Position::start();
    /// let mv = position.find_move("g1".parse()?, "f3".parse()?, None).ok_or("illegal")?;
    /// assert_eq!(position.to_san(mv), "Nf3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_move(&self, from: Square, to: Square, promotion: Option<Role>) -> Option<Move> {
        let mv = match promotion {
            None => self.only_candidate(from, to),
            Some(Role::Pawn | Role::King) => return None,
            Some(role) => Move::new(from, to, self.plain_kind(to).promoting_to(role)),
        };
        self.is_legal(mv, Magic).then_some(mv)
    }

    /// The one move between two squares that could be legal, if it is no promotion.
    #[inline(always)]
    fn only_candidate(&self, from: Square, to: Square) -> Move {
        let (role, step) = (self.role_on(from), from.index().abs_diff(to.index()));
        let is_pawn = role == Some(Role::Pawn);
        if self.side(self.side_to_move()).contains(to) {
            Move::new(from, to, MoveKind::CASTLE)
        } else if step == 2 && role == Some(Role::King) && from.file() == 4 {
            let corner = Square::new(if to > from { 7 } else { 0 }, from.rank());
            Move::new(from, corner, MoveKind::CASTLE)
        } else if self.en_passant() == Some(to) && is_pawn {
            Move::new(from, to, MoveKind::EN_PASSANT)
        } else if is_pawn & (step == 16) {
            Move::new(from, to, MoveKind::DOUBLE_PUSH)
        } else {
            Move::new(from, to, self.plain_kind(to))
        }
    }

    /// The position after `mv`, or `None` if that is not one of this position's legal moves.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let e4 = Position::start().parse_san("e4")?;
    /// let next = Position::start().try_play(e4).ok_or("illegal")?;
    /// assert_eq!(next.try_play(e4), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn try_play(&self, mv: Move) -> Option<Self> {
        if self.is_legal(mv, Magic) { Some(self.after(mv)) } else { None }
    }

    /// The position after `mv`, **or this same position if `mv` is not legal here**. Use
    /// [`Self::try_play`] to learn of an illegal move.
    ///
    /// ```
    /// # use ravelin::{Color, Position};
    /// let e4 = Position::start().parse_san("e4")?;
    /// assert_eq!(Position::start().play(e4).side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn play(&self, mv: Move) -> Self {
        if self.is_legal(mv, Magic) { self.after(mv) } else { *self }
    }

    /// The position after `mv`, which must be one of this position's legal moves. A debug build
    /// panics if it is not. A release build returns a position that breaks the rules, and that may
    /// cause a panic later, but no undefined behaviour.
    ///
    /// ```
    /// # use ravelin::Position;
    /// fn perft(position: &Position, depth: u32) -> u64 {
    ///     let below = |mv| perft(&position.play_unchecked(mv), depth - 1);
    ///     if depth == 0 { 1 } else { position.move_list().into_iter().map(below).sum() }
    /// }
    /// assert_eq!(perft(&Position::start(), 3), 8_902);
    /// ```
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn play_unchecked(&self, mv: Move) -> Self {
        debug_assert!(self.is_legal_move(mv), "{mv:?} is not legal in this position");
        self.after(mv)
    }

    /// The position after a null move: the side to move passes its turn, and the counters go on as
    /// after a quiet move. It is `None` in check.
    ///
    /// ```
    /// # use ravelin::{Color, Position};
    /// let passed = Position::start().play_null().ok_or("in check")?;
    /// assert_eq!(passed.side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn play_null(&self) -> Option<Self> {
        let mut next = (!self.in_check()).then_some(*self)?;
        next.make_null();
        Some(next)
    }
}

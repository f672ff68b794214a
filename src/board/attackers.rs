//! Which pieces of a position attack which squares, with its checks and pins.

use super::Position;
use crate::attacks::{self, Magic, Sliders};
use crate::types::{Bitboard, Color, Role, Square};

impl Position {
    /// Whether the side to move is in check.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert!("R3k3/8/8/8/8/8/8/4K3 b".parse::<Position>()?.in_check());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The pieces that check the side to move.
    ///
    /// ```
    /// # use ravelin::{Position, Square};
    /// let position: Position = "4k3/4r3/8/8/1b6/8/4N3/4K3 w".parse()?;
    /// assert_eq!(position.checkers().first(), Square::from_name("b4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// The pieces of the side to move that are pinned to their king.
    ///
    /// ```
    /// # use ravelin::{Position, Square};
    /// let position: Position = "4k3/4r3/8/8/1b6/8/4N3/4K3 w".parse()?;
    /// assert_eq!(position.pinned().first(), Square::from_name("e2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The squares that the piece on `square` attacks or defends, whether it is pinned or not. An
    /// empty square attacks nothing.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().attacks_from("g1".parse()?).count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let Some(piece) = self.piece_on(square) else { return Bitboard::EMPTY };
        Magic.piece(piece, square, self.occupied())
    }

    /// The pieces of `color` that attack or defend `square`, whether they are pinned or not.
    ///
    /// ```
    /// # use ravelin::{Color, Position};
    /// assert_eq!(Position::start().attackers_of("f3".parse()?, Color::White).count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn attackers_of(&self, square: Square, color: Color) -> Bitboard {
        self.attackers(square, self.occupied(), Magic) & self.side(color)
    }
}

#[doc(hidden)]
impl Position {
    /// The pieces of both colours that attack `square`, if only `occupied` blocks the sliders.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard, sliders: impl Sliders) -> Bitboard {
        (attacks::pawn(Color::White, square) & self.pieces(Color::Black, Role::Pawn))
            | (attacks::pawn(Color::Black, square) & self.pieces(Color::White, Role::Pawn))
            | (attacks::knight(square) & self.role(Role::Knight))
            | (attacks::king(square) & self.role(Role::King))
            | (sliders.bishop(square, occupied) & self.diagonal_sliders())
            | (sliders.rook(square, occupied) & self.straight_sliders())
    }

    /// Whether an opponent's piece attacks `square`. Only the pieces on `occupied` count, both as
    /// attackers and as blockers.
    #[inline(always)]
    pub fn is_threatened(&self, square: Square, occupied: Bitboard, sliders: impl Sliders) -> bool {
        (self.attackers(square, occupied, sliders) & occupied & self.side(!self.side_to_move)).any()
    }

    /// The pawns that can capture en passant on `target` and leave their king safe.
    #[inline(always)]
    pub fn en_passant_captors(&self, target: Square, sliders: impl Sliders) -> Bitboard {
        let us = self.side_to_move;
        let after = self.occupied() ^ target ^ target.offset(-us.pawn_step());
        let mut captors = Bitboard::EMPTY;
        for from in attacks::pawn(!us, target) & self.pieces(us, Role::Pawn) {
            if !self.is_threatened(self.king(us), after ^ from, sliders) {
                captors |= from;
            }
        }
        captors
    }
}

//! A legal position, and queries about it.

use super::{Key, Keys};
use crate::attacks::{self, Sliders};
use crate::types::{Bitboard, Color, Move, Piece, Role, Square};
use std::hash::{Hash, Hasher};

/// A legal position: each side has one king, no pawn is on the first or last rank, and the side
/// that is not to move is not in check.
///
/// Two positions are equal if their FENs are, move counters included.
///
/// ```
/// # use ravelin::Position;
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
/// let castled = position.play(position.parse_san("O-O")?);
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

    /// The piece on `square`.
    ///
    /// ```
    /// # use ravelin::{Color, Piece, Position, Role};
    /// let king = Piece { color: Color::White, role: Role::King };
    /// assert_eq!(Position::start().piece_on("e1".parse()?), Some(king));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        let is_white = self.side(Color::White).contains(square);
        self.role_on(square).map(|role| role.of(if is_white { Color::White } else { Color::Black }))
    }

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
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[doc(hidden)]
impl Position {
    /// The role of the piece on `square`.
    #[inline(always)]
    pub fn role_on(&self, square: Square) -> Option<Role> {
        self.roles[square.index()]
    }

    /// The squares of all pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of the pieces of `color`.
    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares of the pieces of `role`, of both colours.
    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// The squares of the pieces of `color` and `role`.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.role(role)
    }

    /// The bishops and queens of both colours.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    /// The rooks and queens of both colours.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// The pieces of `color` other than its king and pawns.
    #[inline(always)]
    pub fn non_pawn_material(&self, color: Color) -> Bitboard {
        self.side(color) & !(self.role(Role::Pawn) | self.role(Role::King))
    }

    /// How many pieces besides kings and pawns both sides have together.
    #[inline(always)]
    pub(crate) fn non_pawn_count(&self) -> u32 {
        (self.non_pawn_material(Color::White) | self.non_pawn_material(Color::Black)).count()
    }

    /// The square of the king of `color`.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Role::King).single()
    }

    /// The pieces that check the side to move.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// The pieces of the side to move that are pinned to their king.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The rooks, of both colours, that still have the right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square on which a pawn can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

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

    /// The piece that makes the legal move `mv`.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        self.role_on(mv.from()).unwrap_or(Role::Pawn).of(self.side_to_move)
    }

    /// What the legal move `mv` captures.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Role> {
        // Only en passant captures on an empty square.
        if mv.is_capture() { Some(self.role_on(mv.to()).unwrap_or(Role::Pawn)) } else { None }
    }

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

    /// Whether there is insufficient material for any mate: besides the kings, at most one minor
    /// piece, or only bishops that all stand on squares of one colour.
    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        if (self.role(Role::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.role(Role::Knight), self.role(Role::Bishop));
        let one_colour =
            (bishops & Bitboard::LIGHT).is_empty() || bishops & Bitboard::LIGHT == bishops;
        !(knights | bishops).several() || (knights.is_empty() && one_colour)
    }
}

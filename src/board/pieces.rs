//! Where the pieces of a position stand.

use super::Position;
use crate::types::{Bitboard, Color, Move, Piece, Role, Square};

impl Position {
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

    /// The role of the piece on `square`.
    ///
    /// ```
    /// # use ravelin::{Position, Role};
    /// assert_eq!(Position::start().role_on("a8".parse()?), Some(Role::Rook));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn role_on(&self, square: Square) -> Option<Role> {
        self.roles[square.index()]
    }

    /// The squares of all pieces.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().occupied().count(), 32);
    /// ```
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of the pieces of `color`.
    ///
    /// ```
    /// # use ravelin::{Bitboard, Color, Position};
    /// assert_eq!(Position::start().side(Color::White), Bitboard(0xffff));
    /// ```
    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares of the pieces of `role`, of both colours.
    ///
    /// ```
    /// # use ravelin::{Position, Role};
    /// assert_eq!(Position::start().role(Role::Pawn).count(), 16);
    /// ```
    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// The squares of the pieces of `color` and `role`.
    ///
    /// ```
    /// # use ravelin::{Bitboard, Color, Position, Role};
    /// assert_eq!(Position::start().pieces(Color::Black, Role::Pawn), Bitboard::rank(6));
    /// ```
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.role(role)
    }

    /// The square of the king of `color`.
    ///
    /// ```
    /// # use ravelin::{Color, Position};
    /// assert_eq!(Position::start().king(Color::Black).name(), "e8");
    /// ```
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Role::King).single()
    }

    /// The piece that makes the legal move `mv`.
    ///
    /// ```
    /// # use ravelin::{Position, Role};
    /// let position = Position::start();
    /// assert_eq!(position.mover(position.parse_san("Nf3")?).role, Role::Knight);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        self.role_on(mv.from()).unwrap_or(Role::Pawn).of(self.side_to_move)
    }

    /// What the legal move `mv` captures.
    ///
    /// ```
    /// # use ravelin::{Position, Role};
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
    /// assert_eq!(position.victim(position.parse_san("exd6")?), Some(Role::Pawn));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Role> {
        // Only en passant captures on an empty square.
        if mv.is_capture() { Some(self.role_on(mv.to()).unwrap_or(Role::Pawn)) } else { None }
    }

    /// Whether there is insufficient material for any mate: besides the kings, at most one minor
    /// piece, or only bishops that all stand on squares of one colour.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert!("4k3/8/8/8/8/8/8/4KN2 w".parse::<Position>()?.is_dead());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

#[doc(hidden)]
impl Position {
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

    /// By how many pawns `color` is ahead in material.
    pub(crate) fn material_lead(&self, color: Color) -> i32 {
        let count = |color, role| self.pieces(color, role).count() as i32;
        Role::ALL
            .iter()
            .map(|&it| it.points() as i32 * (count(color, it) - count(!color, it)))
            .sum()
    }

    /// How many pieces besides kings and pawns both sides have together.
    #[inline(always)]
    pub(crate) fn non_pawn_count(&self) -> u32 {
        (self.non_pawn_material(Color::White) | self.non_pawn_material(Color::Black)).count()
    }
}

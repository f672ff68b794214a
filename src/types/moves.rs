//! A move in sixteen bits.

use super::{Role, Square};
use std::fmt;
use std::num::NonZeroU16;

/// The flags of a move: quiet, double push, castling, capture, en passant or promotion.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct MoveKind(u16);

impl MoveKind {
    /// A move that is none of the other kinds.
    pub const QUIET: Self = Self(0);
    /// A pawn's first move, by two squares.
    pub const DOUBLE_PUSH: Self = Self(1);
    /// Castling, written as the king moving onto its own rook.
    pub const CASTLE: Self = Self(2);
    /// A capture on the target square.
    pub const CAPTURE: Self = Self(4);
    /// A capture en passant.
    pub const EN_PASSANT: Self = Self(5);

    const PROMOTION_BIT: u16 = 8;

    /// Adds a promotion to `role`. `self` must be `QUIET` or `CAPTURE`.
    #[inline(always)]
    pub const fn promoting_to(self, role: Role) -> Self {
        Self(self.0 | Self::PROMOTION_BIT | (role as u16).wrapping_sub(1) & 3)
    }
}

/// A move. It has meaning only together with the position in which it is played.
///
/// ```
/// # use ravelin::Position;
/// let mv = Position::start().parse_san("Nf3")?;
/// assert_eq!(mv.to_string(), "g1f3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    /// The square that the piece leaves.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let e4 = Position::start().parse_san("e4")?;
    /// assert_eq!(e4.from().to_string(), "e2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.bits() as usize >> 6)
    }

    /// The square that the piece goes to; for castling, the square of the rook.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let e4 = Position::start().parse_san("e4")?;
    /// assert_eq!(e4.to().to_string(), "e4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.bits() as usize)
    }

    /// What the pawn becomes, if this is a promotion.
    ///
    /// ```
    /// # use ravelin::{Position, Role};
    /// let position: Position = "4k3/P7/8/8/8/8/8/4K3 w".parse()?;
    /// assert_eq!(position.parse_san("a8=N")?.promotion(), Some(Role::Knight));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        if self.is_promotion() { Some(Role::PROMOTIONS[self.kind().0 as usize & 3]) } else { None }
    }

    /// Whether the move captures, en passant included.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let e4 = Position::start().parse_san("e4")?;
    /// assert!(!e4.is_capture());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.kind().0 & MoveKind::CAPTURE.0 != 0
    }

    /// Whether the move castles.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K".parse()?;
    /// assert!(position.parse_san("O-O")?.is_castle());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn is_castle(self) -> bool {
        self.kind().0 == MoveKind::CASTLE.0
    }

    /// Whether the move captures en passant.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
    /// assert!(position.parse_san("exd6")?.is_en_passant());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.kind().0 == MoveKind::EN_PASSANT.0
    }

    /// Whether the move changes the material: a capture or a promotion.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let position: Position = "4k3/P7/8/8/8/8/8/4K3 w".parse()?;
    /// assert!(position.parse_san("a8=Q")?.is_noisy());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn is_noisy(self) -> bool {
        self.kind().0 >= MoveKind::CAPTURE.0
    }

    /// Packs an optional move into sixteen bits, with zero for `None`, as a hash table stores it.
    ///
    /// ```
    /// # use ravelin::{Move, Position};
    /// let e4 = Position::start().parse_san("e4")?;
    /// assert_eq!(Move::decode(Move::encode(Some(e4))), Some(e4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn encode(mv: Option<Self>) -> u16 {
        mv.map_or(0, Self::bits)
    }

    /// The reverse of [`Self::encode`]. Every value but zero gives a move, so test it with
    /// [`Position::is_legal_move`](crate::Position::is_legal_move).
    ///
    /// ```
    /// # use ravelin::{Move, Position};
    /// let stored = Move::decode(0xffff).filter(|&mv| Position::start().is_legal_move(mv));
    /// assert_eq!(stored, None);
    /// ```
    #[inline(always)]
    pub fn decode(code: u16) -> Option<Self> {
        NonZeroU16::new(code).map(Self)
    }
}

#[doc(hidden)]
impl Move {
    /// The move from one square to another.
    #[inline(always)]
    pub const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        let bits = to.index() as u16 | (from.index() as u16) << 6 | kind.0 << 12;
        // Zero would be the move a1a1, but it is reserved for `None`. Another illegal move takes
        // its place.
        match NonZeroU16::new(bits) {
            Some(bits) => Self(bits),
            None => Self(NonZeroU16::MAX),
        }
    }

    #[inline(always)]
    const fn bits(self) -> u16 {
        self.0.get()
    }

    /// The move's flags.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        MoveKind(self.bits() >> 12)
    }

    /// Whether a pawn reaches the last rank.
    #[inline(always)]
    pub const fn is_promotion(self) -> bool {
        self.kind().0 & MoveKind::PROMOTION_BIT != 0
    }

    /// The origin and target squares as one index below 4,096, for butterfly history tables.
    #[inline(always)]
    pub const fn butterfly(self) -> usize {
        self.bits() as usize & 0xfff
    }

    /// Where the captured piece stands.
    #[inline(always)]
    pub const fn victim_square(self) -> Square {
        if self.is_en_passant() {
            Square::new(self.to().file(), self.from().rank())
        } else {
            self.to()
        }
    }

    /// Where the moving piece ends up. In castling that is the king's square, not the rook's.
    #[inline(always)]
    pub(crate) const fn landing(self) -> Square {
        if self.is_castle() { self.castled_squares().0 } else { self.to() }
    }

    /// Where the king and the rook land, if this move castles.
    #[inline(always)]
    pub const fn castled_squares(self) -> (Square, Square) {
        let (king, rook) = if self.to().index() > self.from().index() { (6, 5) } else { (2, 3) };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |role| write!(f, "{}", role.letter()))
    }
}

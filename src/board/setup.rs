//! An unchecked arrangement of pieces, and the checks that turn it into a legal `Position`.

use super::{Keys, Position};
use crate::cpu::Simd;
use crate::types::{Bitboard, Color, Piece, Role, Square};
use once_cell::sync::Lazy;

/// How castling is written in FEN and in UCI moves. Move generation is the same for both variants.
///
/// ```
/// # use ravelin::{Position, Variant};
/// let position = Position::from_fen("4k3/8/8/8/8/8/8/1K4R1 w K", Variant::Chess960)?;
/// assert_eq!(position.parse_san("O-O")?.to_uci(Variant::Chess960), "b1g1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Variant {
    /// `KQkq` needs king and rook on their usual squares, and castling is written `e1g1`.
    #[default]
    Standard,
    /// `KQkq` means the outermost rooks, and castling is written as king takes rook: `e1h1`.
    Chess960,
}

#[cfg(feature = "cli")]
impl Variant {
    /// The variant of a game from `start`: Chess960 if either this or the position asks for it.
    pub(crate) fn for_start(self, start: &Position) -> Self {
        if self == Self::Chess960 { self } else { start.variant() }
    }
}

/// Why an arrangement of pieces is not a legal position.
///
/// ```
/// # use ravelin::{Color, FenError, Position, SetupError};
/// let error = "8/8/8/8/8/8/8/4K3 w".parse::<Position>().unwrap_err();
/// assert_eq!(error, FenError::Setup(SetupError::NoKing(Color::Black)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no king.
    #[error("{0} has no king")]
    NoKing(Color),
    /// A side has several kings.
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    /// A pawn stands on the first or the last rank.
    #[error("a pawn stands on {0}, on the first or last rank")]
    PawnOnBackRank(Square),
    /// The side that has just moved is in check.
    #[error("{0} is in check but is not to move")]
    WaitingSideInCheck(Color),
}

/// An arrangement of pieces whose legality has not been checked yet. It builds or edits a
/// [`Position`] without a FEN.
///
/// ```
/// # use ravelin::{Position, Square};
/// let mut setup = Position::start().to_setup();
/// setup.pieces["b1".parse::<Square>()?.index()] = None;
/// let knight_odds = setup.into_position()?;
/// assert_eq!(knight_odds.occupied().count(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Setup {
    /// The piece on each square, by [`Square::index`].
    pub pieces: [Option<Piece>; 64],
    /// The player whose turn it is.
    pub side_to_move: Color,
    /// The rooks that may castle. [`Self::into_position`] drops a right unless the rook and its
    /// king stand on their first rank.
    pub castling_rooks: Bitboard,
    /// The en passant square. [`Self::into_position`] drops it unless a capture there is legal.
    pub en_passant: Option<Square>,
    /// The half-moves since the last capture or pawn move.
    pub halfmove_clock: u16,
    /// The number of the move, from 1.
    pub fullmove_number: u16,
}

impl Setup {
    /// An empty board, with White to move.
    ///
    /// ```
    /// # use ravelin::Setup;
    /// assert!(Setup::EMPTY.into_position().is_err());
    /// ```
    pub const EMPTY: Self = Self {
        pieces: [None; 64],
        side_to_move: Color::White,
        castling_rooks: Bitboard::EMPTY,
        en_passant: None,
        halfmove_clock: 0,
        fullmove_number: 1,
    };

    /// Places `piece` on `square`, in place of whatever stood there.
    ///
    /// ```
    /// # use ravelin::{Color, Role, Setup};
    /// let mut setup = Setup::EMPTY;
    /// setup.put(Role::King.of(Color::White), "e1".parse()?);
    /// setup.put(Role::King.of(Color::Black), "e8".parse()?);
    /// assert_eq!(setup.into_position()?.to_fen(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn put(&mut self, piece: Piece, square: Square) {
        self.pieces[square.index()] = Some(piece);
    }

    /// Checks the arrangement and makes a position of it. Material and checks that could not arise
    /// in a game, such as ten queens, are allowed.
    ///
    /// ```
    /// # use ravelin::{Color, Position, Setup};
    /// let setup = Setup { side_to_move: Color::Black, ..Position::start().to_setup() };
    /// assert_eq!(setup.into_position()?.side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn into_position(self) -> Result<Position, SetupError> {
        self.to_position()
    }

    /// [`Self::into_position`] with a caller's own type of error, which spares a copy of the result.
    pub(crate) fn to_position<E: From<SetupError>>(&self) -> Result<Position, E> {
        crate::with_simd!(|simd| simd.vectorize(
            #[inline(always)]
            || {
                let mut position = self.placed();
                self.complete(&mut position)?;
                Ok(position)
            }
        ))
    }

    /// The pieces, the counters and the side to move, unchecked and without all that follows from
    /// them.
    #[inline(always)]
    fn placed(&self) -> Position {
        const BLACK: u32 = 3;
        let (mut roles, mut codes) = ([None; 64], [0; 64]);
        for (index, piece) in self.pieces.iter().enumerate() {
            roles[index] = piece.map(|it| it.role);
            codes[index] = piece.map_or(7, |it| it.role as u8 | (it.color as u8) << BLACK);
        }
        // The three lowest bits of a code are the number of its role, or 7 for an empty square.
        let plane = |bit| Bitboard::from_bytes(&codes, bit);
        let (low, middle, high, black) = (plane(0), plane(1), plane(2), plane(BLACK));
        let split = |two_roles: Bitboard| (two_roles & !low, two_roles & low);
        let (pawns, knights) = split(!middle & !high);
        let (bishops, rooks) = split(middle & !high);
        let (queens, kings) = split(!middle & high);
        Position {
            by_role: [pawns, knights, bishops, rooks, queens, kings],
            by_color: [!(middle & high) ^ black, black],
            roles,
            keys: Keys::default(),
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            castling_rooks: Bitboard::EMPTY,
            fullmove_number: self.fullmove_number.max(1),
            halfmove_clock: self.halfmove_clock,
            en_passant: None,
            side_to_move: self.side_to_move,
        }
    }

    /// Checks the result of [`Self::placed`], and adds its rights, keys, checks and pins.
    #[inline(always)]
    fn complete(&self, position: &mut Position) -> Result<(), SetupError> {
        check_playable(position)?;
        position.castling_rooks = usable_rights(position, self.castling_rooks);
        position.keys = Keys::afresh(position);
        if let Some(square) = self.en_passant.filter(|&square| was_just_passed(position, square)) {
            position.offer_en_passant(square);
        }
        position.find_checks_and_pins();
        Ok(())
    }
}

#[doc(hidden)]
impl Setup {
    /// A start position with the given back ranks: White's and then Black's, each from the a-file.
    pub fn start(first_ranks: [[Role; 8]; 2]) -> Self {
        let mut setup = Self::EMPTY;
        for (color, roles) in Color::ALL.into_iter().zip(first_ranks) {
            for (file, role) in (0..).zip(roles) {
                let home = Square::new(file, 0).relative_to(color);
                setup.put(role.of(color), home);
                setup.put(Role::Pawn.of(color), home.offset(color.pawn_step()));
                if role == Role::Rook {
                    setup.castling_rooks |= home;
                }
            }
        }
        setup
    }

    /// The squares on which `piece` stands.
    pub fn squares_of(&self, piece: Piece) -> Bitboard {
        Square::all().filter(|square| self.pieces[square.index()] == Some(piece)).collect()
    }
}

#[inline(always)]
fn check_playable(position: &Position) -> Result<(), SetupError> {
    for color in Color::ALL {
        let kings = position.pieces(color, Role::King);
        if kings.is_empty() {
            return Err(SetupError::NoKing(color));
        } else if kings.several() {
            return Err(SetupError::SeveralKings(color));
        }
    }
    if let Some(square) = (position.role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
        return Err(SetupError::PawnOnBackRank(square));
    }
    let waiting = !position.side_to_move();
    if position.attackers_of(position.king(waiting), !waiting).any() {
        return Err(SetupError::WaitingSideInCheck(waiting));
    }
    Ok(())
}

/// The `claimed` castling rights that are valid. The king must be on its first rank, and only the
/// outermost claimed rook on each side of it keeps its right.
#[inline(always)]
fn usable_rights(position: &Position, claimed: Bitboard) -> Bitboard {
    let mut rights = Bitboard::EMPTY;
    for color in Color::ALL {
        let king = position.king(color);
        if color.rank(0).contains(king) {
            let rooks = claimed & color.rank(0) & position.pieces(color, Role::Rook);
            if let Some(rook) = rooks.first().filter(|&rook| rook < king) {
                rights |= rook;
            }
            if let Some(rook) = rooks.last().filter(|&rook| rook > king) {
                rights |= rook;
            }
        }
    }
    rights
}

/// Whether the opponent's last move can have been a double pawn push over `square`.
fn was_just_passed(position: &Position, square: Square) -> bool {
    let them = !position.side_to_move();
    let path = square.bitboard() | square.offset(-them.pawn_step());
    them.rank(2).contains(square)
        && position.pieces(them, Role::Pawn).contains(square.offset(them.pawn_step()))
        && (position.occupied() & path).is_empty()
}

impl Position {
    /// The position in which a standard game starts.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start(), Position::default());
    /// ```
    pub fn start() -> Self {
        use Role::{Bishop, King, Knight, Queen, Rook};
        static START: Lazy<Position> = Lazy::new(|| {
            let first_rank = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
            Setup::start([first_rank; 2]).into_position().expect("the start position is legal")
        });
        *START
    }

    /// The position as an arrangement that can be changed.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().to_setup().into_position()?, Position::start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_setup(&self) -> Setup {
        let (mut pieces, black) = ([None; 64], self.side(Color::Black).to_bytes());
        for (index, piece) in pieces.iter_mut().enumerate() {
            let color = if black[index] == 0 { Color::White } else { Color::Black };
            *piece = self.roles[index].map(|role| role.of(color));
        }
        Setup {
            pieces,
            side_to_move: self.side_to_move,
            castling_rooks: self.castling_rooks,
            en_passant: self.en_passant,
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
        }
    }

    /// The same position with the board turned over and the colours exchanged.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K".parse()?;
    /// assert_eq!(position.color_flipped().to_fen(), "4k2r/8/8/8/8/8/8/4K3 b k - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn color_flipped(&self) -> Self {
        let mut flipped = Self {
            by_role: self.by_role.map(Bitboard::flip),
            by_color: [self.side(Color::Black).flip(), self.side(Color::White).flip()],
            checkers: self.checkers.flip(),
            pinned: self.pinned.flip(),
            castling_rooks: self.castling_rooks.flip(),
            en_passant: self.en_passant.map(Square::flip),
            side_to_move: !self.side_to_move,
            ..*self
        };
        flipped.roles.as_chunks_mut::<8>().0.reverse();
        flipped.keys = Keys::afresh(&flipped);
        flipped
    }

    /// `Chess960` if a castling right is one that standard chess does not have.
    ///
    /// ```
    /// # use ravelin::{Position, Variant};
    /// let position: Position = "4k3/8/8/8/8/8/8/1K4R1 w G".parse()?;
    /// assert_eq!(position.variant(), Variant::Chess960);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn variant(&self) -> Variant {
        let is_standard = |rook: Square| {
            let color = if rook.rank() == 0 { Color::White } else { Color::Black };
            matches!(rook.file(), 0 | 7) && self.king(color).file() == 4
        };
        if self.castling_rooks.into_iter().all(is_standard) {
            Variant::Standard
        } else {
            Variant::Chess960
        }
    }
}

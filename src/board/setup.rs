//! An unchecked arrangement of pieces, and the checks that turn it into a legal `Position`.

use super::{Key, Keys, Position};
use crate::attacks::Magic;
use crate::types::{Bitboard, Color, Piece, Role, Square};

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
pub enum Variant {
    /// `KQkq` needs king and rook on their usual squares, and castling is written `e1g1`.
    #[default]
    Standard,
    /// `KQkq` means the outermost rooks, and castling is written as king takes rook: `e1h1`.
    Chess960,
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

/// An arrangement of pieces whose legality has not been checked yet.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Setup {
    /// The piece on each square.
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
    pub const EMPTY: Self = Self {
        pieces: [None; 64],
        side_to_move: Color::White,
        castling_rooks: Bitboard::EMPTY,
        en_passant: None,
        halfmove_clock: 0,
        fullmove_number: 1,
    };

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

    /// Places `piece` on `square`, in place of whatever stood there.
    pub fn put(&mut self, piece: Piece, square: Square) {
        self.pieces[square.index()] = Some(piece);
    }

    /// The squares on which `piece` stands.
    pub fn squares_of(&self, piece: Piece) -> Bitboard {
        Square::all().filter(|square| self.pieces[square.index()] == Some(piece)).collect()
    }

    /// Checks the arrangement and makes a position of it. Material and checks that could not arise
    /// in a game, such as ten queens, are allowed.
    pub fn into_position(self) -> Result<Position, SetupError> {
        let mut position = Position {
            by_role: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            roles: [None; 64],
            keys: Keys::default(),
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            castling_rooks: Bitboard::EMPTY,
            fullmove_number: self.fullmove_number.max(1),
            halfmove_clock: self.halfmove_clock,
            en_passant: None,
            side_to_move: self.side_to_move,
        };
        for (square, piece) in Square::all().zip(self.pieces) {
            if let Some(piece) = piece {
                position.put(piece, square, &mut ());
            }
        }
        check_playable(&position)?;

        position.castling_rooks = usable_rights(&position, self.castling_rooks);
        position.keys.position ^= Key::castling(position.castling_rooks);
        if self.side_to_move == Color::Black {
            position.keys.position ^= Key::turn();
        }
        if let Some(square) = self.en_passant.filter(|&square| was_just_passed(&position, square)) {
            position.offer_en_passant(square);
        }
        position.find_checks_and_pins();
        Ok(position)
    }
}

fn check_playable(position: &Position) -> Result<(), SetupError> {
    for color in Color::ALL {
        match position.pieces(color, Role::King).count() {
            0 => return Err(SetupError::NoKing(color)),
            1 => {}
            _ => return Err(SetupError::SeveralKings(color)),
        }
    }
    if let Some(square) = (position.role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
        return Err(SetupError::PawnOnBackRank(square));
    }
    let waiting = !position.side_to_move();
    let attackers = position.attackers(position.king(waiting), position.occupied(), Magic);
    if (attackers & position.side(!waiting)).any() {
        return Err(SetupError::WaitingSideInCheck(waiting));
    }
    Ok(())
}

/// The `claimed` castling rights that are valid. The king must be on its first rank, and only the
/// outermost claimed rook on each side of it keeps its right.
fn usable_rights(position: &Position, claimed: Bitboard) -> Bitboard {
    let mut rights = Bitboard::EMPTY;
    for color in Color::ALL {
        let king = position.king(color);
        if color.rank(0).contains(king) {
            let rooks = claimed & color.rank(0) & position.pieces(color, Role::Rook);
            let outermost = [
                rooks.first().filter(|&rook| rook < king),
                rooks.last().filter(|&rook| rook > king),
            ];
            rights |= outermost.into_iter().flatten().collect::<Bitboard>();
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
        let first_rank = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
        Setup::start([first_rank; 2]).into_position().expect("the start position is legal")
    }
}

#[doc(hidden)]
impl Position {
    /// The position as an arrangement that can be changed.
    pub fn to_setup(&self) -> Setup {
        Setup {
            pieces: std::array::from_fn(|index| self.piece_on(Square::from_index(index))),
            side_to_move: self.side_to_move,
            castling_rooks: self.castling_rooks,
            en_passant: self.en_passant,
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
        }
    }

    /// The same position with the board turned over and the colours exchanged.
    pub fn color_flipped(&self) -> Self {
        let flipped_piece = |index| {
            let piece = self.piece_on(Square::from_index(index).flip())?;
            Some(piece.role.of(!piece.color))
        };
        let setup = Setup {
            pieces: std::array::from_fn(flipped_piece),
            side_to_move: !self.side_to_move,
            castling_rooks: self.castling_rooks.flip(),
            en_passant: self.en_passant.map(Square::flip),
            ..self.to_setup()
        };
        setup.into_position().expect("the rules are the same for both colours")
    }

    /// `Chess960` if a castling right is one that standard chess does not have.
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

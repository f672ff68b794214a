//! What the text of a move says, before it is matched against a position.

use super::origins::{legal_move, origins};
use crate::attacks::Hyperbola;
use crate::board::Position;
use crate::notation::untypeset;
use crate::types::{Bitboard, Move, MoveKind, Role, Square};
use arrayvec::ArrayVec;

/// A parsed move. A part that the text omits is `None`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Pattern {
    Castle { kingside: bool },
    Move { role: Option<Role>, origin: Origin, to: Square, to_be: Option<Role> },
}

/// What is known of the square that a piece leaves: its file, its rank, both or neither.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Origin(u8);

/// In place of a file or a rank, this stands for any.
pub(super) const ANY: u8 = 8;

impl Origin {
    #[inline(always)]
    pub(super) const fn new(file: u8, rank: u8) -> Self {
        Self(rank * 9 + file)
    }

    #[inline(always)]
    fn squares(self) -> Bitboard {
        static SQUARES: [Bitboard; 128] = {
            let mut squares = [Bitboard::EMPTY; 128];
            let mut index = 0;
            while index < 81 {
                let (file, rank) = (index % 9, index / 9);
                let file = if file == ANY { Bitboard::FULL } else { Bitboard::file(file) };
                let rank = if rank == ANY { Bitboard::FULL } else { Bitboard::rank(rank) };
                squares[index as usize].0 = file.0 & rank.0;
                index += 1;
            }
            squares
        };
        SQUARES[usize::from(self.0 & 127)]
    }
}

impl Pattern {
    /// Reads a move as people write it.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim_end_matches(['+', '#', '!', '?', '†', '‡']);
        let mut letters = ArrayVec::<u8, 16>::new();
        for character in without_en_passant(text).chars().map(untypeset).map(unfigure) {
            match character {
                'x' | 'X' | ':' | '-' | '=' | '/' | '(' | ')' | ' ' => {}
                // Accept the Cyrillic letter О in castling.
                'О' => letters.try_push(b'O').ok()?,
                _ => letters.try_push(u8::try_from(character).ok()?).ok()?,
            }
        }
        if matches!(letters.len(), 2 | 3) && letters.iter().all(|it| b"Oo0".contains(it)) {
            return Some(Self::Castle { kingside: letters.len() == 2 });
        }

        let (mut letters, role_of) = (&letters[..], |letter: u8| Role::from_letter(letter.into()));
        let to_be = match letters.last() {
            Some(last) if last.is_ascii_alphabetic() => Some(role_of(*letters.split_off_last()?)?),
            _ => None,
        };
        let mut coordinate = |first: u8| {
            let found = letters.last()?.checked_sub(first).filter(|&it| it < 8)?;
            letters.split_off_last().and(Some(found))
        };
        let (to_rank, to_file) = (coordinate(b'1')?, coordinate(b'a')?);
        let (rank, file) = (coordinate(b'1'), coordinate(b'a'));
        let role = match *letters {
            [] if file.is_some() && rank.is_some() => None,
            [] => Some(Role::Pawn),
            [letter] => Some(role_of(letter)?),
            _ => return None,
        };
        let file = file.or((role == Some(Role::Pawn)).then_some(to_file));
        let origin = Origin::new(file.unwrap_or(ANY), rank.unwrap_or(ANY));
        Some(Self::Move { role, origin, to: Square::new(to_file, to_rank), to_be })
    }

    /// The legal move that this names, if only one piece could make it. `None` leaves the question
    /// open: the move may be illegal or ambiguous, or one of two pieces may be pinned.
    #[inline(always)]
    pub fn obvious_move(self, position: &Position) -> Option<Move> {
        match self {
            Self::Castle { kingside } => {
                let us = position.side_to_move();
                let rooks = position.castling_rooks() & position.side(us);
                let (king, rook) =
                    (position.king(us), if kingside { rooks.last() } else { rooks.first() }?);
                let mv = Move::new(king, rook, MoveKind::CASTLE);
                ((rook > king) == kingside && position.is_legal(mv, Hyperbola)).then_some(mv)
            }
            Self::Move { role, origin, to, to_be } => {
                let role = role.or_else(|| position.role_on(origin.squares().single()))?;
                let origins = origins(position, role, origin.squares(), to);
                let from = origins.first().filter(|_| !origins.several())?;
                legal_move(position, role, (from, to), to_be)
            }
        }
    }

    /// Whether this names the legal move `mv`.
    pub(super) fn fits(self, position: &Position, mv: Move) -> bool {
        match self {
            Self::Castle { kingside } => mv.is_castle() && (mv.to() > mv.from()) == kingside,
            Self::Move { role, origin, to, to_be } => {
                let arrives = if mv.is_castle() {
                    !origin.squares().several() && (to == mv.to() || to == mv.castled_squares().0)
                } else {
                    to == mv.to()
                };
                arrives
                    && role.is_none_or(|role| role == position.mover(mv).role)
                    && origin.squares().contains(mv.from())
                    && to_be.is_none_or(|role| Some(role) == mv.promotion())
            }
        }
    }
}

fn without_en_passant(text: &str) -> &str {
    text.strip_suffix("e.p.").or(text.strip_suffix("ep")).unwrap_or(text)
}

/// Replaces a figurine of either colour with its English piece letter.
pub fn unfigure(character: char) -> char {
    match character {
        '♔'..='♟' => b"KQRBNP"[(character as usize - '♔' as usize) % 6].into(),
        other => other,
    }
}

//! Reading a FEN.

use super::FenError;
use crate::board::{Setup, Variant};
use crate::types::{Bitboard, Color, Piece, Role, Square};

/// Reads `fen` into the empty `setup`, without checking that its position is legal.
#[inline(always)]
pub fn read(fen: &str, variant: Variant, setup: &mut Setup) -> Result<(), FenError> {
    let rest = read_board(fen.trim_start(), setup).ok_or_else(|| board_error(fen))?;
    // Splitting bytes is much faster than splitting characters.
    if rest.is_ascii() {
        read_state(rest.split_ascii_whitespace(), variant, setup)
    } else {
        read_state(rest.split_whitespace(), variant, setup)
    }
}

/// Reads the `fields` that follow the board.
#[inline(always)]
fn read_state<'a>(
    mut fields: impl Iterator<Item = &'a str>,
    variant: Variant,
    setup: &mut Setup,
) -> Result<(), FenError> {
    setup.side_to_move = match fields.next().ok_or(FenError::NoSideToMove)? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(FenError::SideToMove(other.to_owned())),
    };
    for letter in fields.next().filter(|&field| field != "-").unwrap_or_default().chars() {
        setup.castling_rooks |= castling_rook(letter, setup, variant)?;
    }
    if let Some(field) = fields.next().filter(|&field| field != "-") {
        let square = Square::from_name(field);
        setup.en_passant = Some(square.ok_or_else(|| FenError::EnPassant(field.to_owned()))?);
    }
    for counter in [&mut setup.halfmove_clock, &mut setup.fullmove_number] {
        if let Some(field) = fields.next().filter(|&field| field != "-") {
            *counter = field.parse().map_err(|_| FenError::Counter(field.to_owned()))?;
        }
    }
    match fields.next() {
        Some(extra) => Err(FenError::ExtraField(extra.to_owned())),
        None => Ok(()),
    }
}

/// What one byte of the board stands for.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Symbol {
    piece: Option<Piece>,
    /// The number of squares that it covers, or [`SLASH`], or 0 if it is no part of a board.
    step: u16,
}

/// The length of the longest board: 64 pieces and 7 slashes.
const LONGEST_BOARD: usize = 71;
/// More than the digits of any board add up to. One sum can so count both squares and slashes.
const SLASH: u16 = 1 << 10;

static SYMBOLS: [Symbol; 256] = {
    let mut symbols = [Symbol { piece: None, step: 0 }; 256];
    symbols[b'/' as usize].step = SLASH;
    let mut index = 0;
    while index < Piece::COUNT {
        let piece = Role::ALL[index % 6].of(Color::ALL[index / 6]);
        symbols[piece.letter() as usize] = Symbol { piece: Some(piece), step: 1 };
        index += 1;
    }
    let mut digit = 1;
    while digit <= 9 {
        symbols[(b'0' + digit) as usize].step = digit as u16;
        digit += 1;
    }
    symbols
};

/// Places the pieces of the board with which `fen` starts, and returns the text after it. The loop
/// treats pieces, digits and slashes alike, since a branch between them could not be predicted. So
/// it learns only that a board is wrong, and [`board_error`] finds out why.
#[inline(always)]
fn read_board<'a>(fen: &'a str, setup: &mut Setup) -> Option<&'a str> {
    const PER_SLASH: usize = SLASH as usize;
    let (mut len, mut sum, mut rank_ends) = (0, 0, [0; 8]);
    for &byte in &fen.as_bytes()[..fen.len().min(LONGEST_BOARD)] {
        let symbol = &SYMBOLS[usize::from(byte)];
        if symbol.step == 0 {
            break;
        }
        // A slash empties the next square, which the next byte then fills.
        setup.pieces[Square::from_index(sum).flip().index()] = symbol.piece;
        sum += usize::from(symbol.step);
        rank_ends[sum / PER_SLASH % 8] = sum as u8;
        len += 1;
    }
    let is_whole = sum == 7 * PER_SLASH + 64 && rank_ends == [8, 16, 24, 32, 40, 48, 56, 64];
    let rest = &fen[len..];
    (is_whole && rest.chars().next().is_none_or(char::is_whitespace)).then_some(rest)
}

/// The first fault in the board of `fen`, which is known to have one.
#[cold]
fn board_error(fen: &str) -> FenError {
    let Some(board) = fen.split_whitespace().next() else { return FenError::Empty };
    let rank_error = |(rank, text): (u8, &str)| {
        let mut covered = 0;
        for letter in text.chars() {
            let step = SYMBOLS.get(letter as usize).map_or(0, |symbol| symbol.step);
            if covered >= 8 {
                return Some(FenError::RankLength(rank));
            } else if step == 0 {
                return Some(FenError::Piece(letter));
            }
            covered += step;
        }
        (covered != 8).then_some(FenError::RankLength(rank))
    };
    let count = board.split('/').count();
    let in_a_rank = || (1..=8).rev().zip(board.split('/')).find_map(rank_error);
    (count == 8).then(in_a_rank).flatten().unwrap_or(FenError::RankCount(count))
}

/// The square of the rook that a letter of the castling field claims a right for. It is left to
/// [`Setup::into_position`] to drop a right whose king or rook is missing.
#[inline]
fn castling_rook(letter: char, setup: &Setup, variant: Variant) -> Result<Bitboard, FenError> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let square = |file| Square::new(file, 0).relative_to(color);
    let stands = |role: Role, file| setup.pieces[square(file).index()] == Some(role.of(color));
    let is_rook = |&file: &u8| stands(Role::Rook, file);
    let is_no_king = |&file: &u8| !stands(Role::King, file);
    let file = match (letter.to_ascii_lowercase(), variant) {
        (file @ 'a'..='h', _) => Some(file as u8 - b'a'),
        ('k', Variant::Standard) => stands(Role::King, 4).then_some(7),
        ('q', Variant::Standard) => stands(Role::King, 4).then_some(0),
        ('k', Variant::Chess960) => (0..8).rev().take_while(is_no_king).find(is_rook),
        ('q', Variant::Chess960) => (0..8).take_while(is_no_king).find(is_rook),
        _ => return Err(FenError::Castling(letter)),
    };
    Ok(file.map_or(Bitboard::EMPTY, |file| square(file).bitboard()))
}

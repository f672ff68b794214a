//! Writes a move in strict SAN.

use super::origins::{legal_move, origins, reach};
use super::strict::initial;
use crate::attacks::{self, Hyperbola};
use crate::board::Position;
use crate::types::{Bitboard, Move, Role};
use std::hint::select_unpredictable as select;

/// The text of a move, which has at most seven letters. They are packed with the first in the
/// lowest byte, so that writing one needs no branch.
#[derive(Clone, Copy, Default)]
struct San {
    letters: u64,
    length: usize,
}

impl San {
    #[inline(always)]
    fn push_if(&mut self, condition: bool, letter: u8) {
        self.letters |= u64::from(select(condition, letter, 0)) << (8 * self.length);
        self.length += usize::from(condition);
    }

    #[inline(always)]
    fn extend(&mut self, letters: &[u8]) {
        letters.iter().for_each(|&letter| self.push_if(true, letter));
    }

    /// Appends the text to `text`.
    #[inline(always)]
    fn write(self, text: &mut String) {
        // The mask shows the compiler that every byte is a whole character.
        let letters = (self.letters & 0x7f7f_7f7f_7f7f_7f7f).to_le_bytes();
        let length = text.len() + self.length;
        text.reserve(letters.len());
        letters[..7].iter().for_each(|&letter| text.push(letter.into()));
        text.truncate(length);
    }
}

impl Position {
    /// Writes `mv` in SAN. A move that is not legal here is written in UCI notation instead.
    ///
    /// ```
    /// # use ravelin::{Position, Variant};
    /// let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?;
    /// assert_eq!(position.to_san(position.parse_uci("a1a8", Variant::Standard)?), "Ra8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_san(&self, mv: Move) -> String {
        let mut text = String::with_capacity(8);
        self.append_san(mv, &mut text);
        text
    }

    /// Appends [`Self::to_san`] to `text`, which saves an allocation for each move.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let (start, mut text) = (Position::start(), String::from("1. "));
    /// start.append_san(start.parse_san("g1f3")?, &mut text);
    /// assert_eq!(text, "1. Nf3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn append_san(&self, mv: Move, text: &mut String) {
        let Some(mut san) = (if mv.is_castle() { castling(self, mv) } else { step(self, mv) })
        else {
            return text.push_str(&mv.to_string());
        };
        if gives_check(self, mv) {
            san.extend(if self.after(mv).has_legal_move() { b"+" } else { b"#" });
        }
        san.write(text);
    }
}

fn castling(position: &Position, mv: Move) -> Option<San> {
    let mut san = San::default();
    san.extend(if mv.to() > mv.from() { b"O-O" } else { b"O-O-O" });
    position.is_legal(mv, Hyperbola).then_some(san)
}

/// Any move but castling, without its sign for check. Returns `None` if the move is illegal.
#[inline(always)]
fn step(position: &Position, mv: Move) -> Option<San> {
    let (role, from, to) = (position.mover(mv).role, mv.from(), mv.to());
    let origins = origins(position, role, Bitboard::FULL, to);
    let legal = |from| legal_move(position, role, (from, to), mv.promotion());
    if !origins.contains(from) || legal(from) != Some(mv) {
        return None;
    }
    let is_pawn = role == Role::Pawn;
    let mut san = San::default();
    san.push_if(!is_pawn, initial(role));
    san.push_if(is_pawn & mv.is_capture(), b'a' + from.file());
    if origins.several() & !is_pawn {
        let rivals: Bitboard =
            (origins ^ from).into_iter().filter(|&it| legal(it).is_some()).collect();
        let shares_file = (rivals & Bitboard::file(from.file())).any();
        let shares_rank = (rivals & Bitboard::rank(from.rank())).any();
        san.push_if(rivals.any() & (!shares_file | shares_rank), b'a' + from.file());
        san.push_if(shares_file, b'1' + from.rank());
    }
    san.push_if(mv.is_capture(), b'x');
    san.extend(&[b'a' + to.file(), b'1' + to.rank()]);
    if let Some(role) = mv.promotion() {
        san.extend(&[b'=', initial(role)]);
    }
    Some(san)
}

/// Whether the legal move `mv` gives check.
#[inline(always)]
fn gives_check(position: &Position, mv: Move) -> bool {
    if mv.is_castle() | mv.is_en_passant() | mv.is_promotion() {
        return position.after(mv).in_check();
    }
    let us = position.side_to_move();
    let (king, occupied) = (position.king(!us), position.occupied() ^ mv.from() | mv.to());
    let is_open = |from| (attacks::between(king, from) & occupied).is_empty();
    let is_direct =
        reach(position.mover(mv).role, us, true, king).contains(mv.to()) & is_open(mv.to());
    let sliders = attacks::bishop_reach(king) & position.diagonal_sliders()
        | attacks::rook_reach(king) & position.straight_sliders();
    let behind = sliders & position.side(us) & occupied & attacks::line(king, mv.from());
    is_direct || behind.into_iter().any(is_open)
}

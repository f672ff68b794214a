//! Parses the usual moves of strict SAN in a register, with one table look-up and hardly a branch.
//! Promotions, and moves that give both the file and the rank of their origin, are left to
//! [`Pattern::read`].

use super::pattern::{ANY, Origin, Pattern};
use crate::types::{Bitboard, Role, Square};
use std::hint::select_unpredictable as select;

/// The most letters that such a move has, as in `Nbxd7+`.
const LONGEST: usize = 6;

/// What the letters before the target square say, such as `Nbx`.
#[derive(Clone, Copy)]
struct Head {
    /// The letters, as [`pack`] gives them.
    letters: u32,
    role: Role,
    origin: Origin,
    /// Set for a pawn's push, whose file is that of the target.
    is_push: bool,
    /// The squares that may follow.
    targets: Bitboard,
}

/// `letters` as a number, with the last in the lowest byte. Zeros are left out.
const fn pack(mut letters: &[u8]) -> u64 {
    let mut packed = 0;
    while let [first, rest @ ..] = letters {
        (packed, letters) = (if *first == 0 { packed } else { packed << 8 | *first as u64 }, rest);
    }
    packed
}

/// A perfect hash of all heads.
#[inline(always)]
const fn slot(letters: u32) -> usize {
    (letters.wrapping_mul(0xf525_2ff7) >> 23) as usize
}

const fn insert(heads: &mut [Head; 512], letters: &[u8], head: Head) {
    let letters = pack(letters) as u32;
    assert!(heads[slot(letters)].targets.is_empty());
    heads[slot(letters)] = Head { letters, ..head };
}

static HEADS: [Head; 512] = {
    let (origin, targets) = (Origin::new(ANY, ANY), Bitboard::EMPTY);
    let none = Head { letters: 0, role: Role::Pawn, origin, is_push: false, targets };
    let (mut heads, middle) = ([none; 512], Bitboard(!Bitboard::BACK_RANKS.0));
    insert(
        &mut heads,
        b"",
        Head { origin: Origin::new(0, ANY), is_push: true, targets: middle, ..none },
    );
    let mut file = 0;
    while file < 8 {
        let own = Bitboard::file(file);
        let targets = Bitboard((own.east().0 | own.west().0) & middle.0);
        insert(
            &mut heads,
            &[b'a' + file, b'x'],
            Head { origin: Origin::new(file, ANY), targets, ..none },
        );
        file += 1;
    }
    // Each of five pieces comes with one of eight files or eight ranks, or with neither.
    let mut index = 0;
    while index < 5 * 17 {
        let role = Role::ALL[1 + index as usize / 17];
        let (letter, origin) = match index % 17 {
            file @ ..8 => (b'a' + file, Origin::new(file, ANY)),
            rank @ ..16 => (b'1' + rank - 8, Origin::new(ANY, rank - 8)),
            _ => (0, origin),
        };
        if letter == 0 || !matches!(role, Role::King) {
            let (initial, head) =
                (initial(role), Head { role, origin, targets: Bitboard::FULL, ..none });
            insert(&mut heads, &[initial, letter], head);
            insert(&mut heads, &[initial, letter, b'x'], head);
        }
        index += 1;
    }
    heads
};

#[inline(always)]
pub(super) const fn initial(role: Role) -> u8 {
    b"PNBRQK"[role.index()]
}

#[inline(always)]
pub(super) fn read(text: &str) -> Option<Pattern> {
    let text = text.as_bytes();
    if !(2..=LONGEST).contains(&text.len()) || text[0] == 0 {
        return None;
    }
    // Three overlapping loads cover every length. A loop would mispredict its end.
    let pair = |at: usize| {
        let at = at.min(text.len() - 2);
        u64::from(u16::from_le_bytes([text[at], text[at + 1]])) << (8 * at)
    };
    read_packed(pair(0) | pair(2) | pair(4), text.len())
}

/// Reads the first `length` of eight `bytes` in little-endian order. The first must not be zero.
#[inline(always)]
pub fn read_packed(bytes: u64, length: usize) -> Option<Pattern> {
    const SHORT: u64 = pack(b"O-O");
    const LONG: u64 = pack(b"O-O-O");
    let letters =
        (2..=LONGEST).contains(&length).then(|| bytes.swap_bytes() >> (64 - 8 * length))?;
    // `+` and `#` differ in one bit.
    let letters = select(letters as u8 | 8 == b'+', letters >> 8, letters);
    let square = (letters as u16).wrapping_sub(pack(b"a1") as u16);
    let (to, head) = (Square::new((square >> 8) as u8, square as u8), letters >> 16);
    let Head { letters: known, role, origin, is_push, targets } = HEADS[slot(head as u32)];
    if square & !0x0707 == 0 && head == u64::from(known) && targets.contains(to) {
        let origin = select(is_push, Origin::new(to.file(), ANY), origin);
        return Some(Pattern::Move { role: Some(role), origin, to, to_be: None });
    }
    (letters == SHORT || letters == LONG).then_some(Pattern::Castle { kingside: letters == SHORT })
}

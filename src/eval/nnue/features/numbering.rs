//! The number of each input, as each side sees the board.

use crate::eval::nnue::Shape;
use crate::types::{Color, Piece, Role, Square};

/// The piece inputs of one king bucket: own and other pieces, six roles, 64 squares.
pub const PIECE_INPUTS: usize = Piece::COUNT * 64;
/// The number of threat inputs. Each of five roles attacks each of five, in four pairs of colours,
/// on 64 squares. A pawn attacking a pawn is left out, since the pawn pairs cover that.
pub const THREAT_INPUTS: usize = (5 * 5 - 1) * 4 * 64;
/// The number of pawn pair inputs. There are 96 pawns (48 squares in two colours), and each can
/// pair with the 23 that follow it on its own file and the next.
pub const PAWN_PAIR_INPUTS: usize = 96 * 23;

impl Shape {
    /// The number of relations: the threats, and after them the pawn pairs.
    pub fn relation_inputs(&self) -> usize {
        if self.has_relations { THREAT_INPUTS + PAWN_PAIR_INPUTS } else { 0 }
    }
}

/// The number of piece codes that take part in threats. The two kings do not, and their codes come
/// last.
pub const FIGHTERS: usize = 10;

/// A piece as a number: twice its role, plus its colour. Flipping the lowest bit swaps the colour.
pub type Code = usize;

#[inline(always)]
pub const fn code(role: Role, color: Color) -> Code {
    2 * role.index() + color.index()
}

/// One side's view: from its own first rank, with its king on the left, through its king bucket.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct View {
    bucket: u8,
    /// A mask to XOR into an input's number. From the lowest bit, three bits mirror the files,
    /// three mirror the ranks, and two swap the colours of attacker and victim.
    flip: u8,
}

impl View {
    /// The number of different views for each king bucket: two colours, mirrored or not.
    pub const PER_BUCKET: usize = 4;

    /// How `color` sees the board when its king is on `king`.
    #[inline(always)]
    pub fn new(shape: &Shape, color: Color, king: Square) -> Self {
        let turn = if color == Color::Black { 0xf8 } else { 0 };
        let flip = turn | if king.file() >= 4 { 7 } else { 0 };
        let king = Square::from_index(king.index() ^ usize::from(flip % 64));
        Self { bucket: shape.king_buckets[usize::from(4 * king.rank() + king.file() % 4)], flip }
    }

    /// The king bucket.
    #[inline(always)]
    pub fn bucket(self) -> usize {
        self.bucket.into()
    }

    /// The view's index in the refresh table.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.bucket() * Self::PER_BUCKET + usize::from(self.flip >> 2 & 3)
    }
}

/// The number of an input in White's view and in Black's.
pub type Feature = [u16; 2];

/// Numbers inputs for both sides at once: White's in the low half of a word, Black's in the high.
#[derive(Clone, Copy)]
pub struct Numbering {
    flips: u32,
    buckets: u32,
}

const BOTH: u32 = 0x1_0001;

#[inline(always)]
fn halves(both: u32) -> Feature {
    [both as u16, (both >> 16) as u16]
}

impl Numbering {
    /// The numbering with both kings in the first bucket and no files mirrored.
    pub const PLAIN: Self = Self { flips: 0xf8 << 16, buckets: 0 };

    #[inline(always)]
    pub fn new([white, black]: [View; 2]) -> Self {
        let both = |white: u8, black: u8| u32::from(white) | u32::from(black) << 16;
        Self {
            flips: both(white.flip, black.flip),
            buckets: both(white.bucket, black.bucket) * PIECE_INPUTS as u32,
        }
    }

    /// The input for a piece on a square.
    #[inline(always)]
    pub fn piece(self, piece: Code, square: Square) -> Feature {
        let squares = (square.index() as u32 * BOTH) ^ (self.flips & (63 * BOTH));
        halves(self.buckets + PIECE_PLANES[piece % 16] + squares)
    }

    /// The input for an attack on `victim`. Neither piece may be a king, and at most one may be a
    /// pawn.
    #[inline(always)]
    pub fn threat(self, attacker: Code, victim: Code, square: Square) -> Feature {
        let plane = THREAT_PLANES[attacker % 16][victim % 16];
        halves(((u32::from(plane) * 64 + square.index() as u32) * BOTH) ^ self.flips)
    }

    /// Every threat input that `victim` could have on `square`.
    pub fn threats_on(self, victim: Code, square: Square) -> impl Iterator<Item = Feature> {
        let first = match Role::ALL[victim / 2] {
            Role::Pawn => code(Role::Knight, Color::White),
            Role::King => FIGHTERS,
            _ => 0,
        };
        (first..FIGHTERS).map(move |attacker| self.threat(attacker, victim, square))
    }

    /// The input for two pawns that are on the same or neighbouring files.
    #[inline(always)]
    pub fn pawn_pair(self, pawns: [(Code, Square); 2]) -> Feature {
        let pair = |flip: u16| {
            let number = |(pawn, square): (Code, Square)| {
                u16::from(PAWN_NUMBERS[((pawn * 64 + square.index()) ^ usize::from(flip)) % 128])
            };
            let (a, b) = (number(pawns[0]), number(pawns[1]));
            THREAT_INPUTS as u16 + 22 * a.min(b) + a.max(b) - 1
        };
        let [white, black] = halves(self.flips);
        [pair(white), pair(black)]
    }
}

/// For each piece code, the number of that piece's input on a1, in both views. A side's own roles
/// are numbered first, and then the opponent's.
static PIECE_PLANES: [u32; 16] = {
    let mut planes = [0; 16];
    let mut code = 0;
    while code < 12 {
        let (role, color) = (code / 2, code % 2);
        planes[code as usize] = 64 * ((6 * color + role) | (6 * (1 - color) + role) << 16);
        code += 1;
    }
    planes
};

/// For each attacker and victim, the index of their block of 64 threat inputs, one for each square.
/// Each pair of roles has four blocks, one for each pair of colours.
static THREAT_PLANES: [[u8; 16]; 16] = {
    let mut planes = [[0; 16]; 16];
    let mut at = 0usize;
    while at < FIGHTERS * FIGHTERS {
        let (attacker, victim) = (at / FIGHTERS, at % FIGHTERS);
        let roles = (attacker / 2 * 5 + victim / 2).saturating_sub(1);
        planes[attacker][victim] = (4 * roles + attacker % 2 * 2 + victim % 2) as u8;
        at += 1;
    }
    planes
};

/// A pawn's number, indexed by colour and square. Each file has 12 numbers, six for each colour.
static PAWN_NUMBERS: [u8; 128] = {
    let mut numbers = [0; 128];
    let mut at = 0;
    while at < 128 {
        numbers[at] = (at % 8 * 12 + at / 64 * 6 + (at / 8 % 8).saturating_sub(1)) as u8;
        at += 1;
    }
    numbers
};

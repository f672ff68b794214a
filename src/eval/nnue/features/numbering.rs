//! The number of each input, as each side sees the board.

use crate::eval::nnue::Shape;
use crate::types::{Color, Piece, Role, Square};

/// The piece inputs of one king bucket: own and other pieces, six roles, 64 squares.
pub const PIECE_INPUTS: usize = Piece::COUNT * 64;
/// Five roles attack five, in four pairs of colours, on 64 squares. Pawn pairs cover pawn on pawn.
pub const THREAT_INPUTS: usize = (5 * 5 - 1) * 4 * 64;
/// Each of 96 pawns, with each of the 23 that follow it on its file and the next.
pub const PAWN_PAIR_INPUTS: usize = 96 * 23;

impl Shape {
    /// The number of relations: the threats, and after them the pawn pairs.
    pub fn relation_inputs(&self) -> usize {
        if self.has_relations { THREAT_INPUTS + PAWN_PAIR_INPUTS } else { 0 }
    }
}

/// The kinds of piece that take part in threats: all but the kings, whose codes come last.
pub const FIGHTERS: usize = 10;

/// Twice a piece's role, plus its colour. So the other side's view is an XOR away.
pub type Code = usize;

#[inline(always)]
pub const fn code(role: Role, color: Color) -> Code {
    2 * role.index() + color.index()
}

/// One side's view: from its own first rank, with its king on the left, through its king bucket.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct View {
    bucket: u8,
    /// From the lowest bit: three that mirror the files, three the ranks, two that swap colours.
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

    /// A number that is different for each view.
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
    /// Through the first king bucket, with nothing mirrored.
    pub const PLAIN: Self = Self { flips: 0xf8 << 16, buckets: 0 };

    #[inline(always)]
    pub fn new([white, black]: [View; 2]) -> Self {
        let both = |white: u8, black: u8| u32::from(white) | u32::from(black) << 16;
        Self {
            flips: both(white.flip, black.flip),
            buckets: both(white.bucket, black.bucket) * PIECE_INPUTS as u32,
        }
    }

    /// A piece on a square.
    #[inline(always)]
    pub fn piece(self, piece: Code, square: Square) -> Feature {
        let squares = (square.index() as u32 * BOTH) ^ (self.flips & (63 * BOTH));
        halves(self.buckets + PIECE_PLANES[piece % 16] + squares)
    }

    /// An attack on `victim`. Neither piece is a king, and at most one a pawn.
    #[inline(always)]
    pub fn threat(self, attacker: Code, victim: Code, square: Square) -> Feature {
        let plane = THREAT_PLANES[attacker % 16][victim % 16];
        halves(((u32::from(plane) * 64 + square.index() as u32) * BOTH) ^ self.flips)
    }

    /// Every attack that there can be on `victim`.
    pub fn threats_on(self, victim: Code, square: Square) -> impl Iterator<Item = Feature> {
        let first = match Role::ALL[victim / 2] {
            Role::Pawn => code(Role::Knight, Color::White),
            Role::King => FIGHTERS,
            _ => 0,
        };
        (first..FIGHTERS).map(move |attacker| self.threat(attacker, victim, square))
    }

    /// Two pawns, at most a file apart.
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

/// By code, the input of the piece on a1 in both views: own roles come first, then the others.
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

/// By attacker and victim, which 64 threats are theirs: four planes for each pair of roles.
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

/// By colour and square, a pawn's number: 12 to a file, and 6 to a colour.
static PAWN_NUMBERS: [u8; 128] = {
    let mut numbers = [0; 128];
    let mut at = 0;
    while at < 128 {
        numbers[at] = (at % 8 * 12 + at / 64 * 6 + (at / 8 % 8).saturating_sub(1)) as u8;
        at += 1;
    }
    numbers
};

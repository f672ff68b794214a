//! One labelled position in 32 bytes.

use super::squash;
use crate::board::Position;
use crate::eval::nnue::Shape;
use crate::eval::nnue::features::{Board, View};
use crate::types::{Bitboard, Color, Piece, Role, Square};

/// The most pieces that a sample holds.
pub(in crate::train) const MAX_PIECES: usize = 32;

/// The stored integer that stands for a logit of one.
const LABEL_SCALE: f32 = 2048.0;

/// A piece's code is its role, pawn to king, plus this if it belongs to the side that waits.
pub(in crate::train) const OTHER: u8 = 6;
pub(in crate::train) const KING: u8 = 5;

/// The piece for each code. Codes 12 to 15 are never stored.
static PIECES: [Piece; 16] = {
    let mut pieces = [Role::Pawn.of(Color::White); 16];
    let mut code = 0;
    while code < 12 {
        pieces[code] = Role::ALL[code % 6].of(Color::ALL[code / 6]);
        code += 1;
    }
    pieces
};

/// The squares of each piece code, with the board turned so that the mover plays up it.
pub(in crate::train) type Placement = [u64; 12];

#[inline(always)]
pub(in crate::train) fn placement(position: &Position) -> Placement {
    let mover = position.side_to_move();
    std::array::from_fn(|code| {
        let owner = if code < usize::from(OTHER) { mover } else { !mover };
        let pieces = position.pieces(owner, Role::ALL[code % 6]);
        if mover == Color::White { pieces.0 } else { pieces.flip().0 }
    })
}

/// The placement as the other side sees it.
#[inline(always)]
pub(in crate::train) fn turned(placement: &Placement) -> Placement {
    std::array::from_fn(|code| placement[(code + usize::from(OTHER)) % 12].swap_bytes())
}

/// A position as the mover sees it, with its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::train) struct Sample {
    occupied: u64,
    /// The code of the piece on each occupied square, in four bits, starting with the lowest
    /// square.
    codes: [u8; MAX_PIECES / 2],
    kings: [u8; 2],
    label: i16,
}

impl Sample {
    pub const BYTES: usize = 32;

    /// `placement` must have one king for each side and at most [`MAX_PIECES`] pieces.
    #[inline(always)]
    pub fn new(placement: &Placement, logit: f32) -> Self {
        let occupied = placement.iter().fold(0, |all, squares| all | squares);
        let mut codes = [0; MAX_PIECES / 2];
        // There is one bitboard for each bit of the piece code. The only loop is then over the
        // occupied squares, and its length is easy to predict.
        let planes: [u64; 4] = std::array::from_fn(|bit| {
            (0..12).filter(|code| code >> bit & 1 == 1).fold(0, |all, code| all | placement[code])
        });
        for (index, square) in squares(occupied).enumerate() {
            let code = (0..4).fold(0, |code, bit| code | (planes[bit] >> square & 1) << bit);
            codes[index / 2] |= (code as u8) << (4 * (index % 2));
        }
        let kings =
            [KING, OTHER + KING].map(|code| placement[usize::from(code)].trailing_zeros() as u8);
        Self { occupied, codes, kings, label: (logit * LABEL_SCALE).round() as i16 }
    }

    /// The label: the log-odds of the mover's expected score.
    pub fn logit(&self) -> f32 {
        f32::from(self.label) / LABEL_SCALE
    }

    /// How far a network's `logit` is above the label. Its square is the loss.
    #[inline(always)]
    pub fn error(&self, logit: f32) -> f32 {
        squash(logit) - squash(self.logit())
    }

    pub fn piece_count(&self) -> usize {
        self.occupied.count_ones() as usize
    }

    fn code(&self, index: usize) -> u8 {
        self.codes[index / 2] >> (4 * (index % 2)) & 15
    }

    #[inline(always)]
    pub fn placement(&self) -> Placement {
        let mut placement = [0; _];
        for (index, square) in squares(self.occupied).enumerate() {
            placement[usize::from(self.code(index))] |= 1 << square;
        }
        placement
    }

    /// The pieces, with the mover as White.
    #[inline(always)]
    pub fn board(&self) -> Board {
        let mut codes = u128::from_le_bytes(self.codes);
        Board::new(Bitboard(self.occupied), |_| {
            let piece = PIECES[codes as usize % 16];
            codes >>= 4;
            piece
        })
    }

    /// The mover's and the other side's view of [`Self::board`].
    #[inline(always)]
    pub fn views(&self, shape: &Shape) -> [View; 2] {
        let king = |color: Color| Square::from_index(self.kings[color.index()].into());
        [Color::White, Color::Black].map(|color| View::new(shape, color, king(color)))
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..8].copy_from_slice(&self.occupied.to_le_bytes());
        bytes[8..24].copy_from_slice(&self.codes);
        bytes[24..26].copy_from_slice(&self.kings);
        bytes[26..28].copy_from_slice(&self.label.to_le_bytes());
        bytes
    }

    /// `None` if the bytes cannot be a sample.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let sample = Self {
            occupied: u64::from_le_bytes(*bytes.first_chunk()?),
            codes: *bytes[8..].first_chunk()?,
            kings: [bytes[24], bytes[25]],
            label: i16::from_le_bytes([bytes[26], bytes[27]]),
        };
        // A code above 11 has both of its high bits set.
        let codes = u128::from_le_bytes(sample.codes);
        let is_sound = codes & codes >> 1 & (u128::MAX / 15 * 4) == 0
            && sample.piece_count() <= MAX_PIECES
            && sample.holds(sample.kings[0], KING)
            && sample.holds(sample.kings[1], OTHER + KING);
        is_sound.then_some(sample)
    }

    fn holds(&self, square: u8, code: u8) -> bool {
        let Some(bit) = 1u64.checked_shl(square.into()) else { return false };
        self.occupied & bit != 0
            && self.code((self.occupied & (bit - 1)).count_ones() as usize) == code
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(in crate::train) fn squares(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        square
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Scalar;
    use crate::eval::nnue::MenRange;
    use crate::eval::nnue::features::{Inputs, PIECE_INPUTS};
    use crate::random::{Draw, stream};
    use crate::train::datagen::openings;

    #[test]
    fn a_sample_survives_storage_and_knows_no_colours() {
        let mut random = stream(1, 0);
        for _ in 0..200 {
            let position = openings::mixed(&mut random);
            let sample = Sample::new(&placement(&position), -1.25);
            assert_eq!((sample.placement(), sample.logit()), (placement(&position), -1.25));
            assert_eq!(Sample::from_bytes(&sample.to_bytes()), Some(sample));
            assert_eq!(Sample::new(&placement(&position.color_flipped()), -1.25), sample);
        }
    }

    #[test]
    fn a_damaged_sample_is_refused_or_stays_within_the_inputs() {
        let mut random = stream(2, 0);
        let shape = Shape {
            width: 128,
            king_buckets: [0; 32],
            output_buckets: 1,
            has_relations: true,
            men: MenRange::ALL,
        };
        let (mut refused, mut inputs) = (0, Inputs::default());
        for _ in 0..5000 {
            let mut bytes = Sample::new(&placement(&openings::mixed(&mut random)), 0.0).to_bytes();
            bytes[random.below(26)] = random.below(256) as u8;
            let Some(sample) = Sample::from_bytes(&bytes) else {
                refused += 1;
                continue;
            };
            inputs.set_to_all(Scalar, &shape, &sample.board(), sample.views(&shape));
            let are_below = |inputs: &[[u16; 2]], limit| {
                inputs.as_flattened().iter().all(|&input| usize::from(input) < limit)
            };
            assert!((2..=MAX_PIECES).contains(&inputs.pieces.len()));
            assert!(are_below(&inputs.pieces, PIECE_INPUTS));
            assert!(are_below(&inputs.relations, shape.relation_inputs()));
        }
        assert!(refused > 1000);
    }
}

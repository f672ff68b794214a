//! One labelled position in 32 bytes.

use crate::board::Position;
use crate::types::{Color, Role};

/// The most pieces that a sample holds.
pub(super) const MAX_PIECES: usize = 32;

/// The stored integer that stands for a logit of one.
const LABEL_SCALE: f32 = 2048.0;

/// A piece's code is its role, pawn to king, plus this if it belongs to the side that waits.
pub(super) const OTHER: u8 = 6;
pub(super) const KING: u8 = 5;

/// A side of a sample, which knows no colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Mover,
    Other,
}

/// The squares of each piece code, with the board turned so that the mover plays up it.
pub(super) type Placement = [u64; 12];

#[inline(always)]
pub(super) fn placement(position: &Position) -> Placement {
    let mover = position.side_to_move();
    std::array::from_fn(|code| {
        let owner = if code < usize::from(OTHER) { mover } else { !mover };
        let pieces = position.pieces(owner, Role::ALL[code % 6]);
        if mover == Color::White { pieces.0 } else { pieces.flip().0 }
    })
}

/// A position as the mover sees it, with its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sample {
    occupied: u64,
    /// Four bits for each occupied square, lowest first.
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
        // Bit by bit of the code, so that the only loop has a predictable length.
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

    pub fn piece_count(&self) -> usize {
        self.occupied.count_ones() as usize
    }

    fn code(&self, index: usize) -> u8 {
        self.codes[index / 2] >> (4 * (index % 2)) & 15
    }

    /// What to XOR a square with so that `side` plays up the board with its king on files a to d.
    fn orientation(&self, side: Side) -> u8 {
        let files = if self.kings[side as usize] & 4 == 0 { 0 } else { 7 };
        let ranks = if side == Side::Mover { 0 } else { 56 };
        files | ranks
    }

    /// The index of `side`'s king in the king bucket map.
    pub fn king_place(&self, side: Side) -> usize {
        let king = self.kings[side as usize] ^ self.orientation(side);
        usize::from(king / 8 * 4 + king % 8)
    }

    /// The inputs that are set for `side`, within its king bucket. Only the first
    /// [`piece_count`](Self::piece_count) mean anything.
    #[inline(always)]
    pub fn features(&self, side: Side) -> [u16; MAX_PIECES] {
        const PLANES: [[u16; 16]; 2] = {
            let mut planes = [[0; 16]; 2];
            let mut code = 0;
            while code < 12 {
                planes[0][code as usize] = code * 64;
                planes[1][code as usize] = (code + OTHER as u16) % 12 * 64;
                code += 1;
            }
            planes
        };
        let (planes, orientation) = (&PLANES[side as usize], u16::from(self.orientation(side)));
        let mut codes = u128::from_le_bytes(self.codes);
        let mut features = [0; MAX_PIECES];
        for (feature, square) in features.iter_mut().zip(squares(self.occupied)) {
            *feature = planes[codes as usize & 15] + (square as u16 ^ orientation);
            codes >>= 4;
        }
        features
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
pub(super) fn squares(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        square
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::openings;
    use crate::train::random::{Draw, stream};

    #[test]
    fn a_sample_survives_storage_and_knows_no_colours() {
        let mut random = stream(1, 0);
        for _ in 0..200 {
            let position = openings::mixed(&mut random);
            let sample = Sample::new(&placement(&position), -1.25);
            assert_eq!(sample.logit(), -1.25);
            assert_eq!(Sample::from_bytes(&sample.to_bytes()), Some(sample));
            assert_eq!(Sample::new(&placement(&position.color_flipped()), -1.25), sample);
        }
    }

    #[test]
    fn a_damaged_sample_is_refused_or_stays_within_the_inputs() {
        let mut random = stream(2, 0);
        let mut refused = 0;
        for _ in 0..5000 {
            let mut bytes = Sample::new(&placement(&openings::mixed(&mut random)), 0.0).to_bytes();
            bytes[random.below(26)] = random.below(256) as u8;
            let Some(sample) = Sample::from_bytes(&bytes) else {
                refused += 1;
                continue;
            };
            for side in [Side::Mover, Side::Other] {
                assert!(
                    sample.king_place(side) < 32
                        && (2..=MAX_PIECES).contains(&sample.piece_count())
                );
                assert!(sample.features(side).iter().all(|&feature| feature < 768));
            }
        }
        assert!(refused > 1000);
    }
}

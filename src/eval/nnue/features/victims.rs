//! Who attacks or defends whom.

use super::board::Board;
use super::numbering::FIGHTERS;
use crate::attacks::setwise;
use crate::cpu::Simd;
use crate::cpu::lanes::{Lanes, One};
use crate::types::{Color, Role};

/// For each kind of piece, the squares of the pieces that it attacks or defends.
#[derive(Clone, Copy, Default)]
pub struct Victims(pub(super) [u64; FIGHTERS]);

impl Victims {
    /// Whole sets of pieces are filled at once, side by side in vectors, without a branch.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, board: &Board) -> Self {
        let words = simd.words();
        let empty = words.splat(!board.occupied.0);
        let [pawns, knights, kings] =
            [board.role(Role::Pawn), board.role(Role::Knight), board.role(Role::King)];
        let queens = board.role(Role::Queen);
        let diagonal = four_at_once(
            words,
            [board.role(Role::Bishop), queens],
            #[inline(always)]
            |sliders| setwise::bishops(sliders, empty),
        );
        let straight = four_at_once(
            words,
            [board.role(Role::Rook), queens],
            #[inline(always)]
            |sliders| setwise::rooks(sliders, empty),
        );

        let mut victims = [0; FIGHTERS];
        for color in Color::ALL {
            let side = color.index();
            let attacks = [
                setwise::pawns(color, One(pawns[side])).0 & !board.pawns().0,
                setwise::knights(One(knights[side])).0,
                diagonal[side],
                straight[side],
                diagonal[2 + side] | straight[2 + side],
            ];
            for (role, attacks) in attacks.into_iter().enumerate() {
                victims[2 * role + side] = attacks & board.occupied.0 & !(kings[0] | kings[1]);
            }
        }
        Self(victims)
    }
}

/// Applies `fill` to four sets, in as few vectors as the level allows.
#[inline(always)]
fn four_at_once<L: Lanes>(words: L, sets: [[u64; 2]; 2], fill: impl Fn(L) -> L) -> [u64; 4] {
    let mut filled = [0; 4];
    for vector in 0..4 / L::WIDTH {
        let (mut lanes, range) = ([0; _], vector * L::WIDTH..(vector + 1) * L::WIDTH);
        lanes[..L::WIDTH].copy_from_slice(&sets.as_flattened()[range.clone()]);
        fill(words.load(&lanes)).pack(u8::MAX, &mut lanes);
        filled[range].copy_from_slice(&lanes[..L::WIDTH]);
    }
    filled
}

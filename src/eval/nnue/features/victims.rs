//! Finds which pieces each kind of piece attacks or defends.

use super::board::Board;
use super::numbering::{Code, FIGHTERS};
use crate::attacks::setwise;
use crate::cpu::Simd;
use crate::cpu::lanes::{Lanes, One};
use crate::types::{Color, Role, Square};

/// For each kind of piece, the squares of the pieces that it attacks or defends.
#[derive(Clone, Copy, Default)]
pub struct Victims([u64; FIGHTERS]);

impl Victims {
    /// Finds the victims on `board`. The attacks of whole sets of pieces are computed by fills,
    /// several side by side in a vector, without a branch.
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

    /// The attacks that `self` has and `other` lacks, together with all attacks of `self` on the
    /// `changed` squares, where the victim may be another piece.
    #[inline(always)]
    pub(super) fn unlike<L: Lanes>(&self, words: L, other: &Self, changed: u64) -> Attacks {
        let mut attacks = Attacks::default();
        for vector in 0..FIGHTERS.div_ceil(L::WIDTH) {
            let range = vector * L::WIDTH..FIGHTERS.min((vector + 1) * L::WIDTH);
            let (mut ours, mut theirs, len) = ([0; _], [0; _], range.len());
            ours[..len].copy_from_slice(&self.0[range.clone()]);
            theirs[..len].copy_from_slice(&other.0[range.clone()]);
            let squares = words.load(&ours) & (!words.load(&theirs) | words.splat(changed));
            squares.pack(u8::MAX, &mut ours);
            attacks.attackers |= u32::from(squares.nonzero()) << range.start;
            attacks.victims[range].copy_from_slice(&ours[..len]);
        }
        attacks
    }
}

/// A set of attacks: for each kind of attacker, the squares of its victims.
#[derive(Default)]
pub(super) struct Attacks {
    victims: [u64; FIGHTERS],
    /// A bit for each kind of piece that has victims.
    attackers: u32,
}

impl Attacks {
    /// Visits each kind of attacker with the square of each victim. It is one loop, since a loop
    /// for each attacker would end on a mispredicted branch.
    #[inline(always)]
    pub(super) fn for_each(mut self, mut visit: impl FnMut(Code, Square)) {
        // Counting first lets the processor know where the loop ends long before it has found the
        // last square.
        let mut count = 0;
        for squares in self.victims {
            count += squares.count_ones();
        }
        for _ in 0..count {
            let attacker = self.attackers.trailing_zeros() as usize;
            let squares = &mut self.victims[attacker];
            let square = Square::from_index(squares.trailing_zeros() as usize % 64);
            *squares &= squares.wrapping_sub(1);
            self.attackers = std::hint::select_unpredictable(
                *squares == 0,
                self.attackers & self.attackers.wrapping_sub(1),
                self.attackers,
            );
            visit(attacker, square);
        }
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

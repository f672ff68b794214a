//! The distance to mate with bishop and knight against a lone king.
//!
//! Rules of thumb lose this ending to the fifty-move rule when the search is short, so it is solved
//! backwards from the mates. As in the bitbases, one set holds all 64 squares of the lone king.

use crate::attacks::{self, Magic, Sliders, fills};
use crate::board::Position;
use crate::types::{Bitboard, Color, Role, Square};
use once_cell::sync::Lazy;

/// Indexed by [`MatingMen::index`].
static DISTANCES: Lazy<Vec<Distances>> = Lazy::new(solve);

pub(super) fn warm_up() {
    Lazy::force(&DISTANCES);
}

/// The plies until `strong` mates, or `None` in a draw. The fifty-move rule is not counted.
pub(super) fn plies_to_mate(strong: Color, position: &Position) -> Option<u16> {
    let (men, lone_king) = MatingMen {
        king: position.king(strong),
        bishop: position.role(Role::Bishop).single(),
        knight: position.role(Role::Knight).single(),
    }
    .turned(position.side(!strong));
    let distances = &DISTANCES[men.index()];
    if position.side_to_move() == strong {
        return distances.plies(lone_king.single());
    }
    let steps = fills::king_step(lone_king) & men.unattacked();
    if steps.is_empty() {
        return position.in_check().then_some(0);
    }
    steps.into_iter().try_fold(0, |longest, step| Some(longest.max(distances.plies(step)? + 1)))
}

/// The moves to mate for each square of the waiting lone king, a set for each binary digit.
#[derive(Clone, Copy, Default)]
struct Distances([Bitboard; 6]);

impl Distances {
    fn record(&mut self, squares: Bitboard, moves: u16) {
        for (digit, set) in self.0.iter_mut().enumerate() {
            *set |= if moves >> digit & 1 == 1 { squares } else { Bitboard::EMPTY };
        }
    }

    fn plies(&self, square: Square) -> Option<u16> {
        let moves =
            self.0.iter().rfold(0, |moves, set| 2 * moves + u16::from(set.contains(square)));
        (2 * moves).checked_sub(1)
    }
}

/// The men of the stronger side.
#[derive(Clone, Copy)]
struct MatingMen {
    king: Square,
    bishop: Square,
    knight: Square,
}

impl MatingMen {
    const COUNT: usize = 16 * 64 * 64;

    /// The men and `squares`, turned so that the king is in the quarter from a1 to d4.
    fn turned(mut self, mut squares: Bitboard) -> (Self, Bitboard) {
        if self.king.file() >= 4 {
            (self, squares) = (self.map(Square::mirror), squares.mirror());
        }
        if self.king.rank() >= 4 {
            (self, squares) = (self.map(Square::flip), squares.flip());
        }
        (self, squares)
    }

    fn map(self, turn: impl Fn(Square) -> Square) -> Self {
        Self { king: turn(self.king), bishop: turn(self.bishop), knight: turn(self.knight) }
    }

    fn index(self) -> usize {
        let king = usize::from(4 * self.king.rank() + self.king.file());
        (king * 64 + self.bishop.index()) * 64 + self.knight.index()
    }

    fn from_index(index: usize) -> Self {
        let king = (index >> 12) as u8;
        Self {
            king: Square::new(king % 4, king / 4),
            bishop: Square::from_index(index >> 6),
            knight: Square::from_index(index),
        }
    }

    fn occupied(self) -> Bitboard {
        self.king.bitboard() | self.bishop | self.knight
    }

    /// Where the lone king may step, which includes taking an unguarded piece.
    fn unattacked(self) -> Bitboard {
        let bishop_attacks = Magic.bishop(self.bishop, self.occupied());
        !(attacks::king(self.king) | self.king | bishop_attacks | attacks::knight(self.knight))
    }

    /// Where the lone king can stand, to move, without a step to any of `refuges`.
    fn cut_off_from(self, refuges: Bitboard) -> Bitboard {
        !(self.occupied() | attacks::king(self.king) | fills::king_step(refuges))
    }

    /// Adds `squares` to each placing from which a move leads here. A bishop's move through the
    /// lone king would have begun with that king in check, and is dropped by the caller.
    fn take_back_moves(self, squares: Bitboard, earlier: &mut [Bitboard]) {
        let empty = !self.occupied();
        for king in attacks::king(self.king) & empty {
            let (men, squares) = Self { king, ..self }.turned(squares);
            earlier[men.index()] |= squares;
        }
        for bishop in Magic.bishop(self.bishop, self.occupied()) & empty {
            earlier[Self { bishop, ..self }.index()] |= squares;
        }
        for knight in attacks::knight(self.knight) & empty {
            earlier[Self { knight, ..self }.index()] |= squares;
        }
    }
}

fn solve() -> Vec<Distances> {
    let mut distances = vec![Distances::default(); MatingMen::COUNT];
    // The squares on which the lone king may stand and is not yet known to lose.
    let mut refuges = vec![Bitboard::EMPTY; MatingMen::COUNT];
    // The squares on which it loses in the current number of moves or fewer, and in one more.
    let [mut losses, mut next_losses] = [refuges.clone(), refuges.clone()];

    for men in
        (0..MatingMen::COUNT).map(MatingMen::from_index).filter(|men| men.occupied().count() == 3)
    {
        let unattacked = men.unattacked();
        refuges[men.index()] = unattacked;
        let mates = men.cut_off_from(unattacked) & !unattacked;
        if mates.any() {
            men.take_back_moves(mates, &mut losses);
        }
    }
    let mut moves = 0;
    while losses.iter().any(|squares| squares.any()) {
        moves += 1;
        for (index, (losses, refuges)) in losses.iter_mut().zip(&mut refuges).enumerate() {
            let men = MatingMen::from_index(index);
            let new = std::mem::take(losses) & *refuges & !men.occupied();
            if new.any() {
                distances[index].record(new, moves);
                *refuges ^= new;
                let trapped = men.cut_off_from(*refuges) & fills::king_step(new);
                if trapped.any() {
                    men.take_back_moves(trapped, &mut next_losses);
                }
            }
        }
        std::mem::swap(&mut losses, &mut next_losses);
    }
    distances
}

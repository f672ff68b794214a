//! The distance to mate with bishop and knight against a lone king.
//!
//! With a heuristic evaluation, a short search fails to mate within the fifty-move rule. So the
//! ending is solved by retrograde analysis. As in `bitbase.rs`, one bitboard covers all 64 squares
//! of the lone king at once.

use crate::attacks::{self, Magic, Sliders, fills};
use crate::board::Position;
use crate::types::{Bitboard, Color, Role, Square};
use once_cell::sync::Lazy;

/// Indexed by [`MatingMen::index`].
static DISTANCES: Lazy<Vec<Distances>> = Lazy::new(solve);

pub(super) fn warm_up() {
    Lazy::force(&DISTANCES);
}

/// The plies until `strong` mates, or `None` in a draw. The fifty-move rule is ignored.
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

/// For each square of the lone king, the moves to mate with the strong side to move, or zero in a
/// draw. The numbers are bit-sliced: bitboard `n` holds bit `n` of each.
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

/// The squares of the stronger side's pieces.
#[derive(Clone, Copy)]
struct MatingMen {
    king: Square,
    bishop: Square,
    knight: Square,
}

impl MatingMen {
    const COUNT: usize = 16 * 64 * 64;

    /// Mirrors and flips the pieces and `squares` so that the strong king is in the quadrant a1 to
    /// d4.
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

    /// The squares to which the lone king may move, including those of unguarded pieces.
    fn unattacked(self) -> Bitboard {
        let bishop_attacks = Magic.bishop(self.bishop, self.occupied());
        !(attacks::king(self.king) | self.king | bishop_attacks | attacks::knight(self.knight))
    }

    /// The legal squares of the lone king from which it has no move to any of `refuges`.
    fn cut_off_from(self, refuges: Bitboard) -> Bitboard {
        !(self.occupied() | attacks::king(self.king) | fills::king_step(refuges))
    }

    /// The retrograde step: adds the lone king's `squares` to the entry in `earlier` of each
    /// placement from which one move of the strong side leads to this one. That includes bishop
    /// moves through the lone king. The caller discards those, because the king would have been in
    /// check before the move.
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
    // For each placement, the legal squares of the lone king that are not yet known to be lost.
    let mut refuges = vec![Bitboard::EMPTY; MatingMen::COUNT];
    // For each placement, the squares that this round finds to be lost, and those for the next
    // round.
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

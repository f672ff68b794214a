//! The attacks of whole sets of pieces, by shifts alone, on one board or on a vector of boards.
//!
//! Sliders of one set never attack the same square in the same direction, because the front one
//! blocks those behind it. So a population count for each direction gives the number of moves.

use crate::cpu::lanes::Lanes;
use crate::types::{Bitboard, Color};

/// A displacement on the board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Direction {
    /// The number of files moved towards the h-file.
    pub files: i32,
    /// The number of ranks moved towards the eighth rank.
    pub ranks: i32,
}

impl Direction {
    /// One step along each axis: the file, the rank, the rising and the falling diagonal.
    pub const AXES: [Self; 4] =
        [Self::new(0, 1), Self::new(1, 0), Self::new(1, 1), Self::new(-1, 1)];

    #[inline(always)]
    const fn new(files: i32, ranks: i32) -> Self {
        Self { files, ranks }
    }

    /// The step for a direction number from 0 to 7. The numbers 0 to 3 are [`Self::AXES`], and 4 to
    /// 7 are their opposites.
    #[inline(always)]
    pub const fn towards(direction: usize) -> Self {
        if direction < 4 { Self::AXES[direction] } else { Self::AXES[direction - 4].reversed() }
    }

    /// The step of a pawn of `color` along the axis numbered `axis`.
    #[inline(always)]
    pub const fn forward(color: Color, axis: usize) -> Self {
        match color {
            Color::White => Self::AXES[axis],
            Color::Black => Self::AXES[axis].reversed(),
        }
    }

    /// The step in the opposite direction.
    #[inline(always)]
    pub const fn reversed(self) -> Self {
        Self::new(-self.files, -self.ranks)
    }

    /// What the step adds to the number of a square.
    #[inline(always)]
    pub const fn offset(self) -> i32 {
        8 * self.ranks + self.files
    }

    /// The squares on which the step can end without having wrapped around the side of the board.
    #[inline(always)]
    const fn landings(self) -> u64 {
        let files = if self.files < 0 { 0xffu8 >> -self.files } else { 0xff << self.files };
        Bitboard::file(0).0 * files as u64
    }

    /// Moves each of `squares` by the step. Those that leave the board are lost.
    #[inline(always)]
    pub fn of<L: Lanes>(self, squares: L) -> L {
        squares.shift(self.offset()).masked(self.landings())
    }

    /// What `sliders` attack in this direction, up to the first square that is not `empty`.
    ///
    /// This is the Kogge-Stone fill: the sliders advance by one square, then two, then four. The
    /// direction towards the h-file uses a single subtraction instead.
    #[inline(always)]
    pub fn ray<L: Lanes>(self, sliders: L, empty: L) -> L {
        let offset = self.offset();
        if offset == 1 {
            // The subtraction's borrow flips every bit up to the next blocker. The h-file counts as
            // a blocker, so that the borrow stays within its rank.
            let blockers = !empty | sliders | empty.splat(Bitboard::file(7).0);
            return (blockers - self.of(sliders)) ^ blockers;
        }
        let open_one = empty.masked(self.landings());
        let open_two = open_one & open_one.shift(offset);
        let open_four = open_two & open_two.shift(2 * offset);
        let mut reached = sliders | (open_one & sliders.shift(offset));
        reached = reached | (open_two & reached.shift(2 * offset));
        reached = reached | (open_four & reached.shift(4 * offset));
        self.of(reached)
    }

    /// What `sliders` attack in this direction and in the opposite one.
    #[inline(always)]
    pub fn line<L: Lanes>(self, sliders: L, empty: L) -> L {
        self.ray(sliders, empty) | self.reversed().ray(sliders, empty)
    }
}

/// The number of the axis that runs along a file, in [`Direction::AXES`].
pub const FILE: usize = 0;
/// The number of the axis that runs along a rank.
pub const RANK: usize = 1;
/// The number of the axis from a1 to h8.
pub const RISING: usize = 2;
/// The number of the axis from h1 to a8.
pub const FALLING: usize = 3;

/// What rooks on `squares` attack.
#[inline(always)]
pub fn rooks<L: Lanes>(squares: L, empty: L) -> L {
    Direction::AXES[FILE].line(squares, empty) | Direction::AXES[RANK].line(squares, empty)
}

/// What bishops on `squares` attack.
#[inline(always)]
pub fn bishops<L: Lanes>(squares: L, empty: L) -> L {
    Direction::AXES[RISING].line(squares, empty) | Direction::AXES[FALLING].line(squares, empty)
}

/// What knights on `squares` attack.
#[inline(always)]
pub fn knights<L: Lanes>(squares: L) -> L {
    let one_file = Direction::new(1, 0).of(squares) | Direction::new(-1, 0).of(squares);
    let two_files = Direction::new(2, 0).of(squares) | Direction::new(-2, 0).of(squares);
    one_file.shift(16) | one_file.shift(-16) | two_files.shift(8) | two_files.shift(-8)
}

/// What kings on `squares` attack.
#[inline(always)]
pub fn kings<L: Lanes>(squares: L) -> L {
    let beside = Direction::new(1, 0).of(squares) | Direction::new(-1, 0).of(squares);
    let row = beside | squares;
    beside | row.shift(8) | row.shift(-8)
}

/// What pawns of `color` on `squares` attack.
#[inline(always)]
pub fn pawns<L: Lanes>(color: Color, squares: L) -> L {
    Direction::forward(color, RISING).of(squares) | Direction::forward(color, FALLING).of(squares)
}

//! The layout of the slider attack tables. `build.rs` includes this file to fill the tables, so it
//! must import nothing from the crate.

/// The four directions of a slider, each as a step of (files, ranks).
pub type Directions = [(i8, i8); 4];

/// A bishop's directions.
pub const DIAGONAL: Directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
/// A rook's directions.
pub const STRAIGHT: Directions = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The range of an attack table that belongs to one slider (bishop or rook) on one square.
#[derive(Clone, Copy)]
pub struct Slot {
    /// The slider's square.
    pub square: usize,
    /// The slider's directions.
    pub directions: Directions,
    /// What the slider attacks on an empty board.
    pub reach: u64,
    /// The relevant occupancy mask: `reach` without the last square of each ray, where a blocker
    /// changes nothing.
    pub mask: u64,
    /// The index of the slot's first entry.
    pub offset: usize,
}

impl Slot {
    /// How far a magic product is shifted to leave an index into the slot.
    pub const fn shift(&self) -> u32 {
        64 - self.mask.count_ones()
    }

    const fn end(&self) -> usize {
        self.offset + (1 << self.mask.count_ones())
    }
}

/// The 64 bishop slots in square order, followed by the 64 rook slots.
pub const SLOTS: [Slot; 128] = {
    let mut slots = [slot(0, DIAGONAL, 0); 128];
    let mut index = 1;
    while index < 128 {
        let directions = if index < 64 { DIAGONAL } else { STRAIGHT };
        slots[index] = slot(index % 64, directions, slots[index - 1].end());
        index += 1;
    }
    slots
};

/// The number of entries in each table.
pub const TABLE_LEN: usize = SLOTS[127].end();

const fn slot(square: usize, directions: Directions, offset: usize) -> Slot {
    const RANK: u64 = 0xff;
    const FILE: u64 = 0x0101_0101_0101_0101;
    let far_ranks = (RANK | RANK << 56) & !(RANK << (square & 56));
    let far_files = (FILE | FILE << 7) & !(FILE << (square & 7));
    let reach = walk_rays(square, directions, 0);
    Slot { square, directions, reach, mask: reach & !(far_ranks | far_files), offset }
}

/// A slider's attacks, found one step at a time: the reference for every faster method.
pub const fn walk_rays(square: usize, directions: Directions, occupied: u64) -> u64 {
    let mut attacks = 0;
    let mut index = 0;
    while index < directions.len() {
        let (files, ranks) = directions[index];
        let (mut file, mut rank) = (square as i8 % 8 + files, square as i8 / 8 + ranks);
        while 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            let bit = 1 << (8 * rank + file);
            attacks |= bit;
            if occupied & bit != 0 {
                break;
            }
            (file, rank) = (file + files, rank + ranks);
        }
        index += 1;
    }
    attacks
}

/// Hashes the relevant occupancy to an index within a slot.
#[inline(always)]
pub const fn magic_index(occupied: u64, mask: u64, factor: u64, shift: u32) -> usize {
    ((occupied & mask).wrapping_mul(factor) >> shift) as usize
}

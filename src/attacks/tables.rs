//! Methods that look slider attacks up in the tables that `build.rs` generates.
#![allow(unsafe_code)]

use super::Sliders;
use super::indexing::{SLOTS, TABLE_LEN, magic_index};
#[cfg(target_arch = "x86_64")]
use crate::cpu::Bmi2;
use crate::types::{Bitboard, Square};

/// Includes a file that `build.rs` wrote, as an array of integers. The cast checks the file's
/// length at compile time, and gives the array its alignment.
macro_rules! generated {
    ($name:literal) => {
        bytemuck::must_cast(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name)))
    };
}

/// What a look-up needs for one slider on one square. It is a `Slot` cut down to half a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct SquareTable {
    mask: u64,
    factor: u64,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    reach: u64,
    offset: u32,
    shift: u32,
}

static ENTRIES: [SquareTable; 128] = {
    let factors: [u64; 128] = generated!("factors.bin");
    let mut entries = [SquareTable { mask: 0, factor: 0, reach: 0, offset: 0, shift: 0 }; 128];
    let mut index = 0;
    while index < 128 {
        let slot = &SLOTS[index];
        entries[index] = SquareTable {
            mask: slot.mask,
            factor: factors[index],
            reach: slot.reach,
            offset: slot.offset as u32,
            shift: slot.shift(),
        };
        index += 1;
    }
    entries
};

/// Implements `Sliders` for a type with a `look_up` method.
macro_rules! sliders_by_look_up {
    ($sliders:ty) => {
        impl Sliders for $sliders {
            #[inline(always)]
            fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
                Bitboard(self.look_up(&ENTRIES[square.index()], occupied.0))
            }

            #[inline(always)]
            fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
                Bitboard(self.look_up(&ENTRIES[64 + square.index()], occupied.0))
            }
        }
    };
}

/// Magic bitboards: a multiplication hashes the occupancy to an index. Runs everywhere.
#[derive(Clone, Copy, Debug)]
pub struct Magic;

impl Magic {
    #[inline(always)]
    fn look_up(self, entry: &SquareTable, occupied: u64) -> u64 {
        static TABLE: [u64; TABLE_LEN] = generated!("magic.bin");
        let index = magic_index(occupied, entry.mask, entry.factor, entry.shift);
        // SAFETY: the shift leaves as many bits as the mask has, and the slot is that long.
        unsafe { *TABLE.get_unchecked(entry.offset as usize + index) }
    }
}
sliders_by_look_up!(Magic);

/// PEXT bitboards: one instruction gathers the occupancy into an index.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Pext(pub Bmi2);

#[cfg(target_arch = "x86_64")]
impl Pext {
    #[inline(always)]
    fn look_up(self, entry: &SquareTable, occupied: u64) -> u64 {
        static TABLE: [u64; TABLE_LEN] = generated!("pext.bin");
        let index = self.0.pext(occupied, entry.mask) as usize;
        // SAFETY: the index has as many bits as the mask, and the slot is that long.
        unsafe { *TABLE.get_unchecked(entry.offset as usize + index) }
    }
}
#[cfg(target_arch = "x86_64")]
sliders_by_look_up!(Pext);

/// PEXT/PDEP bitboards: each attack set is stored compressed to 16 bits, and PDEP expands it again.
/// The table is a quarter of the size of the one for [`Pext`].
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Pdep(pub Bmi2);

#[cfg(target_arch = "x86_64")]
impl Pdep {
    #[inline(always)]
    fn look_up(self, entry: &SquareTable, occupied: u64) -> u64 {
        static TABLE: [u16; TABLE_LEN] = generated!("pdep.bin");
        let index = self.0.pext(occupied, entry.mask) as usize;
        // SAFETY: the index has as many bits as the mask, and the slot is that long.
        let packed = unsafe { *TABLE.get_unchecked(entry.offset as usize + index) };
        self.0.pdep(packed.into(), entry.reach)
    }
}
#[cfg(target_arch = "x86_64")]
sliders_by_look_up!(Pdep);

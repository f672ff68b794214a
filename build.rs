//! Finds the magic numbers, and writes the slider tables and Zobrist keys for `include_bytes!`.
//!
//! Everything is seeded and done in software, so every machine builds the same tables.

use indexing::{SLOTS, Slot, TABLE_LEN, magic_index, walk_rays};
use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::path::PathBuf;
use std::{env, fs};

#[path = "src/attacks/indexing.rs"]
mod indexing;

const MAGIC_SEED: u64 = 1;
/// Saved hash files depend on the Zobrist keys, so this seed and the order of the keys must never
/// change.
const ZOBRIST_SEED: u64 = 0x5261_7665_6c69_6e00;
/// One key for each of the twelve pieces on each square, one for a castling rook on each square,
/// eight for the en passant files, and one for the side to move.
const ZOBRIST_KEYS: usize = 13 * 64 + 8 + 1;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=src/attacks/indexing.rs");
    choose_network();
    write_slider_tables();
    let mut random = Xoshiro256StarStar::seed_from_u64(ZOBRIST_SEED);
    write("zobrist.bin", (0..ZOBRIST_KEYS).map(|_| random.next_u64().to_le_bytes()));
}

/// Tells the crate which network file to embed: the one that `RAVELIN_EVALFILE` names, or by
/// default `embedded.nnue`.
fn choose_network() {
    println!("cargo::rerun-if-env-changed=RAVELIN_EVALFILE");
    let other = env::var("RAVELIN_EVALFILE").ok().filter(|path| !path.is_empty());
    let path = other.map_or(Ok("embedded.nnue".into()), fs::canonicalize);
    match path {
        Ok(path) => println!("cargo::rustc-env=RAVELIN_NETWORK={}", path.display()),
        Err(error) => println!("cargo::error=cannot read RAVELIN_EVALFILE: {error}"),
    }
}

fn write_slider_tables() {
    let mut random = Xoshiro256StarStar::seed_from_u64(MAGIC_SEED);
    let mut factors = Vec::new();
    let mut magic = vec![0; TABLE_LEN];
    let mut pext = vec![0; TABLE_LEN];
    let mut pdep = vec![0; TABLE_LEN];
    for slot in &SLOTS {
        let cases = every_occupancy(slot);
        let factor = find_magic(slot, &cases, &mut random);
        factors.push(factor);
        for (occupied, attacks) in cases {
            magic[slot.offset + magic_index(occupied, slot.mask, factor, slot.shift())] = attacks;
            let index = slot.offset + extract_bits(occupied, slot.mask) as usize;
            pext[index] = attacks;
            pdep[index] = extract_bits(attacks, slot.reach) as u16;
        }
    }
    write("factors.bin", factors.into_iter().map(u64::to_le_bytes));
    write("magic.bin", magic.into_iter().map(u64::to_le_bytes));
    write("pext.bin", pext.into_iter().map(u64::to_le_bytes));
    write("pdep.bin", pdep.into_iter().map(u16::to_le_bytes));
}

/// Each subset of the slot's mask, paired with the slider's attacks under that occupancy.
fn every_occupancy(slot: &Slot) -> Vec<(u64, u64)> {
    let next = |subset: &u64| Some(subset.wrapping_sub(slot.mask) & slot.mask).filter(|&n| n != 0);
    std::iter::successors(Some(0), next)
        .map(|occupied| (occupied, walk_rays(slot.square, slot.directions, occupied)))
        .collect()
}

/// Finds a magic number: tries sparse random factors until one maps no two occupancies with
/// different attacks to the same index.
fn find_magic(slot: &Slot, cases: &[(u64, u64)], random: &mut Xoshiro256StarStar) -> u64 {
    // Each entry is stamped with the attempt that wrote it, so the table never needs clearing.
    let mut table = vec![(0u32, 0); cases.len()];
    let mut attempt = 0;
    loop {
        let factor = random.next_u64() & random.next_u64() & random.next_u64();
        if (slot.mask.wrapping_mul(factor) >> 56).count_ones() < 6 {
            continue;
        }
        attempt += 1;
        let fits = cases.iter().all(|&(occupied, attacks)| {
            let entry = &mut table[magic_index(occupied, slot.mask, factor, slot.shift())];
            if entry.0 != attempt {
                *entry = (attempt, attacks);
            }
            entry.1 == attacks
        });
        if fits {
            return factor;
        }
    }
}

/// Writes little-endian `numbers` in the byte order of the target.
fn write<const N: usize>(name: &str, numbers: impl Iterator<Item = [u8; N]>) {
    let big_endian = env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|order| order == "big");
    let in_target_order = |mut number: [u8; N]| {
        if big_endian {
            number.reverse();
        }
        number
    };
    let path = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join(name);
    fs::write(&path, numbers.flat_map(in_target_order).collect::<Vec<u8>>())
        .unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
}

/// PEXT in software: gathers the bits of `value` under `mask` into the low bits.
fn extract_bits(value: u64, mut mask: u64) -> u64 {
    let (mut gathered, mut position) = (0, 0);
    while mask != 0 {
        gathered |= (value >> mask.trailing_zeros() & 1) << position;
        mask &= mask - 1;
        position += 1;
    }
    gathered
}

//! The perft hash table. It stores the counts of subtrees, and threads share it without locks.

use super::Error;
use crate::board::{Key, Position};
use crate::memory::{Pages, prefetch};
use crate::types::{Color, Role};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Two words of a [`Signature`], each XORed with a hash of the count, and then the 128-bit count.
type CountEntry = [AtomicU64; 4];

/// A 128-bit hash of a position and a depth. One word comes from the Zobrist key, and the other is
/// an independent hash of the bitboards.
#[derive(Clone, Copy)]
pub(super) struct Signature([u64; 2]);

impl Signature {
    pub(super) fn new(position: &Position, depth: u32) -> Self {
        let en_passant = position.en_passant().map_or(0, |square| square.bitboard().0);
        let turn_and_depth = u64::from(depth) << 1 | position.side_to_move().index() as u64;
        let salt = scramble(turn_and_depth);
        let [pawns, knights, bishops, rooks, queens, kings] =
            Role::ALL.map(|it| position.role(it).0);
        let (white, rights) =
            (position.side(Color::White).0, position.castling_rooks().0 | en_passant);
        let words = [pawns, knights, bishops, rooks, queens, kings, white, rights];
        // Each bitboard gets a different salt. They can then be hashed independently and summed,
        // and swapping two of them still changes the hash.
        let mut hash = 0u64;
        for (place, word) in words.into_iter().enumerate() {
            hash = hash.wrapping_add(scramble(word ^ salt.rotate_left(8 * place as u32)));
        }
        Self([Self::first_word(position.key(), depth), hash])
    }

    /// The first word of the signature, which also selects the table's bucket.
    fn first_word(key: Key, depth: u32) -> u64 {
        key.0 ^ scramble(depth.into())
    }

    /// XORs a hash of `count` into the signature. If two threads write an entry at once, the mixed
    /// entry then matches no signature.
    fn sealed(self, count: [u64; 2]) -> [u64; 2] {
        let seal = scramble(count[0] ^ scramble(count[1]));
        self.0.map(|word| word ^ seal)
    }
}

/// The output function of SplitMix64: a permutation in which each bit affects every other.
fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// The hash table. Each bucket is a pair of entries that fills one cache line.
pub(super) struct Table(Pages<[CountEntry; 2]>);

impl Table {
    pub(super) fn new(megabytes: usize) -> Result<Self, Error> {
        let pairs = megabytes.saturating_mul((1 << 20) / size_of::<[CountEntry; 2]>());
        Pages::try_zeroed(pairs).map(Self).map_err(|cause| Error::NoMemory(megabytes, cause))
    }

    fn pair(&self, first_word: u64) -> &[CountEntry; 2] {
        &self.0[((u128::from(first_word) * self.0.len() as u128) >> 64) as usize]
    }

    /// Starts loading the entries that `get` will look at.
    pub(super) fn prefetch(&self, key: Key, depth: u32) {
        prefetch(self.pair(Signature::first_word(key, depth)));
    }

    pub(super) fn get(&self, signature: Signature) -> Option<u128> {
        self.pair(signature.0[0]).iter().find_map(|entry| {
            let [first, second, low, high] = entry.each_ref().map(|word| word.load(Relaxed));
            (signature.sealed([low, high]) == [first, second]).then_some(join(low, high))
        })
    }

    /// Stores a count. A bucket's first entry keeps the largest count, which took longest to
    /// compute. Its second entry is always replaced.
    pub(super) fn put(&self, signature: Signature, count: u128) {
        let [largest, newest] = self.pair(signature.0[0]);
        let (low, high) = (count as u64, (count >> 64) as u64);
        let [first, second] = signature.sealed([low, high]);
        let old = largest.each_ref().map(|word| word.load(Relaxed));
        let write = |entry: &CountEntry, words: [u64; 4]| {
            entry.iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
        };
        if count >= join(old[2], old[3]) {
            write(newest, old);
            write(largest, [first, second, low, high]);
        } else {
            write(newest, [first, second, low, high]);
        }
    }
}

fn join(low: u64, high: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_found_only_under_its_whole_signature_and_only_if_intact() {
        let table = Table::new(1).unwrap();
        let signature = Signature::new(&Position::start(), 20);
        assert_eq!(table.get(signature), None);
        table.put(signature, 1 << 100 | 7);
        assert_eq!(table.get(signature), Some(1 << 100 | 7));
        assert_eq!(table.get(Signature::new(&Position::start(), 21)), None);
        assert_eq!(table.get(Signature([signature.0[0], signature.0[1] ^ 1])), None);
        for word in &table.pair(signature.0[0])[0] {
            word.fetch_xor(1, Relaxed);
            assert_eq!(table.get(signature), None);
            word.fetch_xor(1, Relaxed);
        }
    }
}

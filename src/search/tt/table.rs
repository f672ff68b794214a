//! The transposition table, shared by all threads without locks.
//!
//! A bucket is half a cache line: three entries of 64 bits each, and a fourth word with their tags,
//! which are 21 bits of each key. A data race can pair a tag with another position's entry. That is
//! as rare and as harmless as two positions sharing a tag, because a stored move is checked for
//! legality before it is played.
//!
//! Every key is XORed with the salt of the running search. A search with contempt has its own
//! salt, so other searches do not find its biased scores, and the table need not be emptied between
//! them.

use super::entry::{AGES, PackedEntry, TtEntry};
use super::journal::Journal;
use crate::board::{Key, Position};
use crate::memory::{self, Pages, prefetch};
use crate::types::{Bound, Move, Ply, Role, Score};
use std::io;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

/// Three entries, then their tags.
pub type Bucket = [AtomicU64; 4];

const ENTRIES: usize = 3;
const TAG_BITS: usize = 21;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;
const BUCKETS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Bucket>();

/// Scores fade as the halfmove clock rises. So from twice this many plies on, each run of this many
/// values of the clock has keys of its own.
const CLOCK_STEP: u16 = 8;
/// Hash files hold keys that were made with this factor, so it must never change.
const CLOCK_FACTOR: u64 = 0xd6e8_feb8_6659_fd93;

/// The table.
pub struct TranspositionTable {
    buckets: Pages<Bucket>,
    journal: Journal,
    age: AtomicU8,
    salt: AtomicU64,
    /// [`CLOCK_FACTOR`], or zero while the table holds entries whose keys ignore the clock.
    clock_factor: AtomicU64,
}

impl TranspositionTable {
    /// An empty table of at least one megabyte. Its memory is claimed as it is used or cleared.
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let len =
            megabytes.max(1).checked_mul(BUCKETS_PER_MEGABYTE).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self {
            buckets: Pages::try_zeroed(len)?,
            journal: Journal::new(len)?,
            age: AtomicU8::new(0),
            salt: AtomicU64::new(0),
            clock_factor: AtomicU64::new(CLOCK_FACTOR),
        })
    }

    /// The size in megabytes.
    pub fn megabytes(&self) -> usize {
        self.buckets.len() / BUCKETS_PER_MEGABYTE
    }

    /// The raw contents.
    pub fn buckets(&self) -> &[Bucket] {
        &self.buckets
    }

    /// The number of the current search, modulo 32.
    #[inline(always)]
    pub fn age(&self) -> u8 {
        self.age.load(Relaxed)
    }

    /// Sets the number of the current search.
    pub fn set_age(&self, age: u8) {
        self.age.store(age % AGES, Relaxed);
    }

    /// Sets the salt of the current search.
    pub(crate) fn set_salt(&self, salt: u64) {
        self.salt.store(salt, Relaxed);
    }

    /// Whether the keys depend on the halfmove clock.
    pub(super) fn keys_hold_clock(&self) -> bool {
        self.clock_factor.load(Relaxed) != 0
    }

    pub(super) fn set_keys_hold_clock(&self, holds: bool) {
        self.clock_factor.store(u64::from(holds) * CLOCK_FACTOR, Relaxed);
    }

    /// The key under which `position` is stored.
    #[inline(always)]
    pub(crate) fn key(&self, position: &Position) -> Key {
        self.with_clock(position.key(), position.halfmove_clock())
    }

    #[inline(always)]
    fn with_clock(&self, key: Key, halfmove_clock: u16) -> Key {
        let step = (halfmove_clock.min(99) / CLOCK_STEP).saturating_sub(1);
        Key(key.0 ^ u64::from(step).wrapping_mul(self.clock_factor.load(Relaxed)))
    }

    /// Drops the static evaluations and keeps what was searched.
    pub(crate) fn forget_evaluations(&self) {
        self.rewrite(|entry| TtEntry { raw_eval: None, ..entry });
    }

    /// Drops the searched scores that are `unwanted`, and keeps their moves.
    pub(crate) fn forget_scores(&self, unwanted: impl Fn(Score) -> bool) {
        self.rewrite(|entry| match unwanted(entry.score) {
            true => TtEntry { best_move: entry.best_move, ..TtEntry::MISS },
            false => entry,
        });
    }

    fn rewrite(&self, change: impl Fn(TtEntry) -> TtEntry) {
        for slot in self.buckets.iter().flat_map(|bucket| &bucket[..ENTRIES]) {
            let word = PackedEntry(slot.load(Relaxed));
            if word.0 != 0 {
                let entry = change(word.unpack(Ply::ROOT));
                slot.store(PackedEntry::pack(entry, Ply::ROOT, word.age()).0, Relaxed);
            }
        }
    }

    /// A table of another size with the entries of this one. If they do not all fit, the deepest
    /// and newest are kept.
    pub(crate) fn resized(&self, megabytes: usize) -> io::Result<Self> {
        let table = Self::new(megabytes)?;
        table.set_age(self.age());
        table.set_keys_hold_clock(self.keys_hold_clock());
        for (index, bucket) in self.buckets.iter().enumerate() {
            let words = bucket.each_ref().map(|word| word.load(Relaxed));
            table.adopt(words, index as u64, self.buckets.len() as u64);
        }
        Ok(table)
    }

    /// Copies in the `words` of bucket `index` from a table of `count` buckets. Whole keys are not
    /// stored, so each entry goes into every bucket of this table that its key could map to.
    pub(super) fn adopt(&self, words: [u64; 4], index: u64, count: u64) {
        self.journal.close();
        let (len, age) = (self.buckets.len() as u128, self.age());
        if len == count.into() {
            let bucket = &self.buckets[index as usize];
            return bucket.iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
        }
        let first = u128::from(index) * len / u128::from(count);
        let end = (u128::from(index + 1) * len).div_ceil(count.into());
        for bucket in &self.buckets[first as usize..end as usize] {
            for (from, &word) in words[..ENTRIES].iter().enumerate() {
                let tag = Key(words[ENTRIES] >> (from * TAG_BITS));
                let tags = bucket[ENTRIES].load(Relaxed);
                let slot = slot_of(tag, tags).unwrap_or_else(|| weakest_slot(bucket, age));
                if PackedEntry(word).worth(age) > PackedEntry(bucket[slot].load(Relaxed)).worth(age)
                {
                    fill_slot(bucket, slot, tags, tag, PackedEntry(word));
                }
            }
        }
    }

    /// Announces that several threads are about to store entries.
    pub(crate) fn share(&self) {
        self.journal.close();
    }

    /// Empties one of `parts` equal parts. Call [`Self::finish_clearing`] when all are done.
    pub(crate) fn clear_part(&self, part: usize, parts: usize) {
        if let Some(written) = self.journal.written() {
            let buckets = written.skip(part).step_by(parts).map(|index| &self.buckets[index]);
            buckets.flatten().for_each(|word| word.store(0, Relaxed));
        } else {
            let buckets = self.buckets.chunks(self.buckets.len().div_ceil(parts)).nth(part);
            memory::zero(buckets.unwrap_or_default().as_flattened());
        }
    }

    /// Makes the table as good as new, once every part has been emptied.
    pub(crate) fn finish_clearing(&self) {
        self.journal.reopen();
        self.set_age(0);
        self.set_keys_hold_clock(true);
    }

    /// The thousandths of the table that the current search has written, from a sample.
    pub(crate) fn hashfull(&self) -> u32 {
        let words = self.buckets.iter().flat_map(|bucket| &bucket[..ENTRIES]).take(1000);
        let is_current = |word: &PackedEntry| word.0 != 0 && word.staleness(self.age()) == 0;
        words.map(|word| PackedEntry(word.load(Relaxed))).filter(is_current).count() as u32
    }

    #[inline(always)]
    fn salted(&self, key: Key) -> Key {
        Key(key.0 ^ self.salt.load(Relaxed))
    }

    /// The high bits of a salted key choose the bucket, and the low bits are the tag.
    #[inline(always)]
    fn index(&self, key: Key) -> usize {
        ((u128::from(key.0) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[self.index(key)]
    }

    /// Starts loading the bucket of `key`.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(self.salted(key)));
    }

    /// Starts loading the bucket of the position after `mv`.
    #[inline(always)]
    pub(crate) fn prefetch_after(&self, position: &Position, mv: Move) {
        let is_reversible = !mv.is_noisy() && position.mover(mv).role != Role::Pawn;
        let halfmove_clock = position.halfmove_clock().saturating_add(1) * u16::from(is_reversible);
        self.prefetch(self.with_clock(position.likely_key_after(mv), halfmove_clock));
    }

    /// The entry of `key`, for a node at `ply`.
    #[inline(always)]
    pub(crate) fn probe(&self, key: Key, ply: Ply) -> Option<TtEntry> {
        let key = self.salted(key);
        let bucket = self.bucket(key);
        let word = PackedEntry(bucket[slot_of(key, bucket[ENTRIES].load(Relaxed))?].load(Relaxed));
        (word.0 != 0).then(|| word.unpack(ply))
    }

    /// Stores `entry`. If the position already has an entry, that is replaced, unless it is much
    /// deeper and from this search, in which case only its move is updated. Otherwise the
    /// shallowest and oldest entry of the bucket is replaced.
    #[inline(always)]
    pub(crate) fn store(&self, key: Key, ply: Ply, mut entry: TtEntry) {
        debug_assert!(entry.depth >= TtEntry::UNSEARCHED - 1);
        let key = self.salted(key);
        let (bucket, age) = (self.bucket(key), self.age());
        // An empty slot has the tag zero, so even a store that finds its tag may be the first.
        self.journal.note(self.index(key));
        let tags = bucket[ENTRIES].load(Relaxed);
        if let Some(slot) = slot_of(key, tags) {
            let old = PackedEntry(bucket[slot].load(Relaxed));
            entry.best_move = entry.best_move.or(Move::decode(old.0 as u16));
            let is_worse = entry.bound != Some(Bound::Exact)
                && old.staleness(age) == 0
                && entry.depth + 4 + 2 * i32::from(entry.tt_pv) <= old.depth();
            let only_the_move = old.0 & !0xffff | u64::from(Move::encode(entry.best_move));
            bucket[slot].store(
                if is_worse { only_the_move } else { PackedEntry::pack(entry, ply, age).0 },
                Relaxed,
            );
            return;
        }
        fill_slot(bucket, weakest_slot(bucket, age), tags, key, PackedEntry::pack(entry, ply, age));
    }
}

/// The slot whose entry should be replaced first: the shallowest and oldest.
#[inline(always)]
fn weakest_slot(bucket: &Bucket, age: u8) -> usize {
    let ranked =
        |slot: usize| PackedEntry(bucket[slot].load(Relaxed)).worth(age) << 2 | slot as i32;
    (ranked(0).min(ranked(1)).min(ranked(2)) & 3) as usize
}

/// Writes `word` and the tag of `key` into `slot`. `tags` is the bucket's current word of tags.
#[inline(always)]
fn fill_slot(bucket: &Bucket, slot: usize, tags: u64, key: Key, word: PackedEntry) {
    let shift = slot * TAG_BITS;
    bucket[slot].store(word.0, Relaxed);
    bucket[ENTRIES].store(tags & !(TAG_MASK << shift) | (key.0 & TAG_MASK) << shift, Relaxed);
}

/// The slot whose tag matches `key`. All three tags are compared at once: after the XOR a matching
/// field is zero, and subtracting one from a zero field sets its top bit.
#[inline(always)]
fn slot_of(key: Key, tags: u64) -> Option<usize> {
    const ONES: u64 = 1 | 1 << TAG_BITS | 1 << (2 * TAG_BITS);
    let differences = tags ^ ((key.0 & TAG_MASK) * ONES);
    let matches = differences.wrapping_sub(ONES) & !differences & ONES << (TAG_BITS - 1);
    (matches != 0).then(|| (matches.trailing_zeros() as usize / TAG_BITS).min(ENTRIES - 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use crate::types::Depth;
    use proptest::prelude::*;

    fn entries() -> impl Strategy<Value = TtEntry> {
        let bounds = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)];
        let eval = -Score::MAX_EVAL.get()..=Score::MAX_EVAL.get();
        let scores = (prop_oneof![eval.clone(), 31_100..31_700], prop::option::of(eval));
        (any::<u16>(), scores, 0..4usize, -1..=Depth::MAX.get(), any::<bool>()).prop_map(
            move |(code, (score, raw_eval), bound, depth, tt_pv)| TtEntry {
                best_move: Move::decode(code),
                score: Score::new(score),
                bound: bounds[bound],
                depth: Depth::new(depth),
                raw_eval: raw_eval.map(Score::new),
                tt_pv,
            },
        )
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn any_entry_comes_back(key: u64, entry in entries(), ply in 0..=246u8, age: u8) {
            let table = TranspositionTable::new(1).unwrap();
            table.set_age(age);
            table.store(Key(key), Ply::new(ply), entry);
            prop_assert_eq!(table.probe(Key(key), Ply::new(ply)), Some(entry));
            prop_assert_eq!(table.probe(Key(key ^ 1), Ply::new(ply)), None);
        }

        #[test]
        fn entries_are_found_in_a_table_of_any_other_size(
            stores in prop::collection::hash_map(any::<u64>(), entries(), 1..20),
            sizes in (1..4usize, 1..4usize),
        ) {
            let table = TranspositionTable::new(sizes.0).unwrap();
            stores.iter().for_each(|(&key, &entry)| table.store(Key(key), Ply::ROOT, entry));
            let resized = table.resized(sizes.1).unwrap();
            prop_assert_eq!(resized.megabytes(), sizes.1);
            for (&key, &entry) in &stores {
                prop_assert_eq!(resized.probe(Key(key), Ply::ROOT), Some(entry));
            }
        }

        /// Small keys all fall into the first bucket.
        #[test]
        fn a_crowded_bucket_never_answers_with_the_entry_of_another_key(
            stores in prop::collection::vec((1..8u64, entries(), 0..3u8), 1..40),
        ) {
            let table = TranspositionTable::new(1).unwrap();
            for (count, &(key, entry, aging)) in (1..).zip(&stores) {
                table.set_age(table.age() + aging);
                table.store(Key(key), Ply::ROOT, entry);
                prop_assert!(table.probe(Key(key), Ply::ROOT).is_some());
                for key in 1..8 {
                    let Some(found) = table.probe(Key(key), Ply::ROOT) else { continue };
                    let own = || stores[..count].iter().filter(|it| it.0 == key).map(|it| it.1);
                    // The move may come from another of the key's entries.
                    let best_move = found.best_move;
                    let is_own = own().any(|entry| TtEntry { best_move, ..entry } == found);
                    prop_assert!(is_own && own().any(|entry| entry.best_move == best_move));
                }
            }
        }
    }

    fn entry(depth: i32) -> TtEntry {
        TtEntry {
            best_move: Move::decode(1234),
            score: Score::mated_at(Ply::new(9)),
            bound: Some(Bound::Lower),
            depth: Depth::new(depth),
            raw_eval: Some(Score::new(-77)),
            tt_pv: true,
        }
    }

    #[test]
    fn an_entry_comes_back_with_its_mate_counted_from_the_new_root() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(Key(5), Ply::new(4), entry(7));
        let moved = TtEntry { score: Score::mated_at(Ply::new(7)), ..entry(7) };
        assert_eq!(table.probe(Key(5), Ply::new(2)), Some(moved));
        assert_eq!(table.probe(Key(6), Ply::new(2)), None);
        assert_eq!(table.probe(Key(0), Ply::new(2)), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry_and_later_its_stalest() {
        let table = TranspositionTable::new(1).unwrap();
        let holds = |key| table.probe(Key(key), Ply::ROOT).is_some();
        for (key, depth) in [(1, 9), (2, 3), (3, 8), (4, 5)] {
            table.store(Key(key), Ply::ROOT, entry(depth));
        }
        assert_eq!([1, 2, 3, 4].map(holds), [true, false, true, true]);
        table.set_age(3);
        for key in [4, 5] {
            table.store(Key(key), Ply::ROOT, entry(1));
        }
        assert_eq!([1, 3, 4, 5].map(holds), [true, false, true, true]);
    }

    #[test]
    fn evaluations_can_be_forgotten_alone() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(Key(5), Ply::ROOT, entry(7));
        table.forget_evaluations();
        assert_eq!(table.probe(Key(5), Ply::ROOT), Some(TtEntry { raw_eval: None, ..entry(7) }));
        assert_eq!(table.probe(Key(0), Ply::ROOT), None);
    }

    #[test]
    fn scores_can_be_forgotten_and_their_moves_kept() {
        let table = TranspositionTable::new(1).unwrap();
        let level = TtEntry { score: Score::DRAW, ..entry(7) };
        table.store(Key(5), Ply::ROOT, entry(7));
        table.store(Key(6), Ply::ROOT, level);
        table.forget_scores(Score::is_loss);
        let only_the_move = TtEntry { best_move: level.best_move, ..TtEntry::MISS };
        assert_eq!(table.probe(Key(5), Ply::ROOT), Some(only_the_move));
        assert_eq!(table.probe(Key(6), Ply::ROOT), Some(level));
    }

    #[test]
    fn a_smaller_table_keeps_the_deepest_entries() {
        let table = TranspositionTable::new(2).unwrap();
        // The keys fill the first two buckets, which become one.
        let keys = [1, 2, 3, 4 | 1 << 48, 5 | 1 << 48, 6 | 1 << 48].map(Key);
        for (key, depth) in keys.into_iter().zip([9, 2, 7, 3, 8, 4]) {
            table.store(key, Ply::ROOT, entry(depth));
        }
        let smaller = table.resized(1).unwrap();
        let held = keys.map(|key| smaller.probe(key, Ply::ROOT).is_some());
        assert_eq!(held, [true, false, true, false, true, false]);
    }

    #[test]
    fn an_entry_is_found_only_under_its_own_salt() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(Key(5), Ply::ROOT, entry(7));
        table.set_salt(0x9e37_79b9_7f4a_7c15);
        assert_eq!(table.probe(Key(5), Ply::ROOT), None);
        table.store(Key(5), Ply::ROOT, entry(9));
        table.set_salt(0);
        assert_eq!(table.probe(Key(5), Ply::ROOT), Some(entry(7)));
    }

    #[test]
    fn clearing_leaves_nothing_however_the_table_was_written() {
        let table = TranspositionTable::new(1).unwrap();
        let words = || table.buckets().as_flattened().iter();
        // The tag of each key is zero, like that of an empty slot.
        let store = |count: u64| {
            let keys =
                (1..=count).map(|it| Key(it.wrapping_mul(0x9e37_79b9_7f4a_7c15) << TAG_BITS));
            keys.for_each(|key| table.store(key, Ply::ROOT, entry(1)));
        };
        let writes: [&dyn Fn(); 5] = [
            &|| words().for_each(|word| word.store(1, Relaxed)),
            &|| store(100),
            &|| store(5_000),
            &|| table.adopt([1; 4], 7, table.buckets().len() as u64),
            &|| store(1),
        ];
        for write in writes {
            write();
            assert!(words().any(|word| word.load(Relaxed) != 0));
            (0..7).for_each(|part| table.clear_part(part, 7));
            table.finish_clearing();
            assert!(words().all(|word| word.load(Relaxed) == 0));
        }
    }
}

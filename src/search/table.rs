//! The transposition table, shared by all threads without locks.
//!
//! A bucket is half a cache line: three entries of one word each, and a word with their three
//! tags. A race can pair a tag with another position's entry. That is as rare and as harmless as
//! two positions sharing a tag, because a stored move is checked before it is played.

use crate::board::Key;
use crate::memory::{Pages, prefetch};
use crate::types::{Bound, Depth, Move, Ply, Score};
use std::io;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

/// Three entries, then their tags.
pub type Bucket = [AtomicU64; 4];

const ENTRIES: usize = 3;
const TAG_BITS: usize = 21;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;
const AGES: u8 = 32;
const BUCKETS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Bucket>();

/// What is known of a position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Entry {
    pub best_move: Option<Move>,
    /// Without a bound the entry holds only an evaluation, and this means nothing.
    pub score: Score,
    pub bound: Option<Bound>,
    pub depth: Depth,
    /// The static evaluation before any correction; none in check.
    pub raw_eval: Option<Score>,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// The depth of an entry that holds only an evaluation.
    pub const UNSEARCHED: Depth = Depth::new(-1);

    /// Whether the true value is at least the score.
    #[inline(always)]
    pub fn is_lower_bound(&self) -> bool {
        matches!(self.bound, Some(Bound::Lower | Bound::Exact))
    }

    /// Whether the true value is at most the score.
    #[inline(always)]
    pub fn is_upper_bound(&self) -> bool {
        matches!(self.bound, Some(Bound::Upper | Bound::Exact))
    }

    /// Whether the entry proves the value to be on the same side of `score` as its own score is.
    #[inline(always)]
    pub fn is_beyond(&self, score: Score) -> bool {
        if self.score >= score { self.is_lower_bound() } else { self.is_upper_bound() }
    }
}

/// An entry in 64 bits. From the low end: move 16, score 16, evaluation 16, depth 8, bound 2,
/// former PV 1, age 5. The depth is stored two higher, so that an empty word is zero.
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    const NO_EVAL: i16 = i16::MIN;

    #[inline(always)]
    fn pack(entry: Entry, ply: Ply, age: u8) -> Self {
        let score = entry.score.counted_from_node(ply).get() as u16;
        let eval = entry.raw_eval.map_or(Self::NO_EVAL, |eval| eval.get() as i16) as u16;
        let depth = (entry.depth + 2).get().min(u8::MAX.into()) as u8;
        let flags =
            entry.bound.map_or(0, |bound| bound as u8) | u8::from(entry.was_pv) << 2 | age << 3;
        Self(
            u64::from(Move::encode(entry.best_move))
                | u64::from(score) << 16
                | u64::from(eval) << 32
                | u64::from(depth) << 48
                | u64::from(flags) << 56,
        )
    }

    #[inline(always)]
    fn unpack(self, ply: Ply) -> Entry {
        let eval = (self.0 >> 32) as i16;
        // A hash file can hold any bits, and no score may reach infinity.
        let limit = Score::mate_at(Ply::ROOT);
        let score = Score::new(((self.0 >> 16) as i16).into()).clamp(-limit, limit);
        Entry {
            best_move: Move::decode(self.0 as u16),
            score: score.counted_from_root(ply),
            bound: [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
                [(self.0 >> 56) as usize & 3],
            depth: self.depth(),
            raw_eval: (eval != Self::NO_EVAL).then_some(Score::new(eval.into())),
            was_pv: self.0 >> 58 & 1 != 0,
        }
    }

    fn without_eval(self) -> Self {
        let none = u64::from(Self::NO_EVAL as u16) << 32;
        if self.0 == 0 { self } else { Self(self.0 & !(0xffff << 32) | none) }
    }

    #[inline(always)]
    fn depth(self) -> Depth {
        Depth::new(((self.0 >> 48) as u8).into()) - 2
    }

    /// How many searches ago the word was written.
    #[inline(always)]
    fn staleness(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 59) as u8) % AGES).into()
    }
}

/// The table.
pub struct Table {
    buckets: Pages<Bucket>,
    age: AtomicU8,
}

impl Table {
    /// An empty table of at least one megabyte. Its memory is claimed as it is used or cleared.
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let len =
            megabytes.max(1).checked_mul(BUCKETS_PER_MEGABYTE).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self { buckets: Pages::try_zeroed(len)?, age: AtomicU8::new(0) })
    }

    /// The size.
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

    /// Drops the static evaluations and keeps what was searched.
    pub(super) fn forget_evaluations(&self) {
        for word in self.buckets.iter().flat_map(|bucket| &bucket[..ENTRIES]) {
            word.store(Word(word.load(Relaxed)).without_eval().0, Relaxed);
        }
    }

    /// Empties one of `parts` equal parts.
    pub(super) fn clear_part(&self, part: usize, parts: usize) {
        let buckets = self.buckets.chunks(self.buckets.len().div_ceil(parts)).nth(part);
        buckets.unwrap_or_default().as_flattened().iter().for_each(|word| word.store(0, Relaxed));
    }

    /// The thousandths of the table that the current search has written, from a sample.
    pub(super) fn hashfull(&self) -> u32 {
        let words = self.buckets.iter().flat_map(|bucket| &bucket[..ENTRIES]).take(1000);
        let is_current = |word: &Word| word.0 != 0 && word.staleness(self.age()) == 0;
        words.map(|word| Word(word.load(Relaxed))).filter(is_current).count() as u32
    }

    /// The high bits of the key choose the bucket, and the low bits are the tag.
    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[((u128::from(key.0) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts loading the bucket of `key`.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    /// The entry of `key`, for a node at `ply`.
    #[inline(always)]
    pub(super) fn probe(&self, key: Key, ply: Ply) -> Option<Entry> {
        let bucket = self.bucket(key);
        let word = Word(bucket[slot_of(key, bucket[ENTRIES].load(Relaxed))?].load(Relaxed));
        (word.0 != 0).then(|| word.unpack(ply))
    }

    /// Stores `entry`, over the position's own unless that is much deeper, or else over the
    /// shallowest and stalest.
    #[inline(always)]
    pub(super) fn store(&self, key: Key, ply: Ply, mut entry: Entry) {
        let (bucket, age) = (self.bucket(key), self.age());
        let tags = bucket[ENTRIES].load(Relaxed);
        if let Some(slot) = slot_of(key, tags) {
            let old = Word(bucket[slot].load(Relaxed));
            entry.best_move = entry.best_move.or(Move::decode(old.0 as u16));
            let is_worse = entry.bound != Some(Bound::Exact)
                && old.staleness(age) == 0
                && entry.depth + 4 + 2 * i32::from(entry.was_pv) <= old.depth();
            let only_the_move = old.0 & !0xffff | u64::from(Move::encode(entry.best_move));
            bucket[slot].store(
                if is_worse { only_the_move } else { Word::pack(entry, ply, age).0 },
                Relaxed,
            );
            return;
        }
        let ranked = |slot: usize| {
            let word = Word(bucket[slot].load(Relaxed));
            let staleness = if word.0 == 0 { AGES.into() } else { word.staleness(age) };
            (word.depth().get() - 4 * staleness) << 2 | slot as i32
        };
        let slot = (ranked(0).min(ranked(1)).min(ranked(2)) & 3) as usize;
        let shift = slot * TAG_BITS;
        bucket[slot].store(Word::pack(entry, ply, age).0, Relaxed);
        bucket[ENTRIES].store(tags & !(TAG_MASK << shift) | (key.0 & TAG_MASK) << shift, Relaxed);
    }
}

/// Compares all three tags at once: subtracting one borrows through a field only if it is zero.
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

    fn entry(depth: i32) -> Entry {
        Entry {
            best_move: Move::decode(1234),
            score: Score::mated_at(Ply::new(9)),
            bound: Some(Bound::Lower),
            depth: Depth::new(depth),
            raw_eval: Some(Score::new(-77)),
            was_pv: true,
        }
    }

    #[test]
    fn an_entry_comes_back_with_its_mate_counted_from_the_new_root() {
        let table = Table::new(1).unwrap();
        table.store(Key(5), Ply::new(4), entry(7));
        let moved = Entry { score: Score::mated_at(Ply::new(7)), ..entry(7) };
        assert_eq!(table.probe(Key(5), Ply::new(2)), Some(moved));
        assert_eq!(table.probe(Key(6), Ply::new(2)), None);
        assert_eq!(table.probe(Key(0), Ply::new(2)), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry_and_later_its_stalest() {
        let table = Table::new(1).unwrap();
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
        let table = Table::new(1).unwrap();
        table.store(Key(5), Ply::ROOT, entry(7));
        table.forget_evaluations();
        assert_eq!(table.probe(Key(5), Ply::ROOT), Some(Entry { raw_eval: None, ..entry(7) }));
        assert_eq!(table.probe(Key(0), Ply::ROOT), None);
    }

    #[test]
    fn the_parts_cover_the_table() {
        let table = Table::new(1).unwrap();
        table.buckets().as_flattened().iter().for_each(|word| word.store(1, Relaxed));
        (0..7).for_each(|part| table.clear_part(part, 7));
        assert!(table.buckets().as_flattened().iter().all(|word| word.load(Relaxed) == 0));
    }
}

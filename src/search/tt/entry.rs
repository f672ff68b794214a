//! One entry of the TT, and how it is packed.

use crate::types::{Bound, Depth, Move, Ply, Score};

/// An entry's age is the number of the search that wrote it, modulo this.
pub(super) const AGES: u8 = 32;

/// What is known of a position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct TtEntry {
    pub best_move: Option<Move>,
    /// The searched score. It is meaningless if `bound` is `None`: such an entry holds only a
    /// static evaluation.
    pub score: Score,
    pub bound: Option<Bound>,
    pub depth: Depth,
    /// The static evaluation before any correction; none in check.
    pub raw_eval: Option<Score>,
    /// Whether the position has been on a principal variation.
    pub tt_pv: bool,
}

impl TtEntry {
    /// The depth of an entry that holds only an evaluation.
    pub const UNSEARCHED: Depth = Depth::new(-1);

    /// The empty entry that a node uses when the TT has none for its position.
    pub const MISS: Self = Self {
        best_move: None,
        score: Score::DRAW,
        bound: None,
        depth: Self::UNSEARCHED,
        raw_eval: None,
        tt_pv: false,
    };

    /// Whether the true value is at least the score.
    #[inline(always)]
    pub fn is_lower_bound(&self) -> bool {
        matches!(self.bound, Some(Bound::Lower | Bound::Exact))
    }

    /// Whether the entry's bound proves on which side of `score` the true value lies: a lower bound
    /// at or above `score`, or an upper bound below it.
    #[inline(always)]
    pub fn is_beyond(&self, score: Score) -> bool {
        // `Bound::Exact` has the bits of both `Lower` and `Upper`.
        let needed = if self.score >= score { Bound::Lower } else { Bound::Upper };
        self.bound.map_or(0, |bound| bound as u8) & needed as u8 != 0
    }
}

/// An entry packed into 64 bits. From the low end, the fields and their bits are: move 16, score
/// 16, evaluation 16, depth 8, bound 2, `tt_pv` 1 and age 5. The depth is stored with 2 added, so
/// that only an empty slot is all zeros.
#[derive(Clone, Copy)]
pub(super) struct PackedEntry(pub u64);

impl PackedEntry {
    const NO_EVAL: i16 = i16::MIN;

    #[inline(always)]
    pub fn pack(entry: TtEntry, ply: Ply, age: u8) -> Self {
        let score = entry.score.counted_from_node(ply).get() as u16;
        let eval = entry.raw_eval.map_or(Self::NO_EVAL, |eval| eval.get() as i16) as u16;
        let depth = (entry.depth + 2).get().min(u8::MAX.into()) as u8;
        let flags =
            entry.bound.map_or(0, |bound| bound as u8) | u8::from(entry.tt_pv) << 2 | age << 3;
        Self(
            u64::from(Move::encode(entry.best_move))
                | u64::from(score) << 16
                | u64::from(eval) << 32
                | u64::from(depth) << 48
                | u64::from(flags) << 56,
        )
    }

    #[inline(always)]
    pub fn unpack(self, ply: Ply) -> TtEntry {
        let eval = (self.0 >> 32) as i16;
        // A hash file can hold any bits, and no score may reach infinity.
        let limit = Score::mate_at(Ply::ROOT);
        let score = Score::new(((self.0 >> 16) as i16).into()).clamp(-limit, limit);
        TtEntry {
            best_move: Move::decode(self.0 as u16),
            score: score.counted_from_root(ply),
            bound: [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
                [(self.0 >> 56) as usize & 3],
            depth: self.depth(),
            raw_eval: (eval != Self::NO_EVAL).then_some(Score::new(eval.into())),
            tt_pv: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    pub fn depth(self) -> Depth {
        Depth::new(((self.0 >> 48) as u8).into()) - 2
    }

    /// The number of the search that wrote the entry.
    #[inline(always)]
    pub fn age(self) -> u8 {
        (self.0 >> 59) as u8
    }

    /// The priority for replacement, in which the lowest is replaced first: the depth, less four
    /// plies for each search since the entry was written.
    #[inline(always)]
    pub fn worth(self, age: u8) -> i32 {
        let staleness = if self.0 == 0 { AGES.into() } else { self.staleness(age) };
        self.depth().get() - 4 * staleness
    }

    /// How many searches ago the entry was written.
    #[inline(always)]
    pub fn staleness(self, age: u8) -> i32 {
        (age.wrapping_sub(self.age()) % AGES).into()
    }
}

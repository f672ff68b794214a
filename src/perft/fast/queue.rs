//! A queue that collects positions until there are enough to fill SIMD vectors.

use super::boards::{Boards, FIELDS};
use crate::cpu::lanes::{Lanes, MAX_WIDTH};
use crate::movegen::MAX_MOVES;

/// Room for an almost full batch, plus all children of one vector of parents, plus the unused lanes
/// that the last vector store writes.
const CAPACITY: usize = Queue::BATCH + MAX_WIDTH * MAX_MOVES + MAX_WIDTH;

/// The positions as a struct of arrays: one array for each bitboard, so that one load fills a
/// vector.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Columns([[u64; CAPACITY]; FIELDS]);

pub(super) struct Queue {
    columns: Box<Columns>,
    len: usize,
}

impl Queue {
    /// The queue is processed once it holds this many positions, which spreads the cost of the call.
    pub(super) const BATCH: usize = 64;

    pub(super) fn new() -> Self {
        Self { columns: Box::new(Columns([[0; CAPACITY]; FIELDS])), len: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn has_batch(&self) -> bool {
        self.len >= Self::BATCH
    }

    /// Appends the lanes of `boards` in which `chosen` is not zero.
    #[inline(always)]
    pub(super) fn push<L: Lanes>(&mut self, boards: &Boards<L>, chosen: L) {
        let (chosen, at, fields) = (chosen.nonzero(), self.len, boards.fields());
        unrolled!(field in [0, 1, 2, 3, 4, 5, 6] {
            fields[field].pack(chosen, self.window(field, at));
        });
        self.len = at + chosen.count_ones() as usize;
    }

    /// Pads the last vector with empty boards, which have no moves.
    #[inline(always)]
    pub(super) fn pad<L: Lanes>(&mut self) {
        for field in 0..FIELDS {
            *self.window(field, self.len) = [0; MAX_WIDTH];
        }
        self.len = self.len.next_multiple_of(L::WIDTH);
    }

    /// The number of whole vectors.
    #[inline(always)]
    pub(super) fn vectors<L: Lanes>(&self) -> usize {
        self.len / L::WIDTH
    }

    /// The vector numbered `index`.
    #[inline(always)]
    pub(super) fn vector<L: Lanes>(&mut self, lanes: L, index: usize) -> Boards<L> {
        let mut fields = [lanes; FIELDS];
        unrolled!(field in [0, 1, 2, 3, 4, 5, 6] {
            fields[field] = lanes.load(self.window(field, index * L::WIDTH));
        });
        Boards::from_fields(fields)
    }

    /// Drops the positions that filled whole vectors, and moves the remaining ones to the front.
    #[inline(always)]
    pub(super) fn keep_rest<L: Lanes>(&mut self) {
        let start = self.vectors::<L>() * L::WIDTH;
        for field in 0..FIELDS {
            *self.window(field, 0) = *self.window(field, start);
        }
        self.len -= start;
    }

    #[inline(always)]
    fn window(&mut self, field: usize, at: usize) -> &mut [u64; MAX_WIDTH] {
        assert!(at <= CAPACITY - MAX_WIDTH, "no position has more than MAX_MOVES moves");
        self.columns.0[field][at..].first_chunk_mut().expect("the window is within the column")
    }
}

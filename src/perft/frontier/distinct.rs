//! Merges equal positions, and adds up the numbers of paths that lead to them.

use crate::memory::prefetch;
use crate::perft::fast::Quad;

/// A position, and the number of paths that lead to it.
#[derive(Clone, Copy)]
pub(super) struct Weighted {
    pub(super) quad: Quad,
    pub(super) paths: u128,
}

impl Weighted {
    /// The same with the colours flipped, so that the other side is White.
    #[inline(always)]
    pub(super) fn flipped(&self) -> Self {
        Self { quad: self.quad.flipped(), paths: self.paths }
    }
}

/// A set of [`Weighted`] positions. It compares whole positions, so two never collide.
pub(super) struct Distinct {
    /// The first `len` entries are the set. The others are room to grow.
    entries: Vec<Weighted>,
    len: usize,
    /// A hash table with linear probing, whose slots hold indices into `entries`.
    slots: Vec<u32>,
    /// Where the search for each of the positions that are being added begins.
    first_slots: Vec<usize>,
}

impl Distinct {
    const VACANT: u32 = u32::MAX;
    /// Most slots stay vacant, because each further probe is a mispredicted branch.
    const SLOTS_PER_ENTRY: usize = 4;

    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), len: 0, slots: Vec::new(), first_slots: Vec::new() }
    }

    pub(super) fn entries(&self) -> &[Weighted] {
        &self.entries[..self.len]
    }

    /// Adds each of `positions`, or its paths if the set has it already.
    #[inline(never)]
    pub(super) fn add(&mut self, positions: impl ExactSizeIterator<Item = Weighted> + Clone) {
        let most = self.len + positions.len();
        if most * Self::SLOTS_PER_ENTRY > self.slots.len() {
            self.reindex(most);
        }
        let (entries, slots, mut len) = (&mut self.entries[..], &mut self.slots[..], self.len);
        let mask = slots.len() - 1;
        // The set is larger than the nearest caches, so its slots and entries are fetched ahead.
        self.first_slots.clear();
        self.first_slots.extend(positions.clone().map(|it| it.quad.scattered() as usize & mask));
        self.first_slots.iter().for_each(|&slot| prefetch(&slots[slot]));
        for &slot in &self.first_slots {
            let entry = &entries[len.min(slots[slot] as usize)];
            prefetch(&entry.quad.0[0]);
            prefetch(&entry.paths);
        }
        for (Weighted { quad, paths }, mut slot) in positions.zip(self.first_slots.iter().copied())
        {
            // Whether a position is new cannot be predicted, so no branch may depend on it. The
            // position is first written after the last entry, where a vacant slot then finds it.
            entries[len] = Weighted { quad, paths: 0 };
            let mut index = len.min(slots[slot] as usize);
            while entries[index].quad != quad {
                slot = (slot + 1) & mask;
                index = len.min(slots[slot] as usize);
            }
            slots[slot] = index as u32;
            // A sum that saturates makes the final count overflow, which is then reported.
            entries[index].paths = entries[index].paths.saturating_add(paths);
            len += usize::from(index == len);
        }
        self.len = len;
    }

    /// Empties the set, and makes room for `expected` positions.
    pub(super) fn clear(&mut self, expected: usize) {
        self.len = 0;
        self.reindex(expected);
    }

    /// Makes room for `capacity` positions.
    fn reindex(&mut self, capacity: usize) {
        let slots = (capacity * Self::SLOTS_PER_ENTRY).next_power_of_two();
        if self.entries.len() < slots / Self::SLOTS_PER_ENTRY {
            let unused = Weighted { quad: Quad([0; 4]), paths: 0 };
            self.entries.resize(slots / Self::SLOTS_PER_ENTRY, unused);
        }
        self.slots.clear();
        self.slots.resize(slots, Self::VACANT);
        for (index, entry) in (0..).zip(&self.entries[..self.len]) {
            let mut slot = entry.quad.scattered() as usize;
            while self.slots[slot & (slots - 1)] != Self::VACANT {
                slot = slot.wrapping_add(1);
            }
            self.slots[slot & (slots - 1)] = index;
        }
    }
}

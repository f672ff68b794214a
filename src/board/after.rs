//! Copy-make that returns the new position, with only one copy.
#![allow(unsafe_code)]

use super::Position;
use crate::types::Move;
use std::mem::MaybeUninit;

impl Position {
    /// The position after the legal move `mv`.
    ///
    /// Changing a local copy and returning it would copy the position twice, and the second copy
    /// would have to wait for the move's small writes. An uninitialised local that one call fills
    /// is replaced by the place where the caller keeps the result.
    #[doc(hidden)]
    #[must_use]
    #[inline(never)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = MaybeUninit::uninit();
        self.copy_and_make(mv, &mut next);
        // SAFETY: `copy_and_make` has written it.
        unsafe { next.assume_init() }
    }

    #[inline(never)]
    fn copy_and_make(&self, mv: Move, next: &mut MaybeUninit<Self>) {
        // Without AVX, a copy of the whole would be a call of `memcpy`. Three parts are not.
        type CacheLine = MaybeUninit<[u64; 8]>;
        const { assert!(size_of::<Self>() == 3 * size_of::<CacheLine>()) };
        let source = std::ptr::from_ref(self).cast::<CacheLine>();
        let target = next.as_mut_ptr().cast::<CacheLine>();
        // SAFETY: both positions are aligned, and the three parts are all of their bytes.
        let next = unsafe {
            target.write(source.read());
            target.add(1).write(source.add(1).read());
            target.add(2).write(source.add(2).read());
            next.assume_init_mut()
        };
        next.make(mv);
    }
}

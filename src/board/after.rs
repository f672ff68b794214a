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
        next.write(*self).make(mv);
    }
}

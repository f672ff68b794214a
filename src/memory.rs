//! Large zeroed tables, on huge pages where the system offers them.
#![allow(unsafe_code)]

use memmap2::MmapMut;
use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};

const HUGE_PAGE: usize = 2 << 20;

/// A type of which all zero bytes are a value, and that needs no `Drop`.
///
/// # Safety
/// Both claims must hold.
pub unsafe trait Zeroed {}

macro_rules! zeroed {
    ($($number:ty),*) => {$(
        // SAFETY: zero is a value of every number, atomic or not.
        unsafe impl Zeroed for $number {}
    )*};
}
zeroed!(u8, i8, u16, i16, u32, i32, u64, i64, f32, AtomicU16, AtomicU32, AtomicU64);

// SAFETY: an array is its elements and nothing else.
unsafe impl<T: Zeroed, const N: usize> Zeroed for [T; N] {}

/// A slice that starts zeroed and aligned to a huge page. Memory is claimed as it is touched.
pub struct Pages<T> {
    start: NonNull<T>,
    len: usize,
    _map: MmapMut,
}

// SAFETY: `Pages` owns its elements, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroed> Pages<T> {
    /// Maps `len` zeroed elements, or says why the system refused.
    pub fn try_zeroed(len: usize) -> io::Result<Self> {
        let bytes = len
            .checked_mul(size_of::<T>())
            .and_then(|bytes| bytes.checked_add(HUGE_PAGE))
            .ok_or(io::ErrorKind::OutOfMemory)?;
        let mut map = MmapMut::map_anon(bytes)?;
        // Only a hint: without huge pages the table is merely slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let padding = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let start = NonNull::from(&mut map[padding..]).cast();
        Ok(Self { start, len, _map: map })
    }

    /// Maps `len` zeroed elements. Like `Vec`, it ends the process when memory runs out.
    pub fn zeroed(len: usize) -> Self {
        Self::try_zeroed(len).expect("out of memory")
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned and leads `len` valid elements that live as long as the map.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes the access exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

/// Starts loading `target` into the cache.
#[inline(always)]
pub fn prefetch<T>(target: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(target).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch cannot fault and changes no state.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) target, options(nostack, readonly));
    }
    let _ = target;
}

/// One zeroed value on pages of its own.
pub struct Paged<T>(Pages<T>);

impl<T: Zeroed> Paged<T> {
    /// Maps the value, or says why the system refused.
    pub fn try_zeroed() -> io::Result<Self> {
        Pages::try_zeroed(1).map(Self)
    }

    /// Sets the value back to zero.
    pub fn clear(&mut self) {
        // SAFETY: `start` leads one `T`, of which zero bytes are a value that needs no `Drop`.
        unsafe { self.0.start.write_bytes(0, 1) }
    }
}

impl<T> Deref for Paged<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the pages hold exactly one valid element.
        unsafe { self.0.start.as_ref() }
    }
}

impl<T> DerefMut for Paged<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as for `deref`, and `&mut self` makes the access exclusive.
        unsafe { self.0.start.as_mut() }
    }
}

/// Declares a struct that is [`Zeroed`] because all its fields are.
macro_rules! zeroed_struct {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        $visibility struct $name { $($(#[$doc])* $field: $type,)* }

        #[allow(unsafe_code)]
        // SAFETY: the bounds make every field `Zeroed`.
        unsafe impl $crate::memory::Zeroed for $name where $($type: $crate::memory::Zeroed,)* {}
    };
}
pub(crate) use zeroed_struct;

//! Large zeroed tables, on huge pages where the system offers them.
#![allow(unsafe_code)]

use bytemuck::Zeroable;
use std::fmt;
use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

const HUGE_PAGE: usize = if cfg!(target_family = "wasm") { 64 << 10 } else { 2 << 20 };

#[cfg(not(target_family = "wasm"))]
type Map = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Map = Vec<u8>;

fn map_zeroed(bytes: usize) -> io::Result<Map> {
    cfg_select! {
        target_family = "wasm" => {
            bytemuck::try_zeroed_vec(bytes).map_err(|()| io::ErrorKind::OutOfMemory.into())
        }
        _ => Map::map_anon(bytes),
    }
}

/// A zeroed slice that is aligned to a huge page. The system commits its memory only when that is
/// first touched. The destructors of the elements never run.
pub struct Pages<T> {
    start: NonNull<T>,
    len: usize,
    _map: Map,
}

// SAFETY: `Pages` owns its elements, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    /// Maps `len` zeroed elements, or says why the system refused.
    pub fn try_zeroed(len: usize) -> io::Result<Self> {
        let bytes = len
            .checked_mul(size_of::<T>())
            .and_then(|bytes| bytes.checked_add(HUGE_PAGE))
            .ok_or(io::ErrorKind::OutOfMemory)?;
        let mut map = map_zeroed(bytes)?;
        // An error is ignored, because the table also works without huge pages, only more slowly.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let padding = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let start = NonNull::from(&mut map[padding..]).cast();
        Ok(Self { start, len, _map: map })
    }

    /// Maps `len` zeroed elements, and panics if the system refuses the memory.
    pub fn zeroed(len: usize) -> Self {
        Self::try_zeroed(len).expect("out of memory")
    }
}

impl<T: Zeroable + Copy> From<&[T]> for Pages<T> {
    fn from(elements: &[T]) -> Self {
        let mut pages = Self::zeroed(elements.len());
        pages.copy_from_slice(elements);
        pages
    }
}

impl<T: Zeroable + Copy> Clone for Pages<T> {
    fn clone(&self) -> Self {
        Self::from(&self[..])
    }
}

impl<T: PartialEq> PartialEq for Pages<T> {
    fn eq(&self, other: &Self) -> bool {
        self[..] == other[..]
    }
}

impl<T: fmt::Debug> fmt::Debug for Pages<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self[..].fmt(formatter)
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned and points to `len` valid elements that live as long as the
        // map.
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

/// Stores zero in every word.
pub fn zero(words: &[AtomicU64]) {
    cfg_select! {
        target_arch = "x86_64" => {
            // The compiler never merges atomic stores. This instruction writes whole cache lines
            // without reading them first, which is three times as fast.
            // SAFETY: it writes exactly the words, each with one aligned store, as a relaxed atomic
            // store does. Rust keeps the direction flag clear.
            unsafe {
                std::arch::asm!(
                    "rep stosq",
                    inout("rdi") words.as_ptr() => _,
                    inout("rcx") words.len() => _,
                    in("rax") 0_u64,
                    options(nostack, preserves_flags),
                );
            }
        }
        _ => words.iter().for_each(|word| word.store(0, std::sync::atomic::Ordering::Relaxed)),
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

/// A substitute for [`prefetch`] in WebAssembly, which has no such instruction. It reads one word
/// from each cache line of `words`, so that the cache misses overlap in time.
#[inline(always)]
pub fn touch(words: &[i16]) {
    std::hint::black_box(words.as_chunks::<32>().0.iter().fold(0, |all, line| all | line[0]));
}

/// A single zeroed value on huge pages, like a `Box` that is backed by [`Pages`].
pub struct Paged<T>(Pages<T>);

impl<T: Zeroable> Paged<T> {
    /// Maps the value, or says why the system refused.
    pub fn try_zeroed() -> io::Result<Self> {
        Pages::try_zeroed(1).map(Self)
    }

    /// Sets the value back to zero.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes::<T>(self);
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

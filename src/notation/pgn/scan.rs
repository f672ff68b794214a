//! Finds classes of bytes, 32 at a time. Unlike `memchr`, these searches are inlined, which matters
//! because most end within a few bytes.
//!
//! The code names 128-bit instructions, and the compiler widens them inside [`vectorized`].

use crate::cpu::Simd;
use wide::{i8x16, i8x32};

/// Some bytes of the text. They are signed, so that those outside ASCII are below all others.
pub(super) type Bytes = i8x32;

pub(super) const WIDTH: usize = 32;

/// Runs `work` with the instructions of the chosen CPU level.
#[inline(always)]
pub(super) fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    crate::with_simd!(|simd| simd.vectorize(work))
}

/// The `N` bytes of `text` from `at` on, if it has that many.
#[inline(always)]
pub(super) fn window<const N: usize>(text: &[u8], at: usize) -> Option<&[u8; N]> {
    text.get(at..)?.first_chunk()
}

/// Like [`window`], but line feeds stand in for the bytes past the end.
#[inline(always)]
pub(super) fn padded<const N: usize>(text: &[u8], at: usize) -> [u8; N] {
    #[cold]
    fn near_end<const N: usize>(rest: &[u8]) -> [u8; N] {
        let mut bytes = [b'\n'; N];
        bytes[..rest.len()].copy_from_slice(rest);
        bytes
    }
    window(text, at).copied().unwrap_or_else(|| near_end(text.get(at..).unwrap_or_default()))
}

#[inline(always)]
pub(super) fn load(bytes: &[u8; WIDTH]) -> Bytes {
    bytemuck::must_cast(*bytes)
}

#[inline(always)]
pub(super) fn equal(bytes: Bytes, byte: u8) -> Bytes {
    bytes.simd_eq(Bytes::splat(byte as i8))
}

/// Marks the bytes from `first` to `last`.
#[inline(always)]
pub(super) fn between(bytes: Bytes, first: u8, last: u8) -> Bytes {
    // The addition moves the range to the top of the signed bytes.
    let moved = bytes + Bytes::splat(i8::MAX.wrapping_sub(last as i8));
    moved.simd_gt(Bytes::splat(i8::MAX - 1 - (last - first) as i8))
}

/// Marks LF and CR, and the two control characters between them.
#[inline(always)]
pub(super) fn line_ends(bytes: Bytes) -> Bytes {
    between(bytes, b'\n', b'\r')
}

/// The offset of the first byte from `at` on that `class` marks. The last few bytes of `text` are
/// not searched.
#[inline(always)]
pub(super) fn find(text: &[u8], mut at: usize, class: impl Fn(Bytes) -> Bytes) -> Option<usize> {
    loop {
        match class(load(window(text, at)?)).to_bitmask() {
            0 => at += WIDTH,
            found => return Some(at + found.trailing_zeros() as usize),
        }
    }
}

/// The length of the word at the start of `bytes`, up to 16. It ends at white space, `!`, `?` or
/// `)`, and also at a quotation mark or a byte outside ASCII.
#[inline(always)]
pub(super) fn word_length(bytes: &[u8; 16]) -> usize {
    let (bytes, splat) = (bytemuck::must_cast::<_, i8x16>(*bytes), |it: u8| i8x16::splat(it as i8));
    let ends = bytes.simd_lt(splat(b'#')) | bytes.simd_eq(splat(b'?')) | bytes.simd_eq(splat(b')'));
    (ends.to_bitmask() | 1 << 16).trailing_zeros() as usize
}

//! Paths from the bytes that a GUI sends.

use std::ffi::OsString;

/// On Unix a path is its bytes.
#[cfg(unix)]
pub fn os_string(bytes: &[u8]) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec())
}

/// Newer GUIs for Windows send UTF-8, and older ones the system's code page.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn os_string(bytes: &[u8]) -> OsString {
    const SYSTEM_CODE_PAGE: u32 = 0;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn MultiByteToWideChar(
            code_page: u32,
            flags: u32,
            bytes: *const u8,
            byte_count: i32,
            wide: *mut u16,
            capacity: i32,
        ) -> i32;
    }

    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let length = i32::try_from(bytes.len()).unwrap_or(i32::MAX);
    let mut wide = vec![0; bytes.len()];
    // SAFETY: both buffers hold at least `length` elements, and the call keeps neither pointer.
    let written = unsafe {
        MultiByteToWideChar(SYSTEM_CODE_PAGE, 0, bytes.as_ptr(), length, wide.as_mut_ptr(), length)
    };
    wide.truncate(written as usize);
    std::os::windows::ffi::OsStringExt::from_wide(&wide)
}

/// Other systems are taken to use UTF-8.
#[cfg(not(any(unix, windows)))]
pub fn os_string(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).into_owned().into()
}

//! The functions that the module imports from its JavaScript host.
#![allow(unsafe_code)]

/// What the host has heard since it gave the running command.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Flag {
    Stop,
    PonderHit,
    /// Another search, count or benchmark is waiting.
    Superseded,
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    pub safe fn is_raised(flag: Flag) -> bool;
    pub fn read(buffer: *mut u8);
    fn write(text: *const u8, len: usize);
}

/// Sends one or more lines.
pub fn say(text: &str) {
    // SAFETY: the host reads the `len` bytes before it returns.
    unsafe { write(text.as_ptr(), text.len()) }
}

//! The functions that the module imports from its JavaScript host.
#![allow(unsafe_code)]

/// The flags that the host raises when a command arrives while another is still running.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Flag {
    Stop,
    PonderHit,
    /// Another `go`, `bench` or `genfens` is waiting, so an endless search should stop.
    Superseded,
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    pub safe fn is_raised(flag: Flag) -> bool;
    pub fn read(buffer: *mut u8);
    fn write(text: *const u8, len: usize);
}

/// Sends one or more lines of output to the host.
pub fn say(text: &str) {
    // SAFETY: the host reads the `len` bytes before it returns.
    unsafe { write(text.as_ptr(), text.len()) }
}

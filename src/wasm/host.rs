//! The functions that the module and `npm/searcher.js` call in each other.
#![allow(unsafe_code)]

use super::session::{Session, Status};
use std::cell::RefCell;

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
    fn read(buffer: *mut u8);
    fn write(text: *const u8, len: usize);
}

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Sends one or more lines.
pub fn say(text: &str) {
    // SAFETY: the host reads the `len` bytes before it returns.
    unsafe { write(text.as_ptr(), text.len()) }
}

/// Builds the engine.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn ravelin_start(seed: u32) {
    std::panic::set_hook(Box::new(|panic| say(&crate::uci::info_string(panic))));
    SESSION.set(Some(Session::new(seed.into())));
}

/// Fetches the host's line of `len` bytes, and carries it out as [`Session::run`] does.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn ravelin_run(len: usize, is_strict: bool) -> Status {
    let mut line = vec![0; len];
    // SAFETY: the host writes as many bytes as it has announced.
    unsafe { read(line.as_mut_ptr()) }
    SESSION.with_borrow_mut(|session| {
        session.as_mut().map_or(Status::Over, |it| it.run(&line, is_strict))
    })
}

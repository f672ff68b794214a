//! The functions that the module exports to its JavaScript host.
#![allow(unsafe_code)]

use super::host::{read, say};
use super::session::{Session, Status};
use std::cell::RefCell;

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Builds the engine.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn ravelin_start(seed: u32) {
    std::panic::set_hook(Box::new(|panic| say(&crate::uci::printer::info_string(panic))));
    SESSION.set(Some(Session::new(seed.into())));
}

/// Copies a line of `len` bytes from the host, and carries it out with [`Session::run`].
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

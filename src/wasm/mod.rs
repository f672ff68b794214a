//! UCI inside WebAssembly: one thread, no files, and a host in JavaScript, which is in `npm/`.
//!
//! Only lines of text and three flags cross the border, so it needs no generated bindings.

mod exports;
mod host;
mod session;

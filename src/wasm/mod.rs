//! UCI inside WebAssembly: one thread, no files, and a host in JavaScript, which is in `npm/`.
//!
//! Only lines of text and three flags pass between Rust and JavaScript, so no generated bindings
//! are needed.

mod exports;
mod host;
mod session;

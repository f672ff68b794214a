//! The UCI behaviour of the real binary. A test's number is that of its rule in `docs/uci.md`.

mod client;
mod control;
mod extras;
mod files;
mod hash;
mod input;
mod options;
mod output;
mod released;
mod released_library;
mod search;

//! The Universal Chess Interface: all its text, in both directions.
//!
//! A [`Parser`] turns lines into the engine's commands, and a [`Printer`] turns its events into
//! lines. Neither does any I/O or starts a thread. [`run`] connects them to the standard streams.

mod diagram;
mod encoding;
pub mod genfens;
mod go;
mod input;
pub mod options;
mod output;
mod parser;
mod position;
mod printer;
mod session;
mod words;

pub use input::MAX_LINE_BYTES;
pub use parser::{Action, Parser};
pub use printer::{Printer, identity, info_string};
pub use session::run;

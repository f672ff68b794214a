//! The Universal Chess Interface: all its text, in both directions.
//!
//! A [`Parser`] turns lines into the engine's commands, and a [`printer::Printer`] turns its events into
//! lines. Neither does any I/O or starts a thread. [`run`] connects them to the standard streams.

mod diagram;
mod encoding;
pub mod genfens;
mod go;
pub mod input;
pub mod options;
mod output;
mod parser;
mod position;
pub mod printer;
mod session;
mod words;

pub use parser::{Action, Parser};
pub use session::run;

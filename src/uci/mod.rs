//! The Universal Chess Interface: lines of text in, lines of text out.
//!
//! The calling thread only reads and parses, so it always hears `stop`. All the work is done in
//! order on the engine's thread.

mod command;
mod diagram;
mod encoding;
mod go;
mod input;
mod output;
mod position;
mod report;
mod session;
mod words;

pub use command::Command;

use input::{Input, Line, MAX_LINE_BYTES};
use output::Output;
use session::Session;
use std::io::{self, IsTerminal};

/// Speaks UCI on standard input and output, until `quit` or the end of either.
pub fn run() -> io::Result<()> {
    let output = Output::default();
    if io::stdin().is_terminal() {
        output.send(format_args!("{}, a UCI chess engine. Type `help` to begin.", report::NAME));
    }
    let mut session = Session::new(output.clone())?;
    let mut input = Input::new(io::stdin().lock());
    let ended = loop {
        match input.next_line() {
            Ok(Some(Line::Text(line))) => {
                output.log_input(line);
                if session.obey(Command::parse(line)).is_break() {
                    break Ok(());
                }
            }
            Ok(Some(Line::TooLong(start))) => {
                session
                    .tell(format!("skipped a line that is too long: over {MAX_LINE_BYTES} bytes"));
                if matches!(Command::parse(start), Command::Position(_)) {
                    session.forget_position();
                }
            }
            Ok(None) => break Ok(()),
            Err(error) => break Err(error),
        }
    };
    session.finish();
    ended
}

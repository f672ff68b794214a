//! A UCI session on standard input and output.
//!
//! The calling thread only reads and parses, so it can always react to `stop`. All the work is done
//! in order on the engine's thread.

use super::input::{Input, InputLine};
use super::output::UciOutput;
use super::parser::{Action, Parser};
use super::printer::{self, Printer};
use crate::engine::{EngineThread, Event, Listener};
use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};

struct Console {
    printer: Mutex<Printer>,
    output: UciOutput,
}

impl Listener for Console {
    fn hear(&self, event: Event) {
        let text = self.printer.lock().unwrap_or_else(PoisonError::into_inner).print(&event);
        text.inspect(|text| self.output.send(text));
    }

    fn echo(&self, text: String) {
        self.output.send(text);
    }
}

/// Speaks UCI on standard input and output, until `quit` or the end of either.
pub fn run() -> io::Result<()> {
    let output = UciOutput::default();
    if io::stdin().is_terminal() {
        output.send(format_args!("{}, a UCI chess engine. Type `help` to begin.", printer::NAME));
    }
    let engine =
        EngineThread::spawn(Console { printer: Mutex::default(), output: output.clone() })?;
    let (mut input, mut parser) = (Input::new(io::stdin().lock()), Parser::default());
    let mut has_begun = false;
    loop {
        let actions = match input.next_line() {
            Ok(Some(InputLine::Text(line))) => {
                output.log_input(line);
                parser.parse(line)
            }
            Ok(Some(InputLine::TooLong(start))) => parser.skip_long_line(start),
            ended => {
                engine.finish();
                return ended.map(drop);
            }
        };
        for action in actions {
            match action {
                // If `uci` is the first command, its answer need not wait until the engine has been
                // built.
                Action::Identify if !has_begun => output.send(printer::identity()),
                Action::Identify => engine.when_ready(printer::identity()),
                Action::Send(command) => engine.send(command),
                Action::Say(text) => engine.in_turn(text),
                Action::Reply(text) => engine.when_ready(text),
                // The log opens at once, or it would miss the lines read in the meantime.
                Action::LogTo(path) => {
                    if let (Err(error), Some(path)) = (output.log_to(path.as_deref()), &path) {
                        let cause =
                            format!("cannot open the debug log {}: {error}", path.display());
                        engine.when_ready(printer::info_string(cause));
                    }
                }
                Action::Stop => engine.stop(),
                Action::PonderHit => engine.ponder_hit(),
                Action::Quit => {
                    engine.quit();
                    return Ok(());
                }
            }
            has_begun = true;
        }
    }
}

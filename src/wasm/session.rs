//! A UCI session that is driven by the host, one line at a time.
//!
//! The module cannot receive a line during a search. The host therefore queues the lines. When one
//! of them, such as `stop`, concerns the running search, the host also raises a flag at once, and
//! the search polls that.

use super::host::{Flag, is_raised, say};
use crate::engine::{Command, EndsBy, Engine, Event, Ticket};
use crate::search::Signals;
use crate::uci::printer::{self, Printer};
use crate::uci::{Action, Parser, input::MAX_LINE_BYTES};
use std::sync::Arc;

/// The result of carrying out a line.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Status {
    Done,
    /// It was not carried out as given, and an `info string` has said why.
    Refused,
    Over,
}

pub struct Session {
    engine: Engine,
    parser: Parser,
    printer: Printer,
    /// The `bestmove` line of a `go infinite` or `go ponder` that has ended by itself. It is held
    /// back until `stop` or `ponderhit`.
    held: Option<(Ticket, String)>,
}

impl Session {
    pub fn new(seed: u64) -> Self {
        let engine = Engine::new().seeded(seed);
        Self { engine, parser: Parser::default(), printer: Printer::default(), held: None }
    }

    /// Carries out `line`. UCI normally corrects a faulty line, for example by clamping a number.
    /// If `is_strict` is set, such a line is refused and has no effect.
    pub fn run(&mut self, line: &[u8], is_strict: bool) -> Status {
        let actions = match line.split_at_checked(MAX_LINE_BYTES + 1) {
            Some((start, _)) => self.parser.skip_long_line(start),
            None => self.parser.parse(line),
        };
        let mut status = Status::Done;
        for action in actions {
            match action {
                Action::Send(command) => self.execute(command, &mut status),
                Action::Say(remark) => {
                    say(&remark);
                    status = Status::Refused;
                    if is_strict {
                        break;
                    }
                }
                Action::Reply(text) => say(&text),
                Action::Identify => say(&printer::identity()),
                Action::LogTo(_) => unreachable!("this build has no such option"),
                Action::Stop => self.signal(Signals::stop),
                Action::PonderHit => self.signal(Signals::ponder_hit),
                Action::Quit => {
                    self.signal(Signals::stop);
                    status = Status::Over;
                }
            }
        }
        status
    }

    fn execute(&mut self, command: Command, status: &mut Status) {
        let ends_by = EndsBy::of(&command);
        if ends_by.is_some() {
            self.signal(Signals::stop);
        }
        let is_endless = matches!(ends_by, Some(EndsBy::Stop | EndsBy::Release));
        let signals = Signals::new(matches!(&command, Command::Go(go) if go.ponder));
        let signals = Arc::new(signals.fetched_by(if is_endless { fetch_endless } else { fetch }));
        let mut answer = None;
        self.engine.execute(command, &signals, &mut |event| {
            let Some(text) = self.printer.print(&event) else { return };
            match event {
                Event::BestMove(_) => return answer = Some(text),
                Event::Refused(_) | Event::NoPosition => *status = Status::Refused,
                _ => {}
            }
            say(&text);
        });
        if let Some((ends_by, answer)) = ends_by.zip(answer) {
            self.held = Some((Ticket { signals, ends_by }, answer));
            self.signal(|_| ());
        }
    }

    /// Applies `signal` to the search whose best move is held back, and prints that move if it is
    /// now due.
    fn signal(&mut self, signal: fn(&Signals)) {
        self.held.iter().for_each(|(ticket, _)| signal(&ticket.signals));
        self.held.take_if(|(ticket, _)| !ticket.is_held()).inspect(|(_, answer)| say(answer));
    }
}

/// Copies the host's flags into `signals`. It reads only the flags that matter now, since reading
/// one can be slow.
fn fetch(signals: &Signals) {
    if signals.is_pondering() && is_raised(Flag::PonderHit) {
        signals.ponder_hit();
    }
    if is_raised(Flag::Stop) || (signals.is_pondering() && is_raised(Flag::Superseded)) {
        signals.stop();
    }
}

fn fetch_endless(signals: &Signals) {
    fetch(signals);
    if is_raised(Flag::Superseded) {
        signals.stop();
    }
}

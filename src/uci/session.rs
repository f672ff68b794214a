//! Carrying out commands.

use super::go::GoCommand;
use super::output::Output;
use super::position::PositionCommand;
use super::report::{self, Reporter};
use super::{Command, diagram};
use crate::engine::{self, Ending, Engine, Go, Key, Outcome, Spec, Turn, Worker};
use crate::notation::excerpt;
use crate::perft;
use crate::search::bench;
use crate::types::Move;
use std::ffi::{OsStr, OsString};
use std::io;
use std::ops::ControlFlow;

const NO_POSITION: &str = "there is no position: the last `position` command was refused";

/// One conversation with a GUI.
pub struct Session {
    worker: Worker,
    output: Output,
    /// Whether any command has come yet.
    has_begun: bool,
}

impl Session {
    pub fn new(output: Output) -> io::Result<Self> {
        Ok(Self { worker: Worker::spawn()?, output, has_begun: false })
    }

    /// Hands `command` to the engine, without waiting for it. Breaks after `quit`.
    pub fn obey(&mut self, command: Command) -> ControlFlow<()> {
        match command {
            Command::Nothing => return ControlFlow::Continue(()),
            // The greeting need not wait while the engine is being built.
            Command::Uci if !self.has_begun => self.output.send(report::identity()),
            Command::Uci => self.reply(report::identity()),
            Command::IsReady => self.reply("readyok".into()),
            Command::Help => self.reply(include_str!("help.txt").trim_end().into()),
            Command::Refused(reason) => self.tell(reason),
            Command::SetOption { name, value } => self.set_option(name, value),
            Command::NewGame => self.worker.submit(Engine::new_game),
            Command::Position(position) => self.submit(|e, out| set_position(e, out, position)),
            Command::Diagram => self.submit(show_position),
            Command::Eval => self.submit(show_evaluation),
            Command::Bench(depth) => self.submit(move |_, output| output.send(bench::run(depth))),
            Command::Go(go) => {
                let output = self.output.clone();
                self.worker.start(go.ending(), go.ponder, move |engine, turn| {
                    answer_go(engine, &output, &go, turn);
                });
            }
            Command::Perft(depth) => {
                let output = self.output.clone();
                self.worker.start(Ending::Counted, false, move |engine, turn| {
                    count_paths(engine, &output, depth, &turn);
                });
            }
            Command::Stop => self.worker.stop(),
            Command::PonderHit => self.worker.ponder_hit(),
            Command::Quit => {
                self.worker.stop_searches();
                return ControlFlow::Break(());
            }
        }
        self.has_begun = true;
        ControlFlow::Continue(())
    }

    /// Sends an `info string`, in its place among the other answers.
    pub fn tell(&self, text: String) {
        let output = self.output.clone();
        self.worker.when_ready(move || output.note(text));
    }

    /// Leaves the engine without a position, as a refused one does.
    pub fn forget_position(&self) {
        self.submit(|engine, _| engine.set_game(None));
    }

    /// Waits for the answers that are still due.
    pub fn finish(self) {
        self.worker.finish();
    }

    fn reply(&self, text: String) {
        let output = self.output.clone();
        self.worker.when_ready(move || output.send(text));
    }

    fn submit(&self, task: impl FnOnce(&mut Engine, &Output) + Send + 'static) {
        let output = self.output.clone();
        self.worker.submit(move |engine| task(engine, &output));
    }

    fn set_option(&self, name: String, value: OsString) {
        if Spec::find(&name).is_some_and(|option| option.key == Key::DebugLogFile) {
            // The log opens at once, or it would miss the lines read in the meantime.
            return self.open_log(&value);
        }
        self.submit(move |engine, output| match engine.set_option(&name, &value) {
            Ok(notices) => notices.into_iter().for_each(|notice| output.note(notice)),
            Err(error) => output.note(error),
        });
    }

    fn open_log(&self, value: &OsStr) {
        if let Err(error) = self.output.log_to(engine::optional_path(value)) {
            self.tell(format!("cannot open the debug log {}: {error}", value.display()));
        }
    }
}

fn set_position(engine: &mut Engine, output: &Output, position: PositionCommand) {
    let game = position.game(engine.variant());
    engine.set_game(game.inspect_err(|error| output.note(error)).ok());
}

fn show_position(engine: &mut Engine, output: &Output) {
    match engine.game() {
        Some(game) => output.send(diagram::position(game.position())),
        None => output.note(NO_POSITION),
    }
}

fn show_evaluation(engine: &mut Engine, output: &Output) {
    match engine.breakdown() {
        Some(breakdown) => output.send(diagram::breakdown(&breakdown)),
        None => output.note(NO_POSITION),
    }
}

fn answer_go(engine: &mut Engine, output: &Output, go: &GoCommand, turn: Turn) {
    if let Some(keyword) = &go.incomplete {
        output.note(format_args!("`{keyword}` needs a number; taking 0"));
    }
    if let (Some(word), Ending::Unlimited) = (&go.unknown, go.ending()) {
        output.note(format_args!("`{}` is not a limit; searching until `stop`", excerpt(word)));
    }
    let line = match find_move(engine, output, go, &turn) {
        Outcome::Searched(line) => line,
        Outcome::Book(mv) => {
            output.note(format_args!("book move {}", mv.to_uci(engine.variant())));
            vec![mv]
        }
        Outcome::NoPosition => {
            output.note(NO_POSITION);
            Vec::new()
        }
    };
    turn.finish();
    output.send(report::best_move(&line, engine.variant()));
}

fn find_move(engine: &mut Engine, output: &Output, command: &GoCommand, turn: &Turn) -> Outcome {
    let Some(&root) = engine.game().map(|game| game.position()) else { return Outcome::NoPosition };
    let (root_moves, fault) = command.root_moves(&root, engine.variant());
    if let Some(fault) = fault {
        let instead = if root_moves.is_empty() { "all moves" } else { "the legal ones" };
        output.note(format_args!("searchmoves: {fault}; searching {instead}"));
    }
    let go = Go {
        limits: command.limits(root.side_to_move()),
        root_moves,
        is_analysis: command.infinite,
        started: turn.started,
    };
    let reporter = Reporter { root, variant: engine.variant(), shows_wdl: engine.shows_wdl() };
    engine.play(go, turn.signals(), &mut |event| output.send(reporter.event(&event)))
}

fn count_paths(engine: &Engine, output: &Output, depth: u32, turn: &Turn) {
    let Some(game) = engine.game() else { return output.note(NO_POSITION) };
    let signals = turn.signals();
    match perft::divide_until(game.position(), depth, &|| signals.is_stopped()) {
        Ok(Some(counts)) => {
            let line =
                |(mv, count): &(Move, u128)| format!("{}: {count}\n", mv.to_uci(engine.variant()));
            let lines: String = counts.iter().map(line).collect();
            // The one path of no moves begins with none of them.
            let total: u128 = if depth == 0 { 1 } else { counts.iter().map(|entry| entry.1).sum() };
            output.send(format_args!("{lines}\nNodes searched: {total}"));
        }
        Ok(None) => output.note("the count was stopped"),
        Err(error) => output.note(error),
    }
}

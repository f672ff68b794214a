//! `ravelin play`: a game in the terminal.

mod clock;
mod illegal;
mod post_mortem;
mod scorebook;
mod scoresheet;

use super::interrupt::Rescued;
use super::review::wording;
use super::thinker::{self, Thinker};
use super::{board, complain, note, printable, start_position};
use crate::board::Variant;
use crate::book::openings::Opening;
use crate::engine::{Go, MAX_ELO, MIN_ELO};
use crate::eval::{Value, expected_points};
use crate::review::{Analyst, Opinion};
use crate::search::Limits;
use crate::types::Color;
use anyhow::Context;
use clap::value_parser;
use clock::{Allowance, dial};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use scorebook::Scorebook;
use scoresheet::{Scoresheet, Termination};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const EXAMPLES: &str = "\
Without a limit or a clock, Ravelin takes at most a second for a move. The game is saved after every
move.

Examples:
  ravelin play
  ravelin play --elo 1000 --black --clock 10+5
  ravelin play --option UCI_LimitStrength=false --pgn lessons.pgn
  ravelin play --fen '8/8/8/4k3/8/8/8/R3K3 w - - 0 1'";

const HELP: &str = "\
Type a move, as in e4, Nf3, O-O, e8=Q or g1f3, or one of:
  undo    take your last move back      moves   list the legal moves
  hint    ask for a good move           board   show the board again
  draw    offer a draw                  flip    flip the board
  resign  resign the game               fen     show the position as FEN
  quit    leave the game unfinished";

const THINKING_TIME: Duration = Duration::from_secs(1);
const ADVICE_TIME: Duration = Duration::from_millis(400);

/// Before this move number, Ravelin accepts a draw only if it stands worse. Later it also accepts
/// one in a level position.
const EARLIEST_DRAW: u16 = 30;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct PlayArgs {
    /// The Lichess rating that Ravelin plays like, from 600 to 3000
    #[arg(long, value_name = "N", default_value_t = 1500)]
    #[arg(value_parser = value_parser!(u16).range(i64::from(MIN_ELO)..=i64::from(MAX_ELO)))]
    elo: u16,
    /// Play the black pieces
    #[arg(long)]
    black: bool,
    /// Give each side so many minutes, and so many seconds more for each move, as in 10+5
    #[arg(long, value_name = "MINUTES+SECONDS")]
    clock: Option<Allowance>,
    /// Review the game when it ends, without asking
    #[arg(long)]
    review: bool,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Add the game to the end of this file
    #[arg(long, value_name = "FILE", default_value = "ravelin-games.pgn")]
    pgn: PathBuf,
    #[command(flatten)]
    search: thinker::SearchArgs,
}

pub(super) fn run(args: &PlayArgs) -> anyhow::Result<()> {
    let move_time = args.clock.is_none().then_some(THINKING_TIME);
    let opponent = Thinker::limited(args.elo, &args.search, Limits { move_time, ..Limits::new() })?;
    let start = start_position(args.fen.as_deref(), opponent.engine.options().variant)?;
    let human = if args.black { Color::Black } else { Color::White };
    let is_chess960 = opponent.engine.options().variant == Variant::Chess960;
    let mut sheet =
        Scoresheet::new(start, human, opponent.engine.options().limited_elo(), is_chess960);

    let book = Rescued::new(Scorebook::open(&args.pgn)?, 0, |book| {
        note(format_args!("\n{}", book.farewell()));
        Ok(())
    })?;
    let mut editor = DefaultEditor::new().context("cannot use the terminal")?;
    args.clock.into_iter().for_each(|allowance| sheet.start_clock(allowance));
    let mut session = PlaySession { sheet, opponent, adviser: None, human, bottom: human, book };
    session.play(&mut editor)?;
    session.book.finish(|book| note(book.farewell()));
    session.opponent.finish()?;

    let sheet = session.sheet;
    let is_over = sheet.outcome().is_some() && sheet.last_move().is_some();
    if is_over && (args.review || post_mortem::is_wanted(&mut editor)) {
        post_mortem::review(&sheet.record(), &args.pgn)?;
    }
    Ok(())
}

/// The two players and their game.
struct PlaySession {
    sheet: Scoresheet,
    opponent: Thinker,
    /// A second engine at full strength, which gives hints and judges offers of a draw. It is set
    /// up when first needed.
    adviser: Option<Thinker>,
    human: Color,
    bottom: Color,
    book: Rescued<Scorebook>,
}

impl PlaySession {
    fn play(&mut self, editor: &mut DefaultEditor) -> anyhow::Result<()> {
        say(format_args!(
            "You play {} against {}. Type a move, or `help`.",
            self.human, self.sheet.opponent
        ))?;
        let mut shown = None;
        loop {
            let position = *self.sheet.game.position();
            let outcome = self.sheet.outcome();
            if outcome.is_none() && position.side_to_move() != self.human {
                self.answer()?;
                continue;
            }
            if shown.replace(position) != Some(position) {
                self.show_board()?;
            }
            if let Some(outcome) = outcome {
                return say(format_args!("{outcome} {}", outcome.result()));
            }
            if let Some(clock) = &self.sheet.clock {
                say(format_args!(
                    "You {}, Ravelin {}",
                    dial(clock.running()),
                    dial(clock.waiting())
                ))?;
            }
            let prompt = if io::stdin().is_terminal() {
                format!("{} ", position.move_number())
            } else {
                String::new()
            };
            let line = match editor.readline(&prompt) {
                Ok(line) => line,
                Err(ReadlineError::Interrupted | ReadlineError::Eof) => return Ok(()),
                Err(error) => return Err(error).context("cannot read the move"),
            };
            editor.add_history_entry(&line)?;
            if ["quit", "exit"].contains(&line.trim().to_lowercase().as_str()) {
                return Ok(());
            }
            if self.sheet.call_flag() {
                self.save();
            } else {
                self.obey(line.trim())?;
            }
        }
    }

    fn obey(&mut self, line: &str) -> anyhow::Result<()> {
        let position = *self.sheet.game.position();
        match line.to_lowercase().as_str() {
            "" => return Ok(()),
            "help" | "?" => return say(HELP),
            "board" => return self.show_board(),
            "fen" => return say(position.to_fen()),
            "moves" => return say(illegal::list(&position, |_| true)),
            "flip" => {
                self.bottom = !self.bottom;
                return self.show_board();
            }
            "hint" => {
                let Opinion { value, line } = self.advice()?;
                let (san, value) = (position.to_san(line[0]), value.for_white(self.human));
                return say(format_args!("Hint: {san} ({value:+} for White)"));
            }
            "undo" if self.sheet.take_back() => say("Your move is taken back.")?,
            "undo" => return say("You have no move to take back."),
            "resign" => self.sheet.declared = Some(Termination::Resignation(self.human)),
            "draw" if self.accepts_draw()? => self.sheet.declared = Some(Termination::Agreement),
            "draw" => return say("Ravelin plays on."),
            _ => match illegal::read_move(&position, line) {
                Ok(mv) => self.sheet.make(mv),
                Err(why) => return say(printable(&why)),
            },
        }
        self.save();
        Ok(())
    }

    fn answer(&mut self) -> anyhow::Result<()> {
        let limits = self.opponent.limits;
        let timed =
            self.sheet.clock.as_ref().map(|it| limits.clock(it.running(), it.allowance.increment));
        let (game, go) = (&self.sheet.game, Go::new(timed.unwrap_or(limits)));
        let line = self.opponent.go(game, go, &Arc::default(), |_| {})?.line;
        let written = wording::numbered(*game.position(), &line[..1]).concat();
        if self.sheet.call_flag() {
            self.save();
            return Ok(());
        }
        self.sheet.make(line[0]);
        self.save();
        say(format_args!("Ravelin plays {written}"))
    }

    fn accepts_draw(&mut self) -> anyhow::Result<bool> {
        let is_late = self.sheet.game.position().fullmove_number() >= EARLIEST_DRAW;
        let least = Value::Centipawns(if is_late { -25 } else { 50 });
        Ok(expected_points(self.advice()?.value) >= expected_points(least))
    }

    fn advice(&mut self) -> anyhow::Result<Opinion> {
        let adviser = match &mut self.adviser {
            Some(adviser) => adviser,
            none => none.insert(Thinker::new(
                &thinker::SearchArgs::default(),
                Limits::new().time(ADVICE_TIME),
            )?),
        };
        Ok(adviser.opinion(&self.sheet.game, adviser.limits)?)
    }

    fn show_board(&self) -> anyhow::Result<()> {
        let position = *self.sheet.game.position();
        say(format_args!("\n{}", board::draw(&position, self.bottom, self.sheet.last_move())))?;
        if let Some(opening) = Opening::of(&position) {
            say(format_args!("{} {}", opening.eco, opening.name))?;
        }
        if position.in_check() && !position.is_checkmate() {
            say("Check.")?;
        }
        Ok(())
    }

    /// Saves the game. A failure is reported but does not end the game, and the next move tries
    /// again.
    fn save(&self) {
        if let Err(error) = self.book.update(|book| book.save(&self.sheet.record())) {
            complain(format_args!("{error:#}"));
        }
    }
}

fn say(line: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

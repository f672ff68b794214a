//! `ravelin analyse`: games in, annotated games out.

mod annotate;
mod summary;

use super::thinker::{self, Opinion, Thinker, Value};
use super::{complain, note, progress, status_so_far, warn_of_dropped_rights};
use crate::board::{Game, Position};
use crate::notation::pgn::{Reader, Record, Step};
use crate::notation::text::Text;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Without a limit, each position gets a quarter of a second.

Examples:
  ravelin analyse games.pgn > notes.pgn
  ravelin analyse game.pgn --movetime 3000 --option Threads=4 --option Hash=512
  zstdcat games.pgn.zst | ravelin analyse - --depth 10 > notes.pgn";

/// How many half-moves of the game a search is told of: as far as the fifty-move rule reaches.
const MEMORY: usize = 100;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Games in PGN; - is standard input
    file: PathBuf,
    #[command(flatten)]
    search: thinker::Args,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let text = Text::open(&args.file)?;
    let mut thinker = Thinker::new(&args.search, Duration::from_millis(250))?;
    let (bar, started, name) =
        (progress::bar(text.length()), Instant::now(), text.name().to_owned());
    let mut games = Reader::new(text, thinker.engine.variant());
    let (mut done, mut bad, mut bytes_done) = (0_u64, 0_u64, 0);

    while let Some(game) = games.next() {
        let bytes = games.bytes_read() - bytes_done;
        match game {
            Ok(mut record) => {
                if let (Some(fen), None) = (record.tag("FEN"), record.tag("Variant")) {
                    bar.suspend(|| {
                        warn_of_dropped_rights(
                            fen,
                            thinker.engine.variant(),
                            thinker::CHESS960_FLAG,
                        )
                    });
                }
                if let Some(line) = games.misnumbered_line() {
                    let doubt = "a move's number does not fit; moves may be missing";
                    bar.suspend(|| note(format_args!("warning: {name}:{line}: {doubt}")));
                }
                bar.set_message(format!("game {}", done + bad + 1));
                let advance =
                    |part: f64| bar.set_position(bytes_done + (part * bytes as f64) as u64);
                let opinions = think_through(&record, &mut thinker, advance)?;
                let review = annotate::annotate(&mut record, &opinions);
                bar.suspend(|| {
                    io::stdout().write_all(record.to_string().as_bytes())?;
                    if io::stderr().is_terminal() {
                        note(summary::summary(&record, &review));
                    }
                    io::Result::Ok(())
                })?;
                done += 1;
            }
            Err(error) => {
                bar.suspend(|| complain(error));
                bad += 1;
            }
        }
        bytes_done += bytes;
    }
    drop(bar);
    anyhow::ensure!(done > 0, "{name} holds no game to analyse");
    thinker.finish()?;

    let seconds = started.elapsed().as_secs_f64();
    note(format_args!("analysed {done}/{} in {seconds:.2} s", done + bad));
    Ok(status_so_far())
}

/// The engine's opinion of each position of the main line, the first and the last included.
///
/// It works backwards, so that the hash table tells each search what came of the position.
fn think_through(
    record: &Record,
    thinker: &mut Thinker,
    advance: impl Fn(f64),
) -> anyhow::Result<Vec<Opinion>> {
    let steps = &record.main_line.steps;
    let mut positions = vec![record.start];
    for step in steps {
        positions.push(step.play(&positions[positions.len() - 1]));
    }
    thinker.start_afresh();
    let mut opinions = Vec::new();
    for ply in (0..positions.len()).rev() {
        let first = ply.saturating_sub(MEMORY);
        let game = replay(positions[first], &steps[first..ply]);
        // The search plays on in a draw that could be claimed, but this game has ended in it.
        let is_drawn =
            ply == steps.len() && game.is_drawn_by_rule() && !game.position().is_checkmate();
        let draw = Opinion { value: Value::Centipawns(0), line: Vec::new() };
        opinions.push(if is_drawn { draw } else { thinker.think(game)? });
        advance(opinions.len() as f64 / positions.len() as f64);
    }
    opinions.reverse();
    Ok(opinions)
}

/// Nothing before a null move counts as a repetition.
fn replay(start: Position, steps: &[Step]) -> Game {
    let mut game = Game::new(start);
    for step in steps {
        match step.mv {
            Some(mv) => game.play(mv),
            None => game = Game::new(step.play(game.position())),
        }
    }
    game
}

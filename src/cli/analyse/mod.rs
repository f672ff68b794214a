//! `ravelin analyse`: games in, annotated games out.

mod annotate;
mod output;
mod summary;

use super::encoding::EncodingArg;
use super::thinker::{self, Opinion, Thinker, Value};
use super::{complain, note, progress, status_so_far, warn_of_dropped_rights};
use crate::board::{Game, Position, Variant};
use crate::notation::pgn::{AnnotatedMove, ParsedGame, PgnError, PgnReader, Problem, Record};
use same_file::Handle;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Without a limit, each position gets a quarter of a second.

Examples:
  ravelin analyse games.pgn > notes.pgn
  ravelin analyse club.pgn --encoding windows-1250 --output club.pgn
  ravelin analyse game.pgn --movetime 3000 --option Threads=4 --option Hash=512
  zstdcat games.pgn.zst | ravelin analyse - --depth 10 > notes.pgn";

/// How many half-moves of the game a search is told of: as far as the fifty-move rule reaches.
const MEMORY: usize = 100;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Games in PGN; - is standard input
    file: PathBuf,
    /// Write to this file, whole or not at all; it may be the input
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    search: thinker::Args,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let path = args.output.as_deref().filter(|&path| path != Path::new("-"));
    output::ensure_apart(&args.file, Handle::stderr())?;
    if path.is_none() {
        output::ensure_apart(&args.file, Handle::stdout())?;
    }
    let text = args.encoding.open(&args.file)?;
    let mut thinker = Thinker::new(&args.search, Duration::from_millis(250))?;
    let games = PgnReader::new(text, thinker.engine.variant());
    match path {
        // A file that lacks a game must not take the place of one that has it.
        Some(path) => output::write_whole(path, |file| {
            analyse_all(games, &mut thinker, file, |lost| Err(lost.into()))
        })?,
        None => analyse_all(games, &mut thinker, &mut io::stdout(), |lost| {
            complain(lost);
            Ok(())
        })?,
    }
    thinker.finish()?;
    Ok(status_so_far())
}

/// Analyses and writes each game. `on_loss` decides whether to go on without a part of the file.
fn analyse_all(
    mut games: PgnReader,
    thinker: &mut Thinker,
    output: &mut dyn Write,
    on_loss: impl Fn(PgnError) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (bar, started) = (progress::bar(games.text().length()), Instant::now());
    let name = games.text().name().to_owned();
    let (mut whole, mut seen, mut bytes_done, mut is_guess_named) = (0_u64, 0_u64, 0, false);

    while let Some(game) = games.next() {
        if let Some(encoding) = games.text().guessed_encoding().filter(|_| !is_guess_named) {
            let (encoding, remedy) = (encoding.name(), "if that is wrong, use --encoding");
            bar.suspend(|| {
                note(format_args!(
                    "warning: {name} is not UTF-8 and is read as {encoding}; {remedy}"
                ));
            });
            is_guess_named = true;
        }
        seen += 1;
        let mut game = match game {
            Ok(game) => game,
            Err(lost) => {
                bar.suspend(|| on_loss(lost))?;
                continue;
            }
        };
        bar.suspend(|| report(&game, &name, thinker.engine.variant()));
        bar.set_message(format!("game {}", game.number));
        let bytes = games.text().bytes_read() - bytes_done;
        let advance = |part: f64| bar.set_position(bytes_done + (part * bytes as f64) as u64);
        let record = &mut game.record;
        let mut review = None;
        if record.foreign_movetext.is_none() {
            let opinions = think_through(record, thinker, advance)?;
            review = Some(annotate::annotate(record, &opinions));
        }
        bar.suspend(|| {
            output.write_all(record.to_string().as_bytes())?;
            if let Some(review) = review.filter(|_| io::stderr().is_terminal()) {
                note(summary::summary(record, &review));
            }
            io::Result::Ok(())
        })?;
        whole += u64::from(game.problems.iter().all(|it| it.fault.is_warning()));
        bytes_done += bytes;
    }
    drop(bar);
    anyhow::ensure!(seen > 0, "{name} holds no game to analyse");
    note(format_args!("analysed {whole}/{seen} in {:.2} s", started.elapsed().as_secs_f64()));
    Ok(())
}

/// Says on standard error what is wrong with a game of the file `name`.
fn report(game: &ParsedGame, name: &str, variant: Variant) {
    if let (Some(fen), None) = (game.record.tag("FEN"), game.record.tag("Variant")) {
        warn_of_dropped_rights(fen, variant, thinker::CHESS960_FLAG);
    }
    for Problem { line, fault } in &game.problems {
        if fault.is_warning() {
            note(format_args!("warning: {name}:{line}: {fault}"));
        } else {
            complain(format_args!("{name}:{line}: game {}: {fault}", game.number));
        }
    }
}

/// The engine's opinion of each position of the main line, the first and the last included.
///
/// It works backwards, so that the hash table tells each search what came of the position.
fn think_through(
    record: &Record,
    thinker: &mut Thinker,
    advance: impl Fn(f64),
) -> anyhow::Result<Vec<Opinion>> {
    let moves = &record.main_line.moves;
    if moves.is_empty() {
        return Ok(Vec::new());
    }
    let mut positions = vec![record.start];
    for played in moves {
        positions.push(played.play(&positions[positions.len() - 1]));
    }
    thinker.start_afresh();
    let mut opinions = Vec::new();
    for ply in (0..positions.len()).rev() {
        let first = ply.saturating_sub(MEMORY);
        let game = replay(positions[first], &moves[first..ply]);
        // The search plays on in a draw that could be claimed, but this game has ended in it.
        let is_drawn =
            ply == moves.len() && game.is_drawn_by_rule() && !game.position().is_checkmate();
        let draw = Opinion { value: Value::Centipawns(0), line: Vec::new() };
        opinions.push(if is_drawn { draw } else { thinker.think(game)? });
        advance(opinions.len() as f64 / positions.len() as f64);
    }
    opinions.reverse();
    Ok(opinions)
}

/// Nothing before a null move counts as a repetition.
fn replay(start: Position, moves: &[AnnotatedMove]) -> Game {
    let mut game = Game::new(start);
    for played in moves {
        match played.mv {
            Some(mv) => game.play(mv),
            None => game = Game::new(played.play(game.position())),
        }
    }
    game
}
